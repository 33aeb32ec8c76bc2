// Matches dates, months and years in any common order.
import { getMonths, type Language } from './languages.ts';
import type { Span, Token } from './tokens.ts';

export interface CalendarDate {
  year: number;
  month?: number;
  day?: number;
  /** Minutes since midnight. */
  time?: number;
}

const FILLER = /^(?:st|nd|rd|th|er|of|de|del|the)$/;
const MAX_DATE_PARTS = 3;
const MAX_TIME_TOKENS = 6;

export function parseIsoDate(value: string): CalendarDate | undefined {
  const match = /^(\d{4})-(\d\d)(?:-(\d\d)(?:[T ](\d\d):(\d\d))?|$)/.exec(value);
  if (!match) return undefined;
  const [, year, month, day, hour, minute] = match.map(Number);
  return { year, month, day: day || undefined, time: 60 * hour + minute || undefined };
}

/** Extends a date over the time of day and the zone that follow it. */
function appendTime(tokens: Token[], date: CalendarDate & Span): CalendarDate & Span {
  let end = date.end + Number(/^(?:t|at)$/.test(tokens[date.end]?.text));
  if (!tokens[end]?.isNumber || tokens[end + 1]?.gap !== ':') return date;
  let time = 60 * Number(tokens[end].text) + Number(tokens[end + 1].text);
  const limit = Math.min(tokens.length, end + MAX_TIME_TOKENS);
  for (end += 2; end < limit && /^(?:[:+-]|[ ]?(?:z|utc|am|pm)$)/.test(tokens[end].gap + tokens[end].text); end++)
    if (/^[ap]m$/.test(tokens[end].text)) time = (time % 720) + (tokens[end].text === 'pm' ? 720 : 0);
  return { ...date, end, time };
}

/** Each reading of the date that starts at `start`. "3/2/2001" has two in English. */
export function parseDates(tokens: Token[], start: number, language: Language): (CalendarDate & Span)[] {
  const months = getMonths(language);
  const parts: number[] = [];
  // One letter for each part: a month's name, a year of three or four digits, or another number.
  let layout = '';
  let end = start;
  for (; end < tokens.length && parts.length < MAX_DATE_PARTS && !/.y$/.test(layout); end++) {
    const { text, source, isNumber } = tokens[end];
    if (months.has(text)) layout += parts.push(months.get(text) as number) && 'm';
    else if (isNumber && /^[\d.]+$/.test(source))
      for (const digits of source.split('.')) layout += parts.push(Number(digits)) && (digits.length > 2 ? 'y' : 'n');
    else if (end === start || !FILLER.test(text)) break;
  }
  const [first, second, third] = parts;
  const dayFirst = { day: first, month: second, year: third };
  const monthFirst = { month: first, day: second, year: third };
  const yearFirst = { year: first, month: second, day: third };
  const readings: Record<string, CalendarDate[]> = {
    ynn: [yearFirst],
    ymn: [yearFirst],
    yn: [yearFirst],
    nmy: [dayFirst],
    mny: [monthFirst],
    nny: language.tag === 'en' ? [dayFirst, monthFirst] : [dayFirst],
    my: [{ month: first, year: second }],
  };
  if (layout === 'yn' && tokens[start + 1]?.gap !== '-') return [];
  return (readings[layout] ?? []).map((date) => appendTime(tokens, { ...date, start, end }));
}

/** `actual` may be more precise than `expected`, and may omit the time of day. */
export function matchesDate(actual: CalendarDate, expected: CalendarDate): boolean {
  return (
    actual.year === expected.year &&
    (expected.month === undefined || actual.month === expected.month) &&
    (expected.day === undefined || actual.day === expected.day) &&
    (expected.time === undefined || actual.time === undefined || actual.time === expected.time)
  );
}
