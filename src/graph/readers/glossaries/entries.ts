// What glossaries, word lists and question sheets share: their rows, and the columns that are not quizzed.

import { createDerivedIri, SKOS } from '../../store/index.ts';
import { checkCells, MAX_TABLE_CELLS } from '../limits.ts';
import type { Property } from '../minting.ts';
import type { Cell, Reading } from '../reading.ts';
import { createGrid, readFrame } from '../sheets/frame.ts';
import { fillDownGroups, readSectionHeadings } from '../sheets/groups.ts';
import { fillGridGroups } from '../sheets/normalize.ts';
import { formatExamples } from '../statistics.ts';
import { createColumnLabels, toColumn } from '../tables/columns.ts';
import type { Grid } from '../tables/grid.ts';
import { ColumnTyper } from '../values/index.ts';

/** Reads `grid` and returns true, or returns false if it has another layout. */
export type EntryReader = (grid: Grid, reading: Reading, isOnlyGrid: boolean) => boolean;

export interface EntryRow {
  cells: Cell[];
  rowNumber: number;
  /** Its values in the columns that the layout does not use, such as a unit's number. */
  properties: Property[];
}

/** The sampled cells of one column that are not empty. */
export function sampleColumn({ sample }: Grid, index: number): string[] {
  return sample.slice(1).flatMap((cells) => cells[index] || []);
}

/** Gives each row the unit that a heading or a cell above it states. Columns keep their indexes. */
function spreadGroups(grid: Grid): Grid {
  const frame = readFrame(grid);
  if (frame.rowNumbers.length > 0) readSectionHeadings(frame);
  fillDownGroups(frame);
  return createGrid(frame);
}

export class EntryTable {
  readonly rows: EntryRow[] = [];
  private readonly grid: Grid;
  private readonly reading: Reading;

  constructor(statedGrid: Grid, reading: Reading, usedColumns: number[], hasHeader = true) {
    const grid = hasHeader ? spreadGroups(statedGrid) : statedGrid;
    this.grid = grid;
    this.reading = reading;
    const { builder, minter } = reading;
    (hasHeader ? fillGridGroups(grid) : grid).forEachRow(hasHeader, (cells, rowNumber) => {
      checkCells(
        grid.sheet.label,
        this.rows.push({ cells, rowNumber, properties: [] }) * cells.length,
        MAX_TABLE_CELLS,
      );
    });
    for (const [index, label] of createColumnLabels(grid.sample[0]).entries()) {
      if (usedColumns.includes(index) || !label) continue;
      const { items, values } = toColumn(
        label,
        this.rows.map(({ cells }) => cells[index]),
      );
      const type = new ColumnTyper(reading, { label: grid.sheet.label, values: () => values }).type(
        label,
        items.flat(),
      );
      for (const [position, row] of this.rows.entries()) {
        for (const item of items[position]) {
          row.properties.push([minter.mintTerm('property', type.label), builder.literal(type.literal(item))]);
        }
      }
    }
  }

  /** Writes the node that is a row's answer. The triples that follow have that row as their source. */
  addEntry(path: string[], [name, ...aliases]: string[], { rowNumber, properties }: EntryRow): number {
    const { builder, minter } = this.reading;
    const node = minter.mintNode(...path);
    builder.setSource(this.grid.sheet.source, rowNumber);
    minter.addLabel(node, name);
    minter.addType(node, builder.iri(createDerivedIri('Entry')));
    minter.addProperties(node, properties);
    for (const value of aliases) builder.addIds(node, builder.iri(`${SKOS}altLabel`), builder.literal({ value }));
    return node;
  }

  /** `addRow` returns false for a row that it skips, and a note lists those with `reason`. */
  addRows(reason: string, addRow: (row: EntryRow) => boolean): void {
    const skipped = this.rows.filter((row) => !addRow(row)).map(({ rowNumber }) => rowNumber);
    if (skipped.length === 0) return;
    this.reading.builder.notes.push(
      `${this.grid.sheet.label}: skipped because ${reason}: row ${formatExamples(skipped)}.`,
    );
  }
}
