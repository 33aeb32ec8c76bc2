import {
  createWordSet,
  lemmatizeGerund,
  lemmatizePast,
  lemmatizePresent,
  lookUp,
  PREPOSITIONS,
  singularize,
} from '../common/english/index.ts';
import { memoize } from '../common/index.ts';
import { ARTICLES, COPULAS, DO_FORMS, QUESTION_WORDS } from './question-text.ts';

const MIN_OCCURRENCES = 3;

const CLOSED_CLASSES = Object.entries({
  determiner: new Set([...ARTICLES, ...createWordSet('this that my your his her their its')]),
  preposition: PREPOSITIONS,
  be: COPULAS,
  do: DO_FORMS,
  modal: createWordSet('can could should would will'),
  wh: QUESTION_WORDS,
  pronoun: createWordSet('i you he she it we they'),
});

/** Empty for a word of an open class, such as a noun. */
export const getClosedClass: (word: string) => string = memoize(
  (word: string): string => CLOSED_CLASSES.find(([, members]) => members.has(word))?.[0] ?? '',
);

/**
 * A word's most likely part of speech and inflection, by WordNet's tagged sense counts. `?` marks a low
 * count. Empty for a word that is not in the dictionary.
 */
export const getWordClass: (word: string) => string = memoize((word: string): string => {
  if (/\d/.test(word)) return 'number';
  const { noun, verb, adjective, adverb } = lookUp(word);
  const getVerbCount = (base: string | undefined): number => (base ? lookUp(base).verb : 0);
  const singular = word.endsWith('s') ? singularize(word) : word;
  const uses = Object.entries({
    noun,
    verb,
    adjective,
    adverb,
    plural: singular === word ? 0 : lookUp(singular).noun,
    present: getVerbCount(lemmatizePresent(word)),
    past: getVerbCount(lemmatizePast(word)),
    gerund: getVerbCount(lemmatizeGerund(word)),
    superlative: word.endsWith('est') ? lookUp(word.slice(0, -3)).adjective + lookUp(word.slice(0, -2)).adjective : 0,
  });
  const [name, count] = uses.reduce((best, use) => (use[1] > best[1] ? use : best));
  return count === 0 ? '' : `${name}${count < MIN_OCCURRENCES ? '?' : ''}`;
});
