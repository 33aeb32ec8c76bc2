import indefinite from 'indefinite';
import pluralize from 'pluralize';
import { memoize } from '../index.ts';
import { type Category, getCategory } from './categories.ts';
import { lookUp } from './dictionary.ts';
import { isParticiple } from './verbs.ts';
import { createWordSet, PREPOSITIONS } from './words.ts';

export interface Noun {
  singular: string;
  plural: string;
  /** The word that inflects: `place` in `place of birth`. */
  head: string;
  /** `a` or `an`. */
  article: string;
  category: Category;
}

const INVARIANT =
  createWordSet(`species series data media headquarters means physics economics news status gas os earnings
  savings winnings proceeds`);
/** The library gives these a Latin, Greek or Germanic plural, or an -es, that they do not have. */
const REGULAR =
  createWordSet(`human german shaman talisman roman virus campus bus census status gas genius bonus diocese
  archdiocese cheese monarch patriarch matriarch oligarch epoch stomach tech`);
const PLURAL_IN_ES = createWordSet('volcano tornado cargo mosquito embargo');
const UNCOUNTABLE =
  createWordSet(`behavior behaviour research health food water equipment information knowledge material
  tissue dysfunction poisoning software hardware music oil blood skin hair money clothing furniture machinery luggage
  electricity energy matter air rice wheat corn bread steel wood paper pain stress anxiety cancer diabetes asthma access
  alcohol gluten caffeine dairy meat sugar milk cash insurance approval permission authority jurisdiction expertise
  experience influence responsibility support maintenance storage delivery breakfast internet wi-fi bluetooth
  transport assembly registration authentication encryption refrigeration supervision sunlight power service
  independence repair funding aid advice evidence employment`);
/** Most nouns in -ing name activities, which are not counted. These name things. */
const COUNTABLE_IN_ING =
  createWordSet(`finding building meeting painting drawing setting warning rating ring wing king spring
  string ceiling booking listing recording opening ending sibling`);

/** Remembered, since the library tries dozens of rules on each word. */
export const singularize: (word: string) => string = memoize((word: string): string => {
  if (INVARIANT.has(word) || (/ics$/.test(word) && lookUp(word).noun > 0) || /[^a-z\d'-]/.test(word)) return word;
  const guess = pluralize.singular(word);
  // "lens" is a noun, and "len" is none.
  if (
    guess === word ||
    /(ss|us|is)$/.test(word) ||
    (lookUp(word).noun > 0 && !lookUp(guess).noun && !lookUp(word.slice(0, -1)).noun)
  )
    return word;
  // The library turns "bases" into "basis" and "calories" into "calory": the dictionary settles it.
  const bare = word.replace(/s$/, '');
  const isRareHomograph = /(ch|sh|x|i)e$/.test(bare) && lookUp(guess).noun > 0;
  return lookUp(bare).noun > lookUp(guess).noun && !isRareHomograph ? bare : guess;
});

function pluralizeWord(word: string): string {
  if (/.craft$|^prix$/.test(word)) return word;
  if (PLURAL_IN_ES.has(word)) return `${word}es`;
  if (REGULAR.has(word)) return word.endsWith('s') ? `${word}es` : `${word}s`;
  return /\p{Lu}$/u.test(word) ? `${word}s` : pluralize.plural(word);
}

/** In either number. */
export function isNoun(word: string): boolean {
  return lookUp(singularize(word)).noun > 0;
}

export function isUncountable(word: string): boolean {
  const isActivity = word.endsWith('ing') && !COUNTABLE_IN_ING.has(word);
  return isActivity || UNCOUNTABLE.has(word.toLowerCase()) || /(ness|ics|ology)$/.test(word);
}

export function isPlural(word: string): boolean {
  return singularize(word) !== word && isNoun(word);
}

export function findHeadIndex(words: string[]): number {
  const splitIndex = words.findIndex((word, index) => index > 0 && (PREPOSITIONS.has(word) || word.startsWith('(')));
  const last = (splitIndex < 0 ? words.length : splitIndex) - 1;
  // "award received", and "games won" although a won is a coin.
  const isVerbal = last > 0 && isParticiple(words[last]) && (!lookUp(words[last]).noun || words[last] === 'won');
  return isVerbal ? last - 1 : last;
}

/** `a` or `an`, by the sound of the first word. */
export function getIndefiniteArticle(text: string): string {
  return indefinite(text.split(' ', 1)[0] || 'thing', { articleOnly: true });
}

/** Takes a noun phrase in either number. Equal phrases give the same object. */
export const toNoun: (text: string) => Noun = memoize((text: string): Noun => {
  const words = text.split(' ');
  const index = findHeadIndex(words);
  const head = singularize(words[index]);
  const singular = words.with(index, head).join(' ');
  if (singular !== text && singularize(head) === head) return toNoun(singular);
  return {
    singular,
    plural: words.with(index, pluralizeWord(head)).join(' '),
    head,
    article: getIndefiniteArticle(text),
    category: getCategory(singular.toLowerCase(), head.toLowerCase()),
  };
});

/** "a garage", but "pets" and "parking". */
export function addIndefiniteArticle(text: string): string {
  const words = text.split(' ');
  const head = words[findHeadIndex(words)];
  return isPlural(head) || isUncountable(head) ? text : `${toNoun(text).article} ${text}`;
}

/** "3 square meters" and "1 square meter". `unit` is in the plural. */
export function formatQuantity(amount: string, unit: string): string {
  return `${amount} ${amount === '1' ? toNoun(unit).singular : unit}`;
}

const GENERAL: Record<Category, string> = {
  person: 'person',
  group: 'organization',
  place: 'place',
  work: 'work',
  event: 'event',
  thing: 'thing',
};

export function getGeneralNoun(category: Category): Noun {
  return toNoun(GENERAL[category]);
}

/** A person or an organization: something that acts of its own will. */
export function isAgent(noun: Noun | undefined): boolean {
  return noun?.category === 'person' || noun?.category === 'group';
}

export function isGeneral(noun: Noun): boolean {
  return GENERAL[noun.category] === noun.singular;
}
