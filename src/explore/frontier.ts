// The paper's queue Q, in two orders. Each yields a question only once no pending response could change its
// rank, so the result does not depend on the timing of concurrent searches.
import { findLowerBound } from '../common/index.ts';
import type { Candidate } from './record.ts';

export interface Frontier {
  add(candidates: Candidate[]): Promise<void>;
  /**
   * The next question to search for, given the count of unmerged searches. Undefined means that one must be
   * merged first.
   */
  next(unmerged: number): Candidate | undefined;
}

export function createBreadthFirstFrontier(): Frontier {
  const queue: Candidate[] = [];
  let head = 0;
  return {
    async add(candidates): Promise<void> {
      for (const candidate of candidates) queue.push(candidate);
    },
    next: () => (head < queue.length ? queue[head++] : undefined),
  };
}

const MAX_ROUND = 8;
const SEARCHES_PER_GROWTH = 16;

/** Proceeds in rounds, whose size depends only on the number of searches made. */
export function createBestFirstFrontier(scoreRelevance: (questions: string[]) => Promise<number[]>): Frontier {
  /** Parallel arrays in ascending order of relevance; of equals, the oldest is last. */
  const pending: Candidate[] = [];
  const relevances: number[] = [];
  let round: Candidate[] = [];
  let searches = 0;

  function insert(candidate: Candidate, relevance: number): void {
    const index = findLowerBound(relevances, 0, relevances.length, relevance);
    pending.splice(index, 0, candidate);
    relevances.splice(index, 0, relevance);
  }

  return {
    async add(candidates): Promise<void> {
      const scores = await scoreRelevance(candidates.map(({ question }) => question));
      for (const [i, candidate] of candidates.entries()) insert(candidate, scores[i]);
    },
    next(unmerged): Candidate | undefined {
      if (round.length === 0 && unmerged === 0) {
        // Small at first, where each reply changes most what is best.
        const size = Math.min(MAX_ROUND, 1 + Math.floor(searches / SEARCHES_PER_GROWTH));
        round = pending.splice(-size);
        relevances.length = pending.length;
        searches += round.length;
      }
      return round.pop();
    },
  };
}
