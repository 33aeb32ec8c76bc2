// A word's dictionary classes, as features. They let a model treat an unseen word like others of its class.

import {
  FUNCTION_WORDS,
  findSourceVerb,
  isParticiple,
  isPlural,
  lemmatizePast,
  lemmatizePresent,
  lookUp,
  NOUN_TOPICS,
  singularize,
  toNoun,
  toPastTense,
} from '../../common/english/index.ts';
import { memoize } from '../../common/index.ts';

const TESTS: Record<string, (word: string) => unknown> = {
  noun: (word) => lookUp(singularize(word)).noun,
  plural: isPlural,
  adjective: (word) => lookUp(word).adjective,
  verb: (word) => lookUp(word).verb,
  'mostly verb': (word) => lookUp(singularize(word)).verb > lookUp(singularize(word)).noun,
  'third person': lemmatizePresent,
  past: (word) => toPastTense(lemmatizePast(word) ?? '') === word,
  participle: isParticiple,
  gerund: (word) => word.endsWith('ing'),
  doer: (word) => /[eo]rs?$/.test(word) && findSourceVerb(word) !== word && findSourceVerb(word),
  vowel: (word) => toNoun(word).article === 'an',
};
const KINDS = ['person', 'group', 'place', 'work', 'event', 'thing', 'date', 'year', 'number', 'text'];

export const WORD_CLASSES: string[] = [
  ...Object.keys(TESTS),
  ...KINDS,
  ...NOUN_TOPICS.map((topic) => `about ${topic}`),
];

export function isContentWord(word: string): boolean {
  return /^\p{L}/u.test(word) && !FUNCTION_WORDS.has(word);
}

/** Some of `WORD_CLASSES`. */
export const getWordClasses: (word: string) => string[] = memoize((word: string): string[] => {
  if (!isContentWord(word)) return [];
  const { topic } = lookUp(singularize(word));
  const passed = Object.keys(TESTS).filter((name) => TESTS[name](word));
  return topic ? [...passed, toNoun(word).category, `about ${topic}`] : passed;
});
