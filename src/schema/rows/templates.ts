// Builds the English template that names a row from its key columns: "the {year} {name}", "{country} in {year}".
import type { Noun } from '../../common/english/index.ts';
import { findPeers, holdsTimesOfDay, isTime, type RowColumn } from './columns.ts';

export type SlotFormatter = (column: RowColumn) => string;

const YEAR = /^-?\d{4}$/;
const FIELD_OF_ACTIVITY =
  /^(?:subject|course|class|category|discipline|sport|league|division|sector|industry|stage|round)$/;
const DAY = /^(?:day|day of month)$/;
const MONTH = /^(?:month|mois|mes|monat)$/;
const ORIGIN = /\b(?:from|origin|source|start|departure|pickup|départ|sender)\b/;
const MILLISECONDS_PER_DAY = 86_400_000;
/** A series needs this many rows, and this share of the days in its span. Trading days are about 0.69 of all days. */
const MIN_SERIES = { rowCount: 24, density: 0.65 };

function isYear({ cells }: RowColumn): boolean {
  return cells.every((cell) => !cell || YEAR.test(cell));
}

function isTimeOfDay({ cells }: RowColumn): boolean {
  return holdsTimesOfDay(cells);
}

/** A series that is dated by the first day of each month. */
function isMonthly({ cells }: RowColumn): boolean {
  return cells.every((cell) => !cell || /^\d{4}-\d\d-01$/.test(cell));
}

/** Whether `key` gives each month, or nearly each day, one row. */
export function isRegularSeries(key: RowColumn[]): boolean {
  const [first] = key;
  if (!key.every(isTime) || first.cells.length < MIN_SERIES.rowCount) return false;
  const year = key.find(isYear);
  if (key.length === 2 && year && key.some(({ label }) => MONTH.test(label)))
    return first.cells.length >= MIN_SERIES.density * 12 * new Set(year.cells).size;
  if (key.length > 1 || first.kind !== 'date') return false;
  const dates = first.cells.filter(Boolean).sort();
  const dayCount = (Date.parse(dates[dates.length - 1]) - Date.parse(dates[0])) / MILLISECONDS_PER_DAY;
  return isMonthly(first) || dates.length >= MIN_SERIES.density * dayCount;
}

/** "in 2015", "on 3 May 2023", "in March 2020", "in round 3 of 2020". Empty for no columns. */
function formatTime(times: RowColumn[], toSlot: SlotFormatter): string {
  const clock = times.find(isTimeOfDay);
  if (clock) {
    const others = times.filter((column) => column !== clock);
    return joinParts(formatTime(others, toSlot), `at ${toSlot(clock)}`);
  }
  const date = times.find(({ kind }) => kind === 'date');
  const year = times.find(isYear);
  const [day, month] = [DAY, MONTH].map((header) => times.find(({ label }) => header.test(label)));
  if (day && month && !date)
    return `on ${[day, month, year].flatMap((column) => (column ? toSlot(column) : [])).join(' ')}`;
  const parts = times
    .filter((column) => column !== date && column !== year)
    .map((column) => {
      const needsLabel = column !== month && column.cells.every((cell) => /^\d*$/.test(cell));
      const label = column.label.replace(/ (?:number|no)$/, '');
      return needsLabel ? `${label} ${toSlot(column)}${year ? ' of' : ''}` : toSlot(column);
    });
  const period = [...parts, ...(year ? [toSlot(year)] : [])].join(' ');
  return [period && `in ${period}`, date && `${isMonthly(date) ? 'in' : 'on'} ${toSlot(date)}`]
    .filter(Boolean)
    .join(' ');
}

function formatContext(column: RowColumn, toSlot: SlotFormatter): string {
  const category = column.noun?.category;
  if (column.isOccasion || category === 'work' || category === 'place') return `in ${toSlot(column)}`;
  if (FIELD_OF_ACTIVITY.test(column.noun?.head ?? '')) return `in ${toSlot(column)}`;
  return column.kind === 'link' ? `for ${toSlot(column)}` : `(${toSlot(column)})`;
}

