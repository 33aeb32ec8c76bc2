import { type Level, mix, Random, TooFewQuestionsError } from '../common/index.ts';
import type { BinaryCounts } from './binary-quotas.ts';
import type { Candidate } from './candidate.ts';
import type { Task, TaskResult } from './generator.ts';
import { Planner, type PlannerChanges } from './planner.ts';
import type { Checkpoint, RunContext } from './run.ts';
import type { Sampler } from './sampling/index.ts';
import { Selection } from './selection.ts';
import { explainShortfall } from './shortfall.ts';
import { addRejections, type Rejection, type RejectionCounts } from './validation/index.ts';

/** Stored in checkpoints. One that was migrated from version 2 lacks the optional fields. */
export interface RoundsState {
  round: number;
  planner?: PlannerChanges;
  taken: number;
  placed: number;
  quotas: Record<Level, number>;
  binaryCounts?: BinaryCounts;
}

/** Rounds start small, so that the first questions come at once, and stay small enough to stop at any moment. */
const ROUND_SIZE = { first: 128, min: 32, max: 2048 };
/** A run of very few questions starts with this many candidates for each. */
const CANDIDATES_PER_QUESTION = 4;

/** Plans each round and takes in its results. It never learns who did a task or when, so a run repeats exactly. */
export class Rounds {
  readonly selection: Selection;
  private readonly context: RunContext;
  private readonly rejections: RejectionCounts = {};
  private sampler: Sampler;
  private planner: Planner;
  private round = 0;

  constructor(context: RunContext, sampler: Sampler) {
    this.context = context;
    this.sampler = sampler;
    this.selection = new Selection(context.settings, sampler.scope);
    this.planner = this.createPlanner();
  }

  /** Continues with the same selection over another part of the graph. */
  replaceSampler(sampler: Sampler): void {
    this.sampler = sampler;
    this.planner = this.createPlanner();
  }

  /** None if the selection is full, must be relaxed, or nothing more can be drawn. */
  planTasks(): Task[] {
    const { selection } = this;
    const { settings, excluded } = this.context;
    if (selection.isFull || selection.isSaturated) return [];
    const minSize = Math.min(ROUND_SIZE.min, CANDIDATES_PER_QUESTION * settings.count * 2 ** this.round);
    // A run with an earlier one's seed finds all that run's questions first, and should get past them in few rounds.
    const size = Math.max(minSize, settings.count - selection.takenCount, excluded.size >> 4);
    return this.planner.planTasks(
      Math.min(ROUND_SIZE.max, ROUND_SIZE.first * 2 ** this.round, size),
      selection.openLevels,
    );
  }

  /** The JSON of the questions that join the run. */
  takeResults(tasks: Task[], results: TaskResult[]): string[] {
    const { settings, excluded } = this.context;
    const accepted: Candidate[] = [];
    const outcomes = results.map(({ candidates, drawCount, nextDraw, rejections }, index) => {
      for (const reason of Object.keys(rejections) as Rejection[])
        addRejections(this.rejections, reason, rejections[reason]);
      // An excluded question counts as new, or its stratum would seem exhausted.
      const unseen = candidates.filter((candidate) => this.selection.markSeen(candidate));
      for (const candidate of unseen)
        if (!excluded.has(candidate.id) && !(candidate.easier && excluded.has(candidate.easier.id)))
          accepted.push(candidate);
      return { task: tasks[index], drawCount, nextDraw, newCount: unseen.length };
    });
    this.planner.recordOutcomes(outcomes);
    return this.selection.take(new Random(mix(settings.seed, 2 + this.round++)).shuffle(accepted));
  }

  /** For when there are no tasks: the questions that join under weaker constraints, or else a TooFewQuestionsError. */
  relaxSelection(reason?: string): string[] {
    const { selection } = this;
    const { settings, excluded } = this.context;
    const lines = selection.relax();
    if (lines) return lines;
    const note = excluded.size ? ' Excluded questions do not count.' : '';
    const cause = reason ?? explainShortfall(this.sampler.profile, settings, selection, this.rejections) + note;
    throw new TooFewQuestionsError(selection.takenCount, settings.count, cause);
  }

  /** Replays the saved checkpoints, and enables new ones. */
  async resume(saved: AsyncIterable<Checkpoint>): Promise<void> {
    const { selection } = this;
    let last: RoundsState | undefined;
    for await (const checkpoint of saved) {
      const keys = new Uint8Array(Buffer.from(checkpoint.keys, 'base64'));
      for (const key of new Float64Array(keys.buffer)) selection.seen.add(key);
      if (checkpoint.planner) this.planner.applyChanges(checkpoint.planner);
      last = checkpoint;
    }
    selection.seen.recent = [];
    if (!last) return;
    this.round = last.round;
    selection.takenCount = last.taken;
    selection.positionedCount = last.placed;
    Object.assign(selection.levelQuotas, last.quotas);
    Object.assign(selection.binaryQuotas.counts, last.binaryCounts);
  }

  /** Undefined unless `resume` was called. */
  createCheckpoint(): Checkpoint | undefined {
    const { seen, takenCount, positionedCount, levelQuotas, binaryQuotas } = this.selection;
    if (!seen.recent) return undefined;
    return {
      round: this.round,
      planner: this.planner.takeChanges(),
      taken: takenCount,
      placed: positionedCount,
      quotas: { ...levelQuotas },
      binaryCounts: { ...binaryQuotas.counts },
      keys: Buffer.from(new Float64Array(seen.recent.splice(0)).buffer).toString('base64'),
    };
  }

  private createPlanner(): Planner {
    return new Planner(this.sampler, mix(this.context.settings.seed, 1));
  }
}
