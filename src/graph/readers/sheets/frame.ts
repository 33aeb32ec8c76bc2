// A table in memory, column by column, which the cleaning and reshaping stages change in place.
import { checkCells, MAX_TABLE_CELLS } from '../limits.ts';
import type { Cell, Sheet } from '../reading.ts';
import type { Grid } from '../tables/grid.ts';
import { getCellText } from '../values/index.ts';
import type { TableLog } from './log.ts';
import { SAMPLE_ROWS } from './rows.ts';

export interface FrameColumn {
  header: string;
  /** The labels that `header` was joined from, if it took several rows. */
  parts?: string[];
  /** Undefined for the cell of a ragged row that could not be read. */
  cells: (Cell | undefined)[];
}

export interface Frame {
  sheet: Sheet;
  log: TableLog;
  columns: FrameColumn[];
  /** Each row's number in the file. */
  rowNumbers: number[];
}

export function readFrame(grid: Grid): Frame {
  const { sheet, log, sample, headerParts } = grid;
  const columns = sample[0].map((header, index): FrameColumn => ({ header, parts: headerParts[index], cells: [] }));
  const rowNumbers: number[] = [];
  grid.forEachRow(true, (cells, row, ragged) => {
    checkCells(sheet.label, rowNumbers.push(row) * columns.length, MAX_TABLE_CELLS);
    for (let index = 0; index < columns.length; index++) columns[index].cells.push(cells[index]);
    for (const index of ragged?.gaps ?? []) columns[index].cells[rowNumbers.length - 1] = undefined;
  });
  return { sheet, log, columns, rowNumbers };
}

export function getTexts({ cells }: FrameColumn): string[] {
  return cells.map(getCellText);
}

/** The first `count` non-empty cells. */
export function sampleTexts({ cells }: FrameColumn, count = 100): string[] {
  const texts: string[] = [];
  for (let row = 0; row < cells.length && texts.length < count; row++) {
    if (cells[row]?.length) texts.push(getCellText(cells[row]));
  }
  return texts;
}

/** Makes the rows at `indexes`, in that order and with repeats, the frame's rows. */
export function selectRows(frame: Frame, indexes: number[]): void {
  checkCells(frame.sheet.label, indexes.length * frame.columns.length, MAX_TABLE_CELLS);
  for (const column of frame.columns) column.cells = indexes.map((index) => column.cells[index]);
  frame.rowNumbers = indexes.map((index) => frame.rowNumbers[index]);
}

/** Removes the rows at `indexes`, and logs them with `reason`. */
export function skipRows(frame: Frame, indexes: Set<number>, reason: string): void {
  if (indexes.size === 0) return;
  frame.log.addSkippedRows(
    reason,
    frame.rowNumbers.filter((_, index) => indexes.has(index)),
  );
  selectRows(
    frame,
    [...frame.rowNumbers.keys()].filter((index) => !indexes.has(index)),
  );
}

export function createGrid({ sheet, log, columns, rowNumbers }: Frame): Grid {
  const header = columns.map((column) => column.header);
  const getRow = (index: number): Cell[] => columns.map(({ cells }) => cells[index] ?? '');
  const body = rowNumbers
    .slice(0, SAMPLE_ROWS)
    .map((_, index) => columns.map(({ cells }) => getCellText(cells[index])));
  log.setContent(header, body, rowNumbers.length);
  const hasGaps = columns.some(({ cells }) => cells.includes(undefined));
  return {
    sheet,
    log,
    headerParts: header.map((label) => [label]),
    holdsEntities: true,
    sample: [header, ...body],
    forEachRow(hasHeader, visit) {
      if (!hasHeader) visit(header, log.report.headerRows[0]);
      for (const [index, row] of rowNumbers.entries()) {
        const cells = getRow(index);
        const gaps = hasGaps ? [...columns.keys()].filter((column) => columns[column].cells[index] === undefined) : [];
        visit(cells, row, gaps.length > 0 ? { gaps, written: cells } : undefined);
      }
    },
  };
}
