// Moves a constraint before the noun as an adjective: "vegan recipes" and "Danish drivers".
import { getIndefiniteArticle } from '../../common/english/index.ts';
import { isLink, type Link, type SetPlan } from '../plan.ts';
import { allowsWholeForms, isAdjectivalValue } from './constraints.ts';
import { listFrames } from './frames.ts';

/** These never precede a noun. */
const PREDICATIVE_ONLY = /^(a(live|sleep|wake|lone|float)|present|in|on|out|up)$/;

function findBooleanAdjective(link: Link): string | undefined {
  const { lexeme } = link.step;
  const [frame] = listFrames(lexeme);
  if (lexeme.valueKind !== 'boolean' || frame?.verb !== 'be' || !allowsWholeForms(link)) return undefined;
  return /^[a-z-]+$/.test(frame.middle) && !PREDICATIVE_ONLY.test(frame.middle) ? frame.middle : undefined;
}

/** At least `minRemainingCount` constraints stay after the noun. */
export function preposeAdjective(set: SetPlan, minRemainingCount: number): SetPlan {
  const { noun, constraints } = set;
  if (!noun || constraints.length <= minRemainingCount) return set;
  for (const link of constraints.filter(isLink)) {
    if (link.step.lexeme.forms.modifier || link.isNegated) continue;
    const remaining = { ...set, hasClass: true, constraints: constraints.filter((other) => other !== link) };
    if (isAdjectivalValue(link) && link.target.kind === 'name') return { ...remaining, premodifier: link.target };
    const adjective = findBooleanAdjective(link);
    if (!adjective) continue;
    const [singular, plural] = [`${adjective} ${noun.singular}`, `${adjective} ${noun.plural}`];
    return { ...remaining, noun: { ...noun, singular, plural, article: getIndefiniteArticle(adjective) } };
  }
  return set;
}
