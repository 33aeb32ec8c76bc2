/** 1 if no item repeats. */
export function computeDistinctRatio(items: readonly unknown[]): number {
  return new Set(items).size / (items.length || 1);
}

/** "3, 8, 9 and 12 more", for a note. */
export function formatExamples(items: readonly (string | number)[], most = 20): string {
  return items.slice(0, most).join(', ') + (items.length > most ? ` and ${items.length - most} more` : '');
}
