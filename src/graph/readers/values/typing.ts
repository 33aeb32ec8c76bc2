// A column is createType as a whole, so that "01" beside "1" stays a code and one date settles the order for the rest.

import { computeShare, InputError, memoize } from '../../../common/index.ts';
import { formatIsoDate, type Literal, XSD } from '../../store/index.ts';
import type { Declared, Reading } from '../reading.ts';
import { isPlural } from '../words.ts';
import { type DateOrder, findDateOrder, isDate, parseDate, SHORT_YEAR_DATE } from './dates.ts';
import { type DecimalMark, findDecimalMark, parseNumber } from './numbers.ts';
import { isSeason, parseEraYear, parseYearMonth, removeApproximation } from './partial-dates.ts';
import { convertValue, findCommonUnit, parseQuantity } from './units.ts';

const CODE_HEADER = /\b(?:ID|code|zip|zipcode|postcode|phone|telephone|fax|ISBN|ISSN|SKU|version|extension)$/;
const COUNT_HEADER = /\b(?:number|count|num|total|quantity|level|rank|score|discount)\b/;
const DATE_HEADER = /^date\b|(?<!to )\bdate$|^(?:born|died|founded|dob|birthday)$/;
const YEAR_HEADER =
  /\b(?:year|founded|established|built|born|died|birth|death|discovered|opened|completed|invented|date)\b/;
