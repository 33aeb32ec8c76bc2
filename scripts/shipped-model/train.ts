// Trains the model in assets/model. See README.md for what the data directory holds.
//   node scripts/shipped-model/train.ts DATA OUTPUT
import type { Settings } from '../../src/ml/model/index.ts';
import { train } from '../../src/training/index.ts';
import { buildExamples } from './examples.ts';
import { createExamples, readLessons } from './lessons.ts';
import { listApprovedRephrasings } from './reviews.ts';

const SETTINGS: Partial<Settings> = {
  source: 'draft',
  width: 160,
  heads: 4,
  feedForward: 512,
  encoderLayers: 2,
  decoderLayers: 2,
  beam: 4,
  samples: 100,
  epochs: 8,
  batchSize: 64,
  learningRate: 0.0025,
  weightDecay: 0.1,
  dropout: 0.15,
  wordDropout: 0.25,
  labelSmoothing: 0.01,
  // So high that many words stay unknown, and the model learns to copy what it does not know.
  minCount: 40,
  keep: 'last',
};

const [data, output] = process.argv.slice(2);
if (!output) throw new Error('Usage: node scripts/shipped-model/train.ts DATA OUTPUT');
const examples = await buildExamples(data);
const predicates = new Set(
  examples.train.flatMap(
    ({ draft, subgraph }) => draft?.predicates.map(({ label }) => label) ?? subgraph.edges[0].predicate,
  ),
);
console.error(`${examples.train.length} examples over ${predicates.size} predicates.`);
const options = { settings: SETTINGS, output, half: true, threads: 1, onNote: console.error };
const { parameters, cpuSeconds } = await train({ ...examples, ...options });
// Training records the rephrasings of all examples, and the human-written ones are too loose to use
// unreviewed.
await (await listApprovedRephrasings((await readLessons()).flatMap(createExamples))).write(output);
console.error(`${parameters} weights, trained in ${Math.round(cpuSeconds)} s of CPU time.`);
