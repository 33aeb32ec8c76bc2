/**
 * The concatenated sentences of a batch. A sentence has a position for its start, for each word and for its
 * end.
 */
export class Workspace {
  used = 0;
  // For each position: its word, its current score, and the length of the n-gram that gave the score.
  readonly ids: Int32Array;
  readonly scores: Float64Array;
  readonly lengths: Int32Array;
  /** At a sentence's start, the position of its end. */
  readonly lasts: Int32Array;
  // For each candidate n-gram: its hash, and the positions of its first and last words.
  readonly lows: Int32Array;
  readonly highs: Int32Array;
  readonly firsts: Int32Array;
  readonly ends: Int32Array;
  private readonly capacity: number;
  private readonly order: number;

  constructor(capacity: number, order: number) {
    this.capacity = capacity;
    this.order = order;
    [this.ids, this.lengths, this.lasts] = [0, 1, 2].map(() => new Int32Array(capacity));
    [this.lows, this.highs, this.firsts, this.ends] = [0, 1, 2, 3].map(() => new Int32Array(capacity * order));
    this.scores = new Float64Array(capacity + 1);
  }

  /** Returns this workspace, or a larger copy. */
  ensureCapacity(capacity: number): Workspace {
    if (this.used + capacity <= this.capacity) return this;
    const larger = new Workspace(2 * (this.used + capacity), this.order);
    larger.used = this.used;
    larger.ids.set(this.ids);
    larger.lasts.set(this.lasts);
    return larger;
  }
}