function joinParts(...parts: (string | undefined)[]): string {
  return parts.filter(Boolean).join(' ');
}

/** `subject` is the observed entity, and `qualifiers` the rest of the key. */
export function createObservationTemplate(subject: RowColumn, qualifiers: RowColumn[], toSlot: SlotFormatter): string {
  const peers = findPeers([subject, ...qualifiers]);
  const contexts = qualifiers.filter((column) => !isTime(column) && !peers?.includes(column));
  const parties = peers ? peers.map(toSlot).join(ORIGIN.test(peers[0].label) ? ' to ' : ' vs ') : toSlot(subject);
  const time = formatTime(qualifiers.filter(isTime), toSlot);
  return joinParts(parties, ...contexts.map((column) => formatContext(column, toSlot)), time);
}

/** For rows that a noun describes, such as invoices. `yearColumn` is a key of one date whose year alone is unique. */
export function createEventTemplate(
  noun: Noun,
  key: RowColumn[],
  toSlot: SlotFormatter,
  yearColumn?: RowColumn,
): string {
  const times = key.filter(isTime);
  const time = formatTime(times, toSlot);
  const peers = findPeers(key);
  const others = key.filter((column) => !isTime(column) && !peers?.includes(column));
  const formatContexts = (columns: RowColumn[]): string[] => columns.map((column) => formatContext(column, toSlot));
  if (peers) {
    const [first, second] = peers.map(toSlot);
    const parties = ORIGIN.test(peers[0].label) ? `from ${first} to ${second}` : `between ${first} and ${second}`;
    return joinParts(`the ${noun.singular}`, parties, ...formatContexts(others), time);
  }
  const party =
    others.find((column) => column.noun?.category === 'person') ?? others.find((column) => !column.isOccasion);
  const contexts = formatContexts(others.filter((column) => column !== party));
  if (party?.noun?.category === 'person' && others.some(({ isOccasion }) => isOccasion))
    return joinParts(`${toSlot(party)}'s ${noun.singular}`, ...contexts, time);
  const beneficiary = party && `${party.noun?.category === 'place' ? 'in' : 'for'} ${toSlot(party)}`;
  const [only] = times.length === 1 ? times : [];
  if (only && (isYear(only) || only === yearColumn))
    return joinParts(`the ${toSlot(only)} ${noun.singular}`, beneficiary, ...contexts);
  if (only?.kind === 'date') return joinParts(`the ${noun.singular} of ${toSlot(only)}`, beneficiary, ...contexts);
  if (times.some(isTimeOfDay) && time.startsWith('on '))
    return joinParts(`the ${noun.singular} of ${time.slice('on '.length)}`, beneficiary, ...contexts);
  return joinParts(`the ${noun.singular}`, beneficiary, ...contexts, time);
}

/** For an event whose name recurs. `canTakeYear` is false for a name that cannot follow "the 2017". */
export function createRecurringTemplate(time: RowColumn, canTakeYear: boolean, toSlot: SlotFormatter): string {
  return canTakeYear && isYear(time) ? `the ${toSlot(time)} {name}` : `{name} ${formatTime([time], toSlot)}`;
}

/** For rows that only a time identifies, and that have no noun. */
export function createTimeTemplate(times: RowColumn[], toSlot: SlotFormatter): string {
  const time = formatTime(times, toSlot).replace(/^(?:in|on) /, '');
  return times.length === 1 && isYear(times[0]) ? `the year ${time}` : time;
}

/** The shortest span among `times`. */
export function getPeriodNoun(times: RowColumn[]): string {
  if (times.some((column) => column.kind === 'date' && isMonthly(column))) return 'month';
  if (times.some(({ kind, label }) => kind === 'date' || DAY.test(label))) return 'day';
  const finer = times.find((column) => !isYear(column));
  return finer ? (MONTH.test(finer.label) ? 'month' : finer.label) : 'year';
}
