// The n-grams of order 2 or more, keyed by a 64-bit hash of their word ids, as in KenLM. A single table read
// has ten times the latency of a batched one. So a small Bloom filter rejects most absent n-grams, and the
// rest are prefetched in batches.
import type { Workspace } from './workspace.ts';

/** An n-gram's record holds the two halves of its hash, its log probability and its log back-off weight. */
const RECORD = 4;
const LOW = 0;
const HIGH = 1;
const PROBABILITY = 2;
const BACKOFF = 3;

const MIN_SLOTS_PER_NGRAM = 1.4;
/** The filter has a word for each eight slots, in which an n-gram sets three bits. One absent n-gram in twenty passes. */
const FILTER_SHIFT = 3;
/**
 * N-grams are partitioned by the top bits of their hashes, so that each partition fills a cache-sized range
 * of the table.
 */
const PART_BITS = 8;
const RECORDS_PER_CHUNK = 1024;
const INTEGERS_PER_CACHE_LINE = 16;

/** The halves of a hash, extended by one word. The initial hash is zero. */
export function extendLowHash(low: number, word: number): number {
  return Math.imul(low ^ (low >>> 15) ^ (word + 1), 0x9e3779b1);
}

/** Always odd, since zero marks a free slot. */
export function extendHighHash(high: number, word: number): number {
  return Math.imul(high ^ (high >>> 16) ^ Math.imul(word + 1, 0x85ebca6b), 0xc2b2ae35) | 1;
}

function getFilterBits(high: number): number {
  return (1 << (high >>> 17)) | (1 << (high >>> 22)) | (1 << (high >>> 27));
}

/** Contiguous records, with an integer view and a float view. */
class Records {
  readonly integers: Int32Array;
  readonly floats: Float32Array;
  count = 0;

  constructor(capacity: number) {
    this.integers = new Int32Array(RECORD * capacity);
    this.floats = new Float32Array(this.integers.buffer);
  }
}

/** Buffers n-grams until their count is known. The count in a file's header is untrusted. */
export class NgramList {
  readonly parts: Records[][] = Array.from({ length: 2 ** PART_BITS }, () => [new Records(RECORDS_PER_CHUNK)]);

  add(low: number, high: number, probability: number, backoff: number): void {
    const chunks = this.parts[low >>> (32 - PART_BITS)];
    if (chunks[chunks.length - 1].count === RECORDS_PER_CHUNK) chunks.push(new Records(RECORDS_PER_CHUNK));
    const chunk = chunks[chunks.length - 1];
    const at = RECORD * chunk.count++;
    chunk.integers[at + LOW] = low;
    chunk.integers[at + HIGH] = high;
    chunk.floats[at + PROBABILITY] = probability;
    chunk.floats[at + BACKOFF] = backoff;
  }
}

export class NgramTable {
  /** A hash table with linear probing. */
  readonly #slots: Records;
  readonly #filter: Int32Array;
  /** The right shift that maps a hash to its first slot. */
  readonly #shift: number;
  /** A sink that keeps the compiler from eliminating the prefetch reads. */
  fetched = 0;
  private readonly order: number;

  constructor({ parts }: NgramList, order: number) {
    this.order = order;
    const total = parts.flat().reduce((sum, { count }) => sum + count, 0);
    const bits = Math.max(PART_BITS, Math.ceil(Math.log2(MIN_SLOTS_PER_NGRAM * total)));
    this.#shift = 32 - bits;
    this.#slots = new Records(2 ** bits);
    this.#filter = new Int32Array(2 ** (bits - FILTER_SHIFT));
    // Reading a page that was never written to, and then writing it, would cost two faults.
    this.#slots.integers.fill(0);
    for (const [part, chunks] of parts.entries()) {
      this.#prefetchStretch(part);
      for (const chunk of chunks) this.#add(chunk);
    }
  }

  /** Each known n-gram replaces the score of its last word, and adds its back-off to that of the next. */
  rescore(space: Workspace): void {
    let count = 0;
    for (let start = 0; start < space.used; start = space.lasts[start] + 1)
      count = this.#listCandidates(space, start, count);
    const { lows, highs, firsts, ends, scores, lengths } = space;
    const { integers, floats } = this.#slots;
    const shift = this.#shift;
    let bits = 0;
    for (let i = 0; i < count; i++) bits |= integers[RECORD * (lows[i] >>> shift)];
    this.fetched = bits & 1;
    for (let i = 0; i < count; i++) {
      const at = this.#locate(lows[i], highs[i]);
      if (integers[at + HIGH] === 0) continue;
      const position = ends[i];
      lengths[position] = position - firsts[i] + 1;
      scores[position] = floats[at + PROBABILITY];
      scores[position + 1] += floats[at + BACKOFF];
    }
  }

  /** Those that start last come first. So a longer n-gram follows both a shorter one that ends with it, and its context. */
  #listCandidates({ ids, lasts, lows, highs, firsts, ends }: Workspace, start: number, earlier: number): number {
    const last = lasts[start];
    const filter = this.#filter;
    const shift = this.#shift + FILTER_SHIFT;
    let count = earlier;
    for (let first = last - 1; first >= start; first--) {
      let low = extendLowHash(0, ids[first]);
      let high = extendHighHash(0, ids[first]);
      const end = Math.min(last + 1, first + this.order);
      for (let position = first + 1; position < end; position++) {
        low = extendLowHash(low, ids[position]);
        high = extendHighHash(high, ids[position]);
        lows[count] = low;
        highs[count] = high;
        firsts[count] = first;
        ends[count] = position;
        // One if no bit is missing. A branch here would make each read of the filter wait for the last.
        count += Math.clz32(getFilterBits(high) & ~filter[low >>> shift]) >>> 5;
      }
    }
    return count;
  }

  /** Where the n-gram's record starts, or else the free slot where it would go. */
  #locate(low: number, high: number): number {
    const { integers } = this.#slots;
    let at = RECORD * (low >>> this.#shift);
    while (integers[at + HIGH] !== 0 && (integers[at + HIGH] !== high || integers[at + LOW] !== low)) {
      at = (at + RECORD) & (integers.length - 1);
    }
    return at;
  }

  #prefetchStretch(part: number): void {
    const { integers } = this.#slots;
    const length = integers.length >>> PART_BITS;
    let bits = 0;
    for (let at = part * length; at < (part + 1) * length; at += INTEGERS_PER_CACHE_LINE) bits |= integers[at];
    this.fetched = bits & 1;
  }

  #add({ integers: records, count }: Records): void {
    const { integers } = this.#slots;
    for (let from = 0; from < RECORD * count; from += RECORD) {
      const low = records[from + LOW];
      const high = records[from + HIGH];
      this.#filter[low >>> (this.#shift + FILTER_SHIFT)] |= getFilterBits(high);
      const at = this.#locate(low, high);
      integers[at + LOW] = low;
      integers[at + HIGH] = high;
      integers[at + PROBABILITY] = records[from + PROBABILITY];
      integers[at + BACKOFF] = records[from + BACKOFF];
    }
  }
}
