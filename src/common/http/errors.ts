import { ServiceError } from '../index.ts';

/** The client has sent all the requests that its `budget` allows. */
export class BudgetSpentError extends ServiceError {
  override readonly name: string = 'BudgetSpentError';
}

/** A request failed after its retries. `status` is absent if no response arrived. */
export class RequestFailedError extends ServiceError {
  readonly status?: number;
  /** The client or the server timed the request out. */
  readonly isTimeout: boolean;

  constructor(message: string, status?: number, isTimeout = false) {
    super(message);
    this.status = status;
    this.isTimeout = isTimeout;
  }
}
