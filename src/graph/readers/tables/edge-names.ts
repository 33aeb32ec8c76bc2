// Gives a relation to an edge list that names none.
import type { Cell } from '../reading.ts';
import type { Grid } from './grid.ts';
import type { TripleLayout } from './layout.ts';

/** Appends a column that holds `relation`. An edge that Gephi marks as undirected is visited in both directions. */
export function addRelationColumn(
  grid: Grid,
  layout: TripleLayout,
  relation: string,
): { grid: Grid; layout: TripleLayout } {
  const { hasHeader, subject, object } = layout;
  const sample = grid.sample.map((cells, index) => [...cells, hasHeader && index === 0 ? 'relation' : relation]);
  const forEachRow: Grid['forEachRow'] = (skipsHeader, visit) =>
    grid.forEachRow(skipsHeader, (cells, row, ambiguity) => {
      const named: Cell[] = [...cells, relation];
      visit(named, row, ambiguity);
      const isUndirected = cells.some((cell) => typeof cell === 'string' && cell.toLowerCase() === 'undirected');
      if (isUndirected) visit(named.with(subject, cells[object]).with(object, cells[subject]), row, ambiguity);
    });
  return { grid: { ...grid, sample, forEachRow }, layout: { ...layout, relation: sample[0].length - 1 } };
}
