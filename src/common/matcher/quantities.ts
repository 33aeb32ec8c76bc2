// Matches numbers, with their scale, unit and precision.
import type { Language } from './languages.ts';
import { isClauseStart, type Span, type Token } from './tokens.ts';

interface Unit {
  dimension: string;
  /** In the dimension's base unit. NaN where a factor cannot convert it. */
  factor: number;
}

/** For each dimension: spellings, then the factor. A final "s" is optional. */
const UNIT_TABLE: Record<string, string> = {
  length: `m metre meter=1,km kilometre kilometer=1000,cm centimetre centimeter=0.01,mm millimetre millimeter=0.001,
    ft foot feet=0.3048,inch inche=0.0254,mi mile=1609.344`,
  mass: 'kg kilogram kilo=1,g gram=0.001,mg milligram=1e-6,tonne ton=1000,lb pound=0.45359237,oz ounce=0.0283495231',
  time: 'sec second=1,min minute=60,h hr hour=3600,day=86400,week=604800,yr year=31557600',
  volume: 'l litre liter=1,ml millilitre milliliter=0.001',
  temperature: 'c celsius=NaN,f fahrenheit=NaN,k kelvin=NaN',
  currency: 'usd dollar=NaN,eur euro=NaN',
  ratio: '% percent=1',
};
const UNITS = new Map<string, Unit>();
for (const [dimension, entries] of Object.entries(UNIT_TABLE))
  for (const [spellings, factor] of entries.split(',').map((entry) => entry.trim().split('='))) {
    const unit = { dimension, factor: Number(factor) };
    for (const spelling of spellings.split(' ')) {
      UNITS.set(spelling, unit);
      if (spelling.length > 1) UNITS.set(`${spelling}s`, unit);
    }
  }

const SCALES = new Map(
  Object.entries({ hundred: 1e2, thousand: 1e3, million: 1e6, billion: 1e9, trillion: 1e12 }).concat(
    Object.entries({ millionen: 1e6, milliarden: 1e9, millones: 1e6, millions: 1e6, milliards: 1e9 }),
  ),
);
const TENS = 'twenty thirty forty fifty sixty seventy eighty ninety'.split(' ');
const BOUND_WORDS = new Set('than over under above below least most between before after'.split(' '));
const MIN_SIGNIFICANT_DIGITS = 3;

export interface Quantity extends Span {
  value: number;
  /** The value of the last digit that is written: 0.1 for "2.5". */
  precision: number;
  unit?: Unit;
}

/** The number that starts at `start`, in digits or words. */
export function parseQuantity(tokens: Token[], start: number, language: Language): Quantity | undefined {
  const { text, isNumber } = tokens[start];
  const tens = isNumber ? -1 : TENS.indexOf(text);
  let value = isNumber ? Number(text) : tens < 0 ? language.numerals.get(text) : 20 + 10 * tens;
  if (value === undefined) return undefined;
  let precision = 10 ** -(/\.(\d+)/.exec(text)?.[1].length ?? 0);
  let end = start + 1;
  const peek = (): string => (isClauseStart(tokens, end) ? '' : tokens[end].text);
  const ones = tens < 0 ? undefined : language.numerals.get(peek());
  if (ones) [value, end] = [value + ones, end + 1];
  const scale = SCALES.get(peek());
  if (scale) [value, precision, end] = [value * scale, precision * scale, end + 1];
  if (peek() === 'degrees') end++;
  const unit = UNITS.get(peek());
  return { start, end: unit ? end + 1 : end, value, precision, unit };
}

/** The unit that a question asks for: "in metres", "how many years". */
export function findRequestedUnit(question: string): Unit | undefined {
  const words = question.toLowerCase().match(/(?<=\b(?:in|en|many|degrees) )[a-z%]+(?![\p{L}\d-])/gu) ?? [];
  return UNITS.get(words.findLast((word) => UNITS.has(word)) ?? '');
}

/** Whether the quantity is a bound, or one end of a range: "<10", "more than 10", "5-10". */
export function isBound(tokens: Token[], { start, end }: Span): boolean {
  const isRangeAt = (index: number): boolean =>
    tokens[index - 1]?.isNumber &&
    (tokens[index]?.isNumber
      ? /^ ?- ?$/.test(tokens[index].gap)
      : tokens[index]?.text === 'to' && tokens[index + 1]?.isNumber);
  if (/[<>≤≥]=? ?$/.test(tokens[start].gap)) return true;
  if (!isClauseStart(tokens, start) && BOUND_WORDS.has(tokens[start - 1].text)) return true;
  return Boolean(isRangeAt(end) || isRangeAt(start) || isRangeAt(start - 1));
}

/** Equal, or one is the other rounded: to at least three significant digits if it is `actual` that is rounded. */
export function matchesQuantity(actual: Quantity, expected: Quantity): boolean {
  let factor = 1;
  if (actual.unit && expected.unit && actual.unit !== expected.unit) {
    if (actual.unit.dimension !== expected.unit.dimension) return false;
    factor = actual.unit.factor / expected.unit.factor;
  }
  const difference = Math.abs(actual.value * factor - expected.value);
  if (difference <= 4 * Number.EPSILON * Math.abs(expected.value)) return true;
  const precision = actual.precision * factor;
  const isWithin = (step: number): boolean => difference <= (step / 2) * (1 + 1e-9);
  if (precision < expected.precision) return (expected.precision !== 1 || factor !== 1) && isWithin(expected.precision);
  const hasEnoughDigits = Math.abs(actual.value) / actual.precision >= 10 ** (MIN_SIGNIFICANT_DIGITS - 1);
  return precision > expected.precision && hasEnoughDigits && isWithin(precision);
}
