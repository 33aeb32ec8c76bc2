// Dates that give less than a day: approximate years, years with an era, and months.
import { formatIsoDate } from '../../store/index.ts';
import { findMonthNumber } from './dates.ts';

const APPROXIMATION =
  /^(?:(?:c|ca|approx|est|abt)\.? ?|(?:circa|about|around|approximately) |[~≈] ?)(?=\d|A\.?D|\p{Sc})|(?<=\d) ?(?:\?|\(\?\)|\(?approx\.?\)?)$/iu;
const ERA_YEAR = /^(?:(A\.?D\.?) ?)?(\d{1,4}|\d{1,3},\d{3})(?: ?(B\.?C\.?(?:E\.?)?|A\.?D\.?|C\.?E\.?))?$/i;
const MONTH_YEAR = /^(?:([a-z]{3,9})\.?,?[ -]|(\d\d?)\/)([12]\d{3})$/i;
const YEAR_MONTH = /^([12]\d{3})(?:-(\d\d)|[ -]([a-z]{3,9}))$/i;
const MAX_LENGTH = 40;

/** "1500" for "c. 1500", "~1500" and "1500?". "C1500" is a code. */
export function removeApproximation(text: string): string {
  return text.length > MAX_LENGTH || /^[A-Z]+\d/.test(text) ? text : text.replace(APPROXIMATION, '');
}

/** Negative for a year BC. */
export function parseEraYear(text: string): { year: number; hasEra: boolean } | undefined {
  const [, prefix, digits, suffix] = ERA_YEAR.exec(removeApproximation(text)) ?? [];
  if (!digits) return undefined;
  const year = Number(digits.replace(',', ''));
  return { year: /^b/i.test(suffix ?? '') ? -year : year, hasEra: Boolean(prefix ?? suffix) };
}

/** "2020-03" for "March 2020", "Mar-2020", "03/2020" and "2020-03". */
export function parseYearMonth(text: string): string | undefined {
  const [monthFirst, yearFirst] = [MONTH_YEAR.exec(text), YEAR_MONTH.exec(text)];
  const [year, name, digits] = monthFirst
    ? [monthFirst[3], monthFirst[1], monthFirst[2]]
    : [yearFirst?.[1], yearFirst?.[3], yearFirst?.[2]];
  const month = name ? findMonthNumber(name) : Number(digits);
  return month >= 1 && month <= 12 ? formatIsoDate(Number(year), month, 1).slice(0, -3) : undefined;
}

/** "2010-11" may be a season. */
export function isSeason(text: string): boolean {
  return /^\d{4}-\d\d$/.test(text) && (Number(text.slice(0, 4)) + 1) % 100 === Number(text.slice(5));
}
