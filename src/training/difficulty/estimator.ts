// The difficulty estimator of Kumar et al. (2019), section 3.2. It has three steps: measure each question,
// fit a scale to a corpus of measurements, and apply that scale. Only the first calls the linker and the
// counter.
import { InputError, type OnProgress } from '../../common/index.ts';
import { checkThresholds, computeShareThresholds } from './thresholds.ts';
import type { EntityLinker, HitCounter, RatingItem } from './types.ts';

/** Enough to saturate a service's own concurrency limit. */
const CONCURRENCY = 4;

export interface Measurers {
  linker: EntityLinker;
  hits: HitCounter;
  onProgress?: OnProgress;
}

export interface Measurement {
  /** The mean over the question's mentions; 0 if it has none. */
  confidence: number;
  /** The mean over the subgraph's entities. */
  hits: number;
}

type Range = [least: number, most: number];

export interface Scale {
  confidence: Range;
  hits: Range;
  difficulty: Range;
  /** The highest score of each level but the last. */
  thresholds: number[];
}

/** At most one of `shares`, `thresholds` and `knownEasy`. Without any, the levels get equal shares. */
export interface LevelOptions<Easy = Measurement> {
  /** Default 2, as in the paper. */
  levels?: number;
  /** How much of the corpus each level should get, easiest first. */
  shares?: number[];
  thresholds?: number[];
  /** The paper's way, for two levels: the threshold is the highest score among questions judged easy. */
  knownEasy?: Easy[];
}

export interface Rating {
  /** Con(q), from 0 to 1. */
  confidence: number;
  /** Sel(G), from 0 to 1. It is the scaled hit count: more hits, harder. */
  selectivity: number;
  /** Dif(G, q), from 0 to 1. */
  score: number;
  /** 0 is the easiest. */
  level: number;
  /** Hardest first, as in the paper: easy is (0, 1) and difficult is (1, 0). */
  oneHot: number[];
}

function computeMean(values: number[]): number {
  return values.reduce((sum, value) => sum + value, 0) / (values.length || 1);
}

function computeRange(values: number[]): Range {
  return values.reduce<Range>(
    ([least, most], value) => [Math.min(least, value), Math.max(most, value)],
    [Infinity, -Infinity],
  );
}

/** Min-max scaling. A value from outside the corpus is clamped, and a corpus without spread scales to 0. */
function scaleToRange(value: number, [least, most]: Range): number {
  return value <= least ? 0 : Math.min(1, (value - least) / (most - least));
}

/** Equation 6. */
function computeDifficulty({ confidence, hits }: Measurement, ranges: Pick<Scale, 'confidence' | 'hits'>): number {
  return (1 + scaleToRange(hits, ranges.hits)) / (1 + scaleToRange(confidence, ranges.confidence));
}

/** Each name is counted once, however many items hold it. */
export async function measure(items: RatingItem[], { linker, hits, onProgress }: Measurers): Promise<Measurement[]> {
  const counts = new Map<string, Promise<number>>();
  const getHitCount = (name: string): Promise<number> => {
    const count = counts.get(name) ?? hits.count(name);
    counts.set(name, count);
    return count;
  };
  const measureOne = async ({ question, entityNames }: RatingItem): Promise<Measurement> => {
    const [links, found] = await Promise.all([
      linker.link(question),
      Promise.all([...new Set(entityNames)].map(getHitCount)),
    ]);
    return { confidence: computeMean(links.map(({ confidence }) => confidence)), hits: computeMean(found) };
  };
  const measurements: Measurement[] = [];
  while (measurements.length < items.length) {
    const next = items.slice(measurements.length, measurements.length + CONCURRENCY);
    measurements.push(...(await Promise.all(next.map(measureOne))));
    onProgress?.('Rating questions', measurements.length, items.length);
  }
  return measurements;
}

/** Returns the number of levels. Call it before `measure`, which can take hours. */
export function checkLevelOptions({ levels, shares, thresholds, knownEasy }: LevelOptions<unknown>): number {
  const implied = [shares?.length, thresholds && thresholds.length + 1, knownEasy && 2].filter(
    (count) => count !== undefined,
  );
  if (implied.length > 1) throw new InputError('Give only one of shares, thresholds and questions known to be easy.');
  const count = levels ?? implied[0] ?? 2;
  if (!Number.isInteger(count) || count < 2) throw new InputError('There must be at least two levels.');
  if (implied.length && implied[0] !== count) {
    throw new InputError(
      `There are ${count} levels, but the shares, thresholds or easy questions are for ${implied[0]}.`,
    );
  }
  if (shares?.some((share) => !(share > 0))) throw new InputError('Each share must be above 0.');
  if (knownEasy?.length === 0) throw new InputError('At least one question must be known to be easy.');
  if (thresholds) checkThresholds(thresholds);
  return count;
}

export function fitScale(corpus: Measurement[], options: LevelOptions = {}): Scale {
  const levels = checkLevelOptions(options);
  const ranges = {
    confidence: computeRange(corpus.map((each) => each.confidence)),
    hits: computeRange(corpus.map((each) => each.hits)),
  };
  const difficulty = computeRange(corpus.map((each) => computeDifficulty(each, ranges)));
  const computeScores = (measurements: Measurement[]): number[] =>
    measurements.map((each) => scaleToRange(computeDifficulty(each, ranges), difficulty));
  const { shares = Array(levels).fill(1), knownEasy } = options;
  const thresholds =
    options.thresholds ??
    (knownEasy ? [computeRange(computeScores(knownEasy))[1]] : computeShareThresholds(computeScores(corpus), shares));
  return { ...ranges, difficulty, thresholds };
}

/** Rates a measurement on the scale that `rateCorpus` fitted. */
export function applyScale(measurement: Measurement, scale: Scale): Rating {
  const { thresholds } = scale;
  const score = scaleToRange(computeDifficulty(measurement, scale), scale.difficulty);
  const level = thresholds.filter((threshold) => score > threshold).length;
  return {
    confidence: scaleToRange(measurement.confidence, scale.confidence),
    selectivity: scaleToRange(measurement.hits, scale.hits),
    score,
    level,
    oneHot: Array.from({ length: thresholds.length + 1 }, (_, index) => Number(index === thresholds.length - level)),
  };
}

/**
 * Rates items against each other. To rate others on the same scale, `measure` them and call `applyScale`.
 *
 * @example
 * const { ratings } = await rateCorpus(items, { ...offlineMeasurers(entities), levels: 3 });
 */
export async function rateCorpus(
  items: RatingItem[],
  options: Measurers & LevelOptions,
): Promise<{ ratings: Rating[]; scale: Scale }> {
  checkLevelOptions(options);
  const measurements = await measure(items, options);
  const scale = fitScale(measurements, options);
  return { ratings: measurements.map((each) => applyScale(each, scale)), scale };
}
