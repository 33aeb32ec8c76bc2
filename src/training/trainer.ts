import type { Random } from '../common/index.ts';
import {
  buildTrainingFeeds,
  type EncodedExample,
  type ModelConfig,
  type Settings,
  Transformer,
} from '../ml/model/index.ts';
import {
  Adam,
  blendWeights,
  copyWeights,
  type Dropout,
  multiply,
  Program,
  type RuntimeOptions,
  releaseResults,
  type Weights,
} from '../ml/nn/index.ts';

/** Consecutive steps differ little, so the average is updated at this interval. */
const AVERAGING_INTERVAL = 8;

/** `step` counts from 1. */
export function getLearningRate(step: number, totalSteps: number, settings: Settings): number {
  const { schedule, learningRate, warmupSteps, width } = settings;
  if (schedule === 'noam')
    return (learningRate / Math.sqrt(width)) * Math.min(step ** -0.5, step * warmupSteps ** -1.5);
  const warmup = Math.min(warmupSteps, totalSteps / 4);
  return learningRate * Math.min(step / warmup, (totalSteps + 1 - step) / (totalSteps + 1 - warmup));
}

/** Updates a model's weights, one batch at a time. */
export class Trainer {
  /** The weights to evaluate and save: the running average, or else the optimizer's own. */
  readonly weights: Weights;
  private readonly config: ModelConfig;
  private readonly program: Program;
  private readonly dropout: Dropout;
  private readonly adam: Adam;

  private constructor(config: ModelConfig, program: Program, dropout: Dropout, adam: Adam) {
    this.config = config;
    this.program = program;
    this.dropout = dropout;
    this.adam = adam;
    this.weights = config.settings.averaging > 0 ? copyWeights(adam.weights) : adam.weights;
  }

  static async compile(config: ModelConfig, initial: Weights, runtime: RuntimeOptions): Promise<Trainer> {
    const transformer = new Transformer(config, config.settings.dropout);
    const { graph, dropout } = transformer;
    const { losses } = transformer.computeLosses();
    const gradients = graph.buildGradients(multiply(losses, graph.input('share', [1])));
    const program = await Program.compile(graph, { ...gradients, losses }, runtime);
    return new Trainer(config, program, dropout, await Adam.create(initial, config.settings));
  }

  /** Live views of the mutable state, for a checkpoint to save or restore. */
  get state(): Weights {
    const { state, weights } = this.adam;
    return new Map([
      ['optimizer', { shape: [state.length], data: state }],
      ...(this.weights === weights ? [] : this.weights),
    ]);
  }

  /** Returns the batch's mean loss per token. */
  async trainBatch(batch: EncodedExample[], step: number, totalSteps: number, random: Random): Promise<number> {
    const { settings } = this.config;
    const sources = batch.reduce((sum, { rows }) => sum + rows.length, 0);
    const targets = batch.reduce((sum, { target }) => sum + target.length, 0);
    const feeds = {
      ...buildTrainingFeeds(this.config, batch, random),
      ...this.dropout.feeds({ sources, targets }, random),
      share: { data: Float32Array.of(1 / targets), shape: [1] },
    };
    const results = await this.program.run(feeds, this.adam.weights);
    const loss = results.losses.data.reduce((a, b) => a + b) / targets;
    if (!Number.isFinite(loss)) throw new Error(`Training diverged at step ${step}. Lower the setting learningRate.`);

    this.adam.update(results, step, getLearningRate(step, totalSteps, settings));
    releaseResults(results);
    if (settings.averaging > 0) {
      const window = settings.averaging * step;
      if (window <= AVERAGING_INTERVAL) blendWeights(this.weights, this.adam.weights, 1);
      else if (step % AVERAGING_INTERVAL === 0)
        blendWeights(this.weights, this.adam.weights, AVERAGING_INTERVAL / window);
    }
    return loss;
  }

  release(): Promise<void> {
    return this.program.release();
  }
}
