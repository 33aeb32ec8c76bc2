// Unique column sets and functional dependencies. A column is one string for each row; the empty string is null.
import { computeShare, holdsForMost, memoizeWeakly } from '../../common/index.ts';
import { computeDistinctRatio } from './statistics.ts';
import { isDate } from './values/index.ts';

export type Cells = readonly string[];

/** A key may repeat in a few rows, which are then left unnamed. */
export const MIN_KEY_UNIQUENESS = 0.97;
/** A further key column must add this much uniqueness. */
const MIN_UNIQUENESS_GAIN = 0.02;
/** A dependency may be violated at this share of the rate that independent columns would give. */
const MAX_VIOLATION_RATE = 0.03;
/** The share of a column's values that must be in repeated groups for a dependency to be more than an accident. */
const MIN_SUPPORT = 0.1;

const PERIOD_HEADER =
  /(?:^| )(?:date|year|yr|season|quarter|month|week|day|period|decade|année|año|jahr|anno|mois|mes|monat)(?: of .+)?$/;
const CALENDAR_HEADER = /(?:^| )(?:month|mois|mes|monat|day|season)$/;
const SEQUENCE_HEADER = /^(?:round|stage|lap|wave|edition|episode|matchday|term|semester|hour)(?: (?:number|no))?$/;
const PERIOD = /^(?:FY ?)?[12]\d{3}(?:[-–/](?:\d\d|[12]\d{3})|[- ]?[QH]\d)$|^(?:[QH]\d|\p{L}{3,9})[- ][12]\d{3}$/u;
const MAX_SAMPLED_VALUES = 200;
const MIN_MATCHING_SHARE = 0.95;

/** A partition of the rows: each row's group, numbered from 0. */
interface Partition {
  groups: Uint32Array;
  groupCount: number;
}

function partitionBy<Value>(values: ArrayLike<Value>): Partition {
  const indexes = new Map<Value, number>();
  const groups = new Uint32Array(values.length);
  for (let row = 0; row < values.length; row++) groups[row] = indexes.getOrInsert(values[row], indexes.size);
  return { groups, groupCount: indexes.size };
}

const getPartition = memoizeWeakly((cells: Cells) => partitionBy(cells));

function refinePartition(partition: Partition | undefined, cells: Cells): Partition {
  const other = getPartition(cells);
  if (!partition) return other;
  const pairs = new Float64Array(cells.length);
  for (let row = 0; row < pairs.length; row++)
    pairs[row] = partition.groups[row] * other.groupCount + other.groups[row];
  return partitionBy(pairs);
}

function getUniqueness(partition: Partition | undefined): number {
  return partition ? partition.groupCount / partition.groups.length : 0;
}

/** The share of rows that remain after removing duplicates on `columns`. */
export function computeUniqueness(columns: Cells[]): number {
  return getUniqueness(columns.reduce<Partition | undefined>(refinePartition, undefined));
}

/** Returns a test of whether rows that agree on `determinant` agree on a column, with few enough exceptions. */
export function createDependencyTest(determinant: Cells): (cells: Cells) => boolean {
  const { groups, groupCount } = getPartition(determinant);
  return (cells) => {
    const previous = new Array<string>(groupCount).fill('');
    const counts = new Map<string, number>();
    let [valueCount, comparisonCount, violationCount] = [0, 0, 0];
    for (const [row, cell] of cells.entries()) {
      if (!cell || !determinant[row]) continue;
      valueCount++;
      counts.set(cell, (counts.get(cell) ?? 0) + 1);
      if (previous[groups[row]]) {
        comparisonCount++;
        if (previous[groups[row]] !== cell) violationCount++;
      }
      previous[groups[row]] = cell;
    }
    const collisionRate = counts.values().reduce((sum, count) => sum + (count / valueCount) ** 2, 0);
    const maxViolations = MAX_VIOLATION_RATE * comparisonCount * Math.max(0, 1 - collisionRate);
    return comparisonCount > MIN_SUPPORT * valueCount && violationCount <= maxViolations;
  };
}

/**
 * Extends `base` greedily with up to `maxCount` columns until the rows are unique. Each step takes the earliest
 * candidate that completes the key, or else the one that adds most.
 */
export function extendKey<Column extends { cells: Cells }>(
  base: Cells[],
  candidates: Column[],
  maxCount: number,
): { columns: Column[]; uniqueness: number } {
  const columns: Column[] = [];
  let partition = base.reduce<Partition | undefined>(refinePartition, undefined);
  while (getUniqueness(partition) < MIN_KEY_UNIQUENESS && columns.length < maxCount) {
    let best: { column: Column; partition: Partition } | undefined;
    for (const column of candidates) {
      if (columns.includes(column) || getUniqueness(best?.partition) >= MIN_KEY_UNIQUENESS) continue;
      const refined = refinePartition(partition, column.cells);
      if (getUniqueness(refined) > getUniqueness(best?.partition)) best = { column, partition: refined };
    }
    if (!best || getUniqueness(best.partition) < getUniqueness(partition) + MIN_UNIQUENESS_GAIN) break;
    columns.push(best.column);
    partition = best.partition;
  }
  return { columns, uniqueness: getUniqueness(partition) };
}

/** Whether a column holds dates, periods such as years and "2019/20", or positions in a series such as rounds. */
export function isTimeColumn({ label, cells }: { label: string; cells: Cells }): boolean {
  const sample = cells.filter(Boolean).slice(0, MAX_SAMPLED_VALUES);
  // A "period" may be a half of a match, and a "stage" a phase of a tournament.
  const isCalendarValue = (value: string): boolean => /\d/.test(value) || CALENDAR_HEADER.test(label);
  if ((PERIOD_HEADER.test(label) || SEQUENCE_HEADER.test(label)) && holdsForMost(sample, isCalendarValue)) return true;
  if (computeShare(sample, (value) => isDate(value) || PERIOD.test(value)) >= MIN_MATCHING_SHARE) return true;
  // A count may fall in the range of years too, but it does not repeat as the years of a panel do.
  const areYears = sample.length > 0 && sample.every((value) => /^(?:1[89]|20)\d\d$/.test(value));
  return areYears && computeDistinctRatio(cells) <= 0.5;
}

/** Whether two columns draw on one set of values, as a home team and an away team do. */
export function haveSameDomain(first: Cells, second: Cells): boolean {
  const values = new Set(first);
  const others = [...new Set(second)].filter(Boolean);
  const isSameRowValue = computeShare([...first.keys()], (row) => first[row] === second[row]) > 0.5;
  return others.length > 2 && !isSameRowValue && computeShare(others, (value) => values.has(value)) > 0.5;
}
