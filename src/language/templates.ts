import type { Realization } from './pack.ts';
import { getSoleLink, type QuestionPlan } from './plan.ts';
import { renderLabel } from './tokens.ts';

/** The lexicon's own templates that word the plan. Each asks for one end of one fact, and is used unchanged. */
export function applyTemplates({ goal, set, qualifiers }: QuestionPlan): Realization[] {
  const link = getSoleLink(set);
  if (goal.kind !== 'select' || set.hasClass || qualifiers.length || link?.target.kind !== 'name') return [];
  const slot = { parameter: link.target.parameter, render: renderLabel };
  return link.step.lexeme.templates
    .filter(({ asks }) => asks === link.step.end)
    .map(({ text }) => ({ form: text.split(/(#[XY]#)/).map((piece, index) => (index % 2 ? slot : piece)), cost: 0 }));
}
