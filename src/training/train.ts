// The training loop. Each random choice comes from the seed and the step, so a resumed run ends with the same bytes.
import { createHash } from 'node:crypto';
import { type Example, InputError, mix, Random } from '../common/index.ts';
import { type EncodedExample, type ModelConfig, readModel, type StoredModel } from '../ml/model/index.ts';
import {
  computeChecksum,
  getThreadCount,
  isNativeRuntimeInstalled,
  NATIVE_INSTALL_ADVICE,
  type RuntimeOptions,
} from '../ml/nn/index.ts';
import { createShuffledBatches } from './batches.ts';
import { addDrafts, type Drafted } from './drafts.ts';
import { createInitialModel, type StartOptions } from './initialization.ts';
import { fitLengthFactor } from './length-factor.ts';
import { computePerplexity } from './perplexity.ts';
import { type CurvePoint, RunDirectory, type TrainingState } from './run-directory.ts';
import { Trainer } from './trainer.ts';

const CHECKPOINT_SECONDS = 120;
const CURVE_STEPS = 50;

export interface TrainOptions extends StartOptions, RuntimeOptions {
  train: Example[];
  dev: Example[];
  /** The model's directory. An unfinished run in it is resumed. */
  output: string;
  /** Starts afresh, whatever the directory holds. */
  overwrite?: boolean;
  /** Pauses after this long, leaving a usable model and a checkpoint. */
  maxMinutes?: number;
  /** Stores the weights as 16-bit floats, in half the bytes. Training and writing still compute in 32. */
  half?: boolean;
}

export interface TrainResult {
  /** False if `maxMinutes` ran out. */
  finished: boolean;
  parameters: number;
  /** The epoch whose weights were kept; absent if none was completed. */
  kept?: { epoch: number; devPerplexity: number };
  curve: CurvePoint[];
  /** Summed over all resumed runs. */
  seconds: number;
  cpuSeconds: number;
  threads: number;
}

function readCpuSeconds(): number {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1e6;
}

function formatTimeLeft(seconds: number): string {
  if (seconds < 90) return `${Math.ceil(seconds)} s`;
  return seconds < 5400 ? `${Math.round(seconds / 60)} min` : `${(seconds / 3600).toFixed(1)} h`;
}

function computeDigest({ config, weights }: StoredModel, { train, dev, seed = 0 }: TrainOptions): string {
  const hash = createHash('sha256').update(JSON.stringify([config.settings, seed, train.length]));
  for (const example of [...train, ...dev]) hash.update(JSON.stringify(example));
  return hash.update(computeChecksum(weights)).digest('hex');
}

class Training {
  private state: TrainingState = { step: 0, recentLosses: [], curve: [], seconds: 0, cpuSeconds: 0 };
  private clock = { seconds: performance.now() / 1000, cpuSeconds: readCpuSeconds() };
  private readonly examples: EncodedExample[];
  private readonly dev: EncodedExample[];
  private readonly epochSteps: number;
  private readonly totalSteps: number;
  private readonly config: ModelConfig;
  private readonly trainer: Trainer;
  private readonly directory: RunDirectory;
  private readonly options: TrainOptions & Drafted;

  constructor(config: ModelConfig, trainer: Trainer, directory: RunDirectory, options: TrainOptions & Drafted) {
    this.config = config;
    this.trainer = trainer;
    this.directory = directory;
    this.options = options;
    [this.examples, this.dev] = [options.train, options.dev].map((set) => set.map((one) => config.encodeExample(one)));
    this.epochSteps = Math.ceil(this.examples.length / config.settings.batchSize);
    this.totalSteps = this.epochSteps * config.settings.epochs;
  }

