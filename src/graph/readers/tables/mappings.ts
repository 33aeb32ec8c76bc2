// Maps a table's columns to predicates, and their cells to objects.
import { memoize } from '../../../common/index.ts';
import type { Property } from '../minting.ts';
import type { Reading } from '../reading.ts';
import { ColumnTyper } from '../values/index.ts';
import type { Column } from './columns.ts';
import type { Table } from './table.ts';

export interface ColumnMapping {
  column: Column;
  isLink: boolean;
  /** Mints the predicate on first use, so that an empty column leaves no term in the graph. */
  getPredicate(): number;
  getObjects(row: number): number[];
}

/** A column whose values are entities. */
export interface ColumnLink {
  label: string;
  /** Returns undefined to drop the value. */
  resolve(item: string): number | undefined;
}

export function getProperties(mappings: ColumnMapping[], row: number): Property[] {
  return mappings.flatMap((mapping) =>
    mapping.getObjects(row).map((object): Property => [mapping.getPredicate(), object]),
  );
}

/** Returns a function that maps one column of `table`. Its `scope` keeps the predicate apart from others of that label. */
export function createColumnMapper(
  table: Table,
  reading: Reading,
): (column: Column, link?: ColumnLink, scope?: string) => ColumnMapping {
  const { builder, minter } = reading;
  const typer = new ColumnTyper(reading, {
    label: table.sheet.label,
    usesSemicolons: table.sheet.separator === ';',
    values: () => table.columns.flatMap(({ values }) => values),
  });
  const typeLiterals = (column: Column): ColumnLink => {
    const type = typer.type(column.label, column.items.flat());
    return { label: type.label, resolve: (item) => builder.literal(type.literal(item)) };
  };
  return (column, link, scope) => {
    const { label, resolve } = link ?? typeLiterals(column);
    const getObject = memoize(resolve);
    let predicate: number | undefined;
    return {
      column,
      isLink: link !== undefined,
      getPredicate: () => {
        predicate ??= minter.mintTerm(
          link ? 'relation' : 'property',
          label,
          scope && `${scope} ${label.toLowerCase()}`,
        );
        if (column.hasGaps) builder.predicatesWithGaps.add(predicate);
        return predicate;
      },
      getObjects: (row) => column.items[row].flatMap((item) => getObject(item) ?? []),
    };
  };
}
