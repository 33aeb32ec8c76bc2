// Search strategies over token sequences. They are independent of tensors: the decoder supplies next-token
// probabilities.
import type { Random } from '../../common/index.ts';
import { BOUNDARY } from './tokens.ts';

export interface Choice {
  token: string;
  probability: number;
}

/** The next-token distribution of one hypothesis. */
export interface NextTokens {
  getProbability(token: string): number;
  /** The tokens that may come next with a probability above `floor`. */
  listAbove(floor: number): Choice[];
}

export interface Hypothesis {
  token: string;
  parent?: Hypothesis;
  length: number;
  logProbability: number;
  /** The number of samples with this prefix. */
  count: number;
}

export interface Search {
  live: Hypothesis[];
  finished: Hypothesis[];
  /** The maximum number of live hypotheses from now on. */
  readonly maxLiveCount: number;
  /** `next` has one entry for each live hypothesis. */
  advance(next: NextTokens[]): void;
}

function start(count: number): Hypothesis {
  return { token: BOUNDARY, parent: undefined, length: 0, logProbability: 0, count };
}

function extend(parent: Hypothesis, { token, probability }: Choice, count = 1): Hypothesis {
  const logProbability = parent.logProbability + Math.log(probability);
  return { token, parent, length: parent.length + 1, logProbability, count };
}

/** Without the boundaries. */
export function getHypothesisTokens(hypothesis: Hypothesis): string[] {
  const tokens = [];
  for (let at = hypothesis.parent; at?.parent; at = at.parent) tokens.push(at.token);
  return tokens.reverse();
}

/** The tokens above `floor`; if there are none, those above the next lower floor that has some. */
function listLikelyTokens(next: NextTokens, floor: number): Choice[] {
  const choices = next.listAbove(floor);
  return choices.length > 0 || floor < 1e-30 ? choices : listLikelyTokens(next, floor / 4);
}

/** Less likely tokens are not tried: label smoothing gives every word a little probability. */
const BEAM_FLOOR = 1e-3;
const SAMPLE_FLOOR = 0.02;

const compareByProbability = (a: Hypothesis, b: Hypothesis): number => b.logProbability - a.logProbability;

/** A finished hypothesis keeps its slot, so the beam narrows until all have finished. */
export class BeamSearch implements Search {
  live = [start(1)];
  finished: Hypothesis[] = [];
  private readonly size: number;

  constructor(size: number) {
    this.size = size;
  }

  get maxLiveCount(): number {
    return this.size - this.finished.length;
  }

  advance(next: NextTokens[]): void {
    const { maxLiveCount } = this;
    const best: Hypothesis[] = [];
    for (const [index, parent] of this.live.entries()) {
      // Once the beam is full, only a token that outscores its last entry matters.
      const needed =
        best.length < maxLiveCount ? 0 : Math.exp(best[maxLiveCount - 1].logProbability - parent.logProbability);
      const choices = needed > BEAM_FLOOR ? next[index].listAbove(needed) : listLikelyTokens(next[index], BEAM_FLOOR);
      for (const choice of choices) best.push(extend(parent, choice));
      best.sort(compareByProbability).splice(maxLiveCount);
    }
    this.finished.push(...best.filter(({ token }) => token === BOUNDARY));
    this.live = best.filter(({ token }) => token !== BOUNDARY);
  }
}

/** The maximum gap to the best hypothesis, in nats. This and the next were tuned on WQ dev. */
const MAX_LAG = 2.5;
/** A hypothesis is pruned if this many more zero-cost tokens would still leave it below a finished one. */
const FREE_TOKENS = 4;

/** For top-1 decoding: it prunes hypotheses far below the best, which very rarely changes the result. */
export class PrunedBeamSearch extends BeamSearch {
  override advance(next: NextTokens[]): void {
    super.advance(next);
    const [leader] = this.live;
    const cutoff = Math.max(...this.finished.map(({ logProbability, length }) => logProbability / length));
    this.live = this.live.filter(
      ({ logProbability, length }) =>
        logProbability > leader.logProbability - MAX_LAG && logProbability / (length + FREE_TOKENS) > cutoff,
    );
  }
}

/** Samples with a common prefix are one hypothesis, and systematic sampling splits them with low variance. */
export class Sampling implements Search {
  live: Hypothesis[];
  finished: Hypothesis[] = [];
  private readonly random: Random;

  constructor(samples: number, random: Random) {
    this.random = random;
    this.live = [start(samples)];
  }

  get maxLiveCount(): number {
    return this.live.reduce((sum, { count }) => sum + count, 0);
  }

  advance(next: NextTokens[]): void {
    const parents = this.live;
    this.live = [];
    for (const [index, parent] of parents.entries()) {
      const choices = listLikelyTokens(next[index], SAMPLE_FLOOR);
      const total = choices.reduce((sum, { probability }) => sum + probability, 0);
      let reached = this.random.next();
      for (const choice of choices) {
        const before = Math.floor(reached);
        reached += (parent.count * choice.probability) / total;
        const count = Math.floor(reached) - before;
        if (count > 0) (choice.token === BOUNDARY ? this.finished : this.live).push(extend(parent, choice, count));
      }
    }
  }
}

/** Keeps the logarithm finite. */
const MIN_PROBABILITY = 1e-20;

/** Scores a given question. All its prefixes are live at once, so one step is enough. */
export class Scoring implements Search {
  live = [start(1)];
  finished: Hypothesis[] = [];
  private readonly target: string[];

  /** `target` ends with the boundary. */
  constructor(target: string[]) {
    this.target = target;
    for (const [index, token] of target.slice(0, -1).entries()) {
      this.live.push(extend(this.live[index], { token, probability: 1 }));
    }
  }

  get maxLiveCount(): number {
    return this.live.length;
  }

  advance(next: NextTokens[]): void {
    const choices = this.target.map((token, index) => ({
      token,
      probability: next[index].getProbability(token) + MIN_PROBABILITY,
    }));
    this.finished = [choices.reduce((parent, choice) => extend(parent, choice), start(1))];
    this.live = [];
  }
}
