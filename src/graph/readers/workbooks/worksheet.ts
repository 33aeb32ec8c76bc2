import { checkCells, MAX_SHEET_CELLS } from '../limits.ts';

/** Zero-based and inclusive. */
export interface MergedRange {
  startRow: number;
  startCol: number;
  endRow: number;
  endCol: number;
}

/** One sheet of a workbook, with its cells as they are displayed. */
export interface Worksheet {
  name: string;
  rows: string[][];
  merges: MergedRange[];
  /** By column index, the one-based rows of formulas that have no stored value. */
  uncachedFormulas: Map<number, number[]>;
}

/**
 * Copies each merged range's value into its cells. A range that starts in the first used column is a title or a row's
 * label, so it is only copied downwards.
 */
export function fillMergedRanges(label: string, { rows, merges }: Worksheet): void {
  if (merges.length === 0) return;
  let firstColumn = Number.POSITIVE_INFINITY;
  for (const cells of rows) {
    const index = cells.findIndex(Boolean);
    if (index >= 0) firstColumn = Math.min(firstColumn, index);
  }
  let cellCount = 0;
  for (const { startRow, startCol, endRow, endCol } of merges) {
    const value = rows[startRow]?.[startCol];
    if (!value) continue;
    for (let row = startRow; row <= Math.min(endRow, rows.length - 1); row++) {
      const lastColumn = startCol === firstColumn ? startCol : endCol;
      cellCount += lastColumn - startCol + 1;
      checkCells(label, cellCount, MAX_SHEET_CELLS);
      rows[row].fill(value, startCol, lastColumn + 1);
    }
  }
}

/** "A" for 0, "AA" for 26. */
export function formatColumnLetters(index: number): string {
  return (index >= 26 ? formatColumnLetters(Math.floor(index / 26) - 1) : '') + String.fromCharCode(65 + (index % 26));
}