/** What is counted in whole numbers, so that "1.200" is not a fraction. */
const WHOLE_NUMBER_HEADER =
  /^(?!.*(?:\(|\b(?:per|million|thousand|billion|density|rate|share|growth|average|mean|percent)s?\b)).*\b(?:population|inhabitants|residents|people|count|number|visitors|employees|students|pupils|members|votes|seats|attendance|capacity|einwohner|habitantes|habitants|población)\b/;
const ERA = /\d ?(?:B\.?C|A\.?D|C\.?E)|^A\.?D\.? \d/;
const BOOLEAN_PAIRS = [
  ['true', 'false'],
  ['yes', 'no'],
  ['verdadero', 'falso'],
  ['sí', 'no'],
  ['si', 'no'],
  ['wahr', 'falsch'],
  ['ja', 'nein'],
  ['vrai', 'faux'],
  ['oui', 'non'],
  ['y', 'n'],
  ['t', 'f'],
  ['1', '0'],
];

export interface ColumnType {
  isText: boolean;
  /** The column's label, with the unit that all its numbers carry. */
  label: string;
  literal(value: string): Literal;
}

/** The table around a column, which settles what the column's own values leave open. */
export interface TableContext {
  label: string;
  usesSemicolons?: boolean;
  values(): Iterable<string>;
}

/** A typed column of five values or more may have one misfit, or one in ten. Misfits stay text. */
function fitsMostValues(values: string[], fits: (value: string) => unknown): boolean {
  let allowed = values.length >= 5 ? Math.max(1, values.length / 10) : 0;
  const fitsOnce = memoize((value: string) => Boolean(fits(value)));
  return values.every((value) => fitsOnce(value) || --allowed >= 0);
}

/** A spreadsheet that has lost a date's format shows its count of days from 30 December 1899. */
function inferSerialDates(label: string, values: string[]): ColumnType | undefined {
  // pandas writes dates to JSON as milliseconds since 1970.
  if (
    DATE_HEADER.test(label) &&
    values.every((value) => /^-?\d{9,14}$/.test(value) && Number(value) % 86_400_000 === 0)
  ) {
    return createType(label, 'date', (time) => new Date(Number(time)).toISOString().slice(0, 10));
  }
  // Dates before 1900 have no serial number, so they stay text among the others.
  const isSerial = (value: string): boolean => /^\d{1,5}$/.test(value);
  const isRecentSerial = (value: string): boolean => /^[1-6]\d{4}$/.test(value);
  const isEarlyDate = (value: string): boolean => /^1[0-8]\d\d-/.test(value) && isDate(value);
  const areSerials = DATE_HEADER.test(label) && values.every(isRecentSerial);
  const areMixed =
    values.every((value) => isSerial(value) || isEarlyDate(value)) &&
    values.some(isEarlyDate) &&
    values.some(isRecentSerial);
  if (!areSerials && !areMixed) return undefined;
  return createType(label, 'date', (value) =>
    isSerial(value)
      ? new Date(Date.UTC(1899, 11, 30 + Number(value))).toISOString().slice(0, 10)
      : parseDate(value, 'dmy')?.date,
  );
}

function createType(label: string, type: string, parse: (value: string) => string | undefined): ColumnType {
  const literal = (text: string): Literal => {
    const value = parse(text);
    return value === undefined ? { value: text } : { value, datatype: XSD + type };
  };
  return { isText: false, label, literal };
}

function inferBooleans(label: string, values: string[]): ColumnType | undefined {
  const spellings = new Set(values.map((value) => value.toLowerCase()));
  const pair = BOOLEAN_PAIRS.find((words) => [...spellings].every((spelling) => words.includes(spelling)));
  if (!pair) return undefined;
  const isQuestion = /^(?:is|has|can) /.test(label);
  if (!isQuestion && pair[0].length === 1 && spellings.size < 2) return undefined;
  if (!isQuestion && pair[0] === '1' && (COUNT_HEADER.test(label) || isPlural(label))) return undefined;
  return createType(label, 'boolean', (value) => String(value.toLowerCase() === pair[0]));
}

/** Years of which some have an era, or stand beside a word such as "Ancient". */
function inferYears(label: string, values: string[]): ColumnType | undefined {
  const years = [...new Set(values)].flatMap((value) => parseEraYear(value) ?? []);
  const hasEra = years.some((year) => year.hasEra);
  if (!hasEra && (!YEAR_HEADER.test(label) || !years.some(({ year }) => year >= 1000 && year < 2100))) return undefined;
  if (computeShare(values, parseEraYear) < 0.6 || years.some(({ year }) => year > 2200)) return undefined;
  return createType(label, hasEra ? 'gYear' : 'integer', (value) => {
    const year = parseEraYear(value)?.year;
    if (year === undefined) return undefined;
    return hasEra ? formatIsoDate(year, 1, 1).slice(0, -6) : String(year);
  });
}

function inferMonths(label: string, values: string[]): ColumnType | undefined {
  const parse = (value: string): string | undefined => parseYearMonth(removeApproximation(value));
  return fitsMostValues(values, parse) && !values.every(isSeason) ? createType(label, 'gYearMonth', parse) : undefined;
}

export class ColumnTyper {
  private evidence?: { mark?: DecimalMark; order?: DateOrder };
  private readonly reading: Reading;
  private readonly table: TableContext;

  constructor(reading: Reading, table: TableContext) {
    this.reading = reading;
    this.table = table;
  }

  /** `values` holds no placeholders. */
  type(label: string, values: string[], declared?: Declared): ColumnType {
    const text: ColumnType = { isText: true, label, literal: (value) => ({ value }) };
    if (values.length === 0) return text;
    if (declared === 'number') return this.inferNumbers(label, values, '.') ?? text;
    if (declared === 'text') return (/^\d{4}-/.test(values[0]) && this.inferDates(label, values)) || text;
    const isCode = CODE_HEADER.test(label) || values.some((value) => /^0\d+$|^\d{19,}$/.test(value));
    if (isCode && !declared) return text;
    return (
      inferBooleans(label, values) ??
      inferSerialDates(label, values) ??
      (values.some((value) => ERA.test(value)) ? inferYears(label, values) : undefined) ??
      this.inferNumbers(label, values) ??
      this.inferDates(label, values) ??
      inferMonths(label, values) ??
      (YEAR_HEADER.test(label) ? inferYears(label, values) : undefined) ??
      text
    );
  }

  private get tableEvidence(): { mark?: DecimalMark; order?: DateOrder } {
    this.evidence ??= { mark: findDecimalMark(this.table.values()), order: findDateOrder(this.table.values()) };
    return this.evidence;
  }

  private createAmbiguityError(label: string, value: string, remedy: string): InputError {
    return new InputError(`${this.table.label}: "${value}" under "${label}" can be read in two ways. Pass ${remedy}.`);
  }

  private resolveDecimalMark(label: string, values: string[]): DecimalMark {
    const own = findDecimalMark(values);
    if (own) return own;
    const ambiguous = values.find((value) => /[.,]/.test(value) && parseNumber(value, '.'));
    if (!ambiguous) return '.';
    const mark = this.reading.options.decimalMark ?? this.tableEvidence.mark;
    if (mark) return mark;
    if (!this.table.usesSemicolons) {
      // A program that wrote "1.200" as a fraction would have written "560.000", and a person "1.2".
      const hasPadding = values.some((value) => /\.\d\d0$/.test(value));
      const hasPlainHundreds = values.some((value) => /^\d{2,3}$/.test(value));
      if (!ambiguous.includes('.')) return '.';
      if (WHOLE_NUMBER_HEADER.test(label) && hasPlainHundreds) {
        this.reading.builder.notes.push(`${this.table.label}: read "${ambiguous}" under "${label}" as thousands.`);
        return ',';
      }
      if (!hasPadding || !(hasPlainHundreds || WHOLE_NUMBER_HEADER.test(label))) return '.';
    }
    throw this.createAmbiguityError(label, ambiguous, '--decimal-mark . or --decimal-mark ,');
  }

  private inferNumbers(label: string, values: string[], given?: DecimalMark): ColumnType | undefined {
    const parse = memoize((value: string) => parseQuantity(value) ?? parseQuantity(removeApproximation(value)));
    if (!fitsMostValues(values, parse)) return undefined;
    const distinct = [...new Set(values)];
    const quantities = distinct.flatMap((value) => parse(value) ?? []);
    // A unit in a few cells of a column of plain numbers makes those cells misfits.
    const isPlain = (value: string): boolean => parse(value)?.unit.dimension === 'number';
    const areMostlyPlain = distinct.every(isPlain) || fitsMostValues(values, isPlain);
    const used = areMostlyPlain ? quantities.filter(({ unit }) => unit.dimension === 'number') : quantities;
    const unit = findCommonUnit(used);
    if (!unit) return undefined;
    const mark =
      given ??
      this.resolveDecimalMark(
        label,
        used.map(({ number }) => number),
      );
    const signs = new Set<string>();
    const convert = memoize((value: string): string | undefined => {
      const quantity = parse(value);
      const number = quantity?.unit.dimension === unit.dimension ? parseNumber(quantity.number, mark) : undefined;
      if (number?.unit) signs.add(number.unit);
      return quantity && number && convertValue(number.value, quantity.unit, unit);
    });
    const numbers = distinct.flatMap((value) => convert(value) ?? []);
    if (!fitsMostValues(values, convert) || signs.size > 1) return undefined;
    let type = numbers.some((number) => number.includes('.')) ? 'decimal' : 'integer';
    // SPARQL engines need only support 18 digits in a decimal.
    if (numbers.some((number) => /\d{19}/.test(number))) type = 'double';
    const [symbol] = [unit.symbol, ...signs].filter(Boolean);
    if (unit.symbol && used.some((quantity) => quantity.unit.size !== unit.size)) {
      this.reading.builder.notes.push(`${this.table.label}: converted "${label}" to ${symbol}.`);
    }
    // The cells' own unit overrides the header's.
    const name = unit.symbol ? label.replace(/ \([^()]*\)$/, '') : label;
    return createType(symbol && !name.endsWith(')') ? `${name} (${symbol})` : label, type, convert);
  }

  private resolveDateOrder(label: string, values: string[]): DateOrder {
    const ambiguous = values.find((value) => parseDate(value, 'dmy')?.date !== parseDate(value, 'mdy')?.date);
    if (!ambiguous) return 'dmy';
    const order = findDateOrder(values) ?? this.reading.options.dateOrder ?? this.tableEvidence.order;
    if (order) return order;
    throw this.createAmbiguityError(label, ambiguous, '--date-order dmy (day first) or --date-order mdy (month first)');
  }

  private inferDates(label: string, values: string[]): ColumnType | undefined {
    if (fitsMostValues(values, (value) => SHORT_YEAR_DATE.test(value))) {
      this.reading.builder.notes.push(
        `${this.table.label}: "${label}" is read as text, since dates such as ${values[0]} have no century. Save four-digit years.`,
      );
    }
    if (!fitsMostValues(values, isDate)) return undefined;
    const distinct = [...new Set(values)];
    const order = this.resolveDateOrder(label, distinct);
    const hasTimes = distinct.some((value) => parseDate(value, order)?.isMidnight === false);
    return createType(label, hasTimes ? 'dateTime' : 'date', (value) => {
      const parsed = parseDate(value, order);
      return parsed && parsed.date + (hasTimes ? parsed.time : '');
    });
  }
}
