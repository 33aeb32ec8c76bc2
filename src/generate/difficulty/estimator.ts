import { computeShare, type Difficulty, type Level, Random } from '../../common/index.ts';
import type { Profile } from '../../schema/index.ts';
import type { QueryInstance } from '../instances/index.ts';
import { Sampler } from '../sampling/index.ts';
import { FeatureReader, type Features } from './features.ts';

interface Cause {
  feature: keyof Features;
  weight: number;
  /** The reason to give where the feature is above, or below, the graph's mean. */
  harder: string;
  easier?: string;
}

const CAUSES: Cause[] = [
  { feature: 'indirection', weight: 0.3, harder: 'no single fact holds the answer' },
  { feature: 'ambiguity', weight: 0.12, harder: 'many facts match its clues' },
  { feature: 'hops', weight: 0.08, harder: 'it joins several facts', easier: 'it needs only one fact' },
  {
    feature: 'operation',
    weight: 0.03,
    harder: 'it needs counting or comparing',
    easier: 'it offers just two possibilities',
  },
  { feature: 'obscureAnswers', weight: 0.2, harder: 'the answer is little known', easier: 'the answer is well known' },
  {
    feature: 'obscureNames',
    weight: 0.09,
    harder: 'what it names is little known',
    easier: 'what it names is well known',
  },
  {
    feature: 'unguessable',
    weight: 0.08,
    harder: 'the answer is hard to guess',
    easier: 'the answer is easy to guess',
  },
  { feature: 'obscureIntermediates', weight: 0.05, harder: 'it passes through something little known' },
  { feature: 'rarePredicate', weight: 0.05, harder: 'its predicate is rare', easier: 'its predicate is common' },
];
const CALIBRATION = { size: 500, maxDraws: 12_000, seed: 0, maxAnswers: 8 };
const MIN_HARD_SHARE = 0.08;
const MIN_NOTABLE_EFFECT = 0.015;
const MAX_REASONS = 3;

/** In the order of `CAUSES`. */
function listValues(features: Features): number[] {
  return CAUSES.map(({ feature }) => features[feature]);
}

function computeScore(values: number[]): number {
  let score = 0;
  for (let index = 0; index < CAUSES.length; index++) score += CAUSES[index].weight * values[index];
  return Math.round(score * 1000) / 1000;
}

/** Instances as a default run would have them. They depend on the graph alone, so a question has one level in every run. */
function drawCalibrationSample(profile: Profile): QueryInstance[] {
  const sampler = new Sampler(profile, CALIBRATION, CALIBRATION.seed);
  const random = new Random(CALIBRATION.seed);
  const groups = sampler.groupStrata();
  const totalWeight = groups.reduce((sum, { queryShape }) => sum + queryShape.weight, 0);
  return groups.flatMap(({ queryShape, strata }) => {
    const share = queryShape.weight / totalWeight;
    const instances: QueryInstance[] = [];
    const capacity = strata.reduce((sum, index) => sum + sampler.strata[index].maxConsecutiveFailures, 0);
    const maxDraws = Math.min(share * CALIBRATION.maxDraws, capacity);
    for (let count = 0; count < maxDraws && instances.length < Math.round(share * CALIBRATION.size); count++) {
      const [a, b] = [random.pick(strata), random.pick(strata)];
      const draw = sampler.drawRandomly(sampler.strata[a].weight > sampler.strata[b].weight ? a : b, random);
      if (typeof draw !== 'string') instances.push(draw);
    }
    return instances;
  });
}

/**
 * Scores instances, and cuts the scores into levels. `hard` holds the top third of the graph's default questions, or
 * fewer if that would include questions that one fact answers. The other two levels share the rest.
 */
export class DifficultyEstimator {
  private readonly reader: FeatureReader;
  private readonly thresholds: number[];
  private readonly means: number[];

  constructor(profile: Profile) {
    this.reader = new FeatureReader(profile);
    const features = drawCalibrationSample(profile).map((instance) => this.reader.read(instance));
    const sample = features.map(listValues);
    const scores = sample.map(computeScore).sort((a, b) => a - b);
    const indirectShare = computeShare(features, ({ indirection }) => indirection > 0);
    const hardShare = indirectShare >= MIN_HARD_SHARE ? Math.min(1 / 3, indirectShare) : 1 / 3;
    const quantiles = [(1 - hardShare) / 2, 1 - hardShare];
    this.thresholds = quantiles.map((quantile) => scores[Math.floor(quantile * scores.length)] ?? quantile);
    this.means = CAUSES.map(
      (_, index) => sample.reduce((sum, values) => sum + values[index], 0) / (sample.length || 1),
    );
  }

  rate(instance: QueryInstance): Difficulty {
    const values = listValues(this.reader.read(instance));
    const score = computeScore(values);
    const level: Level = score <= this.thresholds[0] ? 'easy' : score <= this.thresholds[1] ? 'medium' : 'hard';
    return { level, score, reasons: this.listReasons(level, values) };
  }

  /** The causes with the largest effects towards the level. */
  private listReasons(level: Level, values: number[]): string[] {
    const effects = CAUSES.map(({ weight, easier }, index) => {
      const effect = weight * (values[index] - this.means[index]);
      return (effect > 0 ? level !== 'easy' : level !== 'hard' && easier !== undefined) ? effect : 0;
    });
    const reasons: string[] = [];
    while (reasons.length < MAX_REASONS) {
      let largest = 0;
      for (let index = 1; index < effects.length; index++)
        if (Math.abs(effects[index]) > Math.abs(effects[largest])) largest = index;
      if (Math.abs(effects[largest]) < MIN_NOTABLE_EFFECT) break;
      const { harder, easier = harder } = CAUSES[largest];
      reasons.push(effects[largest] > 0 ? harder : easier);
      effects[largest] = 0;
    }
    return reasons.length ? reasons : ['no one cause stands out'];
  }
}
