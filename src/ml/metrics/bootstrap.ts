// A column holds one statistic for each segment. A corpus score is a function of the columns' sums.
import { Random } from '../../common/index.ts';

/** Four columns at a time, to break the dependency chain of additions. */
function computeWeightedSums(columns: Float64Array[], weights: Float64Array): number[] {
  const sums: number[] = [];
  for (let first = 0; first < columns.length; first += 4) {
    const [a, b = a, c = a, d = a] = columns.slice(first, first + 4);
    let [sumA, sumB, sumC, sumD] = [0, 0, 0, 0];
    for (let i = 0; i < weights.length; i++) {
      sumA += weights[i] * a[i];
      sumB += weights[i] * b[i];
      sumC += weights[i] * c[i];
      sumD += weights[i] * d[i];
    }
    sums.push(sumA, sumB, sumC, sumD);
  }
  return sums.slice(0, columns.length);
}

export function sumStatistics(columns: Float64Array[]): number[] {
  return computeWeightedSums(columns, new Float64Array(columns[0].length).fill(1));
}

function drawCounts(counts: Float64Array, random: Random): void {
  counts.fill(0);
  for (let draw = 0; draw < counts.length; draw++) counts[random.below(counts.length)]++;
}

/** The sums over test sets that are drawn from the segments with replacement. */
export function computeResampledSums(columns: Float64Array[], resamples: number, seed: number): number[][] {
  const random = new Random(seed);
  const counts = new Float64Array(columns[0].length);
  return Array.from({ length: resamples }, () => {
    drawCounts(counts, random);
    return computeWeightedSums(columns, counts);
  });
}

/** The middle 95% of the values. */
export function computeInterval(values: number[]): [number, number] {
  const sorted = Float64Array.from(values).sort();
  const tail = Math.floor(values.length / 40);
  return [sorted[tail], sorted[values.length - 1 - tail]];
}
