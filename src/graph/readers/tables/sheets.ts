import { InputError } from '../../../common/index.ts';
import { takeGlossaries } from '../glossaries/index.ts';
import { takeEdgeLists, takeGraphExports } from '../property-graphs/csv.ts';
import type { Reading } from '../reading.ts';
import { normalizeGrids } from '../sheets/normalize.ts';
import { splitSheet } from '../sheets/regions.ts';
import { addRelationColumn } from './edge-names.ts';
import { EntityTables } from './entity-tables.ts';
import { findGrid, type Grid } from './grid.ts';
import { createUnnamedEdgesError, inferTripleLayout } from './layout.ts';
import { joinTables } from './links.ts';
import { readTables } from './table.ts';
import { type TripleGrid, TripleTables } from './triple-table.ts';

function findGrids(reading: Reading): Grid[] {
  const skipped: string[] = [];
  const grids = reading.sheets
    .splice(0)
    .flatMap((sheet) => splitSheet(sheet, reading))
    .flatMap((sheet) => {
      const grid = findGrid(sheet, reading);
      if (!grid) skipped.push(`${sheet.label}: no table of two or more columns was found.`);
      return grid ?? [];
    });
  if (grids.length === 0 && reading.builder.tripleCount + reading.nodes.length === 0) {
    throw new InputError(
      `${skipped.join(' ')} Pass RDF, or a table whose cells are separated by commas, semicolons or tabs.`,
    );
  }
  reading.builder.notes.push(...skipped);
  return grids;
}

/** Determines what each sheet holds, and adds them all, joined to one another. */
export function addSheets(reading: Reading): void {
  const { relation } = reading.options;
  const unclaimed = takeGlossaries(takeGraphExports(findGrids(reading), reading), reading);
  const plain = normalizeGrids(unclaimed, reading).map((grid) => {
    const layout = inferTripleLayout(grid, reading.options);
    return relation && layout?.relation === -1 ? addRelationColumn(grid, layout, relation) : { grid, layout };
  });
  const grids = takeEdgeLists(plain, reading);
  const named = grids.filter((entry): entry is TripleGrid => entry.layout !== undefined && entry.layout.relation >= 0);
  const others = grids.filter((entry) => !named.includes(entry as TripleGrid));
  const tables = readTables(
    others.map(({ grid }) => grid),
    reading,
  );
  // Bare pairs make sense only as a link table between the rows of others.
  const pairs = others.filter(({ layout }) => layout);
  const linkTables = pairs.some(({ layout }) => layout?.hasHeader) ? [...joinTables(tables).owners.keys()] : [];
  const unnamed = pairs
    .filter(({ grid, layout }) => !layout?.hasHeader || !linkTables.some(({ sheet }) => sheet === grid.sheet))
    .map(({ grid }) => grid.sheet);
  const errors = unnamed.map(({ label }) => createUnnamedEdgesError(label));
  if (errors.length > 0 && errors.length === grids.length) throw errors[0];
  reading.builder.notes.push(...errors.map(({ message }) => message));
  const entities = new EntityTables(
    tables.filter(({ sheet }) => !unnamed.includes(sheet)),
    reading,
  );
  entities.addTriples();
  if (named.length > 0) new TripleTables(named, reading, (name) => entities.findRow(name)).addTriples();
}
