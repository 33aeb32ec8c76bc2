import { Random } from '../../src/common/index.ts';
import { compareVerdicts } from '../../src/evaluation/index.ts';

const QUESTION_COUNT = 300;

/**
 * The share of `runCount` simulated comparisons that fail the gate. `noise` is the expected share of verdicts that
 * differ between two runs of one system, half in each direction; `drop` is the expected loss of accuracy, from 0 to 1.
 */
export function simulateGate(noise: number, drop: number, runCount: number): number {
  const random = new Random(1);
  let failureCount = 0;
  for (let run = 0; run < runCount; run++) {
    const outcomes = Array.from({ length: QUESTION_COUNT }, (_, index) => {
      const draw = random.next();
      return { id: String(index), wasRight: draw >= noise / 2, isRight: draw < noise / 2 || draw >= noise + drop };
    });
    if (compareVerdicts(outcomes).isRegression) failureCount++;
  }
  return failureCount / runCount;
}
