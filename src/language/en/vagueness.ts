// Questions that are grammatical and true, but do not tell the reader what kind of thing is meant.
import { type Constraint, getSoleLink, listSets, type QuestionPlan, type SetPlan } from '../plan.ts';
import { listFrames } from './frames.ts';

/** Without a noun, only a value, a role such as "the capital of", or a lexicon's own form says what is meant. */
function lacksNoun(set: SetPlan, isAnswer: boolean): boolean {
  if (set.noun || set.isMediator) return false;
  const step = getSoleLink(set)?.step;
  if (step?.end !== 'object') return !(isAnswer && step?.lexeme.forms.reverse?.includes('#N#') === false);
  const { lexeme } = step;
  const hasRole = listFrames(lexeme).some((frame) => frame.noun && frame.actor === step.end);
  const hasForm = (isAnswer ? lexeme.forms.forward : lexeme.forms.objectPhrase) !== undefined;
  return !(lexeme.valueKind !== 'entity' || hasRole || hasForm || (isAnswer && step.isSingleValued));
}

export function isVague({ goal, set, qualifiers, tenure, requiresNouns }: QuestionPlan): boolean {
  if (goal.kind === 'ask' || goal.kind === 'choice' || goal.kind === 'time' || tenure) return false;
  if (goal.kind === 'aggregate' && !set.noun) return qualifiers.length === 0;
  if (!set.noun) {
    const step = getSoleLink(set)?.step;
    const isCountable = !requiresNouns && step?.end === 'object' && step.lexeme.roleNoun !== undefined;
    if (goal.kind === 'count' && !isCountable) return true;
    // "What has Desserts as its category?" is acceptable only where nothing has a noun.
    const isSelectedByValue = (constraint: Constraint): boolean =>
      constraint.kind === 'union'
        ? constraint.links.some(isSelectedByValue)
        : constraint.kind !== 'link' ||
          (constraint.step.end === 'subject' && constraint.step.lexeme.valueKind !== 'entity');
    const isPlainLookup = !requiresNouns && goal.kind === 'select' && step?.lexeme.valueKind === 'text';
    if (!isPlainLookup && lacksNoun(set, true) && set.constraints.some(isSelectedByValue)) return true;
    if (!set.constraints.length) return true;
  }
  // "What treats gout?" is acceptable where nothing has a noun, but "something that treats gout" is not.
  return listSets(set).some(
    (item) => (requiresNouns || item !== set) && lacksNoun(item, item === set && goal.kind === 'select'),
  );
}
