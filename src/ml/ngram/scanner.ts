const NEWLINE = 10;
const MINUS = 45;
const POINT = 46;
const ZERO = 48;
/** A line break terminates the text, and eight bytes may be read from any offset in it. */
const PADDING = 9;
const MAX_BYTES_PER_CHARACTER = 3;
/** A double holds these powers exactly, so dividing by one rounds as `Number` does. */
const POWERS_OF_TEN = Float64Array.from({ length: 23 }, (_, power) => Number(`1e${power}`));
/** One more digit still fits a 32-bit integer. */
const MAX_DIGITS = 2e8;

/** A space, a tab or a line break. */
function isSpace(byte: number): boolean {
  return byte === 32 || (byte >= 9 && byte <= 13);
}

/** A mask of those of four bytes that come before the first space or control character. */
function maskBeforeSpace(bytes: number): number {
  const flags = ((bytes - 0x21212121) | 0) & ~bytes & 0x80808080;
  return (((flags & (0 - flags)) >>> 7) - 1) | 0;
}

function mixHash(half: number): number {
  const product = Math.imul(half, 0x9e3779b1);
  return product ^ (product >>> 15);
}

/** Scans space-separated fields in UTF-8. Allocating strings would take longer than scoring. */
export class Scanner {
  at = 0;
  end = 0;
  /** The two halves of the last word's key: its bytes if they are fewer than eight, and else a hash of them. */
  low = 0;
  high = 0;
  #bytes = Buffer.alloc(PADDING);
  #view = new DataView(this.#bytes.buffer);

  load(text: string | Uint8Array): void {
    const capacity = (typeof text === 'string' ? MAX_BYTES_PER_CHARACTER * text.length : text.length) + PADDING;
    if (capacity > this.#bytes.length) {
      this.#bytes = Buffer.alloc(2 * capacity);
      this.#view = new DataView(this.#bytes.buffer);
    }
    if (typeof text !== 'string') this.#bytes.set(text);
    this.at = 0;
    this.end = typeof text === 'string' ? this.#bytes.write(text) : text.length;
    this.#bytes[this.end] = NEWLINE;
  }

  get next(): number {
    return this.#bytes[this.at];
  }

  /** Moves to the line's next field, or else to its line break. */
  hasField(): boolean {
    const bytes = this.#bytes;
    let at = this.at;
    while (bytes[at] !== NEWLINE && isSpace(bytes[at])) at++;
    this.at = at;
    return bytes[at] !== NEWLINE;
  }

  text(): string {
    const start = this.at;
    this.word();
    return this.#bytes.toString('utf8', start, this.at);
  }

  /** Sets `low` and `high`. Most words take one iteration, with no branch that depends on their length. */
  word(): void {
    const view = this.#view;
    let at = this.at;
    let low = 0;
    let high = 0;
    for (;;) {
      const first = view.getInt32(at, true);
      const second = view.getInt32(at + 4, true);
      const firstMask = maskBeforeSpace(first);
      const secondMask = maskBeforeSpace(second) & (firstMask >> 31);
      low ^= first & firstMask;
      high ^= second & secondMask;
      at += (64 - Math.clz32(firstMask) - Math.clz32(secondMask)) >> 3;
      const next = view.getUint8(at);
      if (isSpace(next)) break;
      // Mixes the key before more is added. The next byte is included, as it may be a control character.
      low ^= mixHash(high);
      high ^= mixHash(low);
      low ^= mixHash(high) ^ next;
      high ^= mixHash(low);
      at++;
    }
    this.at = at;
    this.low = low;
    this.high = high;
  }

  /** NaN for a field that is no number. Only one in a form other than short plain decimals is made into a string. */
  number(): number {
    const bytes = this.#bytes;
    const isNegative = bytes[this.at] === MINUS;
    const start = isNegative ? this.at + 1 : this.at;
    let digits = 0;
    let point = 0;
    let at = start;
    for (; digits < MAX_DIGITS; at++) {
      const digit = bytes[at] - ZERO;
      if (digit >= 0 && digit <= 9) digits = (Math.imul(digits, 10) + digit) | 0;
      else if (bytes[at] === POINT && point === 0 && at > start) point = at;
      else break;
    }
    const decimals = point === 0 ? 0 : at - point - 1;
    if (at === start || decimals >= POWERS_OF_TEN.length || !isSpace(bytes[at])) {
      return Number(this.text().replace(/^-inf$/, '-Infinity'));
    }
    this.at = at;
    const size = digits / POWERS_OF_TEN[decimals];
    return isNegative ? -size : size;
  }
}
