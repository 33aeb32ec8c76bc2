/** An open-addressing hash set of integers below 2^53. A Set uses more memory, and is limited to 2^24 entries. */
export class KeySet {
  size = 0;
  /** If defined, `add` appends each new key to it. */
  recent?: number[];
  /** Each key plus one, so that 0 marks a free slot. */
  private slots = new Float64Array(1024);

  has(key: number): boolean {
    return this.slots[this.findSlot(key)] !== 0;
  }

  /** Returns false if `key` was already present. */
  add(key: number): boolean {
    const { slots } = this;
    const slot = this.findSlot(key);
    if (slots[slot]) return false;
    slots[slot] = key + 1;
    this.recent?.push(key);
    if (++this.size > slots.length / 2) {
      this.slots = new Float64Array(2 * slots.length);
      for (const stored of slots) if (stored) this.slots[this.findSlot(stored - 1)] = stored;
    }
    return true;
  }

  private findSlot(key: number): number {
    const { slots } = this;
    const mask = slots.length - 1;
    let slot = ((key / 65_536) ^ key) & mask;
    while (slots[slot] && slots[slot] !== key + 1) slot = (slot + 1) & mask;
    return slot;
  }
}
