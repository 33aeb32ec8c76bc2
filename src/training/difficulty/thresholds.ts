import { InputError } from '../../common/index.ts';

export function checkThresholds(thresholds: number[]): void {
  if (thresholds.every((value, index) => value >= 0 && value <= 1 && (index === 0 || value > thresholds[index - 1])))
    return;
  throw new InputError('Thresholds must be ascending, and between 0 and 1.');
}

/** Equal scores get the same level, so each cut falls at the gap between scores that is nearest to its share. */
export function computeShareThresholds(scores: number[], shares: number[]): number[] {
  const sorted = Float64Array.from(scores).sort();
  const whole = shares.reduce((sum, share) => sum + share, 0);
  // A gap is given as the number of scores below it.
  let gaps = [...sorted.keys()].filter((index) => index > 0 && sorted[index] > sorted[index - 1]);
  let shareBelow = 0;
  return shares.slice(0, -1).map((share, cut) => {
    shareBelow += share / whole;
    const distance = (gap: number): number => Math.abs(gap - shareBelow * sorted.length);
    const laterCuts = shares.length - 2 - cut;
    const open = gaps.slice(0, Math.max(1, gaps.length - laterCuts));
    if (open.length === 0) return 1;
    const nearest = open.reduce((best, gap) => (distance(gap) < distance(best) ? gap : best));
    gaps = gaps.filter((gap) => gap > nearest);
    return sorted[nearest - 1];
  });
}
