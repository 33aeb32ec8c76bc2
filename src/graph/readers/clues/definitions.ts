// Reduces a definition to a phrase that a question can quote.
import { findName, MAX_CLUE_LENGTH, removeLeadingName, splitSentences, toQuotable } from './sentences.ts';

const MASK = '___';
/** A definition that is masked needs this many words to identify its term. */
const MIN_MASKED_WORDS = 8;
const MARKUP = /<\/?[a-z][^<>]{0,200}>|\*\*|`/gi;
/** A bracketed remark, or a parenthesis that cites a source. */
const CITATION = / ?\[[^[\]]{0,300}\]| ?\((?:see|cf|from|source|adapted|https?:|e\.g\.,? see)\b[^()]{0,300}\)/gi;
const TRAILING_REFERENCE = / \((?=[^()]{0,200}\d)[^()]{0,200}\p{Lu}[^()]{0,200}\)\.?$/u;
const COPULA =
  /^(?: (?:(?:is|are) (?:defined as |a term for |the term for )?|refers? to |means |denotes |describes )| ?[:–—] ?| - )/;
const CROSS_REFERENCE = /^(?:see:? |(?:same as|cf|synonym|obsolete|deprecated|todo|tbd)\b)|:\/\//i;
/** Where a long sentence can end and remain a definition. */
const CLAUSE_BOUNDARY = /; |, (?:which|such as|including|typically|usually|often|especially|for example|e\.g\.)[ ,]/g;

function truncateAtClause(sentence: string): string | undefined {
  if (sentence.length <= MAX_CLUE_LENGTH) return sentence;
  const boundary = [...sentence.slice(0, MAX_CLUE_LENGTH).matchAll(CLAUSE_BOUNDARY)].at(-1);
  const prefix = boundary && sentence.slice(0, boundary.index);
  return prefix && prefix.split('(').length === prefix.split(')').length ? prefix : undefined;
}

/** The first sentence, without citations and without a leading "NAME is". Undefined if it defines nothing. */
export function extractDefinition(text: string, names: string[]): string | undefined {
  const [first = ''] = splitSentences(text.replace(MARKUP, '').replace(CITATION, ''));
  const sentence = first.replace(TRAILING_REFERENCE, '');
  const rest = removeLeadingName(sentence, names) ?? '';
  const body = COPULA.test(rest) ? rest.replace(COPULA, '') : sentence;
  const phrase = CROSS_REFERENCE.test(body) ? undefined : truncateAtClause(body);
  return phrase && /\p{L}/u.test(phrase) ? toQuotable(phrase) : undefined;
}

function maskNames(text: string, names: string[]): string {
  let masked = text;
  for (const name of names.toSorted((a, b) => b.length - a.length)) {
    for (const { start, end } of findName(masked, name).reverse()) {
      masked = masked.slice(0, start) + MASK + masked.slice(end);
    }
  }
  return masked;
}

/** `text` with each of `names` masked, or undefined if too little remains to identify the term. */
export function maskDefinition(text: string, names: string[]): { value: string; isMasked: boolean } | undefined {
  const masked = maskNames(text, names);
  // A parenthesis that repeats the name gives an example, which the definition does not need.
  const value = masked.replace(/ \((?=[^()]*___)[^()]*\)/g, '');
  const isMasked = masked !== text && value.includes(MASK);
  const isTooShort = value.split(' ').length < MIN_MASKED_WORDS || /^(?:\S+ )?___/.test(value);
  return isMasked && isTooShort ? undefined : { value, isMasked };
}
