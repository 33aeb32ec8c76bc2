/** Scrambles two 32-bit numbers into one, to derive independent seeds. */
export function mix(a: number, b: number): number {
  let x = Math.imul(a ^ (a >>> 16), 0x21f0aaad) + Math.imul(b + 1, 0x9e3779b9);
  x = Math.imul(x ^ (x >>> 15), 0x735a2d97);
  x = Math.imul(x ^ (x >>> 13), 0xc2b2ae35);
  return (x ^ (x >>> 16)) >>> 0;
}

/** FNV-1a: quick and stable, and no defence against chosen collisions. */
export function hashText(text: string): number {
  let hash = 0x811c9dc5;
  for (let i = 0; i < text.length; i++) hash = Math.imul(hash ^ text.charCodeAt(i), 0x01000193);
  return hash >>> 0;
}

/** A seeded stream of numbers. Its whole state is two integers, so a run can be saved and resumed. */
export class Random {
  readonly seed: number;
  public position;

  constructor(seed: number, position = 0) {
    this.seed = seed;
    this.position = position;
  }

  /** In [0, 1). */
  next(): number {
    return mix(this.seed, this.position++) / 2 ** 32;
  }

  below(limit: number): number {
    return Math.floor(this.next() * limit);
  }

  chance(probability: number): boolean {
    return this.next() < probability;
  }

  pick<T>(items: ArrayLike<T>): T {
    return items[this.below(items.length)];
  }

  /** In place. */
  shuffle<List extends { length: number; [index: number]: unknown }>(items: List): List {
    for (let i = items.length - 1; i > 0; i--) {
      const j = this.below(i + 1);
      [items[i], items[j]] = [items[j], items[i]];
    }
    return items;
  }
}
