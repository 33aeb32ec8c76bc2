// A reader does not think of an observation as a thing. "The country of the row of 2015 with the highest population"
// becomes "the country with the highest population", qualified by "in 2015".
import { isGeneral, type Noun } from '../common/english/index.ts';
import { type Constraint, getSoleLink, type Link, type Qualifier, type QuestionPlan, type SetPlan } from './plan.ts';

/** The qualifier that a constraint on one of a row's key predicates stands for. */
function toQualifier(constraint: Constraint): Qualifier | undefined {
  if (constraint.kind === 'link') {
    const { step, target, isNegated } = constraint;
    if (!step.lexeme.isKey || step.end !== 'subject' || isNegated || target.kind !== 'name') return undefined;
    return { lexeme: step.lexeme, operator: '=', values: [target] };
  }
  if (constraint.kind !== 'comparison' && constraint.kind !== 'range') return undefined;
  const { lexeme } = constraint.measure.step;
  if (!lexeme.isKey || lexeme.valueKind !== 'time') return undefined;
  return constraint.kind === 'range'
    ? { lexeme, operator: 'between', values: [constraint.lower, constraint.upper] }
    : { lexeme, operator: constraint.operator, values: [constraint.bound] };
}

/** Times come last. */
function splitConstraints({ constraints }: SetPlan): { qualifiers: Qualifier[]; rest: Constraint[] } {
  const isTime = ({ lexeme }: Qualifier): number => Number(lexeme.valueKind === 'time');
  return {
    qualifiers: constraints
      .flatMap((constraint) => toQualifier(constraint) ?? [])
      .sort((a, b) => isTime(a) - isTime(b)),
    rest: constraints.filter((constraint) => !toQualifier(constraint)),
  };
}

/** A row with one link to a name, a start at or before a time, and an end at or after the same parameter. */
function liftTenure(plan: QuestionPlan, asked: Link, row: SetPlan): QuestionPlan | undefined {
  const [given, start, end] = row.constraints;
  if (row.constraints.length !== 3 || given.kind !== 'link' || given.target.kind !== 'name') return undefined;
  if (start.kind !== 'comparison' || end.kind !== 'comparison' || start.bound !== end.bound) return undefined;
  if (start.operator !== '<=' || end.operator !== '>=' || plan.goal.kind !== 'select') return undefined;
  return {
    ...plan,
    set: { ...plan.set, constraints: [], isPast: true },
    tenure: { asked: asked.step, given: given.step, name: given.target },
    qualifiers: [{ lexeme: start.measure.step.lexeme, operator: '=', values: [start.bound] }],
  };
}

/** A column's own noun, such as "driver", is more specific than "person". */
function selectNoun(noun: Noun | undefined, columnNoun: Noun | undefined): Noun | undefined {
  return !noun || (isGeneral(noun) && noun.category === columnNoun?.category) ? columnNoun : noun;
}

export function liftRowConstraints(plan: QuestionPlan): QuestionPlan {
  const { goal, set } = plan;
  if (goal.kind === 'aggregate' && !set.noun) {
    const { qualifiers, rest } = splitConstraints(set);
    return rest.length ? plan : { ...plan, qualifiers, set: { ...set, constraints: [], isPast: true } };
  }
  const link = getSoleLink(set);
  if (link?.target.kind !== 'set' || link.step.end !== 'object') return plan;
  const tenure = liftTenure(plan, link, link.target);
  if (tenure) return tenure;
  const { qualifiers, rest } = splitConstraints(link.target);
  if (!link.step.lexeme.isKey || !rest.length || (link.target.noun && !qualifiers.length)) return plan;
  const lifted = { ...set, constraints: rest, isPast: true, noun: selectNoun(set.noun, link.step.lexeme.labelNoun) };
  if (link.step.lexeme.valueKind !== 'time') return { ...plan, qualifiers, set: lifted };
  const owner = qualifiers.find(({ lexeme }) => lexeme.isRowSubject) ?? qualifiers[0];
  const others = qualifiers.filter((qualifier) => qualifier !== owner);
  if (!owner || goal.kind !== 'select') return plan;
  return { ...plan, goal: { kind: 'time', owner: owner.values[0], step: link.step }, qualifiers: others, set: lifted };
}
