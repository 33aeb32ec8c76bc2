// Rejects readings of a header and sentences that no reader would understand, whatever the model's score.
import {
  FUNCTION_WORDS,
  isKnown,
  isMostlyVerb,
  isNoun,
  lemmatizePast,
  lemmatizePresent,
  lookUp,
  type Noun,
  singularize,
  toNoun,
} from '../../../common/english/index.ts';
import type { PredicateSummary } from '../../annotator.ts';
import { ACRONYMS } from './abbreviations.ts';
import type { Candidate } from './candidates.ts';
import type { HeaderReading } from './header.ts';
import { tokenizeSegment } from './tokenizer.ts';

/** A shorter word that the dictionary lacks is taken for an abbreviation. */
const MIN_TERM_LENGTH = 5;
const MAX_WORD_PIECES = 2;
/** "campgn" or "qlty": no English word ends so. */
const CONTRACTED = /[^aeiouy]{3}$(?<!(?:[ct]h|ght|ck|ng|[lnr][dkt]|[cmp]t)s?)|^[^aeiouy]+$/;
/** The dictionary has acronyms such as "ioc" and "dc" as nouns of these topics. */
const ACRONYM_TOPIC = /^(group|location)$/;
const MAX_ACRONYM_LENGTH = 3;
const MAX_ACRONYM_WEIGHT = 10;
/** These say too little without the noun before them: "order date", "flight number". */
const NEEDS_MODIFIER =
  /^(number|code|name|date|year|time|size|level|value|rank|count|total|rate|index|state|class|notes?)$/;
/** "Grammy annual" ends in an adjective. */
const MAX_ADJECTIVE_RATIO = 5;
/** A number cannot be "the wheat of" anything: the header omits what is measured. */
const CONCRETE_TOPIC = /^(food|plant|animal|substance|body)$/;
const NUMBERED = /^(first|second|third|fourth|fifth)$|^\d$/;

function isDictionaryCompound(words: string[]): boolean {
  return words.length > 1 && lookUp(words.join(' ')).noun > 0;
}

function isLegibleWord(word: string, index: number, words: string[], header: string, isLink: boolean): boolean {
  // A letter may end a name, as in "vitamin C".
  if (/^[^\P{L}a]$/u.test(word)) return index === words.length - 1;
  if (/^\p{Lu}+$/u.test(word))
    return ACRONYMS.has(word.toLowerCase()) || (header.includes(word) && /\p{Ll}/u.test(header));
  if (!/^\p{Ll}+$/u.test(word) || FUNCTION_WORDS.has(word)) return true;
  const { noun, verb, adjective, topic } = lookUp(word);
  if (word.length <= MAX_ACRONYM_LENGTH && ACRONYM_TOPIC.test(topic))
    return verb + adjective > 0 || noun > MAX_ACRONYM_WEIGHT;
  if (isKnown(word)) return true;
  const pieceCount = tokenizeSegment([[word, MAX_WORD_PIECES + 1]]).length;
  // A graph's predicate may be a term of its field.
  const isTerm = word.length >= MIN_TERM_LENGTH && !CONTRACTED.test(word) && (isLink || pieceCount <= MAX_WORD_PIECES);
  return pieceCount === 1 || isTerm;
}

export function isLegibleReading({ words }: HeaderReading, header: string, valueKind: string): boolean {
  if (isDictionaryCompound(words)) return true;
  const contentWords = words.filter((word) => !FUNCTION_WORDS.has(word));
  // "ratings_3" does not say what the 3 stands for.
  const isNumbered = valueKind === 'number' && /\D[1-9]$/.test(header) && words.some((word) => NUMBERED.test(word));
  // A header that is a person's name belongs to a transposed table.
  const unknownCount = contentWords.filter((word) => /^\p{Ll}+$/u.test(word) && !isKnown(word)).length;
  return (
    !isNumbered &&
    unknownCount < 2 &&
    new Set(contentWords).size === contentWords.length &&
    words.every((word, index) => isLegibleWord(word, index, words, header, valueKind === 'entity'))
  );
}

/** Where abbreviations have several expansions, one that makes a dictionary compound is the right one. */
export function selectCompoundReadings(readings: HeaderReading[]): HeaderReading[] {
  const compounds = readings.filter(({ words }) => isDictionaryCompound(words));
  return compounds.length ? compounds : readings;
}

/** False if the values cannot be what the sentence's noun names: numbers for "wheat", common words for "mechanic". */
export function fitsValues({ says, unit }: Candidate, { valueKind, values }: PredicateSummary): boolean {
  const attribute = /^#Y# is the (.+) of #X#$/.exec(says)?.[1];
  if (!attribute) return true;
  const { head, category } = toNoun(attribute);
  if (valueKind === 'text')
    return category !== 'person' || !values.every((value) => /^\p{Ll}+$/u.test(value) && isKnown(value));
  const isConcrete = category === 'person' || CONCRETE_TOPIC.test(lookUp(head).topic);
  return valueKind === 'entity' || !isConcrete || (unit !== undefined && category !== 'person');
}

/** A team's "team country" is its country. */
export function removeSubjectPrefix(reading: HeaderReading, subject: Noun | undefined): HeaderReading {
  const [first, ...rest] = reading.words;
  const isPrefix = first === subject?.head || first === 'person';
  const isComplete = rest.length > 0 && rest.every(isNoun) && !NEEDS_MODIFIER.test(rest.join(' '));
  return isPrefix && isComplete ? { ...reading, words: rest } : reading;
}

/** False for a verb in a noun's frame, for two auxiliaries, and for a count of the subject's own kind. */
export function isLegibleSentence(says: string, subject: Noun | undefined): boolean {
  const attribute = /^#Y# is the (.+) of #X#$/.exec(says)?.[1].split(' ');
  const counted = /^#X# ha[sd] #Y# (.+)$|is the (?:number of (.+) (?:for|in)|(.+) count of) #X#$/
    .exec(says)
    ?.slice(1)
    .find(Boolean);
  if (counted) return toNoun(counted).singular !== subject?.singular;
  if (!attribute) return !/\b(is|was) (\w+ly )?(is|was|are|were)\b|\bthe \(/.test(says);
  const [first] = attribute;
  const head = lookUp(toNoun(attribute.join(' ')).head);
  if (attribute.length > 1 && head.adjective > MAX_ADJECTIVE_RATIO * head.noun) return false;
  const base = lemmatizePresent(first);
  const startsWithVerb = attribute.length > 1 && !!base && (isMostlyVerb(base) || !isNoun(singularize(first)));
  return !startsWithVerb && !(attribute.length === 1 && !isNoun(first) && lemmatizePast(first));
}
