// The candidate readings of a header: split into words, abbreviations expanded, unit and year set apart.
import {
  createWordMap,
  createWordSet,
  FUNCTION_WORDS,
  isKnown,
  isNoun,
  isPlural,
  lookUp,
  toNoun,
} from '../../../common/english/index.ts';
import { splitCamelCase, splitCompound } from '../../../common/index.ts';
import { ABBREVIATIONS, ACRONYMS, CASED_WORDS, WHOLE_NUMERIC_HEADERS, WHOLE_TEXT_HEADERS } from './abbreviations.ts';
import { type Measure, parseBracketedMeasures, parseMeasures } from './units.ts';

export interface HeaderReading extends Measure {
  words: string[];
  /** The year that the header gives its values. */
  year?: string;
}

const MAX_HEADER_LENGTH = 120;
const MAX_READINGS = 4;
const YEAR = /^(1[6-9]|20)\d\d$/;
/** A namespace prefix, an ontology's code, a footnote mark or a hint about the cells' format. */
const DECORATION = /^[a-z]+:(?=\w)|^P\d+i?_|\[\d+\]|^(which|what) |[*†‡?:]|\(s\)|\((y\/n|yes\/no)\)|_(yn|flag)$/gi;
const BRACKETS = /[([]([^()[\]]*)[)\]]/;
const TOKEN =
  /°?\p{L}+(?:['’-]\p{L}+)*(?:[23](?![\d.,]))?|\d+(?:[,.]\d+)*(?:st|nd|rd|th|s|k)?(?![\p{Ll}\d])|\d+|[%$€£#/&°]/gu;
const SHORT_WORDS =
  createWordSet(`age air art bar bed box bus car cup day end fat fee gas hit job key law low man map net new
  oil old pay per red run sea set sex sun tax top use war way win has is was of in by on at to for`);
/** Modifiers that headers put after their noun: "price_avg". */
const POSTPOSED = createWordSet('average mean median maximum minimum total estimated annual');
const METRIC_SYMBOL = /^(km|cm|mm|kg|mg|ml)$/;
/** A word with such an affix is no compound. */
const DERIVED_WORD = /^sub|(ability|able|ness|less|ship|wise)$/;
/** "coach_winner" is the winning coach. */
const OUTCOMES = createWordMap('winner=winning loser=losing');
const POSITIONS = ['', 'first', 'second', 'third', 'fourth', 'fifth'];
const SYMBOL_WORDS = new Map(Object.entries({ '%': 'percentage', '&': 'and', '/': 'or', '#': 'number' }));
const COUNT_PREFIXES = createWordSet('n no nb number');
/** A unit's name after one of these is what the values count: "number of days". */
const BEFORE_COUNTED = createWordSet('of per number num total n no');

/** After any other word, a letter is part of the name: "vitamin C". */
const TAKES_LETTER_UNIT = /temp|point|time|duration|period|length|power|voltage|volume|capacity|weight|mass/i;

export function tokenizeHeader(text: string): string[] {
  const normalized = text.slice(0, MAX_HEADER_LENGTH).normalize('NFKC');
  const spaced = splitCamelCase(normalized.replace(/\b(IMDb|pH|kWh|mAh|[kMG]Hz|[MGT]Wh|YouTube|Wi-?Fi)/g, toLowerCase));
  return (spaced.match(TOKEN) ?? []).flatMap((token) => {
    const lower = token.toLowerCase();
    if (/\p{L}[23]$/u.test(token) && !ACRONYMS.has(lower) && !parseMeasures([token]).length)
      return [token.slice(0, -1), token.slice(-1)];
    const isHyphenated = isKnown(token) || CASED_WORDS.has(lower) || /^(co|non|pre|post|ex|sub|semi|all)-/.test(lower);
    return isHyphenated ? token : token.split('-');
  });
}

function toLowerCase(text: string): string {
  return text.toLowerCase();
}

function isHeaderWord(word: string): boolean {
  if (word.length < 4) return SHORT_WORDS.has(word) || (word.length === 3 && ABBREVIATIONS.has(word)) || word === 'gdp';
  return ABBREVIATIONS.has(word) || CASED_WORDS.has(word) || isKnown(word);
}

/** The alternatives for one token, each of one or more words. */
function expandToken(token: string, hasMixedCase: boolean): string[] {
  const lower = token.toLowerCase();
  const cased = SYMBOL_WORDS.get(token) ?? CASED_WORDS.get(lower);
  if (cased) return [cased];
  if (ACRONYMS.has(lower)) return [lower.toUpperCase()];
  const expansions = ABBREVIATIONS.get(lower);
  if (expansions) return expansions.split('|');
  if (/\d/.test(token) || METRIC_SYMBOL.test(lower) || FUNCTION_WORDS.has(lower)) return [lower];
  if (token.length === 1) return [token.toUpperCase()];
  const isUpperCase = token === token.toUpperCase();
  if (isKnown(lower)) return [isUpperCase && hasMixedCase && token.length < 4 ? token : lower];
  if (lower.startsWith('n') && lower.length > 4 && isPlural(lower.slice(1))) return [`number ${lower.slice(1)}`];
  const parts = (!DERIVED_WORD.test(lower) && splitCompound(lower, isHeaderWord, 3)) || [];
  if (parts.length > 1) return [parts.map((part) => expandToken(part, false)[0]).join(' '), lower];
  return [token.length <= 4 ? token.toUpperCase() : lower];
}

function expandTokens(tokens: string[], hasMixedCase: boolean, isNumeric: boolean): string[][] {
  const whole = (isNumeric ? WHOLE_NUMERIC_HEADERS : WHOLE_TEXT_HEADERS).get(tokens.join(' ').toLowerCase());
  let phrases = whole?.split('|') ?? [''];
  for (const [index, token] of whole ? [] : tokens.entries()) {
    const lower = token.toLowerCase();
    const isNumberWord = index === 0 ? COUNT_PREFIXES.has(lower) : lower === 'no' && index === tokens.length - 1;
    const alternatives = isNumberWord ? ['number'] : expandToken(token, hasMixedCase);
    phrases = alternatives.flatMap((words) => phrases.map((phrase) => `${phrase} ${words}`)).slice(0, MAX_READINGS);
  }
  return phrases.flatMap((phrase) => listWordOrders(phrase.trim().split(' '), isNumeric));
}

function listWordOrders(words: string[], isNumeric: boolean): string[][] {
  const [last, rest] = [words[words.length - 1], words.slice(0, -1)];
  if (!rest.length || words.length > 3 || words.some((word) => FUNCTION_WORDS.has(word))) return [words];
  if (POSITIONS[Number(last)]) return [[POSITIONS[Number(last)], ...rest], words];
  if (OUTCOMES.has(last) && rest.length === 1 && isNoun(rest[0]) && toNoun(rest[0]).category === 'person')
    return [[OUTCOMES.get(last) as string, ...rest]];
  const { adjective, noun } = lookUp(last);
  const isCased = CASED_WORDS.has(last.toLowerCase()) || ACRONYMS.has(last.toLowerCase());
  const isModifier = POSTPOSED.has(last) || isCased || (adjective > noun && !/ed$|^(up|free)$/.test(last));
  return isNumeric && isModifier && last !== 'ID' ? [words, [last, ...rest]] : [words];
}

type Split = Measure & { tokens: string[] };

/** The ways to take a unit off the end of `tokens`. The longest unit wins. */
function splitTrailingMeasure(tokens: string[]): Split[] {
  for (let start = Math.max(1, tokens.length - 5); start < tokens.length; start++) {
    const measures = tokens[start] === 'of' ? [] : parseMeasures(tokens.slice(start));
    if (!measures.length || BEFORE_COUNTED.has(tokens[start - 1].toLowerCase())) continue;
    // In "population within 5 km", the unit belongs to the 5.
    if (/^\d/.test(tokens[start - 1])) break;
    const splits = measures.map((measure) => ({ ...measure, tokens: tokens.slice(0, start) }));
    const last = tokens[start].toLowerCase();
    const isLetter = start === tokens.length - 1 && /^[^mg\P{L}]$/u.test(last);
    if (isLetter && !TAKES_LETTER_UNIT.test(tokens[start - 1])) break;
    // "vacation days" and "price min" need their last word.
    const mayBeWord =
      start === tokens.length - 1 && (last.length > 3 || /^(min|pct|%|hp|mpg|yr|in|[a-fhj-z])$/.test(last));
    return mayBeWord ? [...splits, { tokens, unit: splits[0].unit === 'percent' ? 'percent' : undefined }] : splits;
  }
  return [{ tokens }];
}

/** The likeliest reading comes first. Only a numeric column has a unit. */
export function listHeaderReadings(header: string, isNumeric: boolean): HeaderReading[] {
  const text = header.slice(0, MAX_HEADER_LENGTH).replace(DECORATION, '');
  let tokens = tokenizeHeader(text.replace(BRACKETS, ' '));
  let bracketed = tokenizeHeader(text.match(BRACKETS)?.[1] ?? '');
  const years = [...tokens, ...bracketed].filter((token) => YEAR.test(token));
  const year = years.length === 1 && tokens.join() !== years[0] ? years[0] : undefined;
  const isNotYear = (token: string, index: number, all: string[]): boolean =>
    token !== year && !(year && /^(in|for)$/i.test(token) && all[index + 1] === year);
  [tokens, bracketed] = [tokens.filter(isNotYear), bracketed.filter(isNotYear)];
  if (!tokens.length || /^(who|where|when|how|why)$/i.test(tokens[0])) return [];
  const measures = isNumeric && bracketed.length ? parseBracketedMeasures(bracketed) : [];
  let splits: Split[] = measures.map((measure) => ({ ...measure, tokens }));
  if (measures[0]?.unit === 'percent') splits.push({ unit: 'percent', tokens: [...tokens, '%'] });
  if (!splits.length) {
    // Other text in brackets tells columns apart: "population (urban)", "deaths (per 1000)".
    const all = FUNCTION_WORDS.has(bracketed[0]) ? [...tokens, ...bracketed] : [...bracketed, ...tokens];
    splits = isNumeric ? splitTrailingMeasure(all) : [{ tokens: all }];
  }
  const hasMixedCase = /\p{Ll}/u.test(text);
  return splits
    .flatMap(({ tokens, ...measure }) =>
      expandTokens(tokens, hasMixedCase, isNumeric).map((words) => ({ ...measure, words, year })),
    )
    .slice(0, MAX_READINGS);
}
