// Skip-gram with negative sampling (Mikolov et al. 2013), with word2vec's defaults.
import * as z from 'zod';
import { Corpus, END_OF_SENTENCE, InputError, type OnProgress, parseOptions, Random } from '../../common/index.ts';
import {
  BATCH_TOKENS,
  buildSkipGramKernel,
  LIST_BYTES,
  LISTS_OFFSET,
  PROBABILITY_SCALE,
  SIGMOID_RANGE,
  SIGMOID_STEPS,
} from './skip-gram-step.ts';
import { threadsSchema, trainOnThreads } from './threads.ts';
import { MAX_WIDTH } from './vector-files.ts';
import type { Vectors } from './vectors.ts';
import { computeRowBytes, createSharedIntegers, createWorkspace, extractVectors, randomizeRows } from './workspace.ts';

const optionsSchema = z.object({
  width: z.int().min(1).max(MAX_WIDTH).default(100),
  window: z.int().min(1).max(100).default(5),
  negatives: z.int().min(1).max(30).default(5),
  /** Rarer words get no vector. */
  minCount: z.int().min(1).default(5),
  /** Words above this frequency are subsampled; 0 keeps all. */
  sample: z.number().min(0).max(1).default(0.001),
  epochs: z.int().min(1).max(10_000).default(5),
  rate: z.number().positive().max(1).default(0.025),
  seed: z.int().default(1),
  threads: threadsSchema,
});
export type SkipGramOptions = z.input<typeof optionsSchema> & { onProgress?: OnProgress };

/**
 * The noise table has about this many entries per word, and its size is a power of two within these bit
 * counts.
 */
const NOISE = { placesPerWord: 64, leastBits: 16, mostBits: 25 };

/** Each word gets entries in proportion to its count to the power 0.75, and at least one. */
function buildNoiseTable(counts: number[], random: Random): Int32Array {
  const bits = Math.ceil(Math.log2(NOISE.placesPerWord * counts.length));
  const table = createSharedIntegers(2 ** Math.min(NOISE.mostBits, Math.max(NOISE.leastBits, bits)));
  const total = counts.reduce((sum, count) => sum + count ** 0.75, 0);
  let share = 0;
  let filled = 0;
  for (const [word, count] of counts.entries()) {
    share += count ** 0.75 / total;
    const end = Math.round(share * (table.length - counts.length)) + word + 1;
    table.fill(word, filled, end);
    filled = end;
  }
  return random.shuffle(table);
}

function computeKeepProbabilities(counts: number[], sample: number): Int32Array {
  const threshold = sample * counts.reduce((sum, count) => sum + count, 0) || Infinity;
  const probabilities = createSharedIntegers(counts.length);
  probabilities.set(
    counts.map((count) => PROBABILITY_SCALE * Math.min(1, Math.sqrt(threshold / count) + threshold / count)),
  );
  return probabilities;
}

/** Removes the words that are not in `kept`, and renumbers the others by their index in it. */
function reindexCorpus({ tokens, words }: Corpus, kept: number[]): Int32Array {
  const positions = new Int32Array(words.length).fill(-1);
  for (const [position, word] of kept.entries()) positions[word] = position;
  const result = createSharedIntegers(tokens.length);
  let length = 0;
  for (const token of tokens) {
    if (token === END_OF_SENTENCE) result[length++] = token;
    else if (positions[token] >= 0) result[length++] = positions[token];
  }
  return result.subarray(0, length);
}

/** Word vectors, the most frequent word first. */
export async function trainSkipGram(
  sentences: Corpus | Iterable<readonly string[]>,
  options: SkipGramOptions = {},
): Promise<Vectors> {
  const { width, minCount, sample, epochs, threads, ...settings } = parseOptions(optionsSchema, options);
  const corpus = Corpus.from(sentences);
  const kept = [...corpus.words.keys()]
    .filter((word) => corpus.counts[word] >= minCount)
    .sort((a, b) => corpus.counts[b] - corpus.counts[a]);
  if (kept.length < 2) {
    throw new InputError(`Fewer than two words occur ${minCount} times. Give more text, or lower the minimum count.`);
  }
  const counts = kept.map((word) => corpus.counts[word]);
  const tokens = reindexCorpus(corpus, kept);

  const rowBytes = computeRowBytes(width);
  const sigmoidAddress = 2 * kept.length * rowBytes;
  const kernel = buildSkipGramKernel(rowBytes, settings.negatives, sigmoidAddress);
  const workspace = await createWorkspace(kernel, 2 * kept.length, width, LISTS_OFFSET + threads * LIST_BYTES);
  const sigmoid = new Float32Array(workspace.memory.buffer, sigmoidAddress, SIGMOID_STEPS);
  for (const cell of sigmoid.keys()) {
    sigmoid[cell] = 1 / (1 + Math.exp(SIGMOID_RANGE * (1 - (2 * cell + 1) / SIGMOID_STEPS)));
  }
  const random = new Random(settings.seed);
  randomizeRows(workspace, kept.length, 1 / width, random);

  const job = {
    ...settings,
    workspace,
    tokens,
    words: kept.length,
    batches: epochs * Math.ceil(tokens.length / BATCH_TOKENS),
    keepProbabilities: computeKeepProbabilities(counts, sample),
    noise: buildNoiseTable(counts, random),
  };
  await trainOnThreads('skip-gram', job, threads, options.onProgress);
  return extractVectors(
    workspace,
    kept.map((word) => corpus.words[word]),
  );
}
