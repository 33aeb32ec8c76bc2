import { memoize } from '../memoize.ts';
import type { Language } from './languages.ts';

export interface Token {
  /** Folded; a number is in canonical form. */
  text: string;
  /** As written. */
  source: string;
  /** The whitespace and punctuation before it. */
  gap: string;
  isNumber: boolean;
  isCapitalized: boolean;
  /** Counts from 0. A line is a sentence. */
  sentence: number;
}

/** The tokens from `start` up to, but excluding, `end`. */
export interface Span {
  start: number;
  end: number;
}

/** `letters` and `digits` are the contents of character classes. `wordLetter` matches one letter of a word. */
function compileTokenPattern(letters: string, digits: string, wordLetter: string, flags: string): RegExp {
  const sign = String.raw`(?:(?<![${letters}${digits}%\-]|\d )-)?`;
  const groupedNumber = String.raw`\d{1,3}([,. ])\d{3}(?!\d)(?:\1\d{3}(?!\d)){0,9}(?:(?!\1)[.,]\d+)?`;
  const alternatives = [
    String.raw`${sign}(?:${groupedNumber}|\d+(?:[.,]\d+)?)(?:e[-+]?\d+)?(?:\+(?!\d))?`,
    // A grade such as "A-", and initials.
    String.raw`[A-Z]{1,3}-(?![${letters}${digits}\-])|(?:[A-Z]\.){2,}`,
    // A word, with the pluses of "C++" but without a possessive.
    String.raw`${wordLetter}+(?:'(?!s\b)[${letters}]+)?(?:[+#]{1,3}(?![${letters}${digits}]))?`,
    // An ideograph, or a symbol that is read as a word.
    `[&%${letters}${digits}]`,
  ];
  return new RegExp(alternatives.join('|'), flags);
}

const TOKEN = compileTokenPattern('\\p{L}', '\\p{N}', String.raw`(?:(?!\p{sc=Han})[\p{L}\p{M}])`, 'gu');
/** Equivalent on ASCII text, and faster. */
const ASCII_TOKEN = compileTokenPattern('A-Za-z', '\\d', '[A-Za-z]', 'g');
const NON_ASCII = /[^\0-~]/;
const NEEDS_FOLDING = /[^A-Za-z]/;
const SENTENCE_END = /[.!?]\S{0,3}\s|\n/;
const ABBREVIATION = /^(?:[A-Z]|Mrs?|Ms|Dr|St|Mt|Jr|Sr|No|vs)$/;

function canonicalizeNumber(source: string, { hasDecimalComma }: Language): string {
  if (!/[,. e]/.test(source)) return source;
  const [groupMark, decimalMark] = hasDecimalComma ? '.,' : ',.';
  const marks = source.match(/[.,]/g) ?? [];
  const lastMark = marks.at(-1);
  // A single mark before exactly three digits is ambiguous, so the language decides.
  const isGrouping =
    marks.length > 1
      ? marks[0] === lastMark
      : lastMark === groupMark && lastMark !== decimalMark && /^-?[1-9]\d{0,2}[.,]\d{3}$/.test(source);
  const digits = isGrouping ? source.replace(/[., ]/g, '') : source.replace(/ |[.,](?=.*[.,])/g, '').replace(',', '.');
  return /[.e]/.test(digits) ? String(Number(digits)) : digits;
}

function normalizeText(text: string, isAscii: boolean, { tag }: Language): string {
  const plain = isAscii
    ? text
    : text
        .normalize('NFKC')
        .replace(/[‐-―−]/g, '-')
        .replace(/[‘’ʼʻ´]/g, "'");
  // An elided French article is a word of its own.
  return tag === 'fr' ? plain.replace(/\b([cdjlns]|qu)'/gi, '$1 ') : plain;
}

export function tokenize(rawText: string, language: Language): Token[] {
  const isAscii = !NON_ASCII.test(rawText);
  const text = normalizeText(rawText, isAscii, language);
  const pattern = isAscii ? ASCII_TOKEN : TOKEN;
  const tokens: Token[] = [];
  let offset = 0;
  let sentence = 0;
  let previous = '';
  pattern.lastIndex = 0;
  for (let match = pattern.exec(text); match; match = pattern.exec(text)) {
    let source = match[0];
    // English does not group digits by spaces: "2 100 m races".
    if (match[1] === ' ' && !language.hasDecimalComma) source = source.slice(0, source.indexOf(' '));
    const gap = text.slice(offset, match.index);
    offset = pattern.lastIndex = match.index + source.length;
    if (gap !== ' ' && previous && SENTENCE_END.test(gap) && !(gap === '. ' && ABBREVIATION.test(previous))) sentence++;
    previous = source;
    const code = source.charCodeAt(0);
    const isNumber = (code === 45 || (code >= 48 && code <= 57)) && !source.endsWith('+');
    const lowerCase = isNumber ? source : source.toLowerCase();
    let folded = source === '&' ? 'and' : lowerCase;
    if (isNumber) folded = canonicalizeNumber(source, language);
    else if (NEEDS_FOLDING.test(source)) folded = language.fold(folded).replaceAll('.', '');
    tokens.push({ text: folded, source, gap, isNumber, isCapitalized: lowerCase.charCodeAt(0) !== code, sentence });
  }
  return tokens;
}

const MAX_CACHED_LABELS = 100_000;
const getLabelTokenizer = memoize((language: Language) =>
  memoize((label: string) => tokenize(label, language), MAX_CACHED_LABELS),
);

/** Cached, since a set repeats its labels. The result must not be modified. */
export function tokenizeLabel(label: string, language: Language): Token[] {
  return getLabelTokenizer(language)(label);
}

export function joinTokens(tokens: Token[]): string {
  return tokens.map(({ text }) => text).join(' ');
}

/** Whether the tokens from `start` have the text of `expected`. Punctuation is ignored. */
export function matchesAt(tokens: Token[], start: number, expected: Token[]): boolean {
  if (start + expected.length > tokens.length) return false;
  for (let index = 0; index < expected.length; index++) {
    const { text, source, isNumber } = tokens[start + index];
    if (text !== expected[index].text && !(isNumber && source === expected[index].source)) return false;
  }
  return expected.length > 0;
}

/** Whether punctuation that ends a clause precedes the token at `index`. True at both ends of `tokens`. */
export function isClauseStart(tokens: Token[], index: number): boolean {
  if (index <= 0 || index >= tokens.length) return true;
  const { gap, sentence } = tokens[index];
  return gap !== ' ' && (sentence !== tokens[index - 1].sentence || /[,;:()|]| -|- /.test(gap));
}
