// Reads a SQLite database's tables, with their columns and declared keys.
import type { DatabaseSync } from 'node:sqlite';

export interface ForeignKey {
  columns: string[];
  table: string;
  /** Empty where the key refers to the primary key. */
  referencedColumns: string[];
}

export interface CatalogTable {
  name: string;
  columns: { name: string; declaredType: string }[];
  primaryKey: string[];
  foreignKeys: ForeignKey[];
  /** The column lists that a primary key or a complete unique index covers. */
  uniqueKeys: string[][];
  hasRowId: boolean;
  /** A column declares a collation, under which different texts may be equal. */
  hasCollation: boolean;
}

export function quoteIdentifier(name: string): string {
  return `"${name.replaceAll('"', '""')}"`;
}

/** SQLite compares identifiers without regard to case. */
export function findByName<Item extends { name: string }>(items: Item[], name: string): Item | undefined {
  return items.find((item) => item.name.toLowerCase() === name.toLowerCase());
}

function readTable(database: DatabaseSync, name: string, hasRowId: boolean, definition: string): CatalogTable {
  const select = (sql: string, argument = name) => database.prepare(sql).all(argument);
  // Generated columns are not listed, so no expression from the file is evaluated.
  const columns = select('SELECT name, type, pk FROM pragma_table_info(?)');
  const primaryKey = columns
    .filter(({ pk }) => pk)
    .sort((a, b) => Number(a.pk) - Number(b.pk))
    .map((column) => String(column.name));
  const references = select('SELECT * FROM pragma_foreign_key_list(?) ORDER BY id DESC, seq');
  const uniqueIndexes = select('SELECT name FROM pragma_index_list(?) WHERE "unique" AND NOT partial').map((index) =>
    select('SELECT name FROM pragma_index_info(?)', String(index.name)).map((column) => String(column.name)),
  );
  return {
    name,
    columns: columns.map((column) => ({ name: String(column.name), declaredType: String(column.type).toUpperCase() })),
    primaryKey,
    foreignKeys: [...Map.groupBy(references, ({ id }) => id).values()].map((parts) => ({
      columns: parts.map(({ from }) => String(from)),
      table: String(parts[0].table),
      referencedColumns: parts.flatMap(({ to }) => (to === null ? [] : String(to))),
    })),
    uniqueKeys: [primaryKey, ...uniqueIndexes],
    hasRowId,
    hasCollation: /\bCOLLATE\b/i.test(definition),
  };
}

/** Returns the ordinary tables in the order of their creation, and the names of the views and virtual tables. */
export function readCatalog(
  database: DatabaseSync,
  checkCount: (count: number) => void,
): { tables: CatalogTable[]; unreadNames: string[] } {
  const entries = database
    .prepare(
      `SELECT name, sql, type = 'table' AND rootpage > 0 AS isTable FROM sqlite_schema
       WHERE type IN ('table', 'view') AND name NOT LIKE 'sqlite\\_%' ESCAPE '\\' ORDER BY rowid`,
    )
    .all()
    .map(({ name, sql, isTable }) => ({ name: String(name), definition: String(sql), isTable: Boolean(isTable) }));
  checkCount(entries.length);
  const unread = entries.filter(({ isTable }) => !isTable);
  const virtualNames = unread.filter(({ definition }) => /^CREATE VIRTUAL/i.test(definition)).map(({ name }) => name);
  // A virtual table keeps its data in shadow tables, whose names extend its own.
  const tables = entries
    .filter(({ name, isTable }) => isTable && !virtualNames.some((prefix) => name.startsWith(`${prefix}_`)))
    .map(({ name, definition }) => readTable(database, name, !/\bWITHOUT\s+ROWID\b/i.test(definition), definition));
  return { tables, unreadNames: unread.map(({ name }) => name) };
}
