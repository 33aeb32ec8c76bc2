const SLOT = 3;

export const NONE = -1;

/** Its high bits are the well-mixed ones. */
function hashPair(first: number, second: number): number {
  return Math.imul(Math.imul(first, 0x85ebca6b) ^ second, 0x9e3779b1);
}

/** Assigns sequential ids to integer pairs, by open addressing in one typed array. */
export class PairTable {
  size = 0;
  /** For each slot: the pair, and its entry plus one. */
  #slots = new Int32Array(SLOT * 16);
  #shift = 28;

  /** The pair's entry, or NONE. */
  find(first: number, second: number): number {
    return this.#slots[this.#locate(first, second) + 2] - 1;
  }

  /** The pair's entry, which is created if absent. */
  add(first: number, second: number): number {
    if (2 * SLOT * this.size >= this.#slots.length) this.#grow();
    const at = this.#locate(first, second);
    if (!this.#slots[at + 2]) this.#put(at, first, second, this.size++);
    return this.#slots[at + 2] - 1;
  }

  /** The two halves of each entry's pair. */
  pairs(): [Int32Array, Int32Array] {
    const [firsts, seconds] = [new Int32Array(this.size), new Int32Array(this.size)];
    for (let at = 0; at < this.#slots.length; at += SLOT) {
      const entry = this.#slots[at + 2] - 1;
      if (entry === NONE) continue;
      firsts[entry] = this.#slots[at];
      seconds[entry] = this.#slots[at + 1];
    }
    return [firsts, seconds];
  }

  #locate(first: number, second: number): number {
    const slots = this.#slots;
    let at = SLOT * (hashPair(first, second) >>> this.#shift);
    while (slots[at + 2] !== 0 && (slots[at] !== first || slots[at + 1] !== second)) {
      at = at + SLOT === slots.length ? 0 : at + SLOT;
    }
    return at;
  }

  #put(at: number, first: number, second: number, entry: number): void {
    this.#slots[at] = first;
    this.#slots[at + 1] = second;
    this.#slots[at + 2] = entry + 1;
  }

  #grow(): void {
    const old = this.#slots;
    this.#slots = new Int32Array(2 * old.length);
    this.#shift--;
    for (let at = 0; at < old.length; at += SLOT) {
      if (old[at + 2]) this.#put(this.#locate(old[at], old[at + 1]), old[at], old[at + 1], old[at + 2] - 1);
    }
  }
}
