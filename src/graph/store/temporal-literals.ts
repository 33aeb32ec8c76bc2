const YEAR = String.raw`(?<year>-?(?:[1-9]\d{4,11}|\d{4}))`;
const TRAILING_ZEROS = /\.?(?<!0)0+$/;
const MONTH = '(?<month>0[1-9]|1[0-2])';
const DAY = String.raw`(?<day>0[1-9]|[12]\d|3[01])`;
const TIME = String.raw`(?:(?:[01]\d|2[0-3]):[0-5]\d:[0-5]\d(?<fraction>\.\d{1,18})?|(?<endOfDay>24:00:00(?:\.0+)?))`;
const ZONE = String.raw`(?<zone>Z|[+-](?:(?:0\d|1[0-3]):[0-5]\d|14:00))?`;

const SHAPES = {
  dateTime: `${YEAR}-${MONTH}-${DAY}T${TIME}`,
  date: `${YEAR}-${MONTH}-${DAY}`,
  time: TIME,
  gYear: YEAR,
  gYearMonth: `${YEAR}-${MONTH}`,
  gMonthDay: `--${MONTH}-${DAY}`,
  gMonth: `--${MONTH}`,
  gDay: `---${DAY}`,
};

function countDaysInMonth(year: number, month: number): number {
  // The calendar repeats every 400 years.
  return new Date(Date.UTC(2000 + (year % 400), month, 0)).getUTCDate();
}

export function formatIsoDate(year: number, month: number, day: number): string {
  const pad = (value: number, width: number): string => String(Math.abs(value)).padStart(width, '0');
  return `${year < 0 ? '-' : ''}${pad(year, 4)}-${pad(month, 2)}-${pad(day, 2)}`;
}

function getNextDay(year: number, month: number, day: number): string {
  if (day < countDaysInMonth(year, month)) return formatIsoDate(year, month, day + 1);
  return month < 12 ? formatIsoDate(year, month + 1, 1) : formatIsoDate(year + 1, 1, 1);
}

/** The canonical form for one of XSD's date and time types; undefined for text that is not of the type. */
export function createTimeCanonicalizer(type: keyof typeof SHAPES): (text: string) => string | undefined {
  const shape = new RegExp(`^(?<body>${SHAPES[type]})${ZONE}$`);
  return (text) => {
    const parts = shape.exec(text)?.groups;
    if (!parts) return undefined;
    const [year, month, day] = [parts.year ?? 0, parts.month ?? 1, parts.day ?? 1].map(Number);
    if (day > 28 && day > countDaysInMonth(year, month)) return undefined;
    let body = parts.body.replace(/^-0000/, '0000');
    if (parts.fraction) body = body.replace(TRAILING_ZEROS, '');
    if (parts.endOfDay) body = `${parts.day ? `${getNextDay(year, month, day)}T` : ''}00:00:00`;
    return body + (parts.zone ?? '').replace(/.00:00/, 'Z');
  };
}

/** A sign, then years, months and days, then after T hours, minutes, seconds and their fraction. */
const DURATION =
  /^(-?)P(?=.)(?:(\d{1,15})Y)?(?:(\d{1,15})M)?(?:(\d{1,15})D)?(?:T(?=.)(?:(\d{1,15})H)?(?:(\d{1,15})M)?(?:(\d{1,15})(\.\d{1,18})?S)?)?$/;

/** Carries months into years, and seconds up into days. */
export function canonicalizeDuration(text: string, zero: string): string | undefined {
  const match = DURATION.exec(text);
  if (!match) return undefined;
  const [years, months, days, hours, minutes, seconds] = match.slice(2, 8).map((part) => BigInt(part ?? 0));
  const allMonths = years * 12n + months;
  const allSeconds = ((days * 24n + hours) * 60n + minutes) * 60n + seconds;
  const fraction = (match[8] ?? '').replace(TRAILING_ZEROS, '');
  const part = (amount: bigint, unit: string): string => (amount > 0n ? `${amount}${unit}` : '');
  const date = part(allMonths / 12n, 'Y') + part(allMonths % 12n, 'M') + part(allSeconds / 86400n, 'D');
  const time =
    part((allSeconds / 3600n) % 24n, 'H') +
    part((allSeconds / 60n) % 60n, 'M') +
    (fraction ? `${allSeconds % 60n}${fraction}S` : part(allSeconds % 60n, 'S'));
  return date || time ? `${match[1]}P${date}${time && `T${time}`}` : zero;
}
