// Tense, agreement, negation and inversion of a verb.
import { toPastTense, toThirdPerson } from '../../common/english/index.ts';
import { concat, type Tokens } from '../tokens.ts';
import type { Frame, Verb } from './frame.ts';

/** A verb and all that follows it. Its subject decides the verb's form. */
export interface VerbPhrase {
  verb: Verb | Frame;
  complement: Tokens;
  isNegated?: boolean;
  /** It is "has" and a noun phrase, so it can share its verb with another such phrase. */
  isSimplePossession?: boolean;
  cost: number;
}

export function createVerb(verb: string, isPast: boolean): Verb {
  return { verb, adverb: '', isPast, isAuxiliary: verb === 'be' };
}

function conjugate({ verb, isPast, isAuxiliary }: Verb, isPlural: boolean): string {
  if (verb === 'be') return isPast ? (isPlural ? 'were' : 'was') : isPlural ? 'are' : 'is';
  if (isAuxiliary && verb !== 'have') return verb;
  return isPast ? toPastTense(verb) : isPlural ? verb : toThirdPerson(verb);
}

/** The parts before and after the subject of a question: `did` and `write`, or `was` and nothing. */
export function invertVerb(verb: Verb, isPlural: boolean): { auxiliary: string; main: Tokens } {
  if (verb.isAuxiliary) return { auxiliary: conjugate(verb, isPlural), main: concat(verb.adverb) };
  return { auxiliary: conjugate(createVerb('do', verb.isPast), isPlural), main: concat(verb.adverb, verb.verb) };
}

export function inflectVerb(verb: Verb, isPlural: boolean, isNegated = false): Tokens {
  if (!isNegated && !verb.isAuxiliary) return concat(verb.adverb, conjugate(verb, isPlural));
  const { auxiliary, main } = invertVerb(verb, isPlural);
  if (isNegated && auxiliary === 'can') return concat('cannot', main);
  return concat(auxiliary, isNegated && 'not', main);
}

export function inflectPhrase({ verb, complement, isNegated }: VerbPhrase, isPlural: boolean): Tokens {
  return concat(inflectVerb(verb, isPlural, isNegated), complement);
}
