// Queries that filter a group by a threshold, a range, a year or an interval of time.
import { XSD } from '../../../graph/index.ts';
import {
  type Comparator,
  isPartialDateType,
  type SetExpression,
  type Term,
  type ValueExpression,
} from '../../../query/index.ts';
import type { DirectedPredicate, Profile } from '../../../schema/index.ts';
import { createThreshold, isTemporal } from '../../instances/index.ts';
import { buildJoin, buildProperty, type QueryBuilder } from '../partial-set.ts';
import { allowsThreshold, isMeasure } from '../predicate-tests.ts';
import {
  createClassStrategy,
  createNamedStrategy,
  type GroupDraw,
  type Measurement,
  measureMembers,
} from './groups.ts';
import { drawOrder } from './rankings.ts';
import type { Strategy } from './strategy.ts';

const MAX_FILTERED_ANSWERS = 5;
const MAX_THRESHOLD = 1e15;
const MIN_FOUR_DIGIT_YEAR = 1000;

/** The number with the fewest significant digits that lies strictly between two others. */
function findRoundestBetween(low: number, high: number, minExponent: number): number | undefined {
  for (
    let exponent = Math.ceil(Math.log10(Math.max(Math.abs(low), Math.abs(high))));
    exponent >= minExponent;
    exponent--
  ) {
    const candidate = Number(((Math.floor(low / 10 ** exponent) + 1) * 10 ** exponent).toPrecision(12));
    if (candidate > low && candidate < high && Math.abs(candidate) < MAX_THRESHOLD) return candidate;
  }
  return undefined;
}

function getDatatype({ graph: { terms } }: Profile, measure: DirectedPredicate, { node }: Measurement): string {
  return terms.datatype(measure.getTargets(node)[0]);
}

/** The value of a temporal measure in years, and the expression that reads it so. */
function readYears(
  profile: Profile,
  measure: DirectedPredicate,
  sample: Measurement,
): { value: ValueExpression; toYear(own: Measurement): number } {
  const property = buildProperty(measure);
  const datatype = getDatatype(profile, measure, sample);
  if (!datatype.startsWith(`${XSD}date`) && !isPartialDateType(datatype))
    return { value: property, toYear: ({ magnitude }) => magnitude };
  const toYear = ({ node }: Measurement): number =>
    Number.parseInt(profile.graph.terms.value(measure.getTargets(node)[0]), 10);
  return { value: { kind: 'year', predicate: property.predicate }, toYear };
}

/** A round threshold between two neighbours in a ranking, which neither of them equals. */
function findThreshold(
  profile: Profile,
  measure: DirectedPredicate,
  low: Measurement,
  high: Measurement,
  isLowerBound: boolean,
): Term | undefined {
  const datatype = getDatatype(profile, measure, low);
  if (datatype === `${XSD}dateTime` || datatype === `${XSD}gYearMonth`) return undefined;
  if (datatype === `${XSD}date` || datatype === `${XSD}gYear`) {
    const { toYear } = readYears(profile, measure, low);
    const year = findRoundestBetween(toYear(low), toYear(high), 0) ?? 0;
    const day = datatype === `${XSD}date` ? (isLowerBound ? '-12-31' : '-01-01') : '';
    return year < MIN_FOUR_DIGIT_YEAR ? undefined : `"${year}${day}"^^<${datatype}>`;
  }
  const areIntegers = Number.isInteger(low.magnitude) && Number.isInteger(high.magnitude);
  const threshold = findRoundestBetween(low.magnitude, high.magnitude, areIntegers ? 0 : -2);
  return threshold === undefined || (isTemporal(measure.predicate) && threshold <= 0) ? undefined : String(threshold);
}

function buildFilter(
  builder: QueryBuilder,
  input: SetExpression,
  measure: DirectedPredicate,
  operator: Comparator,
  term: Term,
  value = buildProperty(measure),
): SetExpression {
  return { kind: 'filter', input, value, operator, operand: builder.bind(createThreshold(measure.predicate, term)) };
}

function getMaxFiltered(maxAnswers: number, measurements: Measurement[]): number {
  return Math.min(maxAnswers, measurements.length >> 1, MAX_FILTERED_ANSWERS);
}

const drawThreshold: GroupDraw = (context, { measure, measurements }, random, builder, input) => {
  const isAbove = drawOrder(random) === 'descending';
  const count = 1 + random.below(getMaxFiltered(context.maxAnswers, measurements));
  const boundary = isAbove ? measurements.length - count : count;
  const term = findThreshold(context.profile, measure, measurements[boundary - 1], measurements[boundary], isAbove);
  if (!term) return 'tie';
  return context.instantiate(
    { kind: 'select', input: buildFilter(builder, input, measure, isAbove ? '>' : '<', term) },
    builder.parameters,
  );
};

