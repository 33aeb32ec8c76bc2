import { MONTH_NAMES } from '../../../common/index.ts';
import { canonicalizeLiteral, formatIsoDate, XSD } from '../../store/index.ts';

export type DateOrder = 'dmy' | 'mdy';

const WEEKDAY = /^(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*,? /i;
/** A time after a date: hours, minutes, and perhaps seconds, am or pm, and a zone. */
const TIME = /(?:T|,? )(\d\d?):(\d\d)(?::(\d\d(?:\.\d+)?))? ?([ap]m)? ?(Z|UTC|GMT|[+-]\d\d(?::?\d\d)?)?$/i;
const YEAR_FIRST = /^(\d{4})([/.-])(\d\d?)\2(\d\d?)$/;
const YEAR_LAST = /^(\d\d?)([/.-]) ?(\d\d?)\2 ?(\d{4})$/;
const DAY_MONTH = /^(\d\d?)(?:st|nd|rd|th|\.)?[ -]([a-z]{3,9})\.?,?[ -](\d{3,4})$/i;
const MONTH_DAY = /^([a-z]{3,9})\.? (\d\d?)(?:st|nd|rd|th)?,? (\d{3,4})$/i;
/** A date in canonical form, on a day that every month has. */
const PLAIN_DATE = /^[12]\d{3}-(?:0[1-9]|1[0-2])-(?:0[1-9]|1\d|2[0-8])$/;
const MAX_DATE_LENGTH = 60;

/** A date whose century cannot be known. */
export const SHORT_YEAR_DATE = /^\d\d?([/-])(?:\d\d?|[a-z]{3})\1\d\d$/i;

export interface ParsedDate {
  date: string;
  /** "T10:30:00Z", say. */
  time: string;
  isMidnight: boolean;
}

/** From 1; 0 if `name` is no month or abbreviation of one. */
export function findMonthNumber(name: string): number {
  return MONTH_NAMES.findIndex((month) => month.toLowerCase().startsWith(name.toLowerCase())) + 1;
}

function splitDate(text: string, order: DateOrder): (string | number)[] | undefined {
  let parts = YEAR_FIRST.exec(text);
  if (parts) return [parts[1], parts[3], parts[4]];
  parts = YEAR_LAST.exec(text);
  // Nobody writes the month first with dots.
  if (parts)
    return order === 'dmy' || parts[2] === '.' ? [parts[4], parts[3], parts[1]] : [parts[4], parts[1], parts[3]];
  parts = DAY_MONTH.exec(text);
  if (parts) return [parts[3], findMonthNumber(parts[2]), parts[1]];
  parts = MONTH_DAY.exec(text);
  return parts ? [parts[3], findMonthNumber(parts[1]), parts[2]] : undefined;
}

function formatZone(zone: string): string {
  if (!/\d/.test(zone)) return zone && 'Z';
  return `${zone.slice(0, 3)}:${zone.length > 3 ? zone.slice(-2) : '00'}`;
}

export function parseDate(text: string, order: DateOrder): ParsedDate | undefined {
  if (text.length > MAX_DATE_LENGTH || !/\d{3}/.test(text)) return undefined;
  if (PLAIN_DATE.test(text)) return { date: text, time: 'T00:00:00', isMidnight: true };
  const parts = splitDate(text.replace(TIME, '').replace(WEEKDAY, ''), order);
  if (!parts) return undefined;
  const [year, month, day] = parts.map(Number);
  const date = formatIsoDate(year, month, day);
  const [, hours = '0', minutes = '00', seconds = '00', meridiem, zone = ''] = TIME.exec(text) ?? [];
  const hour = meridiem ? (Number(hours) % 12) + (/p/i.test(meridiem) ? 12 : 0) : Number(hours);
  const time = `T${String(hour).padStart(2, '0')}:${minutes}:${seconds}${formatZone(zone)}`;
  const datatype = `${XSD}dateTime`;
  if (canonicalizeLiteral({ value: date + time, datatype }).datatype !== datatype) return undefined;
  return { date, time, isMidnight: hour + Number(minutes) + Number(seconds) === 0 };
}

/** A year from 1000 to 2099, in digits. */
export function isYear(text: string): boolean {
  return /^(?:1\d|20)\d\d$/.test(text);
}

/** In either order. */
export function isDate(text: string): boolean {
  return (parseDate(text, 'dmy') ?? parseDate(text, 'mdy')) !== undefined;
}

/** The order that the values need, if some need one and none needs the other. */
export function findDateOrder(values: Iterable<string>): DateOrder | undefined {
  const needed = new Set<DateOrder>();
  for (const value of values) {
    if (!/^\d\d?[/-]/.test(value)) continue;
    const possible = (['dmy', 'mdy'] as const).filter((order) => parseDate(value, order));
    if (possible.length === 1) needed.add(possible[0]);
  }
  return needed.size === 1 ? [...needed][0] : undefined;
}
