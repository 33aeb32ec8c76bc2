// Converts stored names and values to the form that people write. Whether a conversion applies is decided for a whole
// column, since one value cannot show it: "NASA" is an acronym, but a column in capitals has merely lost its case.
import { decodeHTMLStrict } from 'entities/decode';
import { computeShare } from '../common/index.ts';
import { CaseRestorer } from '../graph/index.ts';

const MIN_SHARE = 0.8;
/** Shorter words in capitals may well be codes. */
const LONG_WORD = /\p{Lu}{6}|\p{Lu}{4} \p{Lu}{2}|\p{Lu}{2} \p{Lu}{4}/u;
const INVERTED_NAME = /^(\p{L}[\p{L} .'’-]{1,40}), (\p{Lu}[\p{L} .'’-]{0,40})(,? (?:Jr|Sr|II|III|IV)\.?)?$/u;
/** "Bahamas, The" or "Cooper Companies (The)", as lists have it for sorting. */
const TRAILING_ARTICLE = /^(.+?)(?:, The| \(The\))$/;
const SUFFIX_ONLY = /^(?:Jr|Sr|II|III|IV|Inc|Ltd)\.?$/;
const SUFFIX = / (?:Jr|Sr|II|III|IV)\.?$/;
/** More decimal places than anyone measures: the result of a division. */
const LONG_FRACTION = /^-?(?:\d+\.0*[1-9]\d{4,}|\d{5,}\.\d{3,})$/;
const SIGNIFICANT_DIGITS = 3;

export function decodeEntities(text: string): string {
  return text.includes('&') ? decodeHTMLStrict(text) : text;
}

/** "Harry Callahan" for "Callahan, Harry". Any other text is returned unchanged. */
export function invertName(text: string): string {
  const [, family, given, suffix] = (text.includes(', ') && INVERTED_NAME.exec(text)) || [];
  if (!given || SUFFIX_ONLY.test(given)) return text;
  return `${given.replace(SUFFIX, '')} ${family}${suffix?.replace(',', '') ?? SUFFIX.exec(given)?.[0] ?? ''}`;
}

/** `sample` holds some of a column's texts. `arePeople` is true if they are known to name people. */
export function createTextFormatter(sample: string[], arePeople: boolean): (text: string) => string {
  const isUpperCase =
    computeShare(sample, (text) => !/\p{Ll}/u.test(text)) >= MIN_SHARE &&
    computeShare(sample, (text) => LONG_WORD.test(text) && !/[\d_]/.test(text)) > 1 / 2;
  const isInverted = arePeople && computeShare(sample, (text) => invertName(text) !== text) > 1 / 2;
  const restorer = isUpperCase ? new CaseRestorer([]) : undefined;
  return (text) => {
    const decoded = decodeEntities(text).replace(TRAILING_ARTICLE, 'The $1');
    const cased = restorer?.restore(decoded, []) ?? decoded;
    return isInverted ? invertName(cased) : cased;
  };
}

/** Rounds a long fraction to two decimal places or three significant digits, whichever keeps more. */
export function roundLongFraction(text: string): string {
  if (!LONG_FRACTION.test(text)) return text;
  const options = { maximumFractionDigits: 2, maximumSignificantDigits: SIGNIFICANT_DIGITS, useGrouping: false };
  return Number(text).toLocaleString('en', { ...options, roundingPriority: 'morePrecision' });
}