  async run(): Promise<TrainResult> {
    const { trainer, directory, epochSteps, totalSteps } = this;
    const { seed = 0, maxMinutes = Infinity, overwrite, onNote, onProgress } = this.options;
    const { batchSize, epochs, samples } = this.config.settings;
    this.state = (await directory.open(trainer.state, overwrite)) ?? this.state;
    const { state } = this;
    if (state.step > 0) onNote?.(`Resuming at step ${state.step} of ${totalSteps}.`);

    const deadline = state.seconds + maxMinutes * 60;
    let savedAt = state.seconds;
    let batches: EncodedExample[][] | undefined;
    do {
      const epoch = Math.floor(state.step / epochSteps);
      batches ??= createShuffledBatches(this.examples, batchSize, new Random(mix(seed, -1 - epoch)));
      const batch = batches[state.step++ % epochSteps];
      const loss = await trainer.trainBatch(batch, state.step, totalSteps, new Random(mix(seed, state.step)));
      state.recentLosses.push(loss);

      const endsEpoch = state.step % epochSteps === 0;
      if (endsEpoch || state.step % CURVE_STEPS === 0) await this.addCurvePoint(endsEpoch);
      if (endsEpoch) batches = undefined;
      this.readClock();
      // After an epoch the checkpoint must follow the model at once, or a resumed run could keep a worse one meanwhile.
      if (state.step < totalSteps && (endsEpoch || state.seconds >= Math.min(savedAt + CHECKPOINT_SECONDS, deadline))) {
        await directory.saveCheckpoint(trainer.state, state);
        savedAt = state.seconds;
      }
      const left = formatTimeLeft(((totalSteps - state.step) * state.seconds) / state.step);
      onProgress?.(
        `Epoch ${epoch + 1} of ${epochs}, loss ${loss.toFixed(2)}, ${left} left. Step`,
        state.step,
        totalSteps,
      );
    } while (state.step < totalSteps && state.seconds < deadline);

    if (!state.kept) await this.saveModel();
    if (state.step === totalSteps) {
      if (samples > 0) await this.saveModel(await fitLengthFactor(await readModel(directory.path), this.options));
      await directory.finish();
      this.readClock();
    }
    return this.getResult();
  }

  private async addCurvePoint(endsEpoch: boolean): Promise<void> {
    const { state } = this;
    const losses = state.recentLosses.splice(0);
    const trainLoss = losses.reduce((a, b) => a + b) / losses.length;
    const point: CurvePoint = { step: state.step, epoch: state.step / this.epochSteps, trainLoss };
    state.curve.push(point);
    if (endsEpoch) {
      const devPerplexity = await computePerplexity(this.config, this.trainer.weights, this.dev, this.options);
      point.devPerplexity = devPerplexity;
      const keeps = this.config.settings.keep === 'last' || devPerplexity < (state.kept?.devPerplexity ?? Infinity);
      if (keeps) {
        state.kept = { epoch: point.epoch, devPerplexity };
        await this.saveModel();
      }
      this.options.onNote?.(
        `Epoch ${point.epoch}: loss ${trainLoss.toFixed(3)}, dev perplexity ${devPerplexity.toFixed(3)}${keeps ? ', kept' : ''}`,
      );
    }
    await this.directory.saveCurve(state.curve);
  }

  private async saveModel(model: StoredModel = { config: this.config, weights: this.trainer.weights }): Promise<void> {
    const origin = { seed: this.options.seed ?? 0, examples: this.examples.length, ...this.state.kept };
    await this.options.rephrasings?.write(this.directory.path);
    await this.directory.saveModel(model, origin, this.options.half);
  }

  private readClock(): void {
    const before = this.clock;
    this.clock = { seconds: performance.now() / 1000, cpuSeconds: readCpuSeconds() };
    this.state.seconds += this.clock.seconds - before.seconds;
    this.state.cpuSeconds += this.clock.cpuSeconds - before.cpuSeconds;
  }

  private getResult(): TrainResult {
    const { step, kept, curve, seconds, cpuSeconds: readCpuSeconds } = this.state;
    const parameters = [...this.trainer.weights.values()].reduce((sum, { data }) => sum + data.length, 0);
    const threads = getThreadCount(this.options);
    return {
      finished: step === this.totalSteps,
      parameters,
      kept,
      curve,
      seconds,
      cpuSeconds: readCpuSeconds,
      threads,
    };
  }
}

/** Apart from `train`, so that the starting weights are freed before the loop. */
async function prepare(options: TrainOptions): Promise<[ModelConfig, Trainer, RunDirectory]> {
  const start = await createInitialModel(options.train, options);
  const directory = new RunDirectory(options.output, computeDigest(start, options));
  return [start.config, await Trainer.compile(start.config, start.weights, options), directory];
}

/**
 * Trains a model into the directory `output`.
 *
 * ```ts
 * await train({ train: examples, dev, preset: 'best', output: 'models/mine' });
 * ```
 */
export async function train(given: TrainOptions): Promise<TrainResult> {
  const options = await addDrafts(given);
  for (const split of ['train', 'dev'] as const) {
    if (options[split].length === 0) throw new InputError(`The ${split} set is empty.`);
    const withoutQuestion = options[split].find(({ question }) => question.trim() === '');
    if (withoutQuestion)
      throw new InputError(
        `Example ${withoutQuestion.id} of the ${split} set has no question. Give it one, or remove it.`,
      );
  }
  const [config, trainer, directory] = await prepare(options);
  try {
    if (!isNativeRuntimeInstalled()) {
      options.onNote?.(`Training is several times faster with the native ONNX Runtime. ${NATIVE_INSTALL_ADVICE}`);
    }
    return await new Training(config, trainer, directory, options).run();
  } finally {
    await trainer.release();
  }
}
