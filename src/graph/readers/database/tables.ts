// Loads a database's tables, and resolves their keys, references and names.
import type { DatabaseSync, SQLOutputValue } from 'node:sqlite';
import { lookUp } from '../../../common/english/index.ts';
import { checkUnpackedSize, computeShare, memoize } from '../../../common/index.ts';
import { checkCells, checkWholeFileSize, MAX_TABLE_CELLS } from '../limits.ts';
import { findNamingFields, getKeyNoun, isIdHeader, isKeyHeader } from '../naming.ts';
import { ROWS_PER_REPORT } from '../reading.ts';
import { computeDistinctRatio } from '../statistics.ts';
import { createColumnLabels } from '../tables/columns.ts';
import { inferLinkRole } from '../tables/links.ts';
import { isUpperCase, singularizePhrase, toHeaderKey, toLabel } from '../words.ts';
import { type CatalogTable, type ForeignKey, findByName, quoteIdentifier } from './catalog.ts';
import { type DatabaseColumn, typeColumn } from './columns.ts';

export interface DatabaseTable {
  name: string;
  catalog: CatalogTable;
  noun: string;
  rowCount: number;
  columns: DatabaseColumn[];
  /** Set if the primary key is one column with no nulls. */
  keyColumn?: DatabaseColumn;
  /** An expression that identifies a row. */
  key: string;
}

/** A resolved foreign key. `expression` gives the key of the row in `target`. */
export interface Reference {
  label: string;
  columns: DatabaseColumn[];
  cells: string[];
  target: DatabaseTable;
  expression: string;
  conditions: string[];
}

/** The share of a column's values that a table's key must hold for an undeclared reference. */
const MIN_INCLUSION = 0.9;
const MAX_HEADER_WORDS = 6;

function inferNoun(tableName: string, keyLabel = ''): string {
  const title = singularizePhrase(toLabel(tableName, isUpperCase(tableName)).replace(/^(?:tbl|dim|fact|t) /, ''));
  const keyNoun = getKeyNoun(keyLabel);
  // "cust_order" holds orders.
  const isUnknown = (word: string): boolean => lookUp(word).noun + lookUp(word).adjective === 0;
  return keyNoun && title.endsWith(` ${keyNoun}`) && title.split(' ').some(isUnknown) ? keyNoun : title;
}

/** `context.cellCount` and `context.textLength` accumulate over the tables of one database. */
export function loadTable(
  database: DatabaseSync,
  catalog: CatalogTable,
  context: { label: string; byteCount: number; cellCount: number; textLength: number; report(): void },
): DatabaseTable {
  const { name, primaryKey, hasCollation } = catalog;
  const identifiers = catalog.columns.map((column) => quoteIdentifier(column.name));
  // Only the storage class of a blob is needed.
  const selected = identifiers.map((column) => `iif(typeof(${column}) = 'blob', x'', ${column})`);
  const statement = database.prepare(`SELECT ${selected.join(', ')} FROM ${quoteIdentifier(name)} NOT INDEXED`);
  statement.setReturnArrays(true);
  statement.setReadBigInts(true);
  const stored: SQLOutputValue[][] = identifiers.map(() => []);
  let rowCount = 0;
  for (const row of statement.iterate() as Iterable<unknown> as Iterable<SQLOutputValue[]>) {
    if (rowCount++ % ROWS_PER_REPORT === 0) context.report();
    context.cellCount += row.length;
    checkCells(context.label, context.cellCount, MAX_TABLE_CELLS);
    for (const [index, value] of row.entries()) {
      stored[index].push(value);
      if (typeof value === 'string') context.textLength += value.length;
    }
    // A column's default is stored once, however many rows have it.
    checkUnpackedSize(context.label, context.byteCount, context.textLength, 'drop the columns with long defaults');
    checkWholeFileSize(context.label, context.textLength);
  }
  const labels = createColumnLabels(catalog.columns.map((column) => column.name));
  const columns = catalog.columns.map((column, index) => {
    const isCollated = hasCollation && stored[index].some((value) => typeof value === 'string');
    const reference = isCollated ? `${identifiers[index]} COLLATE BINARY` : identifiers[index];
    return typeColumn(column, labels[index] || column.name, reference, stored[index]);
  });
  const candidate = primaryKey.length === 1 ? findByName(columns, primaryKey[0]) : undefined;
  const keyColumn = candidate?.stored.includes(null) ? undefined : candidate;
  const rowId = catalog.hasRowId
    ? (['rowid', 'oid'].find((alias) => !findByName(columns, alias)) ?? '_rowid_')
    : `(${primaryKey.map((column) => `quote(${quoteIdentifier(column)})`).join(" || ',' || ")})`;
  const noun = inferNoun(name, keyColumn?.label);
  return { name, catalog, noun, rowCount, columns, keyColumn, key: keyColumn?.reference ?? rowId };
}

