import { canonicalizeDecimal, formatPlainNumber } from '../../store/index.ts';

export type DecimalMark = '.' | ',';

/** The whole part, bare or in groups (Indian ones too, as in 1,23,456), then the fraction and the exponent. */
const PATTERNS: Record<DecimalMark, RegExp> = {
  '.': /^(\d*|[1-9]\d{0,2}(?:[, '’]\d{3})+|[1-9]\d?(?:,\d\d)+,\d{3})(?:\.(\d+))?(e[+-]?\d{1,3})?$/i,
  ',': /^(\d*|[1-9]\d{0,2}(?:[. '’]\d{3})+)(?:,(\d+))?(e[+-]?\d{1,3})?$/i,
};
/** A sign before or after a currency symbol, the digits, and a closing percent or currency sign. */
const AFFIXED_NUMBER = /^([+−-]?)(\p{Sc}?) ?([−-]?)([\d.,][\d.,'’ eE+-]*?) ?([%\p{Sc}]?)$/u;
/** Most numbers are already in canonical form. */
const PLAIN_INTEGER = /^(?:0|-?[1-9]\d*)$/;
const PLAIN_DECIMAL = /^-?(?:0|[1-9]\d*)\.\d*[1-9]$/;
const MAX_NUMBER_LENGTH = 60;

export interface ParsedNumber {
  /** In plain decimal digits. */
  value: string;
  /** A currency sign, a percent sign or nothing. */
  unit: string;
}

/** Reads "1,358", "1 358,5", "$4", "(12)", "7%" and "1e3". */
export function parseNumber(text: string, mark: DecimalMark): ParsedNumber | undefined {
  if (text.length > MAX_NUMBER_LENGTH || !/^[\d.,(+−\p{Sc} -]/u.test(text)) return undefined;
  if (PLAIN_INTEGER.test(text) || (mark === '.' && PLAIN_DECIMAL.test(text))) return { value: text, unit: '' };
  const affixed = AFFIXED_NUMBER.exec(text.replace(/^\((.*)\)$/, '-$1'));
  if (!affixed) return undefined;
  const [, sign, currency, laterSign, body, suffix] = affixed;
  const parts = PATTERNS[mark].exec(body);
  if (!parts) return undefined;
  const [, whole, fraction = '', exponent] = parts;
  const digits = `${/[−-]/.test(sign + laterSign) ? '-' : ''}${whole.replace(/\D/g, '')}.${fraction}`;
  const value = canonicalizeDecimal(exponent ? formatPlainNumber(Number(digits + exponent)) : digits);
  return value === undefined ? undefined : { value, unit: currency + suffix };
}

/** With either decimal mark. */
export function isNumber(text: string): boolean {
  return (parseNumber(text, '.') ?? parseNumber(text, ',')) !== undefined;
}

/** The mark that most of the values need, if any needs one. */
export function findDecimalMark(values: Iterable<string>): DecimalMark | undefined {
  let pointMargin = 0;
  for (const value of values) {
    if (/\d[.,]\d/.test(value)) pointMargin += Number(!parseNumber(value, ',')) - Number(!parseNumber(value, '.'));
  }
  if (pointMargin === 0) return undefined;
  return pointMargin > 0 ? '.' : ',';
}
