// SPARQL engines keep numbers and times as values and print them in a form of their own.
// Storing that same form lets answers be compared as strings.
import { canonicalizeDuration, createTimeCanonicalizer } from './temporal-literals.ts';
import { RDF, XSD } from './vocabulary.ts';

export interface Literal {
  value: string;
  datatype?: string;
  language?: string;
}

/** Undefined if the text is not of the type. */
type Canonicalizer = (text: string) => string | undefined;

const PRIVATE_USE = String.raw`x(?:-[a-z\d]{1,8})+`;
const SUBTAGS = [
  '(?:[a-z]{2,3}(?:-[a-z]{3}){0,3}|[a-z]{4,8})', // language
  '(?:-[a-z]{4})?', // script
  String.raw`(?:-[a-z]{2}|-\d{3})?`, // region
  String.raw`(?:-[a-z\d]{5,8}|-\d[a-z\d]{3})*`, // variants
  String.raw`(?:-[a-wyz\d](?:-[a-z\d]{2,8})+)*`, // extensions
  `(?:-${PRIVATE_USE})?`,
];
/** BCP 47's well-formed tags, less the irregular old ones. */
const LANGUAGE_TAG = new RegExp(`^(?:${SUBTAGS.join('')}|${PRIVATE_USE})$`);

export function canonicalizeDecimal(text: string): string | undefined {
  if (/^[1-9]\d*$/.test(text)) return text;
  const match = /^([+-]?)(?=\.?\d)(\d*)(?:\.(\d*))?$/.exec(text);
  if (!match) return undefined;
  const [, sign, whole, fraction = ''] = match;
  let end = fraction.length;
  while (fraction[end - 1] === '0') end--;
  const digits = (whole.replace(/^0+/, '') || '0') + (end > 0 ? `.${fraction.slice(0, end)}` : '');
  return sign === '-' && digits !== '0' ? `-${digits}` : digits;
}

const canonicalizeInteger: Canonicalizer = (text) => (text.includes('.') ? undefined : canonicalizeDecimal(text));

/** The shortest digits that round-trip, with no exponent. */
export function formatPlainNumber(value: number): string {
  if (Object.is(value, -0)) return '-0';
  if (!Number.isFinite(value)) return String(value).replace('Infinity', 'INF');
  const match = /^(-?)(\d)\.?(\d*)e(.+)$/.exec(String(value));
  if (!match) return String(value);
  const [, sign, first, rest, power] = match;
  const exponent = Number(power);
  return sign + (exponent < 0 ? `0.${'0'.repeat(-exponent - 1)}${first}${rest}` : first + rest.padEnd(exponent, '0'));
}

/** The double with the fewest digits that rounds to the same 32-bit float. */
export function findShortestFloat(value: number): number {
  const float = Math.fround(value);
  for (let digits = 1; digits <= 9 && float !== 0; digits++) {
    const candidate = Number(float.toPrecision(digits));
    if (Math.fround(candidate) === float) return candidate;
  }
  return float;
}

function createFloatCanonicalizer(round: (value: number) => number): Canonicalizer {
  return (text) =>
    /^(?:[+-]?(?:(?:\d+(?:\.\d*)?|\.\d+)(?:[eE][+-]?\d+)?|INF)|NaN)$/.test(text)
      ? formatPlainNumber(round(Number(text.replace('INF', 'Infinity'))))
      : undefined;
}

const BOOLEANS = new Map(Object.entries({ true: 'true', 1: 'true', false: 'false', 0: 'false' }));

/** Each datatype with a canonical form, and the datatype it is stored as. */
const FORMS = new Map<string, { datatype: string; canonical: Canonicalizer }>();

function registerDatatypes(names: string, canonical: Canonicalizer): void {
  const [storedAs] = names.split(' ');
  for (const name of names.split(' ')) FORMS.set(XSD + name, { datatype: XSD + storedAs, canonical });
}

registerDatatypes(
  'integer long int short byte unsignedLong unsignedInt unsignedShort unsignedByte ' +
    'positiveInteger negativeInteger nonPositiveInteger nonNegativeInteger',
  canonicalizeInteger,
);
registerDatatypes('decimal', canonicalizeDecimal);
registerDatatypes('double', createFloatCanonicalizer(Number));
registerDatatypes('float', createFloatCanonicalizer(findShortestFloat));
registerDatatypes('boolean', (text) => BOOLEANS.get(text));
registerDatatypes('dateTime dateTimeStamp', createTimeCanonicalizer('dateTime'));
for (const name of ['date', 'time', 'gYear', 'gYearMonth', 'gMonthDay', 'gMonth', 'gDay'] as const) {
  registerDatatypes(name, createTimeCanonicalizer(name));
}
registerDatatypes('duration', (text) => canonicalizeDuration(text, 'PT0S'));
registerDatatypes('dayTimeDuration', (text) =>
  /^[^T]*[YM]/.test(text) ? undefined : canonicalizeDuration(text, 'PT0S'),
);
registerDatatypes('yearMonthDuration', (text) => (/[DT]/.test(text) ? undefined : canonicalizeDuration(text, 'P0M')));

/** The datatype that one with a canonical form is stored as. */
export function getCanonicalDatatype(datatype: string): string | undefined {
  return FORMS.get(datatype)?.datatype;
}

const STRING = `${XSD}string`;
const LANGUAGE_STRING = `${RDF}langString`;
const NEEDS_LANGUAGE = new Set([LANGUAGE_STRING, `${RDF}dirLangString`]);

/** The literal as it is stored. One whose value does not fit its datatype, or whose language is no tag, is a string. */
export function canonicalizeLiteral({ value, datatype, language }: Literal): Required<Literal> {
  const tag = language?.toLowerCase();
  if (tag && LANGUAGE_TAG.test(tag)) return { value, datatype: LANGUAGE_STRING, language: tag };
  if (tag || !datatype || NEEDS_LANGUAGE.has(datatype)) return { value, datatype: STRING, language: '' };
  const form = FORMS.get(datatype);
  if (!form) return { value, datatype, language: '' };
  const canonical = form.canonical(value);
  return { value: canonical ?? value, datatype: canonical === undefined ? STRING : form.datatype, language: '' };
}
