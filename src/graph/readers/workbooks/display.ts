// The text that a spreadsheet displays for a value, in a spelling that the column typer reads in only one way.
import { format, getFormatDateInfo, getFormatInfo } from 'numfmt';
import { memoize } from '../../../common/index.ts';
import { formatPlainNumber } from '../../store/index.ts';

/** Excel's own limit. */
const MAX_FORMAT_LENGTH = 255;
const MAX_CACHED_FORMATS = 1000;
const SUPERSCRIPT_DIGITS = '⁰¹²³⁴⁵⁶⁷⁸⁹';
const MS_PER_DAY = 86_400_000;
/** The serial number of 1 January 1970, in the 1900 date system. */
const UNIX_EPOCH_SERIAL = 25_569;
const DAYS_FROM_1900_TO_1904 = 1462;
/** Excel counts a 29 February 1900 that did not exist. */
const FICTITIOUS_LEAP_DAY = 60;

export interface DateParts {
  year: boolean;
  month: boolean;
  day: boolean;
  hours: boolean;
}

/** The displayed parts of the ISO date-time `iso`; undefined if they are not a calendar date with a year. */
export function formatDateParts(iso: string, { year, month, day, hours }: DateParts): string | undefined {
  const [date] = iso.split('T');
  if (!year || (day && !month)) return undefined;
  if (day) return hours ? iso : date;
  if (!month) return date.slice(0, -6);
  return new Date(date).toLocaleDateString('en', { month: 'long', year: 'numeric', timeZone: 'UTC' });
}

type Formatter = (value: number, is1904: boolean) => string;

function createDateFormatter(pattern: string): Formatter {
  const parts = getFormatDateInfo(pattern);
  return (value, is1904) => {
    const serial = value + (is1904 && (parts.year || parts.month || parts.day) ? DAYS_FROM_1900_TO_1904 : 0);
    const days = serial - UNIX_EPOCH_SERIAL + Number(serial >= 1 && serial < FICTITIOUS_LEAP_DAY);
    const date = new Date(Math.round(days * MS_PER_DAY));
    if (Number.isNaN(date.getTime())) return formatPlainNumber(value);
    return (
      formatDateParts(date.toISOString().slice(0, -1), parts) ??
      format(parts.day && parts.month ? 'd mmmm' : pattern, serial, { throws: false })
    );
  };
}

const getFormatter = memoize((pattern: string): Formatter => {
  if (pattern.length > MAX_FORMAT_LENGTH) return formatPlainNumber;
  const { type, isDate, scale, grouped } = getFormatInfo(pattern);
  if (isDate) return createDateFormatter(pattern);
  // The stored value is the same quantity as "1.2M", "1 1/2" or "1.2E+06", and can be compared.
  if (scale < 1 || /^(?:general|text|fraction|scientific|error)$/.test(type)) return formatPlainNumber;
  return (value) => {
    const formatNumber = (number: number): string => format(pattern, number, { throws: false }).trim();
    // Accounting formats write zero as a dash, and a negative number in parentheses or only in red.
    const text = formatNumber(Math.abs(value));
    if (!/\d/.test(text)) return /\p{L}/u.test(text) ? formatNumber(value) : formatPlainNumber(value);
    const digits = grouped ? text.replace(/(?<=\d),(?=\d)/g, '') : text;
    return value < 0 ? `-${digits.replace(/^\+/, '')}` : digits;
  };
}, MAX_CACHED_FORMATS);

/** `pattern` is an ECMA-376 number format, such as `0.0%`. */
export function formatNumberCell(value: number, pattern: string | undefined, is1904: boolean): string {
  if (!Number.isFinite(value)) return '';
  return pattern === undefined ? formatPlainNumber(value) : getFormatter(pattern)(value, is1904);
}

/** Plain text for a superscript run, which the note-mark stage can tell from the text before it. */
export function formatSuperscript(text: string): string {
  const run = text.trim();
  if (/^\d+$/.test(run)) return run.replace(/\d/g, (digit) => SUPERSCRIPT_DIGITS[Number(digit)]);
  const note = /^\(?([a-z]|\d{1,2})(?:, ?(?:[a-z]|\d{1,2})){0,5}\)?$/.exec(run);
  return note ? `[${note[1]}]` : text;
}
