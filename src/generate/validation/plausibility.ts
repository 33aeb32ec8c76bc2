// Heuristics that reject queries which keep every guarantee and still are not worth asking.
import { memoizeWeakly } from '../../common/index.ts';
import { type DirectedPredicate, getTargetNoun, MIN_COMBINABLE_INTEREST, type Profile } from '../../schema/index.ts';
import { isTemporal, type QueryInstance, type Template, type TemplateVariable } from '../instances/index.ts';

/** A company that is a "citizen", or a person who is a place, is an error in the data. */
function violatesRange({ types, kinds }: Profile, node: number, step: DirectedPredicate): boolean {
  const expected = getTargetNoun(step)?.category;
  if (step.predicate.phrasing.origin !== 'built-in' || (expected !== 'person' && expected !== 'place')) return false;
  const actual = types.predicates.length && types.getTypes(node).length ? undefined : kinds.getNoun(node)?.category;
  return (
    actual !== undefined && actual !== 'thing' && actual !== expected && (expected === 'person' || actual !== 'group')
  );
}

/** "The occupation that is the position of ...": its predicates disagree on what it is. */
const hasConflictingRanges = memoizeWeakly(({ joins, consumer }: TemplateVariable): boolean => {
  const steps = joins.map(({ step }) => step);
  if (consumer) steps.push(consumer.step.reversed);
  if (steps.length < 2) return false;
  const nouns = steps.flatMap((step) => getTargetNoun(step) ?? []);
  return nouns.some(({ category }) => category === 'thing') && nouns.some((noun) => noun !== nouns[0]);
});

/** A chain of three hops is hard enough without one that starts from a literal or leads to several nodes. */
function isConvoluted(instance: QueryInstance): boolean {
  const { variables } = instance.template;
  if (variables.length < 3) return false;
  const intermediates = variables.filter(({ consumer, isMediator }) => consumer && !isMediator);
  const isLoose = (variable: TemplateVariable): boolean =>
    instance.getMembers(variable).length > 1 ||
    (variable.joins.length === 1 && variable.joins[0].step.reversed.reachesLiterals);
  return intermediates.length >= 2 && intermediates.some(isLoose);
}

/** "The country that contains the country where ..." sounds like a mistake, and often is one. */
function repeatsNoun(instance: QueryInstance, variable: TemplateVariable): boolean {
  const { consumer } = variable;
  const { noun } = instance.describeVariable(variable);
  if (!noun || !consumer || consumer.step.predicate.symmetric) return false;
  if (noun !== instance.describeVariable(consumer.variable).noun || noun.category === 'person') return false;
  return noun.category === 'place' || !instance.profile.types.getTypes(instance.getMembers(variable)[0]).length;
}

/** An observation or a link is not a thing to a reader. It may only be aggregated, or lead to a column of its key. */
function exposesRecords(instance: QueryInstance, variable: TemplateVariable): boolean {
  const rowClass = instance.profile.rows.getClass(instance.getMembers(variable)[0]);
  if (!rowClass || rowClass.kind === 'event' || rowClass.kind === 'entity' || variable.isMediator) return false;
  const { consumer, joins, measures } = variable;
  const key = [rowClass.namePredicate, ...rowClass.qualifierPredicates];
  if (instance.query.kind === 'aggregate')
    return !joins.length || !joins.every(({ step }) => key.includes(step.predicate));
  if (!consumer) return instance.query.kind !== 'ask';
  const applied = [consumer.step, ...joins.map(({ step }) => step)].map(({ predicate }) => predicate);
  return (
    !key.every((predicate) => !predicate || applied.includes(predicate)) ||
    applied.length + measures.length <= key.length ||
    !key.includes(applied[0])
  );
}

function isPlausibleVariable(instance: QueryInstance, variable: TemplateVariable): boolean {
  const { profile, parameters } = instance;
  const { joins, isMediator } = variable;
  if (exposesRecords(instance, variable) || repeatsNoun(instance, variable) || hasConflictingRanges(variable))
    return false;
  // "The offer whose currency is USD" belongs to nothing that a reader knows.
  if (isMediator && joins.every(({ step }) => step.reversed.reachesLiterals)) return false;
  const { noun } = instance.describeVariable(variable);
  const [member] = instance.getMembers(variable);
  for (const { step, parameter, source } of joins) {
    // "Which countries have country as their type?"
    if (!source && parameters[parameter].answer.label.toLowerCase() === noun?.singular) return false;
    const origin = source ? instance.getMembers(source)[0] : parameters[parameter].id;
    if (violatesRange(profile, member, step) || violatesRange(profile, origin, step.reversed)) return false;
  }
  return true;
}

/** "Which was later, the 1896 Games or the 1900 Games?" is answered by its names. */
function isOrderedByNames({ template, parameters, answers, profile }: QueryInstance): boolean {
  const [measure] = template.variables[0].measures;
  if (!measure?.reachesLiterals || !isTemporal(measure.predicate)) return false;
  return (template.isEitherOr ? parameters : answers).some(({ id, answer }) => {
    const [value] = measure.getTargets(id);
    return value !== undefined && answer.label.includes(String(Number.parseInt(profile.graph.terms.value(value), 10)));
  });
}

/** A town that is labelled with its country's name would be taken for the country: "Which place is in Vik? Sweden". */
function hasBorrowedName({ template: { answerStep }, answers, profile }: QueryInstance): boolean {
  if (!answerStep || answerStep.isForward) return false;
  return answers.some(
    ({ id, isUnique, answer }) =>
      !isUnique &&
      profile
        .getDirectedPredicates(id)
        .filter((step) => step.isForward && step.isSingleValued && !step.reachesLiterals)
        .some((step) => profile.labels.getLabel(step.getTargets(id)[0]) === answer.label),
  );
}

/** A postal code or a round number may be asked for, but nobody reasons from it or goes two hops for it. */
const combinesBookkeeping = memoizeWeakly(({ variables }: Template): boolean => {
  const predicates = variables
    .filter(({ isMediator }) => !isMediator)
    .flatMap(({ joins, measures }) => [...joins.map(({ step }) => step), ...measures])
    .map(({ predicate }) => predicate)
    .filter(({ semantics }) => semantics.role !== 'name' && semantics.role !== 'qualifier');
  return new Set(predicates).size > 1 && predicates.some(({ interest }) => interest.values < MIN_COMBINABLE_INTEREST);
});

/** `hasRequestedPredicates`: the user chose the predicates, so none is too dull to combine. */
export function isPlausible(instance: QueryInstance, hasRequestedPredicates: boolean): boolean {
  const { variables } = instance.template;
  if (!hasRequestedPredicates && combinesBookkeeping(instance.template)) return false;
  if (isConvoluted(instance) || isOrderedByNames(instance) || hasBorrowedName(instance)) return false;
  return variables.every((variable) => isPlausibleVariable(instance, variable));
}
