// Runs the stages that turn a table as people keep it into one with a single header row and a value in each cell.
import type { Reading } from '../reading.ts';
import type { Grid } from '../tables/grid.ts';
import { holdsEntityRows } from '../tables/layout.ts';
import { skipLabelledAggregates } from './aggregates.ts';
import { attachUnits, readTicks, removeNoteMarks, renameDuplicateHeaders, resolveDittoMarks } from './cells.ts';
import { createGrid, type Frame, readFrame } from './frame.ts';
import { fillDownGroups, readSectionHeadings, skipSpanningRows } from './groups.ts';
import { labelParts, pivotIndicators, unpivotYears } from './reshape.ts';
import { skipUnlabelledSums } from './sums.ts';
import { isTransposed, transposeFrame } from './transpose.ts';

type Stage = (frame: Frame) => void;

/** These undo what people do to a sheet by hand. A program's records, as in JSON or Parquet, need none of them. */
const LAYOUT_STAGES: Stage[] = [
  resolveDittoMarks,
  removeNoteMarks,
  skipLabelledAggregates,
  readSectionHeadings,
  skipSpanningRows,
  fillDownGroups,
  skipUnlabelledSums,
];
const RECORD_STAGES: Stage[] = [removeNoteMarks, skipLabelledAggregates];
const RESHAPING_STAGES: Stage[] = [readTicks, unpivotYears, pivotIndicators, attachUnits, renameDuplicateHeaders];

/** Fills only the groups, for a table whose other cells are read as they are written. */
export function fillGridGroups(grid: Grid): Grid {
  if (grid.sheet.hasHeader) return grid;
  const frame = readFrame(grid);
  resolveDittoMarks(frame);
  fillDownGroups(frame);
  return createGrid(frame);
}

/** Tables of triples are returned as they are, since they are streamed. */
export function normalizeGrids(grids: Grid[], { options, report }: Reading): Grid[] {
  const frames = grids.map((grid) => {
    const { hasHeader } = grid.sheet;
    const mayTranspose = !hasHeader && options.headerRow === undefined && options.rows !== 'triples';
    const shouldTranspose = mayTranspose && isTransposed(grid.sample);
    if (!shouldTranspose && !holdsEntityRows(grid, options)) return undefined;
    const frame = readFrame(grid);
    if (shouldTranspose) transposeFrame(frame);
    for (const runStage of [...(hasHeader ? RECORD_STAGES : LAYOUT_STAGES), ...RESHAPING_STAGES]) {
      report();
      if (frame.rowNumbers.length > 0) runStage(frame);
    }
    return frame;
  });
  labelParts(frames.filter((frame) => frame !== undefined));
  return frames.map((frame, index) => (frame ? createGrid(frame) : grids[index]));
}
