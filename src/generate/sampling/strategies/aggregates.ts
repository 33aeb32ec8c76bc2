// Sums, averages, minima and maxima of a measure, and rankings by the number of neighbours.
import type { Random } from '../../../common/index.ts';
import { XSD } from '../../../graph/index.ts';
import type { AggregateOperator } from '../../../query/index.ts';
import type { DirectedPredicate } from '../../../schema/index.ts';
import { isTemporal } from '../../instances/index.ts';
import { buildProperty, type PartialSet, QueryBuilder } from '../partial-set.ts';
import { allowsUse, isMeasure } from '../predicate-tests.ts';
import {
  buildGroupInput,
  createClassStrategy,
  createNamedStrategy,
  findClassSet,
  type GroupDraw,
  listNamedSets,
  MIN_GROUP_SIZE,
} from './groups.ts';
import { canGroup } from './paths.ts';
import { buildTop } from './rankings.ts';
import { createRandomSequence, type Draw, NO_DRAWS, type SamplingContext, type Strategy } from './strategy.ts';

/** Beyond this, a double no longer holds every digit of a sum. */
const MAX_EXACT_TOTAL = 1e12;
const MAX_EXACT_DECIMALS = 3;
const ROUNDING_TOLERANCE = 1e-4;
const MAX_DEGREE_DRAWS = 8;

const drawAggregate: GroupDraw = (context, { measure, measurements, size }, random, builder, input) => {
  const { entry, semantics } = measure.predicate;
  // A count that is observed each year, such as a population, has no total over the years.
  const isObserved = context.profile.rows.getClass(measure.sources[0])?.kind === 'observation';
  const operators: AggregateOperator[] = (isObserved ? entry.summable : semantics.summable)
    ? ['sum', 'sum', 'avg', 'max', 'min']
    : ['avg', 'avg', 'max', 'min'];
  const operator = random.pick(operators);
  const value = buildProperty(measure);
  if (operator === 'min' || operator === 'max')
    return context.instantiate({ kind: 'aggregate', input, operator, value }, builder.parameters);
  // A missing value would make a total wrong, and an average ambiguous.
  if (measurements.length < size) return 'incomplete';
  const total = measurements.reduce((sum, { magnitude }) => sum + magnitude, 0);
  if (Math.abs(total) > MAX_EXACT_TOTAL) return 'implausible';
  const { terms } = context.profile.graph;
  const isExact = measurements.every(({ node, magnitude }) => {
    const isBinary = [`${XSD}double`, `${XSD}float`].includes(terms.datatype(measure.getTargets(node)[0]));
    return !isBinary && Number(magnitude.toFixed(MAX_EXACT_DECIMALS)) === magnitude;
  });
  if (operator === 'sum' && isExact)
    return context.instantiate({ kind: 'aggregate', input, operator, value }, builder.parameters);
  const result = operator === 'sum' ? total : total / size;
  const decimals = Math.abs(result) >= 1000 ? 0 : Math.abs(result) >= 10 ? 1 : 2;
  // Engines round a half differently, and a result near zero would lose all its digits.
  const scaled = Math.abs(result) * 10 ** decimals;
  if (scaled < 10 || Math.abs((scaled % 1) - 0.5) < ROUNDING_TOLERANCE) return 'tie';
  return context.instantiate({ kind: 'aggregate', input, operator, value, decimals }, builder.parameters);
};

function isNumericMeasure(step: DirectedPredicate): boolean {
  return isMeasure(step) && !isTemporal(step.predicate);
}

export const classAggregateStrategy: Strategy = createClassStrategy(drawAggregate, isNumericMeasure);
export const namedAggregateStrategy: Strategy = createNamedStrategy(drawAggregate, isNumericMeasure);

/** Whether "the most" neighbours by `step` is a number that the graph states in full. */
function isCountable(step: DirectedPredicate): boolean {
  const { predicate, synonyms } = step;
  const isComplete = !predicate.hasGaps && !synonyms.length && !predicate.semantics.transitive;
  return (
    isComplete && !step.isSingleValued && canGroup(step) && !step.reversed.reachesLiterals && allowsUse(step, 'count')
  );
}

/** "Which artist has the most albums?" */
function instantiateDegree(context: SamplingContext, set: PartialSet, step: DirectedPredicate): Draw {
  if (set.members.length < MIN_GROUP_SIZE) return 'tie';
  const builder = new QueryBuilder(context.profile);
  const value = {
    kind: 'degree',
    predicate: step.predicate.statistics.iri,
    direction: step.isForward ? 'forward' : 'backward',
  } as const;
  const draw = context.instantiate(
    { kind: 'select', input: buildTop(buildGroupInput(builder, set, step), value, 'descending') },
    builder.parameters,
    1,
  );
  return typeof draw !== 'string' && step.countTargets(draw.members[0]) < 2 ? 'tie' : draw;
}

export const classDegreeStrategy: Strategy = {
  search: 'class',
  canStart: isCountable,
  open: (context, { step, source, seed }) =>
    createRandomSequence(seed, () => instantiateDegree(context, findClassSet(context.profile, step, source), step), 1),
};

export const namedDegreeStrategy: Strategy = {
  search: 'random',
  canStart: canGroup,
  open(context, { step, source, seed }) {
    const sets = listNamedSets(context, source, step, seed);
    const draw = (random: Random): Draw => {
      const set = random.pick(sets);
      const steps = context.walker
        .getSteps(random.pick(set.members))
        .filter((other) => other.predicate !== step.predicate && isCountable(other));
      return steps.length ? instantiateDegree(context, set, random.pick(steps)) : 'no-match';
    };
    return sets.length ? createRandomSequence(seed, draw, MAX_DEGREE_DRAWS) : NO_DRAWS;
  },
};
