// From the names that programs use to the words that people do.
import { splitCamelCase } from '../index.ts';
import { lookUp } from './dictionary.ts';
import { singularize } from './nouns.ts';
import { lemmatizeGerund, lemmatizePast, lemmatizePresent } from './verbs.ts';
import { createWordSet, FUNCTION_WORDS } from './words.ts';

/** The endings of German, Chinese, Irish, French, Catholic, Greek and Swiss, and the common words that share them. */
const PEOPLE_ENDING = /(an|ese|ish|ch|olic|eek|iss)$/;
const NO_PEOPLES = createWordSet('Human Veteran Civilian Rich');
const PEOPLE_TOPICS = createWordSet('person communication group');
const COUNTRY_ENDING = /(a|land)$/;
/** A shorter word that no dictionary has is more likely an abbreviation than a name. */
const MIN_NAME_LENGTH = 5;

/** Whether it is an English word, in any of its forms. */
export function isKnown(word: string): boolean {
  const lower = word.toLowerCase();
  const isListed = (form: string): boolean => {
    const { noun, verb, adjective, adverb } = lookUp(form);
    return noun + verb + adjective + adverb > 0;
  };
  return (
    FUNCTION_WORDS.has(lower) ||
    isListed(lower) ||
    isListed(singularize(lower)) ||
    (lemmatizePresent(lower) ?? lemmatizePast(lower) ?? lemmatizeGerund(lower)) !== undefined
  );
}

/** "German" and "Conway" keep their capital at the start of a label, where "Release" loses it. */
export function isProper(word: string): boolean {
  const { noun, verb, adjective, topic } = lookUp(word);
  const isPeople = adjective > 0 && PEOPLE_TOPICS.has(topic) && PEOPLE_ENDING.test(word) && !NO_PEOPLES.has(word);
  // A country's name has one or two senses, where "area" has many.
  const isCountry = topic === 'location' && noun < 3 && !verb && COUNTRY_ENDING.test(word);
  return isPeople || isCountry || (word.length >= MIN_NAME_LENGTH && !isKnown(word));
}

/** `foundedBy`, `ACTED_IN` and `Release-Date` as plain words. Acronyms and names inside a phrase keep their capitals. */
export function identifierToWords(identifier: string): string {
  const isPhrase = identifier.includes(' ') && /(^| )\p{Ll}/u.test(identifier) && !identifier.includes('_');
  const isUpperCase = !/\p{Ll}/u.test(identifier) && /[_ ]/.test(identifier);
  const spaced = isPhrase ? identifier : splitCamelCase(identifier).replace(/[_.]+/g, ' ');
  return spaced
    .trim()
    .split(/\s+/)
    .map((word, index) => {
      const isAcronym = /\p{Lu}.*\p{Lu}/u.test(word) && !(isUpperCase && (identifier.includes('_') || isKnown(word)));
      const opensName = index === 0 && isPhrase && /^\S+ \p{Lu}\p{Ll}/u.test(identifier);
      const isName = identifier.includes(' ') && /^\p{Lu}/u.test(word) && isProper(word);
      return isAcronym || opensName || isName || (isPhrase && index > 0) ? word : word.toLowerCase();
    })
    .join(' ');
}

/** The part of an IRI or a path after its last `#`, `/` or `:`. */
export function getLocalName(iri: string): string {
  const path = iri.replace(/(?<![/#])[/#]+$/, '');
  const splitIndex = Math.max(path.lastIndexOf('/'), path.lastIndexOf('#'));
  const name = path.slice((splitIndex < 0 ? path.lastIndexOf(':') : splitIndex) + 1);
  try {
    return decodeURIComponent(name);
  } catch {
    return name;
  }
}
