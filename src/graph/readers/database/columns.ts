// Types a database column. The result is SQL: the graph is built by evaluating it, so gold queries agree with the graph.
import type { SQLOutputValue } from 'node:sqlite';
import { computeShare, createNullTest, holdsForMost } from '../../../common/index.ts';
import { formatPlainNumber, formatSqlString } from '../../store/index.ts';
import { type Field, isKeyHeader } from '../naming.ts';

export type ColumnDatatype = 'string' | 'integer' | 'decimal' | 'boolean' | 'date' | 'dateTime';

export interface TypedExpression {
  expression: string;
  /** They hold for exactly the rows that have a value. */
  conditions: string[];
  datatype: ColumnDatatype;
  decimals?: number;
}

export interface DatabaseColumn extends Field, TypedExpression {
  name: string;
  /** The column in SQL, with no conversion. */
  reference: string;
  stored: SQLOutputValue[];
  /** Each row's value as text; empty if it has none. */
  cells: string[];
}

const ISO_DATE = /^\d{4}-\d\d-\d\d(?:[T ]\d\d:\d\d.*)?$/;
const MIDNIGHT = /^.{10}(?:[T ]00:00(?::00(?:\.0+)?)?Z?)?$/;
const PLAIN_NUMBER = /^-?(?:0|[1-9]\d{0,8})(?:\.\d+)?$/;
const TRUTH_PAIRS = [
  ['true', 'false'],
  ['yes', 'no'],
  ['y', 'n'],
  ['t', 'f'],
];
const MIN_DATE_SHARE = 0.9;
const SECONDS_PER_DAY = 86_400;

export function formatStoredValue(value: SQLOutputValue): string {
  return typeof value === 'number'
    ? formatPlainNumber(value)
    : value === null || value instanceof Uint8Array
      ? ''
      : String(value);
}

function isStoredNumber(value: SQLOutputValue): boolean {
  return typeof value === 'bigint' || Number.isFinite(value);
}

function typeNumbers(expression: string, texts: string[], conditions: string[] = []): TypedExpression {
  const decimals = texts.reduce((max, text) => Math.max(max, text.split('.')[1]?.length ?? 0), 0);
  return { expression, conditions, datatype: decimals > 0 ? 'decimal' : 'integer', decimals };
}

function typeDates(operands: string, areDays: boolean, conditions: string[]): TypedExpression {
  const expression = areDays ? `date(${operands})` : `strftime('%Y-%m-%dT%H:%M:%S', ${operands})`;
  return {
    expression,
    conditions: [...conditions, `${expression} IS NOT NULL`],
    datatype: areDays ? 'date' : 'dateTime',
  };
}

function typeStoredNumbers(
  reference: string,
  label: string,
  declaredType: string,
  values: SQLOutputValue[],
): TypedExpression {
  const numbers = values.filter(isStoredNumber);
  const conditions =
    numbers.length < values.length
      ? [`typeof(${reference}) IN ('integer', 'real') AND ${reference} BETWEEN -1e308 AND 1e308`]
      : [];
  const texts = [...new Set(numbers.map(formatStoredValue))];
  const isFlag = /BOOL|^BIT/.test(declaredType) || /^(?:is|has|can) /.test(label);
  if (isFlag && texts.every((text) => text === '0' || text === '1'))
    return { expression: reference, conditions, datatype: 'boolean' };
  if (
    /DATE|TIMESTAMP/.test(declaredType) &&
    texts.every((text) => /^\d{8,10}$/.test(text)) &&
    !texts.every((text) => text.length === 8)
  ) {
    const areDays = texts.every((text) => Number(text) % SECONDS_PER_DAY === 0);
    return typeDates(`${reference}, 'unixepoch'`, areDays, conditions);
  }
  return typeNumbers(reference, texts, conditions);
}

function typeTexts(reference: string, label: string, values: SQLOutputValue[]): TypedExpression {
  const isMixed = values.some((value) => typeof value !== 'string');
  const conditions = values.some((value) => value instanceof Uint8Array) ? [`typeof(${reference}) <> 'blob'`] : [];
  const texts = [...new Set(values.map(formatStoredValue))];
  const dateShare = computeShare(texts, (text) => ISO_DATE.test(text));
  if (dateShare >= MIN_DATE_SHARE) {
    const areDays = texts.every((text) => MIDNIGHT.test(text) || !ISO_DATE.test(text));
    return typeDates(
      reference,
      areDays,
      dateShare < 1 ? [...conditions, `${reference} LIKE '____-__-__%'`] : conditions,
    );
  }
  const pair = TRUTH_PAIRS.find(
    (words) => texts.length > 1 && texts.every((text) => words.includes(text.toLowerCase())),
  );
  if (pair) return { expression: `(lower(${reference}) = '${pair[0]}')`, conditions, datatype: 'boolean' };
  // An import from CSV stores numbers as text.
  if (!isKeyHeader(label) && !/zip|post|phone/.test(label) && texts.every((text) => PLAIN_NUMBER.test(text)))
    return typeNumbers(`CAST(${reference} AS NUMERIC)`, texts, conditions);
  const text = isMixed ? `CAST(${reference} AS TEXT)` : reference;
  const isPadded = texts.some((value) => value.startsWith(' ') || value.endsWith(' '));
  return { expression: isPadded ? `trim(${text})` : text, conditions, datatype: 'string' };
}

/** `reference` is the column in SQL, and `stored` its value in each row. */
export function typeColumn(
  column: { name: string; declaredType: string },
  label: string,
  reference: string,
  stored: SQLOutputValue[],
): DatabaseColumn {
  const texts = stored.map(formatStoredValue);
  const isNullText = createNullTest(texts.map((text) => text.trim()));
  const isMarker = stored.map(
    (value, row) => (typeof value === 'string' || isStoredNumber(value)) && isNullText(texts[row].trim()),
  );
  const markers = new Set(
    stored.flatMap((value, row) =>
      !isMarker[row] ? [] : typeof value === 'string' ? formatSqlString(value) : texts[row],
    ),
  );
  const values = stored.filter((value, row) => value !== null && !isMarker[row]);
  const typed = holdsForMost(values, isStoredNumber)
    ? typeStoredNumbers(reference, label, column.declaredType, values)
    : typeTexts(reference, label, values);
  // NOT IN is also false for null.
  if (markers.size > 0) typed.conditions.unshift(`${reference} NOT IN (${[...markers].join(', ')})`);
  else if (stored.includes(null) && typed.conditions.length === 0) typed.conditions.push(`${reference} IS NOT NULL`);
  const cells = texts.map((text, row) => (isMarker[row] ? '' : text.trim()));
  return { ...typed, name: column.name, label, reference, stored, cells, values: cells.filter(Boolean) };
}
