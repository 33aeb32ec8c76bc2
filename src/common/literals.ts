// The type of a stored literal, and the markers that stand for a missing value.
import { holdsForMost } from './statistics.ts';

export type LiteralKind = 'number' | 'time' | 'boolean' | 'duration' | 'text';

export const MONTH_NAMES: readonly string[] =
  'January February March April May June July August September October November December'.split(' ');

const DATATYPES: Record<Exclude<LiteralKind, 'text'>, string> = {
  number: `integer decimal double float long int short byte unsignedLong unsignedInt unsignedShort unsignedByte
    positiveInteger negativeInteger nonPositiveInteger nonNegativeInteger`,
  time: 'date dateTime dateTimeStamp gYear gYearMonth',
  boolean: 'boolean',
  duration: 'duration dayTimeDuration yearMonthDuration',
};
const DATATYPE_KINDS = new Map(
  Object.entries(DATATYPES).flatMap(([kind, names]) =>
    names.split(/\s+/).map((name) => [`http://www.w3.org/2001/XMLSchema#${name}`, kind as LiteralKind]),
  ),
);
const NUMBER_AS_TEXT = /^-?(0|[1-9]\d*|[1-9]\d{0,2}(,\d{3})+)(\.\d+)?$/;
const DATE_AS_TEXT = /^\d{4}-\d\d-\d\d([T ]\d\d:\d\d.*)?$/;

/** By its XSD datatype; for any other datatype, by `text` if that is a plain number or an ISO date. */
export function getLiteralKind(datatype: string, text = ''): LiteralKind {
  const kind = DATATYPE_KINDS.get(datatype);
  if (kind) return kind;
  if (DATE_AS_TEXT.test(text)) return 'time';
  return NUMBER_AS_TEXT.test(text) ? 'number' : 'text';
}

const NULL_MARKER =
  /^(?:|null|\(null\)|<na>|\\n|none|nil|undefined|unknown|missing|unspecified|no data|tb[acd]|#?n\/a|n\.a\.|not (?:available|applicable|known|specified)|[?.–—-]+|#[a-z/0]+[!?])$/i;
/** Case-sensitive: "Na" is sodium, "Nan" a town and "Unknown Pleasures" an album. */
const CASED_NULL_MARKER =
  /^(?:NaN|nan|NAN|NaT|na|-?inf|[Uu]nknown(?:[,;(]| (?!\p{Lu})).{0,30}|0000-00-00|(?:0001|9999)-\d\d-\d\d.*)$/u;
const ORDINARY_WORD = /^(?:none|nil|missing|undefined)$/;
const SENTINEL = /^-9{3,}(?:\.0+)?$/;
const MIN_DISTINCT_WORDS = 0.9;

/** Whether trimmed text stands for a missing value, judged without its column. */
export function isNullMarker(text: string): boolean {
  return NULL_MARKER.test(text) || CASED_NULL_MARKER.test(text);
}

/** A null test for one column. `values` are its cells, repeats included. */
export function createNullTest(values: readonly string[]): (value: string) => boolean {
  const distinct = [...new Set(values)];
  const others = distinct.filter((value) => value !== 'NA' && !isNullMarker(value));
  // Among other two-letter codes, NA is Namibia or North America.
  const holdsCodes = holdsForMost(others, (value) => /^[A-Z]{2}$/.test(value));
  const holdsNegatives = others.some((value) => value.startsWith('-') && !SENTINEL.test(value));
  // Among words, -1 is no number.
  const holdsWords = others.every((value) => value === '-1' || /^\p{L}{2}/u.test(value));
  // In a vocabulary list, "none" is one more word.
  const isWordList =
    distinct.length >= MIN_DISTINCT_WORDS * values.filter(Boolean).length &&
    holdsForMost(others, (value) => /^\p{Ll}[\p{Ll} ]*$/u.test(value));
  return (value) => {
    if (isNullMarker(value)) return !(isWordList && ORDINARY_WORD.test(value));
    return (
      (value === 'NA' && !holdsCodes) ||
      (value === '-1' && holdsWords && others.length > 1) ||
      (!holdsNegatives && SENTINEL.test(value))
    );
  };
}
