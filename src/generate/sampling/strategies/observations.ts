// Questions across the rows of a long table: "Which country had the highest population in 2015?" All but one of a
// row's key columns are fixed, and the remaining one is asked for.
import type { Random } from '../../../common/index.ts';
import type { SetExpression } from '../../../query/index.ts';
import type { DirectedPredicate, Profile } from '../../../schema/index.ts';
import { isTemporal } from '../../instances/index.ts';
import {
  addConstraint,
  buildJoin,
  buildProperty,
  createPartialSet,
  type PartialSet,
  QueryBuilder,
} from '../partial-set.ts';
import { isMeasure, leadsToClue } from '../predicate-tests.ts';
import { MIN_GROUP_SIZE, measureMembers } from './groups.ts';
import { buildTop, drawOrder, hasDistinctRanks } from './rankings.ts';
import { createRandomSequence, type Draw, type SamplingContext, type Start, type Strategy } from './strategy.ts';

type RowFilter = (
  context: SamplingContext,
  rows: PartialSet,
  row: number,
  others: DirectedPredicate[],
  builder: QueryBuilder,
  random: Random,
) => SetExpression | undefined;

const MAX_DRAWS_PER_SOURCE = 64;

/** The key predicates of the rows that `step` reaches, if it is one of them and the rows are observations or links. */
function findKey({ rows }: Profile, step: DirectedPredicate): DirectedPredicate[] | undefined {
  const rowClass = step.isForward ? undefined : rows.getClass(step.reversed.sources[0]);
  if (!rowClass?.namePredicate || rowClass.kind === 'event') return undefined;
  const key = [rowClass.namePredicate, ...rowClass.qualifierPredicates].map(({ forward }) => forward);
  return key.includes(step.reversed) ? key : undefined;
}

function drawAcrossRows(context: SamplingContext, { source, step }: Start, filter: RowFilter, random: Random): Draw {
  const { profile, walker } = context;
  const key = findKey(profile, step) ?? [];
  // "In which year did Lincoln have the largest population in Nebraska?" would compare it with other cities.
  const hasLocation = profile.rows.getClass(step.reversed.sources[0])?.hasLocation;
  const askable = key.filter(
    (own, index) => own !== step.reversed && (index === 0 || (isTemporal(own.predicate) && !hasLocation)),
  );
  const first = walker.createConstraint(source, step);
  if (!askable.length || !first) return 'no-match';
  const [asked, row] = [random.pick(askable), random.pick(first.targets)];
  let rows: PartialSet | undefined = createPartialSet(first);
  for (const fixed of key.filter((own) => own !== asked && own !== step.reversed)) {
    const constraint =
      fixed.countTargets(row) === 1 ? walker.createConstraint(fixed.getTargets(row)[0], fixed.reversed) : undefined;
    rows = rows && constraint && addConstraint(rows, constraint);
  }
  if (!rows || rows.members.length < MIN_GROUP_SIZE) return 'no-match';
  const builder = new QueryBuilder(profile);
  const others = walker.getSteps(row).filter((own) => own.isForward && !key.includes(own));
  const input = filter(context, rows, row, others, builder, random);
  return input ? context.instantiate({ kind: 'select', input: buildJoin(asked, input) }, builder.parameters) : 'tie';
}

function createStrategy(filter: RowFilter): Strategy {
  return {
    search: 'random',
    canStart: (step, _, profile) => findKey(profile, step) !== undefined,
    open: (context, start) =>
      createRandomSequence(
        start.seed,
        (random) => drawAcrossRows(context, start, filter, random),
        MAX_DRAWS_PER_SOURCE,
      ),
  };
}

export const observationRankStrategy: Strategy = createStrategy(({ profile }, rows, _row, others, builder, random) => {
  const measures = others.filter(isMeasure);
  const measure = measures.length ? random.pick(measures) : undefined;
  const measurements = measure && measureMembers(profile, measure, rows.members);
  const order = drawOrder(random);
  if (!measure || !measurements || !hasDistinctRanks(measurements, order, 0)) return undefined;
  return buildTop(builder.buildSet(rows), buildProperty(measure), order);
});

/** "Which driver drove for Ferrari in the 2017 Australian Grand Prix?" */
export const observationLookupStrategy: Strategy = createStrategy(({ walker }, rows, row, others, builder, random) => {
  const clues = others.filter(leadsToClue);
  const clue = clues.length ? random.pick(clues) : undefined;
  const constraint = clue && walker.createConstraint(random.pick(clue.getTargets(row)), clue.reversed);
  const narrowed = constraint && addConstraint(rows, constraint);
  return narrowed && builder.buildSet(narrowed);
});
