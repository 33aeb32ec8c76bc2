import type { Question } from '../common/index.ts';

export const CUTOFFS = [1, 3, 5, 10] as const;
export type Cutoff = (typeof CUTOFFS)[number];

/** Each from 0 to 1. */
export interface RetrievalScore {
  /** The share of the gold passages that were retrieved. */
  recall: number;
  /** The share of the retrieved passages that are gold. */
  precision: number;
  /** Every gold passage was retrieved. */
  complete: number;
  /** The reciprocal rank of the first gold passage. */
  mrr: number;
  /** Recall among the first k results, for each k of CUTOFFS. */
  recallAt: Record<Cutoff, number>;
}

function removeDuplicates(ids: string[]): string[] {
  return ids.length > 1 ? [...new Set(ids)] : ids;
}

/** The name of a passage's Markdown file stands for its id. */
function normalizeId(id: string): string {
  return (id.endsWith('.md') && /(?:^|[\\/])(p-\w+)\.md$/.exec(id)?.[1]) || id.trim();
}

/** Against the question's passages, or its `sources` if those are what was retrieved. Undefined if it has neither. */
export function scoreRetrieval({ passages, sources }: Question, retrieved: string[]): RetrievalScore | undefined {
  const ranking = removeDuplicates(retrieved.map(normalizeId));
  const usesSources = !passages || sources.some((source) => ranking.includes(source));
  const gold = usesSources ? removeDuplicates(sources.filter(Boolean)) : passages;
  if (gold.length === 0) return undefined;
  const ranks = gold.map((id) => ranking.indexOf(id) + 1 || Infinity);
  const countWithin = (cutoff: number): number => ranks.reduce((count, rank) => count + Number(rank <= cutoff), 0);
  const hitCount = countWithin(ranking.length);
  const computeRecall = (cutoff: Cutoff): number => countWithin(cutoff) / gold.length;
  return {
    recall: hitCount / gold.length,
    precision: hitCount && hitCount / ranking.length,
    complete: Number(hitCount === gold.length),
    mrr: 1 / ranks.reduce((best, rank) => Math.min(best, rank)),
    recallAt: { 1: computeRecall(1), 3: computeRecall(3), 5: computeRecall(5), 10: computeRecall(10) },
  };
}
