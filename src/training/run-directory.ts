// The directory that training writes: the model, the loss curve and, until the run is over, a checkpoint.
import { hash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { mkdir, readdir, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { InputError, readText, toFileError, writeAtomically } from '../common/index.ts';
import { DESCRIPTION_FILE, type StoredModel, saveModel } from '../ml/model/index.ts';
import { readWeights, type Weights, writeWeights } from '../ml/nn/index.ts';

const CHECKPOINT_FILE = 'checkpoint.safetensors';
const CURVE_FILE = 'loss.csv';
const CHECKPOINT_VERSION = '1';

export interface CurvePoint {
  step: number;
  epoch: number;
  /** The mean since the point before, with label smoothing and dropout. */
  trainLoss: number;
  /** At the end of each epoch. */
  devPerplexity?: number;
}

/** A run's progress. With the trainer's state, it is all that resuming needs. */
export interface TrainingState {
  step: number;
  /** Since the curve's last point. */
  recentLosses: number[];
  curve: CurvePoint[];
  kept?: { epoch: number; devPerplexity: number };
  seconds: number;
  cpuSeconds: number;
}

export class RunDirectory {
  private readonly checkpoint: string;
  readonly path: string;
  private readonly run: string;

  /** `run` is a digest of all that decides the result: data, settings, seed and starting weights. */
  constructor(path: string, run: string) {
    this.path = path;
    this.run = run;
    this.checkpoint = join(path, CHECKPOINT_FILE);
  }

  /** Fills `state` from this run's checkpoint, if there is one. Another run's work is replaced only on request. */
  async open(state: Weights, overwrite = false): Promise<TrainingState | undefined> {
    await mkdir(this.path, { recursive: true }).catch((error) => {
      throw toFileError(this.path, error);
    });
    if (overwrite) await this.finish();
    else if (existsSync(this.checkpoint)) return this.resume(state);
    else {
      const description = join(this.path, DESCRIPTION_FILE);
      if (existsSync(description) && !(await readText(description)).includes(this.run))
        throw this.createOverwriteError('model');
    }
    return undefined;
  }

  async saveCheckpoint(state: Weights, trainingState: TrainingState): Promise<void> {
    const json = JSON.stringify(trainingState);
    const metadata = { version: CHECKPOINT_VERSION, run: this.run, standing: json, check: hash('sha1', json) };
    await writeWeights(this.checkpoint, state, metadata);
  }

  saveModel(model: StoredModel, origin: object, half?: boolean): Promise<void> {
    return saveModel(this.path, model, { run: this.run, ...origin }, half);
  }

  saveCurve(curve: CurvePoint[]): Promise<void> {
    const rows = curve.map(
      ({ step, epoch, trainLoss, devPerplexity }) =>
        `${step},${epoch.toFixed(2)},${trainLoss.toFixed(4)},${devPerplexity?.toFixed(4) ?? ''}\n`,
    );
    return writeAtomically(join(this.path, CURVE_FILE), ['step,epoch,train_loss,dev_perplexity\n', ...rows]);
  }

  /** Removes the checkpoint, and any temporary file left by a killed process. */
  async finish(): Promise<void> {
    const staleFiles = /^checkpoint\.safetensors$|^(checkpoint|weights)\.safetensors\.\d+\.tmp$/;
    for (const name of await readdir(this.path)) if (staleFiles.test(name)) await rm(join(this.path, name));
  }

  private async resume(state: Weights): Promise<TrainingState> {
    const { weights, metadata } = await readWeights(this.checkpoint);
    if (metadata.version !== CHECKPOINT_VERSION) {
      throw new InputError(`${this.checkpoint} is from another version of Querist. Use that one, or add --overwrite.`);
    }
    if (metadata.run !== this.run) throw this.createOverwriteError('unfinished run');
    if (!metadata.standing || (metadata.check && metadata.check !== hash('sha1', metadata.standing))) {
      throw new InputError(`${this.checkpoint} is damaged. Restore it, or add --overwrite.`);
    }
    for (const [name, { data }] of weights) state.get(name)?.data.set(data);
    return JSON.parse(metadata.standing) as TrainingState;
  }

  private createOverwriteError(what: string): InputError {
    return new InputError(
      `${this.path} holds another ${what}, with other data, settings or seed. Choose a new directory, or add --overwrite.`,
    );
  }
}
