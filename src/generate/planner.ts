// Decides what to draw next. In each round it hands out tasks, learns what each one yielded, and plans again.
// It sees only results, never their timing, so a run is the same wherever its tasks are done.
import { type Level, Random } from '../common/index.ts';
import type { Task } from './generator.ts';
import { FALLBACK_START, type Sampler } from './sampling/index.ts';

/** All that changes in a run, as plain data. */
interface PlannerState {
  randomPosition: number;
  /** For each stratum: its next draw, the draws since its last new question, and a factor on its weight. */
  cursors: number[];
  failureCounts: number[];
  weightMultipliers: number[];
  /** For each shape variant: the questions that it has given, and a factor on its weight. */
  shapeCounts: number[];
  shapeMultipliers: number[];
}

/** What one round has changed. Each of `strata` is an index, a cursor, a failure count and a weight multiplier. */
export type PlannerChanges = Pick<PlannerState, 'randomPosition' | 'shapeCounts' | 'shapeMultipliers'> & {
  strata: number[][];
};

export interface TaskOutcome {
  task: Task;
  drawCount: number;
  nextDraw?: number;
  /** The task's questions that the run had not seen before. */
  newCount: number;
}

const DRAWS_PER_QUESTION = 12;
const MIN_DRAWS = 30;
/** A round may spend about this many draws however small it is, so that a short run also finds the rarer shapes. */
const MIN_ROUND_DRAWS = 5000;
/** A stratum that falls short of its task loses weight by this power of its yield. */
const SHORTFALL_EXPONENT = 3;
/** A stratum that has only its fallback pool left yields to the others. */
const FALLBACK_WEIGHT = 0.02;
/** Added to a stratum's source count in judging its usage, so that a rare predicate keeps its part of a short run. */
const SOURCE_COUNT_SMOOTHING = 50;
/** Keeps a weight from vanishing, so that every stratum is exhausted before a run gives up. */
const MIN_MULTIPLIER = 1e-3;

/** Systematic sampling: divides `total` by weight, each share within one of its expected value. Omits shares of 0. */
function apportion(
  items: number[],
  weights: ArrayLike<number>,
  total: number,
  random: Random,
): [item: number, share: number][] {
  let weightSum = 0;
  for (const item of items) weightSum += weights[item];
  const shares: [number, number][] = [];
  let position = random.next();
  for (const item of items) {
    const before = Math.floor(position);
    position += (total * weights[item]) / weightSum;
    if (position >= before + 1) shares.push([item, Math.floor(position) - before]);
  }
  return shares;
}

function updateMultiplier(multiplier: number, successRate: number): number {
  return Math.max(MIN_MULTIPLIER, Math.min(1, multiplier * (0.25 + 1.25 * successRate)));
}

export class Planner {
  private readonly sampler: Sampler;
  private readonly seed: number;
  private readonly state: PlannerState;
  /** Each stratum's weight in the next round; 0 once it is exhausted. */
  private readonly weights: Float64Array;
  private readonly changedStrata = new Set<number>();
  private readonly groups: ReturnType<Sampler['groupStrata']>;
  private readonly groupIndices: number[] = [];

  constructor(sampler: Sampler, seed: number) {
    this.sampler = sampler;
    this.seed = seed;
    this.groups = sampler.groupStrata();
    const random = new Random(~seed);
    for (const [index, { strata }] of this.groups.entries())
      for (const stratum of random.shuffle(strata)) this.groupIndices[stratum] = index;
    this.state = {
      randomPosition: 0,
      cursors: sampler.strata.map(() => 0),
      failureCounts: sampler.strata.map(() => 0),
      weightMultipliers: sampler.strata.map(() => 1),
      shapeCounts: this.groups.map(() => 0),
      shapeMultipliers: this.groups.map(() => 1),
    };
    this.weights = Float64Array.from(sampler.strata, ({ weight }) => weight);
  }

