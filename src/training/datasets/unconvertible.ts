import { InputError } from '../../common/index.ts';

/** Why one item gives no example. The reason is the same for all items of its kind. */
export class UnconvertibleError extends InputError {
  readonly reason: string;
  readonly detail?: string;

  constructor(reason: string, detail?: string) {
    super(detail ? `${reason} (${detail})` : reason);
    this.reason = reason;
    this.detail = detail;
  }
}

/** The most that one subgraph may have. */
export const MAX_FACTS = 1000;
