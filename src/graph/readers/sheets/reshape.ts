// Puts tables into long form, with one row for each entity and period and one column for each measure.
import { computeShare, InputError, MONTH_NAMES } from '../../../common/index.ts';
import { checkCells, MAX_COLUMNS, MAX_TABLE_CELLS } from '../limits.ts';
import { formatExamples } from '../statistics.ts';
import { getCellText, isYear } from '../values/index.ts';
import { getContentWords, singularizePhrase, toHeaderKey } from '../words.ts';
import { isAttributeName } from './field-names.ts';
import { type Frame, type FrameColumn, getTexts, selectRows } from './frame.ts';
import { isNumberColumn } from './measures.ts';

/** "2010", "2010/11", the World Bank's "2010 [YR2010]", and "X2010" or "Y2010" from programs that need a letter. */
const PERIOD_LABEL = /^(?:[XY]|FY ?)?((?:1[5-9]|20)\d\d(?:[/–-](?:\d\d){1,2})?)(?: \[YR\d{4}\]| \([^()]{1,20}\))?$/;
const YEAR_IN_NAME = /(?<![\d-]\d|\d)(?:1[89]|20)\d\d(?![-_.]?\d)/;
const INDICATOR_KEY = /^(?:indicator|series|variable|measure|metric|statistic)(?:name)?$/;
const INDICATOR_DETAIL_KEY = /^(?:(?:indicator|series|variable|measure|metric|statistic)(?:code|id)|units?)$/;
const VALUE_KEY = /^(?:obs)?value$/;

/** The period that `column` is headed by, and the rest of its header. */
function parsePeriodHeader({ header, parts = [] }: FrameColumn): { period: string; measure: string } | undefined {
  const labels = parts.length > 1 ? parts : [header];
  const index = labels.findIndex((label) => PERIOD_LABEL.test(label));
  if (index < 0) return undefined;
  return { period: labels[index].replace(PERIOD_LABEL, '$1'), measure: labels.toSpliced(index, 1).join(' ') };
}

/** "Population" for the title "Population by island, 2010-2020". */
function getTitleMeasure({ log }: Frame): string | undefined {
  const [subject] = (log.report.title ?? '').replace(/^table [\d.]+[:. ]+/i, '').split(/ (?:by|of|in|for) |,/i, 1);
  return isAttributeName(subject) ? subject : undefined;
}