function resolveForeignKey(table: DatabaseTable, key: ForeignKey, tables: DatabaseTable[]): Reference | undefined {
  const target = findByName(tables, key.table);
  if (!target) return undefined;
  const referenced = key.referencedColumns.length > 0 ? key.referencedColumns : target.catalog.primaryKey;
  const toSignature = (names: string[]): string =>
    names
      .map((name) => name.toLowerCase())
      .sort()
      .join('\0');
  const columns = key.columns.flatMap((name) => findByName(table.columns, name) ?? []);
  const isUnique = target.catalog.uniqueKeys.some((names) => toSignature(names) === toSignature(referenced));
  if (!isUnique || columns.length !== referenced.length) return undefined;
  const [first] = columns;
  const role = columns.length === 1 ? inferLinkRole(first.label) : '';
  const label = role && !isIdHeader(role) && toHeaderKey(role) !== `${toHeaderKey(target.noun)}id` ? role : target.noun;
  const cells = first.cells.map((_, row) => columns.map((column) => column.cells[row]).join('\0'));
  const keys = new Set(target.keyColumn?.stored);
  const refersToKey = columns.length === 1 && findByName(target.columns, referenced[0]) === target.keyColumn;
  if (refersToKey && first.stored.every((value) => value === null || keys.has(value))) {
    const conditions = first.stored.includes(null) ? [`${first.reference} IS NOT NULL`] : [];
    return { label, columns, cells, target, expression: first.reference, conditions };
  }
  // A subquery handles a composite key, a reference to another unique column, and a value with no row.
  const alias = quoteIdentifier(`${table.name} parent`);
  const matches = columns.map(
    ({ name }, index) =>
      `${alias}.${quoteIdentifier(referenced[index])} = ${quoteIdentifier(table.name)}.${quoteIdentifier(name)}`,
  );
  const expression = `(SELECT ${target.key} FROM ${quoteIdentifier(target.name)} AS ${alias} WHERE ${matches.join(' AND ')})`;
  return { label, columns, cells, target, expression, conditions: [`${expression} IS NOT NULL`] };
}

/** Many databases declare no foreign keys. A column refers to a table if it is named after it and holds its keys. */
function createForeignKeyInferrer(tables: DatabaseTable[]): (column: DatabaseColumn) => ForeignKey | undefined {
  const tablesByHeader = new Map<string, DatabaseTable>();
  for (const table of tables) {
    const { noun, keyColumn } = table;
    if (keyColumn) tablesByHeader.getOrInsert(`${toHeaderKey(noun)}id`, table);
    if (keyColumn && getKeyNoun(keyColumn.label)) tablesByHeader.getOrInsert(toHeaderKey(keyColumn.label), table);
  }
  const getKeys = memoize(({ keyColumn }: DatabaseTable) => new Set(keyColumn?.cells));
  return ({ name, label, values }) => {
    // "home team ID" refers to teams.
    const words = label.split(' ').slice(-MAX_HEADER_WORDS);
    const [target] = words.flatMap((_, index) => tablesByHeader.get(toHeaderKey(words.slice(index).join(''))) ?? []);
    const isIncluded = target && computeShare(values, (value) => getKeys(target).has(value)) >= MIN_INCLUSION;
    return isIncluded ? { columns: [name], table: target.name, referencedColumns: [] } : undefined;
  };
}

/** Each table's references, in the order of their columns. */
export function findReferences(tables: DatabaseTable[]): Map<DatabaseTable, Reference[]> {
  const inferForeignKey = createForeignKeyInferrer(tables);
  const listReferences = (table: DatabaseTable): Reference[] => {
    const resolve = (key?: ForeignKey): Reference | [] => (key && resolveForeignKey(table, key, tables)) ?? [];
    const declared = table.catalog.foreignKeys.flatMap(resolve);
    const excluded = new Set([table.keyColumn, ...declared.flatMap(({ columns }) => columns)]);
    const inferred = table.columns.flatMap((column) => (excluded.has(column) ? [] : resolve(inferForeignKey(column))));
    const getPosition = ({ columns }: Reference): number => table.columns.indexOf(columns[0]);
    return [...declared, ...inferred].sort((a, b) => getPosition(a) - getPosition(b));
  };
  return new Map(tables.map((table) => [table, listReferences(table)]));
}

/** `columns` are those of `table` that refer to no other row. */
export function findNamingColumns(
  table: DatabaseTable,
  columns: DatabaseColumn[],
  hasReferences: boolean,
): DatabaseColumn[] {
  const { noun, keyColumn, rowCount } = table;
  const texts = columns.filter(({ datatype, values }) => datatype === 'string' && values.length > 0);
  const own = texts.find(({ label }) => toHeaderKey(label) === `${toHeaderKey(noun)}name`);
  if (own) return [own];
  const key = keyColumn && isKeyHeader(keyColumn.label) ? keyColumn : undefined;
  // Passing a key makes a column qualify by its header: a row that refers to others need not have a name.
  const naming = findNamingFields(texts, rowCount, noun, key ?? (hasReferences ? table.columns[0] : undefined));
  // A lookup table has a key and one text.
  const isLookup =
    !hasReferences && columns.length <= 2 && texts.length === 1 && computeDistinctRatio(texts[0].values) > 0.5;
  return naming.length === 0 && isLookup ? texts : naming;
}
