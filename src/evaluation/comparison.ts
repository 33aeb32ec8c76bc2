// Compares two systems on the same questions.
import { toPercent } from './scores.ts';

export const SIGNIFICANCE_LEVEL = 0.05;

/** One question under both systems. */
export interface Outcome {
  id: string;
  variantOf?: string;
  wasRight: boolean;
  isRight: boolean;
}

export interface Comparison {
  /** The change in accuracy, in percentage points. */
  change: number;
  /** Question ids. */
  newlyFailing: string[];
  newlyPassing: string[];
  /** The probability of a drop at least this large if the two systems were equally accurate. */
  pValue: number;
  isRegression: boolean;
}

/** The one-sided exact sign test: P(X >= lossCount) for X ~ Binomial(lossCount + gainCount, 1/2). */
export function computeSignTest(lossCount: number, gainCount: number): number {
  const trialCount = lossCount + gainCount;
  // In logarithms, since 2^-trialCount underflows above 1,074 trials.
  let logProbability = -trialCount * Math.LN2;
  let sum = 0;
  for (let gains = 0; gains <= gainCount; gains++) {
    sum += Math.exp(logProbability);
    logProbability += Math.log((trialCount - gains) / (gains + 1));
  }
  return Math.min(1, sum);
}

/**
 * McNemar's exact test, one-sided because only a drop fails the gate.
 * The variants of a question are not independent, so they count as one trial, by the sign of their net change.
 */
export function compareVerdicts(outcomes: Outcome[]): Comparison {
  const changed = outcomes.filter(({ wasRight, isRight }) => wasRight !== isRight);
  const netChanges = [...Map.groupBy(changed, ({ id, variantOf }) => variantOf ?? id).values()].map((variants) =>
    variants.reduce((sum, { isRight }) => sum + (isRight ? 1 : -1), 0),
  );
  const pValue = computeSignTest(
    netChanges.filter((net) => net < 0).length,
    netChanges.filter((net) => net > 0).length,
  );
  const newlyFailing = changed.filter(({ wasRight }) => wasRight).map(({ id }) => id);
  const newlyPassing = changed.filter(({ isRight }) => isRight).map(({ id }) => id);
  const change = toPercent((newlyPassing.length - newlyFailing.length) / (outcomes.length || 1));
  return { change, newlyFailing, newlyPassing, pValue, isRegression: change < 0 && pValue <= SIGNIFICANCE_LEVEL };
}
