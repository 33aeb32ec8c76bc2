/** A graph's arrays are in shared memory, so that worker threads read them without a copy. */
export function createSharedIntegers(length: number): Uint32Array {
  return new Uint32Array(new SharedArrayBuffer(length * 4));
}

export function copyToShared(values: Uint32Array): Uint32Array {
  const copy = createSharedIntegers(values.length);
  copy.set(values);
  return copy;
}

export function createView(bytes: Uint8Array): DataView {
  return new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength);
}

export function toBytes(array: ArrayBufferView): Buffer {
  return Buffer.from(array.buffer, array.byteOffset, array.byteLength);
}

/** A growable list of 32-bit integers, off the JavaScript heap. */
export class IntegerList {
  public items: Uint32Array;
  public length;

  constructor(items: Uint32Array = new Uint32Array(0), length = items.length) {
    this.items = items;
    this.length = length;
  }

  push(value: number): void {
    if (this.length === this.items.length) {
      const larger = new Uint32Array(Math.max(256, this.length * 2));
      larger.set(this.items);
      this.items = larger;
    }
    this.items[this.length++] = value;
  }

  view(): Uint32Array {
    return this.items.subarray(0, this.length);
  }
}
