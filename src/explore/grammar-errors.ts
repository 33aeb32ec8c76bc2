// Mistakes that are common in search boxes and span too many words for n-grams to see.
import { createWordSet, lookUp, PREPOSITIONS } from '../common/english/index.ts';
import { COPULAS, DO_FORMS, tokenizeQuestion } from './question-text.ts';
import { getClosedClass, getWordClass } from './word-classes.ts';

const MODALS = createWordSet('can could should would will must');
const UNMARKED_PLURALS = createWordSet('people men women children feet teeth fish sheep deer mice more of');
const SUBJECTS = createWordSet('i you we they it he she to that who which');
const EITHER_NUMBER = /^(states|nations|series|species|means|news|rest|majority|number|most|police|.*ics)$/;

/** A word that is used this many times as often in one class as in another belongs to the first. */
const DOMINANCE_RATIO = 20;

const mayBePlural = (word: string): boolean => word.endsWith('s') || UNMARKED_PLURALS.has(word);

function mayBeBareVerb(word: string): boolean {
  const { verb, noun } = lookUp(word);
  return verb > 0 && verb * DOMINANCE_RATIO >= noun;
}

const isBareVerb = (word: string): boolean =>
  getWordClass(word) === 'verb' && lookUp(word).verb > DOMINANCE_RATIO * lookUp(word).noun;

/** "What is the symptoms of flu?" and "What are the main cause of it?" */
function hasAgreementError(copula: string, [article, ...rest]: string[]): boolean {
  const end = rest.findIndex(
    (word) => getClosedClass(word) || /^(s|and|or)$/.test(word) || getWordClass(word) === 'past',
  );
  const [phrase, after] = end < 0 ? [rest, ''] : [rest.slice(0, end), rest[end]];
  const head = phrase.at(-1) ?? '';
  if (article !== 'the' || /^(s|and|or)$/.test(after) || EITHER_NUMBER.test(head)) return false;
  if (copula === 'is' || copula === 'was') {
    // A title may end in a plural: "When was the song Two Hearts released?"
    return getWordClass(head) === 'plural' && phrase.slice(0, -1).every((word) => getWordClass(word) !== 'noun');
  }
  return after === 'of' && /^(noun|verb)$/.test(getWordClass(head)) && !phrase.some(mayBePlural);
}

/** "What city is the tower located?" lacks its "in", and "Where is it found in?" has one too many. */
function findPrepositionError(words: string[]): string | undefined {
  const last = words.at(-1) ?? '';
  if (words[0] === 'where' && /^(in|at)$/.test(last)) return `a needless "${last}"`;
  const asksWhich = /^(what|which)$/.test(words[0]) && !COPULAS.has(words[1]) && !words.includes('where');
  const hasSubject = words.findIndex((word) => COPULAS.has(word)) < words.length - 2;
  return asksWhich && hasSubject && /^(located|situated|born)$/.test(last) ? `no "in" after "${last}"` : undefined;
}

/** What is wrong with an English question, if one of a few rules can tell. */
export function findGrammarRuleError(question: string): string | undefined {
  const words = tokenizeQuestion(question);
  const auxiliaryIndex = words.findIndex((word) => COPULAS.has(word) || DO_FORMS.has(word) || MODALS.has(word));
  const [opening, rest] = [words.slice(0, auxiliaryIndex), words.slice(auxiliaryIndex + 1)];
  // A later auxiliary may belong to a title: "Who sang Love Is Blind?"
  const isInverted =
    auxiliaryIndex >= 0 &&
    (auxiliaryIndex < 2 ||
      (words[0] !== 'who' && !opening.some((word) => /^(past|present)$/.test(getWordClass(word)))));

  if (isInverted && !COPULAS.has(words[auxiliaryIndex]) && !rest.some(mayBeBareVerb)) {
    // In "Who does the voice?" the verb is "does".
    if (words[0] !== 'who' || rest.some((word) => getWordClass(word) === 'past'))
      return `no verb after "${words[auxiliaryIndex]}"`;
  }
  if (isInverted && COPULAS.has(words[auxiliaryIndex])) {
    const last = rest.findLast((word) => !PREPOSITIONS.has(word)) ?? '';
    const takesObject = (word: string, i: number): boolean =>
      i > 0 && getWordClass(word) === 'verb' && /^(his|her|its|their)$/.test(rest[i + 1] ?? '');
    const hasBareVerb = (last !== 'like' && isBareVerb(last)) || rest.some(takesObject);
    if (hasBareVerb && !rest.some((word) => SUBJECTS.has(word)))
      return `"${words[auxiliaryIndex]}" where "does" belongs`;
    if (auxiliaryIndex <= 1 && hasAgreementError(words[auxiliaryIndex], rest))
      return `"${words[auxiliaryIndex]}" does not agree with its subject`;
  }
  if (words[0] === 'how' && words[1] === 'many' && auxiliaryIndex > 2) {
    if (!opening.some((word, i) => mayBePlural(word) && (word !== 'of' || i === 2)))
      return 'no plural after "how many"';
  }
  return findPrepositionError(words);
}
