// A lexicon's whole forms, such as "In which league does #X# play?". They are used as written. Only the verb that
// agrees with a plural slot changes, and a form in which that change is uncertain is not used.
import {
  FUNCTION_WORDS,
  isParticiple,
  isPlural,
  lemmatizePast,
  lemmatizePresent,
  PREPOSITIONS,
  toFoldedWords,
} from '../../common/english/index.ts';
import { fillForm, type Tokens } from '../tokens.ts';
import type { Phrase } from '../variants.ts';
import { COST } from './costs.ts';
import { type NounPhrase, type Spelling, spellPhrase } from './names.ts';

type Placeholder = 'X' | 'Y' | 'N';

const PLURAL_AUXILIARIES: Record<string, string> = { is: 'are', was: 'were', does: 'do', has: 'have' };

function pluralizeVerb(word: string): string {
  return Object.hasOwn(PLURAL_AUXILIARIES, word) ? PLURAL_AUXILIARIES[word] : (lemmatizePresent(word) ?? word);
}

/** Whether `words` continue a question whose auxiliary stands before its subject. Undefined if that is uncertain. */
function isInverted(auxiliary: string, words: string): boolean | undefined {
  if (auxiliary === 'does') return true;
  const [next = ''] = words.trim().split(' ', 1);
  if (auxiliary === 'has') return next === 'been' || isParticiple(next);
  return next ? isParticiple(next) || undefined : false;
}

/**
 * Makes the verb that agrees with `subject` plural. `subject` is a placeholder, or the pronoun that starts the form.
 * Returns undefined if it is uncertain which verb that is, or if a predicate noun or a pronoun would change too.
 */
export function pluralizeForm(form: string, subject: string): string | undefined {
  const start = form.indexOf(subject);
  const [before, after] = [form.slice(0, start), form.slice(start + subject.length)];
  if (/\bits\b/.test(after) || /^ (is|was) (an?|the) /.test(after)) return undefined;
  const [, opening, auxiliary] = /^(.*\b)(is|was|does|has) $/i.exec(before) ?? [];
  if (auxiliary && !/^['’]/.test(after)) {
    const verb = auxiliary.toLowerCase();
    if (/^(is|was)$/.test(verb) && /^ (an?|the) /.test(after)) return undefined;
    // After "Which #N#", the auxiliary may belong to the noun.
    const isSubject = verb === 'has' || opening.includes('#') ? isInverted(verb, after) : true;
    if (isSubject === undefined) return undefined;
    return isSubject ? `${opening}${pluralizeVerb(verb)} ${subject}${after}` : form;
  }
  const [, adverb, verb, rest] = /^( \w+ly)? (\w+)(.*)$/.exec(after) ?? [];
  if (!verb || PREPOSITIONS.has(before.trim().split(' ').at(-1) ?? '')) return form;
  // In "Which #N# does #Y# coach?", the verb agrees with the other slot.
  const otherSlot = Object.hasOwn(PLURAL_AUXILIARIES, verb) ? /^ #[XY]#(.*)$/.exec(rest) : null;
  const hasOtherSubject = otherSlot ? isInverted(verb, otherSlot[1]) : false;
  if (hasOtherSubject === undefined) return undefined;
  return hasOtherSubject ? form : `${before}${subject}${adverb ?? ''} ${pluralizeVerb(verb)}${rest}`;
}

/** "Which actors appear in #X#?" and "Who are the members of #X#?" ask for several answers. */
export function asksForSeveral(form: string): boolean {
  const words = /\b(?:which|what) (.{0,80}?) (?:does|did|do|is|was|has|#)/i.exec(form)?.[1].split(' ') ?? [];
  return /^(what|who|which) (are|were)\b/i.test(form) || words.slice(0, 2).some(isPlural);
}

export function listStems(form: string): string[] {
  return toFoldedWords(form.replace(/#[^#]*#/g, ' '))
    .filter((word) => !FUNCTION_WORDS.has(word))
    .flatMap((word) => lemmatizePast(word) ?? lemmatizePresent(word) ?? [])
    .map((verb) => verb.slice(0, Math.max(4, verb.length - 2)));
}

/** Where the form supplies an article, a noun or a symbol beside the slot, the name comes without its own. */
function adaptSlot(
  form: string,
  placeholder: Placeholder,
  phrase: NounPhrase,
  isLiteral: boolean,
): [form: string, Tokens] {
  const slot = `#${placeholder}#`;
  const article = new RegExp(`\\b(an?|the) ${slot}`, 'i').exec(form);
  if (article) {
    const spelling: Spelling = article[1].toLowerCase() === 'the' ? 'definite' : 'indefinite';
    return [form.replace(article[0], slot), spellPhrase(phrase, spelling)];
  }
  const isAttached = new RegExp(`\\S${slot}|${slot}[^\\s?.,'’]`).test(form);
  const nextWord = new RegExp(`${slot} (\\w+)`).exec(form)?.[1];
  const modifiesNoun = isLiteral && nextWord !== undefined && !FUNCTION_WORDS.has(nextWord);
  return [form, isAttached || modifiesNoun ? spellPhrase(phrase, 'label') : phrase.tokens];
}

/** Fills a form, without its closing punctuation. `hasLiterals`: the predicate's objects are literals. */
export function realizeForm(
  written: string | undefined,
  phrases: Partial<Record<Placeholder, NounPhrase>>,
  hasLiterals: boolean,
): Phrase | undefined {
  let form = written?.trim().replace(/[?.]$/, '');
  let cost = COST.wholeForm;
  const fillers: Partial<Record<Placeholder, Tokens>> = {};
  for (const [placeholder, phrase] of Object.entries(phrases) as [Placeholder, NounPhrase][]) {
    const slot = `#${placeholder}#`;
    if (form?.includes(slot) && phrase.isPlural) form = pluralizeForm(form, slot);
    if (form === undefined) return undefined;
    if (!form.includes(slot)) continue;
    // Quotation marks take a name, not a description.
    if (phrase.depth > 0 && form.includes(`"${slot}"`)) return undefined;
    const following = form.slice(form.indexOf(slot) + slot.length);
    const isRepetitive = phrase.depth > 0 && listStems(following).some((stem) => phrase.stems.includes(stem));
    const embeddingCost = /^['’]/.test(following) ? COST.maximum * 4 : following ? COST.centerEmbedding : 0;
    cost += phrase.cost + embeddingCost * phrase.depth + (isRepetitive ? COST.repetition : 0);
    [form, fillers[placeholder]] = adaptSlot(form, placeholder, phrase, hasLiterals && placeholder === 'Y');
  }
  // A scope such as "In this dataset" may precede it. The first token of a sentence is capitalized last.
  return form
    ? {
        tokens: fillForm(
          form.replace(/^\p{Lu}(?=\p{Ll})/u, (letter) => letter.toLowerCase()),
          fillers,
        ),
        cost,
      }
    : undefined;
}