  /** Tasks for about `size` questions. None once every stratum is exhausted. */
  planTasks(size: number, levels: Level[]): Task[] {
    const { state, groups } = this;
    const random = new Random(this.seed, state.randomPosition);
    const active = [...groups.keys()].filter((index) =>
      groups[index].strata.some((stratum) => this.weights[stratum] > 0),
    );
    const totalWeight = active.reduce((sum, index) => sum + groups[index].queryShape.weight, 0);
    const targetCount = active.reduce((sum, index) => sum + state.shapeCounts[index], size);
    // A variant that is behind its share of the mix gets more of this round.
    const demands = groups.map(({ queryShape }, index) => {
      const share = queryShape.weight / totalWeight;
      const deficit = Math.max(0, share * targetCount - state.shapeCounts[index]);
      const multiplier = queryShape.strategy.isSparse && !state.shapeCounts[index] ? 1 : state.shapeMultipliers[index];
      return multiplier * (Math.min(3 * share * size, deficit) + 0.05 * share * size);
    });
    const tasks: Task[] = [];
    for (const [index, quota] of apportion(active, demands, size, random)) {
      for (const [stratum, requestedCount] of apportion(groups[index].strata, this.weights, quota, random)) {
        // A failing stratum gets exponentially longer tasks, so that exhausting it takes few rounds.
        const budget = Math.max(
          MIN_DRAWS,
          Math.ceil(MIN_ROUND_DRAWS / Math.max(size, 32)),
          DRAWS_PER_QUESTION * requestedCount,
          state.failureCounts[stratum] >> 1,
        );
        const maxDraws = Math.min(budget, this.sampler.strata[stratum].maxConsecutiveFailures);
        tasks.push({ stratum, firstDraw: state.cursors[stratum], maxDraws, requestedCount, levels });
      }
    }
    state.randomPosition = random.position;
    return tasks;
  }

  /** The changes since the last call. */
  takeChanges(): PlannerChanges {
    const { randomPosition, shapeCounts, shapeMultipliers, cursors, failureCounts, weightMultipliers } = this.state;
    const strata = [...this.changedStrata].map((index) => [
      index,
      cursors[index],
      failureCounts[index],
      weightMultipliers[index],
    ]);
    this.changedStrata.clear();
    return { randomPosition, shapeCounts: [...shapeCounts], shapeMultipliers: [...shapeMultipliers], strata };
  }

  applyChanges({ strata, ...rest }: PlannerChanges): void {
    const { cursors, failureCounts, weightMultipliers } = Object.assign(this.state, rest);
    for (const [stratum, ...values] of strata) {
      [cursors[stratum], failureCounts[stratum], weightMultipliers[stratum]] = values;
      this.weights[stratum] = this.computeWeight(stratum);
    }
  }

  recordOutcomes(outcomes: TaskOutcome[]): void {
    const { cursors, failureCounts, weightMultipliers, shapeCounts, shapeMultipliers } = this.state;
    const totals = this.groups.map(() => ({ newCount: 0, requestedCount: 0 }));
    for (const { task, drawCount, nextDraw, newCount } of outcomes) {
      const { stratum, requestedCount, firstDraw } = task;
      const { maxConsecutiveFailures, hasFallbackPool } = this.sampler.strata[stratum];
      this.changedStrata.add(stratum);
      cursors[stratum] = nextDraw ?? firstDraw;
      failureCounts[stratum] =
        nextDraw === undefined ? maxConsecutiveFailures : newCount ? 0 : failureCounts[stratum] + drawCount;
      if (hasFallbackPool && failureCounts[stratum] >= maxConsecutiveFailures && firstDraw < FALLBACK_START) {
        cursors[stratum] = FALLBACK_START;
        failureCounts[stratum] = 0;
      }
      weightMultipliers[stratum] = updateMultiplier(
        weightMultipliers[stratum],
        (newCount / requestedCount) ** SHORTFALL_EXPONENT,
      );
      this.weights[stratum] = this.computeWeight(stratum);
      totals[this.groupIndices[stratum]].newCount += newCount;
      totals[this.groupIndices[stratum]].requestedCount += requestedCount;
    }
    for (const [index, { newCount, requestedCount }] of totals.entries()) {
      shapeCounts[index] += newCount;
      if (requestedCount)
        shapeMultipliers[index] = updateMultiplier(
          shapeMultipliers[index],
          Math.min(1, (2 * newCount) / requestedCount),
        );
    }
  }

  /** A stratum that has made many passes yields to those with sources that no question names yet. */
  private computeWeight(stratum: number): number {
    const { weight, sources, maxConsecutiveFailures } = this.sampler.strata[stratum];
    if (this.state.failureCounts[stratum] >= maxConsecutiveFailures) return 0;
    const cursor = this.state.cursors[stratum];
    const usage = 1 + (cursor % FALLBACK_START) / (sources.length + SOURCE_COUNT_SMOOTHING);
    return (
      (weight * this.state.weightMultipliers[stratum] * (cursor < FALLBACK_START ? 1 : FALLBACK_WEIGHT)) / usage ** 2
    );
  }
}
