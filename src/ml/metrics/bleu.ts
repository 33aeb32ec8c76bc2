// BLEU (Papineni et al. 2002) and GLEU (Wu et al. 2016), which both count clipped n-gram matches.
import { MAX_TOKENS, type Metric } from './segments.ts';

const ORDER = 4;
/** For each word of the hypothesis and of the reference, a bit for each matched n-gram that starts there. */
const matched = new Uint8Array(MAX_TOKENS);
const taken = new Uint8Array(MAX_TOKENS);

/**
 * Sets bit n - 1 of `matched[i]` if the n-gram at i finds an equal one in the reference that no earlier one took.
 * On sentences this is several times quicker than counting n-grams in a map.
 */
function markMatches(hypothesis: number[], reference: number[]): void {
  for (let j = 0; j < reference.length; j++) taken[j] = 0;
  for (let i = 0; i < hypothesis.length; i++) {
    let found = 0;
    for (let j = 0; j < reference.length; j++) {
      if (reference[j] !== hypothesis[i]) continue;
      const longest = Math.min(ORDER, hypothesis.length - i, reference.length - j);
      let run = 1;
      while (run < longest && hypothesis[i + run] === reference[j + run]) run++;
      const fresh = ((1 << run) - 1) & ~taken[j] & ~found;
      taken[j] |= fresh;
      found |= fresh;
    }
    matched[i] |= found;
  }
}

/** For each order, the n-grams matched, each at most as often as one reference has it. */
function countClippedMatches(hypothesis: number[], references: number[][]): number[] {
  for (const reference of references) markMatches(hypothesis, reference);
  const counts = [0, 0, 0, 0];
  for (let i = 0; i < hypothesis.length; i++) {
    for (let n = 0; n < ORDER; n++) counts[n] += (matched[i] >> n) & 1;
    matched[i] = 0;
  }
  return counts;
}

const countNgrams = ({ length }: number[]): number[] => [0, 1, 2, 3].map((n) => Math.max(0, length - n));
const sum = (values: number[]): number => values.reduce((a, b) => a + b, 0);

export const bleuMetric: Metric = {
  signature: 'corpus|order:4|smoothing:none|length:closest',
  computeStatistics({ hypothesis, references }) {
    // Of two references equally far in length, the shorter counts.
    const distance = ({ length }: number[]): number => Math.abs(length - hypothesis.length + 0.25);
    const closest = references.reduce((best, next) => (distance(next) < distance(best) ? next : best));
    const statistics = countClippedMatches(hypothesis, references);
    statistics.push(...countNgrams(hypothesis), closest.length);
    return statistics;
  },
  score(sums) {
    let product = 1;
    for (let n = 0; n < ORDER; n++) product *= sums[n] && sums[n] / sums[ORDER + n];
    const brevity = Math.min(1, Math.exp(1 - sums[2 * ORDER] / sums[ORDER]));
    return product && 100 * brevity * product ** (1 / ORDER);
  },
};

export const gleuMetric: Metric = {
  signature: 'corpus|google|orders:1-4',
  computeStatistics({ hypothesis, references }) {
    return references
      .map((reference) => [
        sum(countClippedMatches(hypothesis, [reference])),
        Math.max(sum(countNgrams(hypothesis)), sum(countNgrams(reference))),
      ])
      .reduce((best, next) => (next[0] * best[1] > best[0] * next[1] ? next : best));
  },
  score: (sums) => sums[0] && (100 * sums[0]) / sums[1],
};