/** Turns columns that are headed by years into rows. */
export function unpivotYears(frame: Frame): void {
  const periodColumns = frame.columns.flatMap((column) => {
    const parsed = parsePeriodHeader(column);
    return parsed ? [{ column, ...parsed }] : [];
  });
  const byPeriod = Map.groupBy(periodColumns, ({ period }) => period);
  const unpivoted = new Set(periodColumns.map(({ column }) => column));
  const keptColumns = frame.columns.filter((column) => !unpivoted.has(column));
  if (byPeriod.size < 2 || keptColumns.length === 0) return;
  const byMeasure = Map.groupBy(periodColumns, ({ measure }) => measure);
  // Two columns for one measure and year cannot share a cell.
  if (new Set(periodColumns.map(({ measure, period }) => `${measure} ${period}`)).size < periodColumns.length) return;

  const observations = [...frame.rowNumbers.keys()].flatMap((row) =>
    [...byPeriod].flatMap(([period, columns]) =>
      columns.some(({ column }) => column.cells[row] !== '') ? { row, period } : [],
    ),
  );
  checkCells(frame.sheet.label, observations.length * (keptColumns.length + 1 + byMeasure.size), MAX_TABLE_CELLS);
  const measureColumns = [...byMeasure].map(([measure, columns]): FrameColumn => {
    const cellsByPeriod = new Map(columns.map(({ period, column }) => [period, column.cells]));
    const name = /^(?:years?)?$|^\(/i.test(measure)
      ? `${getTitleMeasure(frame) ?? 'value'} ${measure.replace(/^years?$/i, '')}`.trim()
      : measure;
    return {
      header: name,
      cells: observations.map(({ row, period }) => (cellsByPeriod.has(period) ? cellsByPeriod.get(period)?.[row] : '')),
    };
  });
  frame.columns = keptColumns;
  selectRows(
    frame,
    observations.map(({ row }) => row),
  );
  const isYearly = [...byPeriod.keys()].every((period) => /^\d{4}$/.test(period));
  const hasYearColumn = keptColumns.some(({ header }) => toHeaderKey(header) === 'year');
  const header = isYearly && !hasYearColumn ? 'year' : 'period';
  frame.columns.push({ header, cells: observations.map(({ period }) => period) }, ...measureColumns);
  frame.log.addChange(`read the columns ${formatExamples([...byPeriod.keys()], 3)} as rows, with a column "${header}"`);
}

/** Turns an "indicator" and a "value" column into one column for each indicator. */
export function pivotIndicators(frame: Frame): void {
  const findColumn = (pattern: RegExp): FrameColumn | undefined =>
    frame.columns.find(({ header }) => pattern.test(toHeaderKey(header)));
  const [indicator, value] = [findColumn(INDICATOR_KEY), findColumn(VALUE_KEY)];
  if (!indicator || !value || !isNumberColumn(value)) return;
  const keyColumns = frame.columns.filter(
    (column) => column !== indicator && column !== value && !INDICATOR_DETAIL_KEY.test(toHeaderKey(column.header)),
  );
  if (keyColumns.every(isNumberColumn)) return;
  const units = findColumn(/^units?$/)?.cells;
  const names = getTexts(indicator).map((name, row) => (units?.[row] ? `${name} (${units[row]})` : name));
  const getKey = (row: number): string => keyColumns.map(({ cells }) => cells[row]).join('\0');
  const groups = [...Map.groupBy(names.keys(), getKey).values()];
  const headers = new Set(names);
  const isUnique = groups.every((rows) => new Set(rows.map((row) => names[row])).size === rows.length);
  if (!isUnique || headers.has('') || (headers.size > 1 && groups.length === names.length)) return;
  if (headers.size > MAX_COLUMNS) {
    throw new InputError(`${frame.sheet.label}: it has over ${MAX_COLUMNS} indicators, which is the limit.`);
  }
  checkCells(frame.sheet.label, groups.length * (keyColumns.length + headers.size), MAX_TABLE_CELLS);
  const columns = new Map(
    [...headers].map((header): [string, FrameColumn] => [header, { header, cells: groups.map(() => '') }]),
  );
  for (const [index, rows] of groups.entries()) {
    for (const row of rows) (columns.get(names[row]) as FrameColumn).cells[index] = value.cells[row];
  }
  frame.columns = keyColumns;
  selectRows(
    frame,
    groups.map(([row]) => row),
  );
  frame.columns.push(...columns.values());
  frame.log.addChange(`read each "${indicator.header}" as a column`);
}

interface Part {
  frame: Frame;
  header: 'year' | 'period' | 'month' | 'group';
  value: string;
  /** The name of its sheet, file or title without `value`. */
  rest: string;
}

function parsePart(frame: Frame): Part | undefined {
  const [name] = frame.sheet.names;
  const period = PERIOD_LABEL.exec(name.trim())?.[1] ?? YEAR_IN_NAME.exec(name)?.[0];
  if (period)
    return { frame, header: isYear(period) ? 'year' : 'period', value: period, rest: name.replace(period, '').trim() };
  const month = MONTH_NAMES.find((full) =>
    [full, full.slice(0, 3)].some((form) => form.toLowerCase() === name.toLowerCase()),
  );
  if (month) return { frame, header: 'month', value: month, rest: '' };
  return frame.sheet.parent && name === frame.log.report.title
    ? { frame, header: 'group', value: name, rest: '' }
    : undefined;
}

/** Whether the first columns of two parts share values, as they do if the same entities are observed again. */
function shareEntities([first, second]: Part[]): boolean {
  const getNames = ({ frame }: Part): string[] =>
    getTexts(frame.columns.find((column) => !isNumberColumn(column)) ?? frame.columns[0]);
  const names = new Set(getNames(first));
  return computeShare(getNames(second), (name) => names.has(name)) >= 0.5;
}

/** Gives the parts of one table, such as a sheet for each year, the same columns and one that tells them apart. */
export function labelParts(frames: Frame[]): void {
  const getKey = ({ frame, header, rest }: Part): string => {
    const labels = frame.columns.map((column) => toHeaderKey(column.header));
    return [
      header,
      singularizePhrase(getContentWords(rest).join(' ')),
      ...(header === 'group' ? labels : labels.slice(0, 1)),
    ].join();
  };
  const allParts = frames.flatMap((frame) => parsePart(frame) ?? []);
  for (const parts of Map.groupBy(allParts, getKey).values()) {
    const [{ header, rest, frame: first }] = parts;
    const hasColumn = parts.some(({ frame }) => frame.columns.some((column) => toHeaderKey(column.header) === header));
    if (hasColumn || new Set(parts.map(({ value }) => value)).size < 2) continue;
    // The year in "export 2023" may be only that of the export.
    if (rest && getContentWords(rest).length === 0 && !shareEntities(parts)) continue;
    const headers = new Map<string, string>();
    const getColumnKey = (column: FrameColumn, value: string): string => toHeaderKey(column.header.replace(value, ''));
    for (const { frame, value } of parts) {
      for (const column of frame.columns)
        headers.getOrInsert(getColumnKey(column, value), column.header.replace(value, '').replace('()', '').trim());
    }
    const hasUniqueKeys = parts.every(
      ({ frame, value }) =>
        new Set(frame.columns.map((column) => getColumnKey(column, value))).size === frame.columns.length,
    );
    if (!hasUniqueKeys || headers.size > MAX_COLUMNS) continue;
    const names = header === 'group' || header === 'month' ? first.sheet.names.slice(1) : first.sheet.names;
    const rowCount = parts.reduce((sum, { frame }) => sum + frame.rowNumbers.length, 0);
    checkCells(first.sheet.label, rowCount * headers.size, MAX_TABLE_CELLS);
    for (const { frame, value } of parts) {
      const cellsByKey = new Map(frame.columns.map((column) => [getColumnKey(column, value), column.cells]));
      const repeat = (text: string): string[] => frame.rowNumbers.map(() => text);
      frame.columns = [...headers].map(([key, label]) => ({ header: label, cells: cellsByKey.get(key) ?? repeat('') }));
      frame.columns.push({ header, cells: repeat(getCellText(value)) });
      frame.sheet = { ...frame.sheet, names };
      frame.log.addChange(`added a column "${header}" that holds ${value}`);
    }
  }
}
