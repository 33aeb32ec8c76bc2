/** The user's file or option is at fault. The message says which, and how to mend it. Exit status 2. */
export class InputError extends Error {
  override readonly name: string = 'InputError';
}

/** An outside service failed after its retries. Exit status 1. */
export class ServiceError extends Error {
  override readonly name: string = 'ServiceError';
}

/** Thrown after the last question when fewer exist than were asked for. Exit status 3. */
export class TooFewQuestionsError extends Error {
  override readonly name: string = 'TooFewQuestionsError';
  readonly found: number;
  readonly wanted: number;
  readonly reason: string;

  constructor(found: number, wanted: number, reason: string) {
    super(`Found ${found} of the ${wanted} questions asked for: ${reason}`);
    this.found = found;
    this.wanted = wanted;
    this.reason = reason;
  }
}
