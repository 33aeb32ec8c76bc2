import type { Entry } from '../entry.ts';

/**
 * Labels joined by `|`, then sentences joined by `; ` in which X is the subject and Y the object. `X:place` limits a
 * sentence to that category or noun, and such a sentence wins over the unlimited ones.
 */
export type Row = [labels: string, sentences: string, details?: Omit<Entry, 'says'>];
