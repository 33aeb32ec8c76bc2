import { InputError } from '../../common/index.ts';
import { copyToShared, createView, IntegerList, toBytes } from './arrays.ts';

const MAX_TEXT_BYTES = 2 ** 32 - 1;
/** An IRI is about this long, so it often ends in the cache line after its first. */
const TYPICAL_BYTES = 36;

export interface DictionaryData {
  /** Every entry's UTF-8, end to end. Entry `i` runs from `starts[i]` to `starts[i + 1]`. */
  text: Uint8Array;
  starts: Uint32Array;
  tags: Uint32Array;
  /** A hash table with linear probing, at most half full. A slot holds an id plus one, or 0. */
  slots: Uint32Array;
}

/** A saved index holds the table, so a change here needs a new version of that format. */
export function hashBytes(view: DataView, start: number, end: number, tag: number): number {
  let hash = Math.imul(tag + 1, 0x9e3779b1) ^ (end - start);
  let at = start;
  for (; at + 4 <= end; at += 4) {
    hash = Math.imul(hash ^ view.getInt32(at, true), 0x85ebca6b);
    hash ^= hash >>> 15;
  }
  for (; at < end; at++) hash = Math.imul(hash ^ view.getUint8(at), 0x01000193);
  hash = Math.imul(hash ^ (hash >>> 16), 0xc2b2ae35);
  return hash ^ (hash >>> 15);
}

/**
 * Compares from the end, where IRIs differ. Eight bytes go at once as a float: no eight bytes of UTF-8 spell NaN or
 * minus zero, the two floats whose equality is not that of their bits.
 */
export function areBytesEqual(a: DataView, aStart: number, b: DataView, bStart: number, length: number): boolean {
  if (length < 8) {
    for (let at = 0; at < length; at++) if (a.getUint8(aStart + at) !== b.getUint8(bStart + at)) return false;
    return true;
  }
  for (let at = length - 8; at > 0; at -= 8) {
    if (a.getFloat64(aStart + at, true) !== b.getFloat64(bStart + at, true)) return false;
  }
  return a.getFloat64(aStart, true) === b.getFloat64(bStart, true);
}

let scratch = Buffer.alloc(1024);
let scratchView = createView(scratch);

/** Puts the text's UTF-8 in `scratch` and returns its length. */
function encode(text: string): number {
  if (text.length * 3 > scratch.length) {
    scratch = Buffer.alloc(text.length * 3);
    scratchView = createView(scratch);
  }
  return scratch.write(text);
}

/**
 * Assigns sequential ids to (text, tag) pairs. Unlike a Map it uses no JavaScript heap, can exceed 16.7M
 * entries, and can be shared or saved without conversion.
 */
export class Dictionary {
  private text: Buffer;
  private view: DataView;
  private readonly starts: IntegerList;
  private readonly tags: IntegerList;
  private slots: Uint32Array;

  constructor(data?: DictionaryData) {
    this.text = data ? toBytes(data.text) : Buffer.alloc(1024);
    this.view = createView(this.text);
    this.starts = new IntegerList(data?.starts ?? new Uint32Array(1));
    this.tags = new IntegerList(data?.tags);
    this.slots = data?.slots ?? new Uint32Array(64);
  }

  get size(): number {
    return this.tags.length;
  }

  getText(id: number): string {
    return this.text.toString('utf8', this.starts.items[id], this.starts.items[id + 1]);
  }

  getTag(id: number): number {
    return this.tags.items[id];
  }

  /** -1 if absent. */
  find(text: string, tag = 0): number {
    const length = encode(text);
    return this.findBytes(scratchView, 0, length, tag, hashBytes(scratchView, 0, length, tag));
  }

  findBytes(view: DataView, start: number, end: number, tag: number, hash: number): number {
    return this.slots[this.findSlot(view, start, end, tag, hash)] - 1;
  }

  intern(text: string, tag = 0): number {
    const length = encode(text);
    return this.internBytes(scratchView, 0, length, tag, hashBytes(scratchView, 0, length, tag));
  }

  internBytes(view: DataView, start: number, end: number, tag: number, hash: number): number {
    const slot = this.findSlot(view, start, end, tag, hash);
    if (this.slots[slot] !== 0) return this.slots[slot] - 1;
    let used = this.starts.items[this.size];
    if (used + end - start > this.text.length) this.growText(used + end - start);
    const target = this.view;
    let at = start;
    for (; at + 4 <= end; at += 4, used += 4) target.setInt32(used, view.getInt32(at, true), true);
    for (; at < end; at++, used++) target.setUint8(used, view.getUint8(at));
    this.starts.push(used);
    this.tags.push(tag);
    this.slots[slot] = this.size;
    if (this.size * 2 > this.slots.length) this.growSlots();
    return this.size - 1;
  }

  /**
   * Loads the entries for `hashes` into the CPU cache. The reads of one pass are independent, so their misses
   * overlap. The values go to `sink` so that the compiler keeps the reads.
   */
  prefetch(hashes: Int32Array, sink: Uint32Array): void {
    const { slots, text } = this;
    const [starts, tags] = [this.starts.items, this.tags.items];
    for (let i = 0; i < hashes.length; i++) sink[i] = slots[hashes[i] & (slots.length - 1)];
    for (let i = 0; i < hashes.length; i++) sink[i] = Math.max(0, sink[i] - 1);
    for (let i = 0; i < hashes.length; i++) sink[i] = starts[sink[i]] + (tags[sink[i]] >>> 31);
    for (let i = 0; i < hashes.length; i++) sink[i] = text[sink[i]] + text[sink[i] + TYPICAL_BYTES];
  }

  /** A copy in shared memory, with no spare capacity. */
  toShared(): DictionaryData {
    const text = new Uint8Array(new SharedArrayBuffer(this.starts.items[this.size]));
    text.set(this.text.subarray(0, text.length));
    const [starts, tags, slots] = [this.starts.view(), this.tags.view(), this.slots].map(copyToShared);
    return { text, starts, tags, slots };
  }

  /** The slot that holds the entry, or the free one where it belongs. */
  private findSlot(view: DataView, start: number, end: number, tag: number, hash: number): number {
    const { slots, view: own } = this;
    const starts = this.starts.items;
    const mask = slots.length - 1;
    const length = end - start;
    for (let slot = hash & mask; ; slot = (slot + 1) & mask) {
      const entry = slots[slot];
      if (entry === 0) return slot;
      const from = starts[entry - 1];
      if (starts[entry] - from !== length || this.tags.items[entry - 1] !== tag) continue;
      if (areBytesEqual(own, from, view, start, length)) return slot;
    }
  }

  private growText(needed: number): void {
    if (needed > MAX_TEXT_BYTES) {
      throw new InputError("The graph's distinct terms pass 4 GB of text. Query it through a SPARQL endpoint instead.");
    }
    const larger = Buffer.alloc(Math.min(MAX_TEXT_BYTES, needed * 2));
    larger.set(this.text);
    this.text = larger;
    this.view = createView(larger);
  }

  private growSlots(): void {
    const slots = new Uint32Array(this.slots.length * 2);
    const mask = slots.length - 1;
    const starts = this.starts.items;
    for (let id = 0; id < this.size; id++) {
      let slot = hashBytes(this.view, starts[id], starts[id + 1], this.getTag(id)) & mask;
      while (slots[slot] !== 0) slot = (slot + 1) & mask;
      slots[slot] = id + 1;
    }
    this.slots = slots;
  }
}
