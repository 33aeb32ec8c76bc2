// Questions for a fact about an edge or about a period, which name the things that it links.
import { type Noun, toNoun } from '../../common/english/index.ts';
import type { Lexeme } from '../lexeme.ts';
import type { QuestionPlan, SetPlan } from '../plan.ts';
import { concat } from '../tokens.ts';
import type { Candidates } from '../variants.ts';
import { inflectNoun, realizeMiddle } from './clauses.ts';
import { COST } from './costs.ts';
import { selectFrames } from './frames.ts';
import { isPerson, spellName } from './names.ts';
import { realizeUnit } from './value-questions.ts';
import { invertVerb } from './verbs.ts';

const TIME_OPENINGS: [RegExp, string][] = [
  [/^(since|from|start)/, 'since when'],
  [/^(until|to|end)/, 'until when'],
  [/^(date|year|time|when|on|at)$/, 'when'],
];
const PREPOSITIONS: [RegExp, string][] = [
  [/role|position|capacit|quantit|year|season/, 'in'],
  [/price|cost|rate|discount|speed/, 'at'],
];
const OFFICE = /^(office|position|post|title|role|rank|seat|job)$/;
const UNSPECIFIC_ROLE = /^(person|holder|officeholder|incumbent|name|individual|subject)$/;

function selectOpening({ valueKind, label }: Lexeme, property: string | undefined): string | undefined {
  const timeOpening =
    valueKind === 'time' || label === 'date' ? TIME_OPENINGS.find(([pattern]) => pattern.test(label)) : undefined;
  if (timeOpening || !property) return timeOpening?.[1];
  return `${PREPOSITIONS.find(([pattern]) => pattern.test(property))?.[1] ?? 'with'} what ${property}`;
}

/** "With what rating did Ann review Jaws?" and "What is the distance of the route from A to B?" */
export function askAboutEdge(lexeme: Lexeme, isPlural: boolean, edge: NonNullable<SetPlan['edge']>): Candidates {
  const { subject, object } = edge;
  const property = lexeme.labelNoun && inflectNoun(lexeme.labelNoun, isPlural);
  const opening = selectOpening(lexeme, property);
  if (!opening || lexeme.valueKind === 'boolean') return [];
  const unit = realizeUnit(lexeme);
  const edgeNoun = edge.lexeme.labelNoun;
  if (property && edgeNoun && edgeNoun.category !== 'place' && subject.noun?.category === 'place') {
    const path = concat(edgeNoun.singular, 'from', spellName(subject), 'to', spellName(object));
    return [{ tokens: concat('what', isPlural ? 'are' : 'is', 'the', property, 'of the', path, unit), cost: 0 }];
  }
  return selectFrames(edge.lexeme, subject, object).map((frame) => {
    const [actor, patient] = frame.actor === 'subject' ? [subject, object] : [object, subject];
    const { auxiliary, main } = invertVerb(frame, actor.isPlural);
    const middle = realizeMiddle(frame, actor.isPlural, false);
    return (
      !frame.opaque && {
        tokens: concat(opening, auxiliary, spellName(actor), main, middle, frame.preposition, spellName(patient), unit),
        cost: (frame.noun ? COST.strandedNoun : 0) + (actor === subject ? 0 : 2 * COST.oppositeVoice),
      }
    );
  });
}

function getRoleNoun({ labelNoun, roleNoun, nouns }: Lexeme): Noun | undefined {
  return labelNoun ?? roleNoun ?? nouns.object;
}

/** "Who held the office of President" and "Who was the manager of Leeds". The time follows as a qualifier. */
export function askAboutTenure(
  { isPlural, noun }: SetPlan,
  { asked, given, name }: NonNullable<QuestionPlan['tenure']>,
): Candidates {
  const [askedRole, givenRole] = [getRoleNoun(asked.lexeme), getRoleNoun(given.lexeme)];
  const isRole = (role: Noun | undefined): role is Noun => isPerson(role) && !UNSPECIFIC_ROLE.test(role?.head ?? '');
  const which = concat('which', inflectNoun(noun ?? askedRole ?? toNoun('person'), isPlural));
  let tokens: ReturnType<typeof concat> | undefined;
  if (given.end === 'subject' && givenRole && OFFICE.test(givenRole.head))
    tokens = concat(isPlural ? 'which people' : 'who', 'held the', givenRole.head, 'of', spellName(name, 'bare'));
  else if (askedRole && OFFICE.test(askedRole.head))
    tokens = concat('which', inflectNoun(toNoun(askedRole.head), isPlural), 'did', spellName(name), 'hold');
  else if (isRole(askedRole))
    tokens = concat('who', isPlural ? 'were' : 'was', 'the', inflectNoun(askedRole, isPlural), 'of', spellName(name));
  else if (given.end === 'subject' && isRole(givenRole) && (noun ?? askedRole))
    tokens = concat('of', which, 'was', spellName(name), 'the', givenRole.singular);
  else if (given.end === 'object' && givenRole)
    tokens = concat(
      isPerson(noun) ? 'who' : 'what',
      isPlural ? 'were' : 'was',
      'the',
      inflectNoun(givenRole, isPlural),
      'of',
      spellName(name),
    );
  return [tokens && { tokens, cost: 0 }];
}
