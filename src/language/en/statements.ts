// Whole facts: as a yes/no question, and as a sentence of an explanation.
import { type FactPlan, getSoleLink, type Name, type SetPlan } from '../plan.ts';
import { concat, NO_SPACE, type Tokens } from '../tokens.ts';
import type { Candidates } from '../variants.ts';
import { type Clause, isPossessive, realizeComplement } from './clauses.ts';
import { allowsWholeForms } from './constraints.ts';
import { COST } from './costs.ts';
import { selectFrames } from './frames.ts';
import { applyTimePrepositions, createNamePhrase, hasFeature, postposeQualifier, spellName } from './names.ts';
import type { NounPhraseRealizer } from './noun-phrases.ts';
import { inflectVerb, invertVerb } from './verbs.ts';
import { realizeForm } from './whole-forms.ts';

export function askYesOrNo(realizer: NounPhraseRealizer, set: SetPlan, member: Name): Candidates {
  const link = getSoleLink(set);
  if (!link) return [];
  const { lexeme, end, isSingleValued } = link.step;
  const candidate = createNamePhrase(member);
  const written = realizer.constraints.realizeTarget(link, false).map((other) => {
    const phrases = end === 'subject' ? { X: candidate, Y: other } : { X: other, Y: candidate };
    return allowsWholeForms(link) && realizeForm(lexeme.forms.yesNo, phrases, lexeme.valueKind !== 'entity');
  });
  if (written.some(Boolean)) return written;
  const memberSet = { ...set, noun: member.noun ?? set.noun, isPast: member.isPast };
  return realizer.constraints.listClauses(memberSet, link).map((clause) => {
    const isActor = clause.frame.actor === clause.end;
    const actor = isActor ? candidate : clause.other;
    const stated = isActor
      ? { ...clause, isOnly: isSingleValued }
      : { ...clause, other: candidate, isOnly: clause.isOtherOnly };
    const { auxiliary, main } = invertVerb(clause.frame, actor.isPlural);
    const cost = clause.cost + (isActor && lexeme.valueKind === 'text' ? COST.strandedNoun : 0);
    // "Is the sex of Ann female?", since "Is female the sex of Ann?" misleads with its first words.
    const isValueLast = lexeme.valueKind === 'text' && !hasFeature(actor, 'sentenceInitial') && stated.isOnly;
    if (
      isValueLast &&
      isPossessive(clause.frame) &&
      !clause.isNegated &&
      !clause.frame.adjunct &&
      !stated.other.depth
    ) {
      const owner = concat('the', clause.frame.noun.singular, 'of', stated.other.tokens);
      return { tokens: concat(invertVerb(clause.frame, false).auxiliary, owner, actor.tokens), cost };
    }
    // "Is X associated with Y?" has no certain "no".
    return (
      cost < COST.genericFrame && {
        tokens: concat(
          auxiliary,
          actor.tokens,
          clause.isNegated && 'not',
          main,
          realizeComplement(stated, actor.isPlural),
        ),
        cost,
      }
    );
  });
}

export function stateFact({ lexeme, subject, object, isOnly }: FactPlan): Tokens {
  const isFalse = lexeme.valueKind === 'boolean' && hasFeature(object, 'false');
  const phrases = { subject: createNamePhrase(subject), object: createNamePhrase(object) };
  const written =
    !isFalse &&
    realizeForm(lexeme.forms.statement, { X: phrases.subject, Y: phrases.object }, lexeme.valueKind !== 'entity');
  if (written) return written.tokens;
  const [frame] = selectFrames(lexeme, subject, object);
  if (!frame) return concat(phrases.subject.tokens, NO_SPACE, `: ${lexeme.label},`, spellName(object));
  const [actor, other] =
    frame.actor === 'subject' ? [phrases.subject, phrases.object] : [phrases.object, phrases.subject];
  const clause: Clause = {
    lexeme,
    frame,
    end: frame.actor,
    other,
    isOnly: isOnly[frame.actor],
    isOtherOnly: false,
    isNegated: isFalse,
    cost: 0,
  };
  const isSpecificational = frame.noun && frame.actor === 'object' && clause.isOnly && !frame.isIndefinite;
  if (isSpecificational) return concat(realizeComplement(clause, false), inflectVerb(frame, false), actor.tokens);
  const tokens = concat(
    actor.tokens,
    inflectVerb(frame, actor.isPlural, isFalse),
    realizeComplement(clause, actor.isPlural),
  );
  return postposeQualifier(applyTimePrepositions(tokens, [subject]), [subject]);
}
