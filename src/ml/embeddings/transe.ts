// TransE (Bordes et al. 2013): head + relation lies near tail in L1 distance, and entities have length one. The loss is
// a softmax over sampled entities in place of the paper's margin, which needs hundreds of epochs.
import * as z from 'zod';
import { InputError, type OnProgress, parseOptions, Random } from '../../common/index.ts';
import { threadsSchema, trainOnThreads } from './threads.ts';
import { BATCH_FACTS, buildTransEKernels, SCRATCH_ROWS, type TransEKernels } from './transe-step.ts';
import { shuffleTriples, type TripleSet } from './triples.ts';
import { MAX_WIDTH } from './vector-files.ts';
import type { Vectors } from './vectors.ts';
import {
  computeRowBytes,
  createSharedIntegers,
  createWorkspace,
  extractVectors,
  instantiate,
  randomizeRows,
} from './workspace.ts';

const optionsSchema = z.object({
  width: z.int().min(2).max(MAX_WIDTH).default(100),
  epochs: z.int().min(1).max(100_000).default(20),
  /** Random entities that each fact is compared with. */
  negatives: z.int().min(1).max(10_000).default(32),
  rate: z.number().positive().max(10).default(0.2),
  seed: z.int().default(1),
  threads: threadsSchema,
});
export type TransEOptions = z.input<typeof optionsSchema> & { onProgress?: OnProgress };

/** Chosen, as the defaults were, on the validation split of FB15k-237. */
const LOGIT_SCALE = 9;

/** A vector for each key of the set, learnt from its `train` facts. */
export async function trainTransE({ keys, entities, train }: TripleSet, options: TransEOptions = {}): Promise<Vectors> {
  const { width, epochs, negatives, rate, seed, threads } = parseOptions(optionsSchema, options);
  if (!train.length) throw new InputError('There are no facts to train on.');
  const rowBytes = computeRowBytes(width);
  const workspace = await createWorkspace(buildTransEKernels(rowBytes), keys.length + threads * SCRATCH_ROWS, width);
  const random = new Random(seed);
  randomizeRows(workspace, keys.length, Math.sqrt(3 / width), random);

  // L1 distances and steps grow with the root of the width; dividing by it lets one setting suit every width.
  const job = {
    workspace,
    entities,
    negatives,
    seed,
    rate: rate / Math.sqrt(width),
    logitScale: LOGIT_SCALE / Math.sqrt(width),
    rows: keys.length,
    triples: shuffleTriples(train, random, createSharedIntegers(train.length)),
    batches: epochs * Math.ceil(train.length / 3 / BATCH_FACTS),
  };
  await trainOnThreads('transe', job, threads, options.onProgress);
  const { normalize } = instantiate<TransEKernels>(workspace);
  for (let row = 0; row < entities; row++) normalize(row * rowBytes);
  return extractVectors(workspace, keys);
}
