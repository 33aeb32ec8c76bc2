// Finds the totals that no word marks, such as "England" under its regions, from their numbers alone.
import { type Frame, skipRows } from './frame.ts';
import { findMeasures, type Measure } from './measures.ts';

/** Tables that people add totals to are short. */
const MAX_ROWS = 50_000;
/** Smaller sums match by coincidence. */
const MIN_SUM = { subtotal: 20, total: 100 };
const MIN_ADDENDS = 3;
/** For decimals, whose total is computed before they are rounded. */
const TOLERANCE = 0.001;

function isEqualSum(stated: number, sum: number): boolean {
  return stated > 0 && Math.abs(stated - sum) <= (Number.isInteger(sum) ? 0 : TOLERANCE * stated);
}

function countMatches(measures: Measure[], row: number, addends: number[]): number {
  const isMatch = ({ getValue }: Measure): boolean =>
    isEqualSum(
      getValue(row),
      addends.reduce((sum, addend) => sum + (getValue(addend) || 0), 0),
    );
  return measures.filter(isMatch).length;
}

/** The rows that each sum the rows since the previous one, if they divide all of `rows` into groups. */
function findSubtotals(measures: Measure[], rows: number[]): number[] {
  const [{ getValue }] = measures;
  const groups: { row: number; addends: number[] }[] = [];
  let [start, sum] = [0, 0];
  for (const [index, row] of rows.entries()) {
    if (isEqualSum(getValue(row), sum)) {
      groups.push({ row, addends: rows.slice(start, index) });
      [start, sum] = [index + 1, 0];
    } else sum += getValue(row) || 0;
  }
  if (start < rows.length) return [];
  const evidence = groups.filter(({ row, addends }) => addends.length > 1 && getValue(row) >= MIN_SUM.subtotal);
  const isConfirmed = evidence.every(({ row, addends }) => countMatches(measures, row, addends) >= measures.length / 2);
  return evidence.length >= Math.max(2, groups.length / 2) && isConfirmed ? groups.map(({ row }) => row) : [];
}

function isTotal({ columns }: Frame, measures: Measure[], row: number, addends: number[]): boolean {
  // The first measure rules out most rows, so the others are rarely parsed.
  if (addends.length < 2 || countMatches(measures.slice(0, 2), row, addends) === 0) return false;
  const matchCount = countMatches(measures, row, addends);
  const isUnnamed = columns.every(
    (column) => column.cells[row] === '' || measures.some((measure) => measure.column === column),
  );
  if (isUnnamed && columns.length > measures.length) return true;
  const value = Math.max(...measures.map(({ getValue }) => getValue(row) || 0));
  if (matchCount < measures.length / 2 || value < MIN_SUM.total) return false;
  // 100 + 200 + 300 is 600 too often.
  const isRound = String(value).replace(/(?<!0)0+$/, '').length < 3;
  return matchCount > 1 || addends.length >= MIN_ADDENDS + (isRound ? 2 : 0);
}

export function skipUnlabelledSums(frame: Frame): void {
  const rows = [...frame.rowNumbers.keys()];
  const measures = rows.length <= MAX_ROWS ? findMeasures(frame) : [];
  if (measures.length === 0) return;
  const ranges = [rows, rows.slice(1), rows.slice(0, -1)];
  const subtotals = ranges
    .values()
    .flatMap((range) => [range, range.toReversed()])
    .map((range) => findSubtotals(measures, range))
    .find((found) => found.length > 0);
  const sums = new Set(subtotals);
  for (const row of [rows.length - 1, 0]) {
    const addends = rows.filter((other) => other !== row && !sums.has(other));
    if (isTotal(frame, measures, row, addends)) sums.add(row);
  }
  skipRows(frame, sums, 'rows that are the sum of others');
}
