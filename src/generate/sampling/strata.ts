import { intersectSets } from '../../common/index.ts';
import type { DirectedPredicate, Profile } from '../../schema/index.ts';
import { hasValueType, isDefinite } from './predicate-tests.ts';
import { estimateQuality } from './quality.ts';
import type { Scope } from './scope.ts';
import type { QueryShape } from './shapes.ts';

/** The queries of one shape variant and first step. Drawing from strata in turn spreads a run over the graph. */
export interface Stratum {
  queryShape: QueryShape;
  step: DirectedPredicate;
  sources: Uint32Array;
  /** Relative to the other strata of its variant. */
  weight: number;
  /** How well its questions tend to read, from 0 to 1. */
  quality: number;
  /** After this many consecutive draws with nothing new, it counts as exhausted. */
  maxConsecutiveFailures: number;
  /** It has weaker queries, which its draws from `FALLBACK_START` on give. */
  hasFallbackPool: boolean;
}

export const FALLBACK_START = 2 ** 48;

const MAX_CONSECUTIVE_FAILURES = 20_000;
const MAX_QUERIES_PER_SOURCE = 6;
/** Without nouns a chain passes through "something", and seldom makes a good question. */
const NOUNLESS_CHAIN_WEIGHT = 1 / 25;
const INDEFINITE_CHAIN_WEIGHT = 0.1;

/** People ask for a thing's properties more than for the things that have a value, least of all a number. */
function getInterest(step: DirectedPredicate): number {
  const { objects, subjects } = step.predicate.statistics;
  const isNearlyConstant = !step.reachesLiterals && objects.length <= 2 && subjects.length >= 20;
  if (step.isForward && hasValueType(step, 'definition')) return 0.3;
  if (step.isForward) return isNearlyConstant ? 0.05 : 1;
  if (hasValueType(step, 'quantity', 'count')) return 0.05;
  return hasValueType(step, 'year', 'date') ? 0.25 : 0.6;
}

/** A described row is named by its key, so a question that follows a key predicate from it would contain its answer. */
function asksForOwnKey({ rows }: Profile, { isForward, predicate, sources }: DirectedPredicate): boolean {
  const rowClass = isForward ? rows.getClass(sources[0]) : undefined;
  return (
    rowClass !== undefined && (rowClass.namePredicate === predicate || rowClass.qualifierPredicates.includes(predicate))
  );
}

function getMaxConsecutiveFailures({ strategy: { search }, moves }: QueryShape, sourceCount: number): number {
  // A source has few one-hop queries, so these strata are searched completely.
  if (search === 'listed' && !moves.length) return MAX_QUERIES_PER_SOURCE * sourceCount;
  if (search === 'class') return Math.min(300, 30 * sourceCount);
  return Math.min(MAX_CONSECUTIVE_FAILURES, 20 * sourceCount + Math.min(400, 30 * sourceCount));
}

export function listStrata(profile: Profile, queryShapes: QueryShape[], { steps, topics, anchors }: Scope): Stratum[] {
  const strata: Stratum[] = [];
  for (const variant of queryShapes) {
    const { strategy, moves } = variant;
    if (topics && strategy.search === 'class') continue;
    const isChain = moves.includes('extend');
    const queryShape = { ...variant };
    let [totalWeight, totalQuality] = [0, 0];
    for (const step of profile.directedPredicates) {
      if (!steps.has(step) || asksForOwnKey(profile, step) || !strategy.canStart(step, moves, profile)) continue;
      // A question about an edge starts from its statement, which it does not name.
      const sources = anchors && !step.reversed.reachesMediators ? intersectSets(step.sources, anchors) : step.sources;
      if (!sources.length) continue;
      const definiteness = moves[0] === 'extend' && !isDefinite(profile, step) ? INDEFINITE_CHAIN_WEIGHT : 1;
      const quality = estimateQuality(profile, variant, step);
      const weight = quality * definiteness * getInterest(step) * Math.min(sources.length, 2000) ** 0.35;
      totalWeight += weight;
      totalQuality += weight * quality;
      strata.push({
        queryShape,
        step,
        sources,
        weight,
        quality,
        maxConsecutiveFailures: getMaxConsecutiveFailures(queryShape, sources.length),
        hasFallbackPool: isChain,
      });
    }
    // A variant's part of the mix is scaled by the expected quality of its draws.
    queryShape.weight *= (totalQuality / totalWeight) * (isChain && !profile.hasNouns ? NOUNLESS_CHAIN_WEIGHT : 1);
  }
  return strata;
}
