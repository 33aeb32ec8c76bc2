// Numbers, dates and durations as people write them. `lang` is a BCP 47 tag.
import { memoize } from './memoize.ts';

const XSD_DATE = /^(-?\d+)(?:-(\d\d)(?:-(\d\d))?(?!:))?(?:T(\d\d:\d\d)[:\d.]*([+-]\d\d:\d\d|Z)?)?/;
const DECIMAL = /^(-?)(\d+)(?:\.(\d+))?$/;
const DURATION = /^P(?:(\d+)Y)?(?:(\d+)M)?(?:(\d+)W)?(?:(\d+)D)?(?:T(?:(\d+)H)?(?:(\d+)M)?(?:([\d.]+)S)?)?$/;
const DURATION_UNITS = ['year', 'month', 'week', 'day', 'hour', 'minute', 'second'];

/** English dates put the day first: "20 July 1969". */
const getDateFormat = memoize((key: string) => {
  const [lang, ...fields] = key.split(' ');
  const options: Intl.DateTimeFormatOptions = { timeZone: 'UTC', calendar: 'gregory', year: 'numeric' };
  if (fields.includes('month')) options.month = 'long';
  if (fields.includes('day')) options.day = 'numeric';
  if (fields.includes('era')) options.era = 'short';
  return new Intl.DateTimeFormat(lang === 'en' ? 'en-GB' : lang, options);
});

const getMonthFormat = memoize(
  (lang: string) => new Intl.DateTimeFormat(lang, { timeZone: 'UTC', calendar: 'gregory', month: 'long' }),
);

const getSeparators = memoize((lang: string) => {
  const parts = new Intl.NumberFormat(lang, { numberingSystem: 'latn' }).formatToParts(1_000_000.5);
  const find = (type: string): string => parts.find((part) => part.type === type)?.value ?? '';
  return { group: find('group'), decimal: find('decimal') };
});

/** A negative year is that many years BC. */
function formatCalendarDate(lang: string, year: number, month?: number, day?: number): string {
  if (year >= 0 && !month) return String(year);
  const date = new Date(0);
  date.setUTCFullYear(year < 0 ? year + 1 : year, (month ?? 1) - 1, day ?? 1);
  // Intl has no date more than about 270,000 years away.
  if (Number.isNaN(date.getTime())) return year < 0 ? `${-year} BC` : String(year);
  return getDateFormat(`${lang}${month ? ' month' : ''}${day ? ' day' : ''}${year < 0 ? ' era' : ''}`).format(date);
}

export function formatYear(year: number, lang = 'en'): string {
  return formatCalendarDate(lang, year);
}

export function formatMonth(month: number, lang = 'en'): string {
  return getMonthFormat(lang).format(Date.UTC(2000, month - 1));
}

/** Takes an XSD date, date-time, month or year. */
export function formatDate(value: string, lang = 'en'): string {
  const parts = XSD_DATE.exec(value);
  if (!parts) return value;
  const [, year, month, day, time, zone] = parts;
  const date = formatCalendarDate(lang, Number(year), Number(month) || undefined, Number(day) || undefined);
  // Midnight in UTC is how a date with no time is stored.
  if (!time || (time === '00:00' && (zone ?? 'Z') === 'Z')) return date;
  return `${date}${lang === 'en' ? ' at' : ','} ${time}${zone ? ` UTC${zone.replace('Z', '')}` : ''}`;
}

/** Groups thousands, and keeps every digit. */
export function formatNumber(value: string, lang = 'en'): string {
  const parts = DECIMAL.exec(value);
  if (!parts) return value;
  const [, sign, digits, fraction] = parts;
  const { group, decimal } = getSeparators(lang);
  let grouped = digits.slice(0, digits.length % 3 || 3);
  for (let index = grouped.length; index < digits.length; index += 3) grouped += group + digits.slice(index, index + 3);
  return sign + grouped + (fraction ? decimal + fraction : '');
}

/** Takes an ISO 8601 duration: "PT1H30M" is "1 hour 30 minutes". */
export function formatDuration(value: string, lang = 'en'): string {
  const amounts = DURATION.exec(value)?.slice(1).map(Number) ?? [];
  const parts = amounts.flatMap((amount, index) =>
    amount > 0
      ? amount.toLocaleString(lang, {
          style: 'unit',
          unit: DURATION_UNITS[index],
          unitDisplay: 'long',
          maximumFractionDigits: 9,
        })
      : [],
  );
  return parts.join(' ') || value;
}
