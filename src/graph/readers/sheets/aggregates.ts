// Finds the rows that summarize other rows, by their labels. A label is never enough: "Total" is also a company and a
// kind of eclipse, so the row's numbers or its empty cells must agree.
import { computeShare, holdsForMost, isNullMarker, memoize } from '../../../common/index.ts';
import { computeDistinctRatio } from '../statistics.ts';
import { getCellText } from '../values/index.ts';
import { type Frame, type FrameColumn, sampleTexts, skipRows } from './frame.ts';
import {
  computeStatistics,
  findMeasures,
  isNumberColumn,
  isRoundedFrom,
  type Measure,
  type Statistic,
} from './measures.ts';
import { CONTEXT_ROWS } from './rows.ts';

const TOTAL = `(?:(?:grand|sub|overall)[ -]?)?totals?|sum|totale?s?(?: général| general)?|totaa?l|sous-total|gesamt(?:summe)?|(?:zwischen)?summe|insgesamt|suma|razem|итого|всего|[合总總小][计計]`;
const MEAN = 'averages?|avg|mean|moyenne|durchschnitt|mittelwert|promedio|media';
const LABELS: [statistics: Statistic[], pattern: string][] = [
  [['sum', 'mean'], TOTAL],
  [['mean'], MEAN],
  [['sum', 'mean'], 'all|career|overall|combined|both|world(?:wide)?|global|national|nationwide'],
  [['median'], 'median'],
  [['min'], 'min(?:imum)?|lowest'],
  [['max'], 'max(?:imum)?|highest'],
  [['count'], 'count'],
  [[], String.raw`std?\.? ?dev\w*|standard deviation|sd|variance|range|mode`],
];
const PATTERNS = LABELS.map(([statistics, pattern]) => ({
  statistics,
  exact: new RegExp(String.raw`^(?:${pattern})\.?(?: ?\([^()]*\))? ?[:=]?$`, 'iu'),
  partial: new RegExp(`^(?:${pattern})[ :,]|[ (](?:${pattern})[:)]?$`, 'iu'),
}));
const ANY_LABEL = new RegExp(`(?:^|[ (])(?:${LABELS.map(([, pattern]) => pattern).join('|')})(?:$|[ :,.()=])`, 'iu');
const CONVENTIONAL_LABEL = new RegExp(String.raw`(?:^| )(?:${TOTAL}|${MEAN}|median)\.?(?: ?\([^()]*\))? ?:?$`, 'iu');
const UNAMBIGUOUS_LABEL = /^(?:(?:grand|sub)[ -]?totals?\b|totals:?$)/i;
const PLACE_HEADER = /countr|nation|region|entity|econom|territor|location|area|continent/i;
/** The groups of countries that statistical agencies list beside "World". */
const COUNTRY_GROUP =
  /^(?:world(?: excl.+)?|(?:(?:north|latin|central|south(?= america)|sub-saharan|east|south(?= asia)|middle) )?(?:africa|america|asia|europe|east|oceania)(?:$| (?:&|and|eastern|western) | \()|euro(?:pean)? (?:area|union)|arab world|oecd|ida |ibrd )|\b(?:income|dividend|small states|countries|fragile and)\b/i;
const MAX_LABEL_LENGTH = 60;
const MAX_LABEL_COLUMNS = 6;
/** Published totals are computed before their addends are rounded. */
const TOLERANCE = 0.005;
const MIN_COINCIDENCE_FREE_VALUE = 10;

interface Candidate {
  row: number;
  column: FrameColumn;
  label: string;
  statistics: Statistic[];
  /** The label is the word alone. */
  isExact: boolean;
}

function findCandidates({ columns }: Frame, measures: Measure[]): Candidate[] {
  const candidates = new Map<number, Candidate>();
  const labelColumns = columns.filter((column) => !measures.some((measure) => measure.column === column));
  for (const column of labelColumns.slice(0, MAX_LABEL_COLUMNS)) {
    const isCategorical = memoize(() => column !== columns[0] && computeDistinctRatio(sampleTexts(column)) < 0.7);
    for (const [row, label] of column.cells.entries()) {
      if (typeof label !== 'string' || label.length > MAX_LABEL_LENGTH || !ANY_LABEL.test(label)) continue;
      const exact = PATTERNS.find((pattern) => pattern.exact.test(label));
      const statistics = (exact ?? PATTERNS.find((pattern) => pattern.partial.test(label)))?.statistics;
      // "Average" and "Highest" are also the values of a rating.
      if (!statistics || (!statistics.includes('sum') && isCategorical(undefined))) continue;
      if (!candidates.get(row)?.isExact)
        candidates.set(row, { row, column, label, statistics, isExact: Boolean(exact) });
    }
  }
  return [...candidates.values()].sort((a, b) => a.row - b.row);
}

/** Whether another text column says something of this row that it says of neither neighbour, as of an entity. */
function hasOwnText(textColumns: FrameColumn[], row: number): boolean {
  return textColumns.some(({ cells }) => {
    const text = getCellText(cells[row]);
    return (
      !isNullMarker(text) &&
      !ANY_LABEL.test(text) &&
      !/^\d/.test(text) &&
      text !== cells[row - 1] &&
      text !== cells[row + 1]
    );
  });
}

/** Tests each candidate against the rows above it, the rows below it, and all rows. */
function confirmByPosition(frame: Frame, measures: Measure[], candidates: Candidate[]): Candidate[] {
  const candidateRows = new Set(candidates.map(({ row }) => row));
  const runs: number[][] = [[]];
  const runAbove = new Map<number, number>();
  for (const row of frame.rowNumbers.keys()) {
    if (!candidateRows.has(row)) runs[runs.length - 1].push(row);
    else {
      if (!candidateRows.has(row - 1)) runs.push([]);
      runAbove.set(row, runs.length - 2);
    }
  }
  const allRows = runs.flat();
  const getStatistics = memoize((rows: number[]) => measures.map((measure) => computeStatistics(measure, rows)));
  const textColumns = frame.columns.filter((column) => !isNumberColumn(column));
  const denseColumns = textColumns.filter(({ cells }) => computeShare(allRows, (row) => cells[row]) > 0.9);

  return candidates.filter(({ row, column, label, statistics, isExact }) => {
    if (!frame.columns.some((other) => other !== column && /\d/.test(getCellText(other.cells[row])))) return false;
    // Among years or ranks, "Total" can be no name.
    const isAmongNumbers =
      computeShare(allRows.slice(0, CONTEXT_ROWS), (other) => /^\d/.test(getCellText(column.cells[other]))) > 0.8;
    if (UNAMBIGUOUS_LABEL.test(label) || (isAmongNumbers && CONVENTIONAL_LABEL.test(label))) return true;
    const isEntityLike = hasOwnText(
      textColumns.filter((other) => other !== column),
      row,
    );
    const isConventional = CONVENTIONAL_LABEL.test(label);
    const summarizes = (rows: number[]): boolean => {
      if (rows.length < (isConventional && statistics.includes('sum') && !isExact ? 1 : 2)) return false;
      const matching = measures.filter(({ getValue }, index) => {
        const value = getValue(row);
        if (!isConventional && Math.abs(value) < MIN_COINCIDENCE_FREE_VALUE && !isExact) return false;
        const tested = isExact || isConventional ? statistics : statistics.slice(0, 1);
        return tested.some((name) =>
          isRoundedFrom(value, getStatistics(rows)[index][name], isConventional ? TOLERANCE : 0),
        );
      });
      return matching.length > 0 && matching.length >= measures.length / 3;
    };
    const index = runAbove.get(row) as number;
    const [above, below] = [runs[index], runs[index + 1]];
    const isAtEdge = above.length === 0 || below.length === 0;
    const exceedsAll = (): boolean =>
      measures.some(({ getValue }, measure) => getValue(row) >= getStatistics(allRows)[measure].sum);
    if (isEntityLike) {
      const isTotal = isExact && allRows.length > 2 && statistics.includes('sum');
      return isTotal && (summarizes(allRows) || (isConventional && below.length === 0 && exceedsAll()));
    }
    if (isAtEdge && summarizes(allRows)) return true;
    if ((isConventional || statistics.includes('sum')) && (summarizes(above) || summarizes(below))) return true;
    if (isExact && isAtEdge && exceedsAll() && statistics.includes('sum')) return true;
    if (!isConventional) return false;
    const others = denseColumns.filter((other) => other !== column);
    if (others.length > 0 && others.every(({ cells }) => isNullMarker(getCellText(cells[row])))) return true;
    return isExact && below.length === 0 && (others.length === 0 || candidates.length === 1);
  });
}

/** In a long table, a "Total" sums the rows that agree with it in all other columns, wherever they are. */
function confirmByKey(frame: Frame, measures: Measure[], candidates: Candidate[]): Candidate[] {
  const [{ column, statistics }] = candidates;
  if (candidates.length < 2 || !statistics.includes('sum') || measures.length === 0) return [];
  const keyColumns = frame.columns.filter(
    (other) => other !== column && !measures.some((measure) => measure.column === other),
  );
  const getKey = (row: number): string => keyColumns.map(({ cells }) => cells[row]).join('\0');
  const groups = Map.groupBy(frame.rowNumbers.keys(), getKey);
  const isSum = ({ row }: Candidate): boolean => {
    const addends = (groups.get(getKey(row)) ?? []).filter((other) => other !== row);
    return (
      addends.length > 1 &&
      measures.some((measure) =>
        isRoundedFrom(measure.getValue(row), computeStatistics(measure, addends).sum, TOLERANCE),
      )
    );
  };
  return holdsForMost(candidates.slice(0, 20), isSum) ? candidates : [];
}

function findCountryGroups({ columns }: Frame, candidates: Candidate[]): number[] {
  const column = candidates.find(
    ({ label, column }) => /^world$/i.test(label) && PLACE_HEADER.test(column.header),
  )?.column;
  if (!column || columns.length < 2) return [];
  const rows = [...column.cells.keys()].filter((row) => COUNTRY_GROUP.test(getCellText(column.cells[row])));
  // A table of continents keeps them. A column that is not the first text column describes its rows, and does not name them.
  if (
    column !==
    columns.find((other) => !isNumberColumn(other) && other.cells.some((cell) => /\p{Ll}/u.test(getCellText(cell))))
  )
    return [];
  return rows.length < column.cells.length / 2
    ? rows
    : rows.filter((row) => /^world$/i.test(getCellText(column.cells[row])));
}

export function skipLabelledAggregates(frame: Frame): void {
  const measures = findMeasures(frame);
  const candidates = findCandidates(frame, measures);
  if (candidates.length === 0) return;
  const labelGroups = [...Map.groupBy(candidates, ({ label }) => label.toLowerCase()).values()];
  // An entity such as "Total Recall" must count among the addends of the real total.
  const conventional = candidates.filter(({ label, isExact }) => isExact || CONVENTIONAL_LABEL.test(label));
  const confirmed = new Set([
    ...confirmByPosition(frame, measures, candidates),
    ...(conventional.length < candidates.length ? confirmByPosition(frame, measures, conventional) : []),
  ]);
  for (const [index, group] of labelGroups.sort((a, b) => b.length - a.length).entries()) {
    const isAggregate = holdsForMost(group, (candidate) => confirmed.has(candidate));
    const byKey = isAggregate || index >= MAX_LABEL_COLUMNS ? [] : confirmByKey(frame, measures, group);
    // A label means the same in all its rows, so a few matching numbers are coincidences.
    for (const candidate of group) {
      if (isAggregate || byKey.length > 0) confirmed.add(candidate);
      else if (group.length > 2) confirmed.delete(candidate);
    }
  }
  const rows = new Set([
    ...[...confirmed].map(({ row }) => row),
    ...(measures.length > 0 ? findCountryGroups(frame, candidates) : []),
  ]);
  const textColumns = frame.columns.filter((column) => !isNumberColumn(column));
  // A block of statistics is confirmed by any one of its rows.
  for (const { row, isExact } of [...candidates, ...candidates.toReversed()]) {
    const isInBlock = isExact && (rows.has(row - 1) || (rows.has(row + 1) && row === 0));
    if (isInBlock && !hasOwnText(textColumns, row)) rows.add(row);
  }
  for (const { row, column } of confirmed) {
    // A subtotal above its group may be the only row that names the group.
    for (const { cells } of frame.columns.slice(0, frame.columns.indexOf(column))) {
      if (cells[row + 1] === '' && !rows.has(row + 1)) cells[row + 1] = cells[row];
    }
  }
  skipRows(frame, rows, 'totals and other aggregates');
}
