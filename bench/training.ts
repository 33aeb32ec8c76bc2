// Training speed beside PyTorch: mhqg-ae at the paper's size, the same weights and real WQ batches, one thread each.
// The sides take turns. Both get the trainer's own batches, which are partly sorted by length and so need less padding.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Random } from '../src/common/index.ts';
import { saveModel } from '../src/ml/model/index.ts';
import { createShuffledBatches } from '../src/training/batches.ts';
import { createInitialModel } from '../src/training/initialization.ts';
import { computePerplexity } from '../src/training/perplexity.ts';
import { Trainer } from '../src/training/trainer.ts';
import { type BenchContext, timePeer } from './context.ts';
import { type Duration, describeSpeed, measureDuration, serializeForPeer } from './model-peers.ts';
import { readTaggedSplit } from './models.ts';

const ROUNDS = 2;
const TIMED_BATCHES = 8;

export async function run(context: BenchContext): Promise<void> {
  const { scratch, report } = context;
  const examples = await readTaggedSplit(context, 'wq', 'train');
  const model = await createInitialModel(examples, { preset: 'mhqg-ae' });
  const { config, weights } = model;
  const { batchSize } = config.settings;
  const random = new Random(1);
  // Whole pools of sorted batches, so that short and long sources come in their true shares.
  const [[warmUp], batches] = [1, TIMED_BATCHES].map((count) => {
    const sample = Array.from({ length: count * batchSize }, () => config.encodeExample(random.pick(examples)));
    return createShuffledBatches(sample, batchSize, random);
  });
  const batchFile = join(scratch, 'batches.json');
  writeFileSync(
    batchFile,
    JSON.stringify([warmUp, ...batches].map((batch) => batch.map((one) => serializeForPeer(config, one)))),
  );
  await saveModel(scratch, model, {});

  const ownLoss = Math.log(await computePerplexity(config, weights, warmUp, { threads: 1 }));
  const trainer = await Trainer.compile(config, weights, { threads: 1 });
  let step = 0;
  await trainer.trainBatch(warmUp, ++step, Infinity, random);
  const own: Duration[] = [];
  const peers: Record<string, (Duration & { loss: number; megabytes: number })[]> = { fp32: [], bf16: [] };
  for (let round = 0; round < ROUNDS; round++) {
    own.push(
      await measureDuration(async () => {
        for (const batch of batches) await trainer.trainBatch(batch, ++step, Infinity, random);
      }),
    );
    for (const [precision, rounds] of Object.entries(peers)) {
      const { stdout, peakMegabytes } = timePeer(context, 'training.py', [scratch, batchFile, precision]);
      rounds.push({ ...JSON.parse(stdout), megabytes: peakMegabytes });
    }
  }
  await trainer.release();

  const count = TIMED_BATCHES * batchSize;
  report('Querist: examples', `${describeSpeed(count, own, own)}; first loss ${ownLoss.toFixed(5)}`);
  for (const [precision, rounds] of Object.entries(peers)) {
    const [{ loss, megabytes }] = rounds;
    const details = `first loss ${loss.toFixed(5)}; ${megabytes.toFixed(0)} MB`;
    report(`PyTorch ${precision}: examples`, `${describeSpeed(count, rounds, own)}; ${details}`);
  }
}
