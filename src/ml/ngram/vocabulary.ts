import { PairTable } from './pair-table.ts';
import { Scanner } from './scanner.ts';

export const [UNKNOWN, BEGIN, END] = [0, 1, 2];

/** Maps words to ids by 64-bit keys, as KenLM does. */
export class Vocabulary {
  readonly words: string[] = [];
  readonly #table = new PairTable();
  readonly #scanner = new Scanner();

  constructor() {
    for (const word of ['<unk>', '<s>', '</s>']) this.add(word);
  }

  /** The id of `word`, which is added if absent. It must contain no space. */
  add(word: string): number {
    this.has(word);
    const id = this.#table.add(this.#scanner.low, this.#scanner.high);
    if (id === this.words.length) this.words.push(word);
    return id;
  }

  has(word: string): boolean {
    this.#scanner.load(word);
    return this.read(this.#scanner) >= 0 && this.#scanner.at === this.#scanner.end;
  }

  /** The id of the scanner's next word, or NONE. */
  read(scanner: Scanner): number {
    scanner.word();
    return this.#table.find(scanner.low, scanner.high);
  }
}
