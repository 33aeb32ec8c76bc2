const MAX_SHARE = 0.2;
/** A question uses about two predicates, so a graph with few of them needs a higher share. */
const PREDICATES_PER_QUESTION = 3;

/** For `hardFor`: keeps the one predicate that a system fails on most from filling the run. */
export class PredicateQuotas {
  private readonly counts = new Map<string, number>();
  private readonly maxCount: number;

  constructor(requestedCount: number, predicateCount: number) {
    this.maxCount = Math.max(
      1,
      Math.floor(requestedCount * Math.max(MAX_SHARE, PREDICATES_PER_QUESTION / predicateCount)),
    );
  }

  hasRoom(labels: string[] = []): boolean {
    return labels.every((label) => (this.counts.get(label) ?? 0) < this.maxCount);
  }

  add(labels: string[] = []): void {
    for (const label of labels) this.counts.set(label, (this.counts.get(label) ?? 0) + 1);
  }
}
