import { Random } from '../common/index.ts';
import { buildTrainingFeeds, type EncodedExample, type ModelConfig, Transformer } from '../ml/model/index.ts';
import { Program, type RuntimeOptions, type Weights } from '../ml/nn/index.ts';
import { createShuffledBatches } from './batches.ts';

/** Per token, without dropout or label smoothing. The weights are not copied. */
export async function computePerplexity(
  config: ModelConfig,
  weights: Weights,
  examples: EncodedExample[],
  { device, threads }: RuntimeOptions,
): Promise<number> {
  const transformer = new Transformer(config);
  const { logProbabilities } = transformer.computeLosses();
  const program = await Program.compile(transformer.graph, { logProbabilities }, { device, threads });
  let [total, tokens] = [0, 0];
  for (const batch of createShuffledBatches(examples, config.settings.batchSize, new Random(0))) {
    const { data } = (await program.run(buildTrainingFeeds(config, batch), weights)).logProbabilities;
    total += data.reduce((a, b) => a + b);
    tokens += data.length;
  }
  await program.release();
  return Math.exp(-total / tokens);
}
