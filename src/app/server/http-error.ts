import { InputError, isDiskFullError, ServiceError } from '../../common/index.ts';

export type Status = 400 | 401 | 403 | 404 | 408 | 409 | 413 | 429 | 500 | 502 | 507;

/** An error with its HTTP status. */
export class HttpError extends Error {
  override readonly name: string = 'HttpError';
  readonly status: Status;

  constructor(status: Status, message: string) {
    super(message);
    this.status = status;
  }
}

/** Undefined for an internal error, whose details only the operator may see. */
export function toHttpError(error: unknown): HttpError | undefined {
  if (error instanceof HttpError) return error;
  if (error instanceof InputError) return new HttpError(400, error.message);
  if (error instanceof ServiceError) return new HttpError(502, error.message);
  if (isDiskFullError(error))
    return new HttpError(507, "The server's disk is full. Free some space, or delete stored work.");
  return undefined;
}
