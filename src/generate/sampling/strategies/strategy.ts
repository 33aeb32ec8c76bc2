import { mix, Random } from '../../../common/index.ts';
import type { Query } from '../../../query/index.ts';
import type { DirectedPredicate, EntityMention, Profile } from '../../../schema/index.ts';
import type { QueryInstance } from '../../instances/index.ts';
import type { Rejection } from '../../validation/index.ts';
import type { PartialSet } from '../partial-set.ts';
import type { Scope } from '../scope.ts';
import type { DrawSequence } from '../sweep.ts';
import type { Walk, Walker } from '../walker.ts';

export type Draw = QueryInstance | Rejection;

export interface SamplingContext {
  readonly profile: Profile;
  readonly scope: Scope;
  readonly walker: Walker;
  readonly seed: number;
  readonly maxAnswers: number;
  /** Compiles, binds, evaluates and validates a query. */
  instantiate(query: Query, parameters: EntityMention[], maxAnswers?: number): Draw;
  /** As `instantiate`, for the query that selects or counts a set. */
  instantiateSet(kind: 'select' | 'count', set: PartialSet): Draw;
  /** The instance that selects a set, without validation. */
  evaluate(set: PartialSet): QueryInstance | undefined;
}

/** Where the draws of one sequence begin. */
export interface Start extends Walk {
  step: DirectedPredicate;
  source: number;
  seed: number;
}

/** One way to draw queries. */
export interface Strategy {
  /** Few of its strata have any query, so failures do not lower its share until it has given one. */
  isSparse?: boolean;
  /** `listed` draws are few for each source, and are searched completely. `class` draws name no source. */
  search: 'listed' | 'random' | 'class';
  canStart(step: DirectedPredicate, moves: Walk['moves'], profile: Profile): boolean;
  open(context: SamplingContext, start: Start): DrawSequence<Draw>;
}

export function createRejectedSequence(rejection: Rejection): DrawSequence<Draw> {
  return { mayHave: () => false, get: () => rejection };
}

export const NO_DRAWS: DrawSequence<Draw> = createRejectedSequence('no-match');

/** For queries that are too many to enumerate. These draws may repeat. */
export function createRandomSequence(
  seed: number,
  draw: (random: Random) => Draw,
  size = Infinity,
): DrawSequence<Draw> {
  return { mayHave: (index) => index < size, get: (index) => draw(new Random(mix(seed, index))) };
}
