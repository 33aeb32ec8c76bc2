// What a rule is, and the pieces of sentences that several rules share.
import {
  addIndefiniteArticle,
  createWordSet,
  isMostlyVerb,
  isNoun,
  isParticiple,
  isPlural,
  joinWords,
  lookUp,
  PARTICLES,
  PREPOSITIONS,
} from '../../../common/english/index.ts';
import type { Entry, Usage } from '../entry.ts';

export type LabelClass = 'noun' | 'relational noun' | 'verb' | 'passive' | 'has/is' | 'adjective' | 'boolean';

export interface Reading extends Entry {
  class: LabelClass;
  /** The sentence is a guess, so no question should rest on it. */
  isObscure?: boolean;
}

export interface Clues extends Usage {
  /** The label is in capitals, as the edges of a property graph are, which are named with verbs. */
  isUpperCase?: boolean;
}

/** Reads a label of the one shape that it knows, and gives nothing for any other. */
export type Rule = (words: string[], usage: Clues) => Reading | undefined;

export const DETERMINERS = createWordSet('the a an this these');
const ADVERBS = createWordSet('also first last often not once');
/** "takes part in" and "took place in" have no article to put back. */
const IDIOM_NOUNS = createWordSet('part place care charge advantage behalf top front');

export function findPrepositionIndex(words: string[]): number {
  return words.findIndex((word) => PREPOSITIONS.has(word));
}

/** "first aired on" is an adverb, a verb and the rest. */
export function splitAtVerb(words: string[]): { adverb?: string; word: string; rest: string[] } {
  const [first] = words;
  const isAdverb = ADVERBS.has(first) || (first.endsWith('ly') && lookUp(first).adverb > 0 && !isNoun(first));
  return isAdverb && words.length > 1
    ? { adverb: first, word: words[1], rest: words.slice(2) }
    : { word: first, rest: words.slice(1) };
}

/** "shares border with" needs its article back. */
function restoreArticle(words: string[]): string {
  const [first, ...rest] = words;
  // "sits on board of"
  if (PREPOSITIONS.has(first) && first !== 'to' && rest.length > 1 && rest.at(-1) === 'of')
    return joinWords(first, restoreArticle(rest));
  const cut = findPrepositionIndex(words);
  const head = words[cut - 1] ?? '';
  const isBareNoun =
    isNoun(head) &&
    !isPlural(head) &&
    !isParticiple(first) &&
    ![DETERMINERS, PARTICLES, IDIOM_NOUNS].some((set) => set.has(first));
  if (!isBareNoun) return words.join(' ');
  const noun = words.slice(0, cut).join(' ');
  return joinWords(words.at(-1) === 'of' ? `the ${noun}` : addIndefiniteArticle(noun), ...words.slice(cut));
}

/** The sentence for a verb and what follows it. In "plays in club", the last noun only describes the object. */
export function createVerbEntry(verb: string, rest: string[], { values }: Usage): Entry {
  const cut =
    rest.findLastIndex(
      (word, position) =>
        PREPOSITIONS.has(word) || PARTICLES.has(word) || (rest[position - 1] === 'to' && isMostlyVerb(word)),
    ) + 1;
  const object = joinWords(...rest.slice(cut).filter((word) => !DETERMINERS.has(word)));
  const tag = values === 'number' && object;
  return {
    says: [joinWords('#X#', verb, restoreArticle(rest.slice(0, cut)), tag, '#Y#')],
    object: object || undefined,
  };
}
