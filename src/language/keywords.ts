import { englishGrammar } from './en/grammar.ts';
import { planRequest } from './pack.ts';
import { type Constraint, listLinks, type QuestionPlan, type SetPlan } from './plan.ts';
import type { QuestionRequest } from './request.ts';

const AGGREGATES = { sum: 'total', avg: 'average', min: 'minimum', max: 'maximum' };

/**
 * The question as it would be typed into a search box: its names, nouns and predicate labels, innermost first.
 * Returns undefined where keywords would not preserve its meaning, as for a negation, a union or a range.
 */
export function toKeywords(request: QuestionRequest): string | undefined {
  const plan = planRequest(request, englishGrammar);
  if (!plan || plan.tenure || plan.goal.kind === 'time') return undefined;
  const getLabel = ({ parameter }: { parameter: number }): string => request.parameters[parameter].answer.label;
  const listConstraintWords = (constraint: Constraint): (string | undefined)[] => {
    if (constraint.kind === 'rank' && !constraint.offset && !constraint.measure.isDegree) {
      const { valueKind, label } = constraint.measure.step.lexeme;
      const [most, least] = valueKind === 'time' ? ['latest', 'earliest'] : ['highest', 'lowest'];
      return [constraint.isDescending ? most : least, label];
    }
    if (constraint.kind !== 'link' || constraint.isNegated || constraint.reach === 'direct') return [undefined];
    const { step, target } = constraint;
    const targetWords = target.kind === 'set' ? listSetWords(target) : [getLabel(target)];
    return step.end === 'object' ? [...targetWords, step.lexeme.label] : [step.lexeme.label, ...targetWords];
  };
  const listSetWords = (set: SetPlan): (string | undefined)[] => {
    if (set.edge) return [getLabel(set.edge.subject), set.edge.lexeme.label, getLabel(set.edge.object)];
    const needsNoun = set.hasClass || listLinks(set).every(({ step }) => step.end === 'subject');
    const nouns = needsNoun ? [set.noun?.[set.isPlural ? 'plural' : 'singular']] : [];
    return [...nouns, ...set.constraints.flatMap(listConstraintWords)];
  };
  const listGoalWords = ({ goal }: QuestionPlan): (string | undefined)[] => {
    if (goal.kind === 'choice') return [goal.options.map(getLabel).join(' vs ')];
    if (goal.kind === 'aggregate') return [AGGREGATES[goal.operator], goal.measure.step.lexeme.label];
    return goal.kind === 'count' ? ['number of'] : goal.kind === 'ask' ? [undefined] : [];
  };
  const qualifiers = plan.qualifiers.map(({ operator, values }) =>
    operator === '=' ? getLabel(values[0]) : undefined,
  );
  const words = [...listGoalWords(plan), ...listSetWords(plan.set), ...qualifiers];
  return words.includes(undefined) ? undefined : words.join(' ');
}
