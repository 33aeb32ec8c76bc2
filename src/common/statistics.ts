/** From 0 to 1; 0 for no items. */
export function computeShare<T>(items: readonly T[], test: (item: T) => unknown): number {
  let count = 0;
  for (const item of items) if (test(item)) count++;
  return count / (items.length || 1);
}

/** Whether over half of the items pass. */
export function holdsForMost<T>(items: readonly T[], test: (item: T) => unknown): boolean {
  return computeShare(items, test) > 1 / 2;
}

/** The earliest among equals. */
export function findMode<T>(items: readonly T[]): T | undefined {
  let best: T[] = [];
  for (const group of Map.groupBy(items, (item) => item).values()) if (group.length > best.length) best = group;
  return best[0];
}