/** No value equals a bound, so the answers are the same whether or not a reader takes "between" to include them. */
const drawRange: GroupDraw = (context, { measure, measurements }, random, builder, input) => {
  const count = 1 + random.below(Math.min(getMaxFiltered(context.maxAnswers, measurements), measurements.length - 2));
  const start = 1 + random.below(measurements.length - count - 1);
  const [lower, upper] = [start, start + count].map((boundary) =>
    findThreshold(context.profile, measure, measurements[boundary - 1], measurements[boundary], boundary === start),
  );
  if (!lower || !upper) return 'tie';
  const above = buildFilter(builder, input, measure, '>=', lower);
  return context.instantiate(
    { kind: 'select', input: buildFilter(builder, above, measure, '<=', upper) },
    builder.parameters,
  );
};

/** "Which were founded in 1877?", "before 1877" and "after 1877". */
const drawYear: GroupDraw = (context, { measure, measurements }, random, builder, input) => {
  const { value, toYear } = readYears(context.profile, measure, measurements[0]);
  const count = 1 + random.below(getMaxFiltered(context.maxAnswers, measurements));
  const operator = random.pick<Comparator>(['=', '=', '<', '>']);
  const index =
    operator === '=' ? random.below(measurements.length) : operator === '<' ? count : measurements.length - 1 - count;
  const year = toYear(measurements[index]);
  if (!Number.isInteger(year) || year <= 0) return 'no-match';
  return context.instantiate(
    { kind: 'select', input: buildFilter(builder, input, measure, operator, String(year), value) },
    builder.parameters,
  );
};

/** "Who held the office in 1990?": two temporal predicates, of which the first never exceeds the second, bound a period. */
const drawInterval: GroupDraw = (context, { set, measure, measurements }, random, builder, input) => {
  const { profile, walker } = context;
  const first = random.pick(measurements);
  const candidates = walker.getSteps(first.node).filter((step) => step !== measure && isTemporalMeasure(step));
  const end = candidates.length === 1 ? candidates[0] : undefined;
  const ends = end && measureMembers(profile, end, set.members);
  if (!end || ends?.length !== set.members.length || measurements.length !== ends.length) return 'no-match';
  const [starting, ending] = [readYears(profile, measure, first), readYears(profile, end, ends[0])];
  const endYears = new Map(ends.map((own) => [own.node, ending.toYear(own)]));
  const getEndYear = ({ node }: Measurement): number => endYears.get(node) as number;
  if (measurements.some((own) => starting.toYear(own) > getEndYear(own))) return 'no-match';
  const year = findRoundestBetween(starting.toYear(first), getEndYear(first), 0);
  if (!year || year < 0) return 'no-match';
  const operand = builder.bind(createThreshold(measure.predicate, String(year)));
  const started: SetExpression = { kind: 'filter', input, value: starting.value, operator: '<=', operand };
  const active: SetExpression = { kind: 'filter', input: started, value: ending.value, operator: '>=', operand };
  // A tenure has no name of its own, so the question asks for its other party.
  const isTenure =
    set.constraints.length > 0 && (!profile.labels.getLabel(first.node) || profile.rows.getClass(first.node));
  const parties = walker
    .getSteps(first.node)
    .filter((step) => !step.reachesLiterals && step.isForward && step.predicate !== set.constraints[0]?.step.predicate);
  return context.instantiate(
    { kind: 'select', input: isTenure && parties.length ? buildJoin(random.pick(parties), active) : active },
    builder.parameters,
  );
};

function isTemporalMeasure(step: DirectedPredicate): boolean {
  return isMeasure(step) && isTemporal(step.predicate);
}

function isThresholdMeasure(step: DirectedPredicate): boolean {
  return isMeasure(step) && allowsThreshold(step);
}

export const classThresholdStrategy: Strategy = createClassStrategy(drawThreshold, isThresholdMeasure);
export const namedThresholdStrategy: Strategy = createNamedStrategy(drawThreshold, isThresholdMeasure);
export const classRangeStrategy: Strategy = createClassStrategy(drawRange, isThresholdMeasure);
export const namedRangeStrategy: Strategy = createNamedStrategy(drawRange, isThresholdMeasure);
export const classYearStrategy: Strategy = createClassStrategy(drawYear, isTemporalMeasure);
export const namedYearStrategy: Strategy = createNamedStrategy(drawYear, isTemporalMeasure);
export const classIntervalStrategy: Strategy = createClassStrategy(drawInterval, isTemporalMeasure);
export const namedIntervalStrategy: Strategy = createNamedStrategy(drawInterval, isTemporalMeasure);
