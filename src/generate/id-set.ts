import { KeySet } from './key-set.ts';

const parseIdKey = (id: string): number => Number.parseInt(id.slice(2), 16);

/** A set of question ids, stored as 48-bit integers. */
export class IdSet {
  private readonly keys = new KeySet();
  private sum = 0;

  constructor(ids: Iterable<string> = []) {
    for (const id of ids) this.add(id);
  }

  get size(): number {
    return this.keys.size;
  }

  /** Equal for the same ids in any order. */
  get fingerprint(): string {
    return `${this.size} ${this.sum}`;
  }

  /** Ignores an `id` that is not in the format that `generate` writes. */
  add(id: string): void {
    if (/^q-[0-9a-f]{12}$/.test(id) && this.keys.add(parseIdKey(id))) this.sum = (this.sum + parseIdKey(id)) % 2 ** 48;
  }

  has(id: string): boolean {
    return this.size > 0 && this.keys.has(parseIdKey(id));
  }
}
