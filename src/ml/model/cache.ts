import type { Feeds, Results } from '../nn/index.ts';

/** Keys and values, one row per token. Rows never move, and free rows are reused. */
export class KeyValueCache {
  /** In rows. */
  size = 0;
  private readonly matrices: Map<string, Float32Array>;
  private readonly width: number;

  constructor(names: string[], width: number) {
    this.width = width;
    this.matrices = new Map(names.map((name) => [name, new Float32Array(0)]));
  }

  get feeds(): Feeds {
    const shape = [this.size, this.width];
    const feeds: Feeds = {};
    for (const [name, data] of this.matrices) feeds[name] = { data: data.subarray(0, this.size * this.width), shape };
    return feeds;
  }

  /** Allocates `count` rows that are not in `needed`. */
  reserve(count: number, needed: number[][]): number[] {
    const taken = new Uint8Array(this.size);
    for (const rows of needed) for (const row of rows) taken[row] = 1;
    const rows: number[] = [];
    for (let row = 0; rows.length < count; row++) if (!taken[row]) rows.push(row);
    this.size = Math.max(taken.lastIndexOf(1), rows[count - 1]) + 1;
    for (const [name, data] of this.matrices) {
      if (data.length >= this.size * this.width) continue;
      const larger = new Float32Array(2 * this.size * this.width);
      larger.set(data);
      this.matrices.set(name, larger);
    }
    return rows;
  }

  /** Row `i` of each result goes to `rows[i]`. */
  store(rows: number[], results: Results): void {
    const { width } = this;
    for (const [name, data] of this.matrices) {
      const added = results[name].data;
      // Contiguous rows are copied in one call.
      for (let start = 0, end = 1; start < rows.length; start = end++) {
        while (rows[end] === rows[end - 1] + 1) end++;
        data.set(added.subarray(start * width, end * width), rows[start] * width);
      }
    }
  }
}
