/** Inheritance can be quadratic in the depth of a hierarchy. These limits keep each stage of inference linear. */
const STEPS_PER_TRIPLE = 60;
const MIN_STEPS = 1_000_000;

class BudgetExceededError extends Error {}

/** Counts the steps of one stage of inference. */
export class Budget {
  private remainingSteps: number;

  constructor(tripleCount: number) {
    this.remainingSteps = Math.max(MIN_STEPS, STEPS_PER_TRIPLE * tripleCount);
  }

  spend(stepCount: number): void {
    this.remainingSteps -= stepCount;
    if (this.remainingSteps < 0) throw new BudgetExceededError();
  }

  /** The result of `compute`, or undefined if it spends more steps than remain. */
  run<Result>(compute: () => Result): Result | undefined {
    try {
      return compute();
    } catch (error) {
      if (error instanceof BudgetExceededError) return undefined;
      throw error;
    }
  }

  /** The nodes that one or more steps reach from `starts`. Cycles are allowed. */
  collectReachable(starts: Iterable<number>, getNext: (node: number) => Iterable<number>): Set<number> {
    const reached = new Set<number>();
    const expand = (node: number): void => {
      for (const next of getNext(node)) {
        this.spend(1);
        reached.add(next);
      }
    };
    for (const start of starts) expand(start);
    for (const node of reached) expand(node);
    return reached;
  }
}
