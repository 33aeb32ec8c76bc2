// Labels that follow "is" as they stand: "native to", "larger than", "in country", "on loan from".
import { createWordSet, isNoun, lookUp, PREPOSITIONS, toNoun } from '../../../common/english/index.ts';
import { createVerbEntry, findPrepositionIndex, type Rule } from './rule.ts';

/** Alone, only these prepositions say what the relation is. */
const TELLING_PREPOSITIONS = createWordSet('in at on near from about inside within');
/** After a preposition, nouns of these topics make idioms: "on call", "in progress". */
const ABSTRACT_TOPICS = new Set(['communication', 'act', 'state', '']);
const DIRECTION = /^((north|south)(-?(east|west))?|east|west)$/;
const ADJECTIVE_ENDING = /(ous|ible|able|ic|ent)$/;

function isAdjective(word: string): boolean {
  const { adjective, noun } = lookUp(word);
  return adjective > noun || (!noun && ADJECTIVE_ENDING.test(word));
}

function isComparative(word: string): boolean {
  return word.endsWith('er') && [1, 2, 3].some((ending) => isAdjective(word.slice(0, -ending)));
}

export const prepositional: Rule = (words, usage) => {
  const last = words[words.length - 1];
  if (!PREPOSITIONS.has(words[0])) return undefined;
  if (PREPOSITIONS.has(last)) {
    const isObscure = words.length === 1 && !TELLING_PREPOSITIONS.has(last);
    return { class: 'adjective', says: [`#X# is ${words.join(' ')} #Y#`], isObscure };
  }
  const isIdiom =
    last !== usage.objectType?.head && toNoun(last).category === 'thing' && ABSTRACT_TOPICS.has(lookUp(last).topic);
  return {
    class: 'adjective',
    ...createVerbEntry(words[0] === 'to' ? 'goes' : 'is', words, usage),
    isObscure: isIdiom,
  };
};

export const adjective: Rule = (words, usage) => {
  const cut = findPrepositionIndex(words);
  if (cut > 0) {
    const [head, preposition] = words.slice(cut - 1);
    const isPredicative =
      words.slice(0, cut - 1).every((word) => lookUp(word).adverb > 0) &&
      (DIRECTION.test(head) ||
        preposition === 'than' ||
        (isAdjective(head) && (preposition !== 'of' || !isNoun(head))));
    const verb = `is ${words.slice(0, cut).join(' ')}`;
    return isPredicative ? { class: 'adjective', ...createVerbEntry(verb, words.slice(cut), usage) } : undefined;
  }
  const [word] = words;
  if (words.length > 1 || usage.values !== 'entity' || isNoun(word)) return undefined;
  if (isComparative(word)) return { class: 'adjective', says: [`#Y# is ${word} than #X#`] };
  return isAdjective(word) ? { class: 'adjective', says: [`#X# is ${word} to #Y#`] } : undefined;
};
