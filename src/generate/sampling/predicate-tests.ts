// What the sampler may do with a predicate, by its semantics and statistics alone.
import type { DirectedPredicate, Profile, QuestionUse, ValueType } from '../../schema/index.ts';

/** Stated types mark a graph whose predicates can be trusted in both directions. */
export function isCurated({ types }: Profile): boolean {
  return types.predicates.length > 0;
}

export function hasValueType({ predicate }: DirectedPredicate, ...valueTypes: ValueType[]): boolean {
  return valueTypes.includes(predicate.semantics.valueType);
}

export function allowsUse({ predicate }: DirectedPredicate, use: QuestionUse): boolean {
  return !predicate.semantics.excludedUses.includes(use);
}

/** Whether a query may follow the predicate in this direction. */
export function isTraversable(step: DirectedPredicate): boolean {
  if (step.isForward) return allowsUse(step, 'forward');
  return step.predicate.semantics.role !== 'answer' && allowsUse(step, 'reverse');
}

/** Whether its values can be ranked and compared. */
export function isMeasure(step: DirectedPredicate): boolean {
  return (
    step.isForward &&
    step.isSingleValued &&
    hasValueType(step, 'quantity', 'count', 'year', 'date') &&
    allowsUse(step, 'ordering')
  );
}

/** A reader cannot interpret a threshold on a quantity that needs a unit and has none. */
export function allowsThreshold({ predicate: { semantics } }: DirectedPredicate): boolean {
  return semantics.valueType !== 'quantity' || semantics.unit !== undefined || semantics.role === 'clue';
}

/** "The capital of Peru" identifies one thing in the world. "The town twinned with Bath" does so only in the graph. */
export function isDefinite(profile: Profile, step: DirectedPredicate): boolean {
  return (
    !step.isMultiValued &&
    (step.isForward || isCurated(profile) || (step.isSingleValued && step.reversed.isSingleValued))
  );
}

/** Whether a value at the end of `step` can narrow a set. An exact measurement identifies a thing only by chance. */
export function leadsToClue(step: DirectedPredicate): boolean {
  return (
    !step.reachesMediators && !hasValueType(step, 'quantity', 'count', 'definition') && isTraversable(step.reversed)
  );
}
