// A grammar returns every wording of a phrase, each with a cost for its awkwardness. Only near-best wordings survive.
import type { Random } from '../common/index.ts';
import type { Tokens } from './tokens.ts';

export interface Phrase {
  tokens: Tokens;
  cost: number;
}

/** A falsy value is a wording that does not apply. */
export type Candidates<Variant = Phrase> = (Variant | false | undefined | '')[];

/** A variant's weight falls to 0 at this cost above the best. */
const ZERO_WEIGHT_MARGIN = 0.9;
/** A variant that costs this much more than the best is dropped. Its weight would be under 2%. */
const COST_MARGIN = 0.66;
/** Bounds the variants of each phrase, so the work is linear in a query's depth. */
const BEAM_WIDTH = 3;

export function selectBest<Variant extends { cost: number }>(
  candidates: Candidates<Variant>,
  limit = BEAM_WIDTH,
): Variant[] {
  let minCost = Number.POSITIVE_INFINITY;
  for (const variant of candidates) if (variant && variant.cost < minCost) minCost = variant.cost;
  const best: Variant[] = [];
  for (const variant of candidates) {
    if (!variant || variant.cost >= minCost + COST_MARGIN) continue;
    // An insertion sort, which is stable and quicker than `sort` on a few items.
    let index = best.length;
    for (; index > 0 && best[index - 1].cost > variant.cost; index--) best[index] = best[index - 1];
    best[index] = variant;
  }
  return best.length > limit ? best.slice(0, limit) : best;
}

/** Cumulative sampling weights for variants sorted by cost. */
export function accumulateWeights(variants: { cost: number }[]): number[] {
  let total = 0;
  return variants.map(({ cost }) => {
    total += (1 - (cost - variants[0].cost) / ZERO_WEIGHT_MARGIN) ** 3;
    return total;
  });
}

export function sampleIndex(cumulativeWeights: number[], random: Random): number {
  const threshold = random.next() * cumulativeWeights[cumulativeWeights.length - 1];
  let index = 0;
  while (cumulativeWeights[index] < threshold) index++;
  return index;
}

/** The cheapest ways to take one variant from each list. */
export function combine<Variant extends { cost: number }>(lists: Variant[][]): { parts: Variant[]; cost: number }[] {
  let combinations = [{ parts: [] as Variant[], cost: 0 }];
  for (const list of lists) {
    combinations = selectBest(
      combinations.flatMap(({ parts, cost }) =>
        list.map((part) => ({ parts: [...parts, part], cost: cost + part.cost })),
      ),
    );
  }
  return combinations;
}
