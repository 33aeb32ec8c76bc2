// Unions and negations of named constraints.
import { hasMember, type Random, subtractSets } from '../../../common/index.ts';
import type { SetExpression } from '../../../query/index.ts';
import type { DirectedPredicate } from '../../../schema/index.ts';
import { checkCompleteness } from '../../validation/index.ts';
import { buildDomain, createPartialSet, type PartialSet, precedes, QueryBuilder } from '../partial-set.ts';
import { hasValueType, isTraversable } from '../predicate-tests.ts';
import { canGroup } from './paths.ts';
import { createRandomSequence, type Draw, NO_DRAWS, type SamplingContext, type Strategy } from './strategy.ts';

const MAX_NEGATED_SET_SIZE = 200;
const DRAWS_PER_MEMBER = 6;
const MAX_UNION_DRAWS = 64;
/** "Which ... has no ..." asks for an exception, so at least this share must have the predicate. */
const MIN_DOMAIN_COVERAGE = 0.5;

function instantiateDifference(
  context: SamplingContext,
  set: PartialSet,
  buildExcluded: (builder: QueryBuilder) => SetExpression,
): Draw {
  const builder = new QueryBuilder(context.profile);
  const input: SetExpression = { kind: 'difference', input: builder.buildSet(set), excluded: buildExcluded(builder) };
  return context.instantiate({ kind: 'select', input }, builder.parameters);
}

/** "Which rivers flow through Germany but not Austria?" */
function drawExclusion(context: SamplingContext, set: PartialSet, random: Random): Draw {
  const member = random.pick(set.members);
  const steps = context.walker.getClueSteps(member);
  if (!steps.length) return 'no-match';
  const step = random.pick(steps);
  const excluded = context.walker.createConstraint(random.pick(step.getTargets(member)), step.reversed);
  if (!excluded) return 'ambiguous-name';
  // A value that only one node has would merely name that node.
  if (excluded.targets.length < 2) return 'implausible';
  const remaining = subtractSets(set.members, excluded.targets);
  if (remaining.length > context.maxAnswers) return 'too-many-answers';
  // An answer must have another value: a missing one does not show that the negation holds.
  if (!remaining.every((node) => step.countTargets(node) > 0)) return 'incomplete';
  return instantiateDifference(context, set, (builder) => builder.buildConstraint(excluded));
}

/** Whether a node's lack of `step` means that there is no such relation, not that a value went unrecorded. */
function isOptionalRelation(step: DirectedPredicate): boolean {
  const isRelation = !step.reachesLiterals && !step.reversed.reachesLiterals && !step.reachesMediators;
  return isRelation && isTraversable(step) && !(step.isForward && step.isSingleValued) && !step.predicate.hasGaps;
}

/** "Which countries in Europe border no country?" */
function drawAbsence(context: SamplingContext, set: PartialSet, step: DirectedPredicate): Draw {
  const remaining = subtractSets(set.members, step.sources);
  if (remaining.length > (1 - MIN_DOMAIN_COVERAGE) * set.members.length) return 'implausible';
  if (remaining.length > context.maxAnswers) return 'too-many-answers';
  if (remaining.some((node) => checkCompleteness(step, node, true))) return 'incomplete';
  return instantiateDifference(context, set, () => buildDomain(step));
}

function createNegationStrategy(draw: (context: SamplingContext, set: PartialSet, random: Random) => Draw): Strategy {
  return {
    search: 'random',
    canStart: canGroup,
    open(context, { source, step, seed }) {
      const size = step.countTargets(source);
      const constraint = size >= 2 && size <= MAX_NEGATED_SET_SIZE && context.walker.createConstraint(source, step);
      if (!constraint) return NO_DRAWS;
      return createRandomSequence(
        seed,
        (random) => draw(context, createPartialSet(constraint), random),
        DRAWS_PER_MEMBER * size,
      );
    },
  };
}

export const exclusionStrategy: Strategy = createNegationStrategy(drawExclusion);

export const namedAbsenceStrategy: Strategy = createNegationStrategy((context, set, random) => {
  const steps = context.walker.getSteps(random.pick(set.members)).filter(isOptionalRelation);
  return steps.length ? drawAbsence(context, set, random.pick(steps)) : 'no-match';
});

export const classAbsenceStrategy: Strategy = {
  search: 'class',
  canStart: isOptionalRelation,
  open(context, { source, step, seed }) {
    const [type] = context.profile.types.getTypes(source);
    return type
      ? createRandomSequence(
          seed,
          () => drawAbsence(context, { constraints: [], type, members: type.members }, step),
          1,
        )
      : NO_DRAWS;
  },
};

/** "Which novels did Austen or Eliot write?" */
export const unionStrategy: Strategy = {
  search: 'random',
  // Where each source has one target, a union is only two questions in one.
  canStart: (step) => canGroup(step) && !hasValueType(step, 'boolean') && !step.isSingleValued,
  open(context, { source, step, seed }) {
    const { walker, profile, maxAnswers } = context;
    const first = step.countTargets(source) <= maxAnswers && walker.createConstraint(source, step);
    if (!first) return NO_DRAWS;
    const draw = (random: Random): Draw => {
      const other = random.pick(step.sources);
      if (step.countTargets(other) > maxAnswers) return 'too-many-answers';
      const second = walker.createConstraint(other, step);
      if (!second || other === source || hasMember(first.targets, other)) return 'no-match';
      if (first.mention?.noun !== second.mention?.noun) return 'implausible';
      const builder = new QueryBuilder(profile);
      const inputs = (precedes(first, second) ? [first, second] : [second, first]).map((constraint) =>
        builder.buildConstraint(constraint),
      );
      return context.instantiate({ kind: 'select', input: { kind: 'union', inputs } }, builder.parameters);
    };
    return createRandomSequence(seed, draw, Math.min(MAX_UNION_DRAWS, 2 * step.sources.length));
  },
};
