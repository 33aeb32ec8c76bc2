// Interpolated modified Kneser-Ney (Chen and Goodman 1998), in the steps of Heafield et al. 2013: count, adjust the
// counts, discount them, and interpolate with the next shorter n-gram.
import * as z from 'zod';
import { Corpus, END_OF_SENTENCE, InputError, type OnProgress, parseOptions } from '../../common/index.ts';
import { MAX_NGRAMS, MAX_ORDER } from './model.ts';
import { NONE, PairTable } from './pair-table.ts';
import { BEGIN, END, UNKNOWN, Vocabulary } from './vocabulary.ts';

const optionsSchema = z.object({
  order: z.int().min(1).max(MAX_ORDER).default(4),
  /** Rarer words become `<unk>`. */
  minCount: z.int().min(1).default(1),
  /** N-grams of two words or more that occur at most this often are left out. */
  prune: z.int().min(0).default(0),
});
export type NgramOptions = z.input<typeof optionsSchema> & { onProgress?: OnProgress };

/** A trained model's n-grams, each listed after its context. A unigram's entry is its word id. */
export interface Estimate {
  order: number;
  vocabulary: Vocabulary;
  contexts: Int32Array;
  words: Int32Array;
  lengths: Uint8Array;
  /** For each entry, its log probability and its log back-off weight. The former is NaN if it is pruned. */
  weights: Float32Array;
}

/** For a corpus from which discounts cannot be estimated. */
const FALLBACK_DISCOUNTS = [0, 0.5, 1, 1.5];

/** Each array has a value for each entry of the table. */
interface Counts {
  /** The entry of the n-gram without its first word. */
  suffixes: Int32Array;
  occurrences: Int32Array;
  /** How many different words precede it; its occurrences, where it is of full length or starts a sentence. */
  adjusted: Int32Array;
}

function countNgrams(
  tokens: Int32Array,
  ids: number[],
  order: number,
  table: PairTable,
  onProgress?: OnProgress,
): Counts {
  // Pages of these that stay untouched cost no memory.
  const capacity = table.size + (order - 1) * tokens.length;
  const [suffixes, occurrences, adjusted] = [0, 1, 2].map(() => new Int32Array(capacity));
  // contexts[n] is the entry of the last n words.
  const contexts = new Int32Array(order + 1);
  let depth = 0;
  for (let i = 0; i < tokens.length; i++) {
    if (i % 2 ** 18 === 0) onProgress?.('Counting n-grams', i, tokens.length);
    if (table.size > MAX_NGRAMS) throw new InputError(`More than ${MAX_NGRAMS} n-grams. Use less text.`);
    const ends = tokens[i] === END_OF_SENTENCE;
    const word = ends ? END : ids[tokens[i]];
    if (!ends && (word === BEGIN || word === END)) continue;
    if (!depth) [contexts[1], depth] = [BEGIN, 1];
    depth = Math.min(depth + 1, order);
    let suffix = word;
    occurrences[word]++;
    for (let n = 1; n < depth; n++) {
      const entry = table.add(contexts[n], word);
      if (!occurrences[entry]++) {
        suffixes[entry] = suffix;
        adjusted[suffix]++;
      }
      contexts[n] = suffix;
      suffix = entry;
    }
    contexts[depth] = suffix;
    adjusted[suffix]++;
    if (ends) depth = 0;
  }
  return { suffixes, occurrences, adjusted };
}

/** The discounts for an adjusted count of 0, 1, 2, and 3 or more. */
function estimateDiscounts(entries: Int32Array, adjusted: Int32Array): number[] {
  const countOfCounts = [0, 0, 0, 0, 0];
  for (const entry of entries) if (adjusted[entry] <= 4) countOfCounts[adjusted[entry]]++;
  const y = countOfCounts[1] / (countOfCounts[1] + 2 * countOfCounts[2]);
  const discounts = [1, 2, 3].map((k) => k - ((k + 1) * y * countOfCounts[k + 1]) / countOfCounts[k]);
  return discounts.every((discount) => discount > 0) ? [0, ...discounts] : FALLBACK_DISCOUNTS;
}

/** Trains on sentences of words, which hold no spaces. */
export function trainNgram(sentences: Corpus | Iterable<readonly string[]>, options: NgramOptions = {}): Estimate {
  const { order, minCount, prune } = parseOptions(optionsSchema, options);
  const corpus = Corpus.from(sentences);
  if (!corpus.tokens.length) throw new InputError('The text has no words to train on.');
  const vocabulary = new Vocabulary();
  const ids = corpus.words.map((word, id) => {
    if (!/^[^ \t-\r]+$/.test(word)) throw new InputError(`The word "${word}" is empty or has a space in it.`);
    return corpus.counts[id] < minCount ? UNKNOWN : vocabulary.add(word);
  });
  // Numbers n-grams, as pairs of their context's entry and their last word.
  const table = new PairTable();
  for (const word of vocabulary.words.keys()) table.add(NONE, word);
  const { suffixes, occurrences, adjusted } = countNgrams(corpus.tokens, ids, order, table, options.onProgress);

  const [contexts, words] = table.pairs();
  const lengths = new Uint8Array(table.size);
  for (let entry = 0; entry < table.size; entry++) {
    lengths[entry] = contexts[entry] === NONE ? 1 : lengths[contexts[entry]] + 1;
  }
  const weights = new Float32Array(2 * table.size);
  // These two are indexed by context plus one, which puts the empty context first.
  const [totals, spared] = [new Float64Array(table.size + 1), new Float64Array(table.size + 1)];
  const probabilities = new Float64Array(table.size);
  const buffer = new Int32Array(table.size);
  for (let length = 1; length <= order; length++) {
    let found = 0;
    for (let entry = 0; entry < table.size; entry++) if (lengths[entry] === length) buffer[found++] = entry;
    const entries = buffer.subarray(0, found);
    const discounts = estimateDiscounts(entries, adjusted);
    const isPruned = (entry: number): boolean => length > 1 && occurrences[entry] <= prune;
    const getDiscount = (entry: number): number =>
      isPruned(entry) ? adjusted[entry] : discounts[Math.min(3, adjusted[entry])];
    for (const entry of entries) {
      totals[contexts[entry] + 1] += adjusted[entry];
      spared[contexts[entry] + 1] += getDiscount(entry);
    }
    for (const entry of entries) {
      const context = contexts[entry];
      const backoff = spared[context + 1] / totals[context + 1];
      const shorter = context === NONE ? 1 / (vocabulary.words.length - 1) : probabilities[suffixes[entry]];
      probabilities[entry] = (adjusted[entry] - getDiscount(entry)) / totals[context + 1] + backoff * shorter;
      weights[2 * entry] = isPruned(entry) ? Number.NaN : Math.log10(probabilities[entry]);
      if (context !== NONE) weights[2 * context + 1] = Math.log10(backoff);
    }
  }
  // The start of a sentence is never predicted; ARPA files say so with -99.
  weights[2 * BEGIN] = -99;
  return { order, vocabulary, contexts, words, lengths, weights };
}
