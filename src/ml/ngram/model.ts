import { Scanner } from './scanner.ts';
import type { NgramTable } from './table.ts';
import { BEGIN, END, UNKNOWN, type Vocabulary } from './vocabulary.ts';
import { Workspace } from './workspace.ts';

export const MAX_ORDER = 8;
export const MAX_NGRAMS = 100_000_000;
/** Large enough for table reads to overlap, and small enough that the fetched records stay in the cache. */
const BATCH_SENTENCES = 16;

/** Words, or a string of them between spaces. They are looked up as they are, so split and lower-case as in training. */
export type Sentence = string | readonly string[];

export interface WordScore {
  /** Base 10. */
  logProbability: number;
  /** Of the longest n-gram that the model knows here. */
  length: number;
  known: boolean;
}

const toText = (sentence: Sentence): string => (typeof sentence === 'string' ? sentence : sentence.join(' '));

/** A back-off n-gram model, as an ARPA file describes one. */
export class NgramModel {
  readonly #scanner = new Scanner();
  #space: Workspace;
  readonly order: number;
  readonly vocabulary: Vocabulary;
  /** For each word, its log probability and its log back-off weight. Those of the highest order must be 0. */
  private readonly wordWeights: Float32Array;
  private readonly table: NgramTable;

  constructor(order: number, vocabulary: Vocabulary, wordWeights: Float32Array, table: NgramTable) {
    this.order = order;
    this.vocabulary = vocabulary;
    this.wordWeights = wordWeights;
    this.table = table;
    this.#space = new Workspace(0, order);
  }

  has(word: string): boolean {
    return this.vocabulary.has(word);
  }

  /** The base-10 log probability of a whole sentence, its end included. */
  score(sentence: Sentence): number {
    return this.scoreEach([sentence])[0];
  }

  /** As `score`, and quicker for many short sentences. */
  scoreEach(sentences: readonly Sentence[]): number[] {
    const totals: number[] = [];
    for (let first = 0; first < sentences.length; first += BATCH_SENTENCES) {
      const end = Math.min(sentences.length, first + BATCH_SENTENCES);
      const { used, lasts, scores } = this.#scoreWords(sentences, first, end);
      for (let start = 0; start < used; start = lasts[start] + 1) {
        let total = 0;
        for (let position = start + 1; position <= lasts[start]; position++) total += scores[position];
        totals.push(total);
      }
    }
    return totals;
  }

  /** What each word adds to the score, and last what the sentence's end adds. */
  scoreWords(sentence: Sentence): WordScore[] {
    const { used, scores, lengths, ids } = this.#scoreWords([sentence], 0, 1);
    return Array.from({ length: used - 1 }, (_, i) => ({
      logProbability: scores[i + 1],
      length: lengths[i + 1],
      known: ids[i + 1] !== UNKNOWN,
    }));
  }

  /** Starts with unigram probabilities, which the table then replaces. */
  #scoreWords(sentences: readonly Sentence[], first: number, end: number): Workspace {
    this.#space.used = 0;
    for (let i = first; i < end; i++) this.#append(toText(sentences[i]));
    const { used, ids, lengths, scores } = this.#space;
    const { wordWeights } = this;
    for (let position = 1; position < used; position++) {
      lengths[position] = 1;
      scores[position] = wordWeights[2 * ids[position]] + wordWeights[2 * ids[position - 1] + 1];
    }
    this.table.rescore(this.#space);
    return this.#space;
  }

  #append(text: string): void {
    // A word and its space take at least two characters, and the start and end tokens need positions too.
    this.#space = this.#space.ensureCapacity((text.length >> 1) + 3);
    const scanner = this.#scanner;
    const { ids, lasts, used: start } = this.#space;
    let last = start + 1;
    for (scanner.load(text); scanner.at < scanner.end; scanner.at++) {
      if (scanner.hasField()) ids[last++] = Math.max(UNKNOWN, this.vocabulary.read(scanner));
    }
    ids[start] = BEGIN;
    ids[last] = END;
    lasts[start] = last;
    this.#space.used = last + 1;
  }
}
