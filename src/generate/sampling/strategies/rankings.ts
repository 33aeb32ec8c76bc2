// Superlatives, ordinals and either-or comparisons.
import { mix, type Random } from '../../../common/index.ts';
import type { Order, SetExpression, ValueExpression } from '../../../query/index.ts';
import type { DirectedPredicate } from '../../../schema/index.ts';
import { isTemporal } from '../../instances/index.ts';
import { buildProperty, QueryBuilder } from '../partial-set.ts';
import { isMeasure } from '../predicate-tests.ts';
import {
  createClassStrategy,
  createNamedStrategy,
  type GroupDraw,
  type Measurement,
  measureMembers,
} from './groups.ts';
import { createRandomSequence, type Draw, type SamplingContext, type Strategy } from './strategy.ts';

const DESCENDING_SHARE = 0.6;
const MAX_ORDINAL_OFFSET = { quantity: 4, time: 2 };
/** Two quantities that differ by a smaller fraction are too close to compare from memory. */
export const MIN_RELATIVE_DIFFERENCE = 0.02;

export function drawOrder(random: Random): Order {
  return random.chance(DESCENDING_SHARE) ? 'descending' : 'ascending';
}

/** Whether the ranks up to and including the one after `offset` have distinct values, so that "the third" has one reading. */
export function hasDistinctRanks(measurements: Measurement[], order: Order, offset: number): boolean {
  const leading = order === 'descending' ? measurements.slice(-offset - 2) : measurements.slice(0, offset + 2);
  return new Set(leading.map(({ magnitude }) => magnitude)).size === offset + 2;
}

export function buildTop(input: SetExpression, value: ValueExpression, order: Order, offset = 0): SetExpression {
  return { kind: 'top', input, value, order, offset, limit: 1 };
}

function createRankDraw(isOrdinal: boolean): GroupDraw {
  return (context, { measure, measurements }, random, builder, input) => {
    const order = drawOrder(random);
    const maxOffset = MAX_ORDINAL_OFFSET[isTemporal(measure.predicate) ? 'time' : 'quantity'];
    // An ordinal past the middle is a superlative from the other end.
    const offset = isOrdinal ? 1 + random.below(Math.min(maxOffset, (measurements.length >> 1) - 1)) : 0;
    if (!hasDistinctRanks(measurements, order, offset)) return 'tie';
    return context.instantiate(
      { kind: 'select', input: buildTop(input, buildProperty(measure), order, offset) },
      builder.parameters,
    );
  };
}

export const classSuperlativeStrategy: Strategy = createClassStrategy(createRankDraw(false));
export const namedSuperlativeStrategy: Strategy = createNamedStrategy(createRankDraw(false));
export const classOrdinalStrategy: Strategy = createClassStrategy(createRankDraw(true));
export const namedOrdinalStrategy: Strategy = createNamedStrategy(createRankDraw(true));

function drawEitherOr(context: SamplingContext, step: DirectedPredicate, source: number, random: Random): Draw {
  const { walker, profile } = context;
  const members = Uint32Array.of(source, random.pick(step.sources)).sort();
  const [a, b] = [walker.getMention(members[0], step), walker.getMention(members[1], step)];
  if (!a || !b) return 'ambiguous-name';
  if (a === b || a.noun !== b.noun) return 'no-match';
  const [low, high] = measureMembers(profile, step, members) ?? [];
  if (!high) return 'tie';
  const minDifference = isTemporal(step.predicate) ? 0 : MIN_RELATIVE_DIFFERENCE * Math.abs(high.magnitude);
  if (high.magnitude - low.magnitude <= minDifference) return 'tie';
  // The pair determines the direction and the order of mention, so it is asked about once.
  const hash = mix(mix(context.seed, a.id), b.id);
  const builder = new QueryBuilder(profile);
  const inputs = ((hash >>> 8) % 2 ? [a, b] : [b, a]).map(
    (mention): SetExpression => ({ kind: 'term', term: builder.bind(mention) }),
  );
  const input = buildTop({ kind: 'union', inputs }, buildProperty(step), hash % 3 ? 'descending' : 'ascending');
  return context.instantiate({ kind: 'select', input }, builder.parameters);
}

export const eitherOrStrategy: Strategy = {
  search: 'random',
  canStart: isMeasure,
  open: (context, { step, source, seed }) =>
    createRandomSequence(seed, (random) => drawEitherOr(context, step, source, random)),
};
