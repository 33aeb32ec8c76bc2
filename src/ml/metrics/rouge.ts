import { computeMeanPercent, type Metric } from './segments.ts';

const BETA = 1.2;

function computeLcsLength(a: number[], b: number[]): number {
  // ends[k] is the smallest index in b where a common subsequence of k + 1 words can end (Hunt and
  // Szymanski).
  const ends: number[] = [];
  for (const word of a) {
    let k = ends.length;
    for (let j = b.length - 1; j >= 0; j--) {
      if (b[j] !== word) continue;
      while (k > 0 && ends[k - 1] >= j) k--;
      ends[k] = j;
    }
  }
  return ends.length;
}

/** ROUGE-L (Lin 2004) as the COCO scorer has it: the best precision and the best recall over the references. */
export const rougeMetric: Metric = {
  signature: `mean-f|beta:${BETA}`,
  computeStatistics({ hypothesis, references }) {
    let precision = 0;
    let recall = 0;
    for (const reference of references) {
      const common = computeLcsLength(hypothesis, reference);
      if (!common) continue;
      precision = Math.max(precision, common / hypothesis.length);
      recall = Math.max(recall, common / reference.length);
    }
    return [precision && ((1 + BETA ** 2) * precision * recall) / (recall + BETA ** 2 * precision)];
  },
  score: computeMeanPercent,
};
