// A unit is the list of scores that one question got, from however many raters. One score alone shows no agreement.
import type { Scale } from './criteria.ts';

type Units = readonly (readonly number[])[];

function countScores(scores: readonly number[]): Map<number, number> {
  const counts = new Map<number, number>();
  for (const score of scores) counts.set(score, (counts.get(score) ?? 0) + 1);
  return counts;
}

/** The distances between all ordered pairs of the scores, summed. */
function sumDistances(scores: readonly number[], distance: (a: number, b: number) => number): number {
  const counts = countScores(scores);
  let sum = 0;
  for (const [a, countOfA] of counts) for (const [b, countOfB] of counts) sum += countOfA * countOfB * distance(a, b);
  return sum;
}

const getNominalDistance = (a: number, b: number): number => Number(a !== b);
const filterPairableUnits = (units: Units): Units => units.filter((scores) => scores.length > 1);

/** Two scores are as far apart as their middle ranks among all the scores. */
function createRankDistance(scores: number[]): (a: number, b: number) => number {
  const ranks = new Map<number, number>();
  let below = 0;
  for (const [score, count] of [...countScores(scores)].sort(([a], [b]) => a - b)) {
    ranks.set(score, below + count / 2);
    below += count;
  }
  return (a, b) => ((ranks.get(a) ?? 0) - (ranks.get(b) ?? 0)) ** 2;
}

export function computeMean(values: readonly number[]): number | null {
  return values.length ? values.reduce((sum, value) => sum + value, 0) / values.length : null;
}

/** The percentage of pairs of raters who gave the same score, averaged over the units. */
export function computePercentAgreement(units: Units): number | null {
  return computeMean(
    filterPairableUnits(units).map(
      (unit) => 100 * (1 - sumDistances(unit, getNominalDistance) / unit.length / (unit.length - 1)),
    ),
  );
}

/** 1 is full agreement and 0 is chance. Null where it is undefined: no unit has two scores, or all scores are the same. */
export function computeKrippendorffAlpha(units: Units, measure: Scale['measure']): number | null {
  const paired = filterPairableUnits(units);
  const all = paired.flat();
  const distance = measure === 'ordinal' ? createRankDistance(all) : getNominalDistance;
  const observed = paired.reduce((sum, unit) => sum + sumDistances(unit, distance) / (unit.length - 1), 0);
  const expected = sumDistances(all, distance) / (all.length - 1);
  return expected ? 1 - observed / expected : null;
}
