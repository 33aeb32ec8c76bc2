import { InputError } from './errors.ts';
import { forEachLine } from './lines.ts';
import type { OnProgress } from './progress.ts';

const MAX_TOKENS = 2 ** 29;
const MAX_WORDS = 10_000_000;

export const END_OF_SENTENCE = -1;

/** Sentences as word numbers, four bytes a token, for the trainers that pass over text. */
export class Corpus {
  readonly words: string[] = [];
  readonly counts: number[] = [];
  readonly #ids = new Map<string, number>();
  #tokens = new Int32Array(0);
  #length = 0;

  static from(sentences: Corpus | Iterable<readonly string[]>): Corpus {
    if (sentences instanceof Corpus) return sentences;
    const corpus = new Corpus();
    for (const sentence of sentences) corpus.add(sentence);
    return corpus;
  }

  /** Reads files of one sentence a line. */
  static async read(paths: string[], split: (line: string) => string[], onProgress?: OnProgress): Promise<Corpus> {
    const corpus = new Corpus();
    for (const path of paths) {
      await forEachLine(path, (line, number) => {
        corpus.add(split(line));
        if (number % 10_000 === 0) onProgress?.('Reading lines', number);
      });
    }
    return corpus;
  }

  /** Indices into `words`, with END_OF_SENTENCE after each sentence. */
  get tokens(): Int32Array {
    return this.#tokens.subarray(0, this.#length);
  }

  add(sentence: readonly string[]): void {
    if (!sentence.length) return;
    const needed = this.#length + sentence.length + 1;
    if (needed > MAX_TOKENS || this.words.length > MAX_WORDS) {
      throw new InputError(`The text has more than ${MAX_TOKENS} tokens or ${MAX_WORDS} different words. Use a part.`);
    }
    if (needed > this.#tokens.length) {
      const larger = new Int32Array(Math.min(MAX_TOKENS, 2 * needed));
      larger.set(this.#tokens);
      this.#tokens = larger;
    }
    for (const word of sentence) {
      const id = this.#ids.get(word) ?? this.#addWord(word);
      this.counts[id]++;
      this.#tokens[this.#length++] = id;
    }
    this.#tokens[this.#length++] = END_OF_SENTENCE;
  }

  #addWord(slice: string): number {
    // A copy, since a slice would keep its whole chunk of the file alive.
    const word = structuredClone(slice);
    this.#ids.set(word, this.words.length);
    this.counts.push(0);
    return this.words.push(word) - 1;
  }
}
