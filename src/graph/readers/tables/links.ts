// Joins tables: finds the columns whose values are the keys or names of some table's rows.
import { toNoun } from '../../../common/english/index.ts';
import { computeShare, holdsForMost } from '../../../common/index.ts';
import { isKeyHeader, isRowNumberHeader } from '../naming.ts';
import { computeDistinctRatio } from '../statistics.ts';
import { singularizePhrase, toHeaderKey, toReadableName } from '../words.ts';
import type { Column } from './columns.ts';
import type { Table } from './table.ts';

/** The share of a column's values that a table must hold. It is less where the header names that table. */
const MIN_FOUND = { unnamed: 0.6, named: 0.3 };
/** Where this share of a column's cells repeat their row's name, it restates the names and links to nothing. */
const MAX_NAME_COPIES = 0.3;
/** The same, for the share of its values that lead back to their own row. */
const MAX_SELF_LINKS = 0.9;
const NEARLY_ALL = 0.95;
const MIN_ABBREVIATION_LENGTH = 3;
const SAME_KIND = /\b(?:reports|manager|parent|supervisor|boss|mother|father|spouse|mentor|predecessor|successor)\b/;
const PERSON_ROLE = /\b(?:by|author|director|owner|manager|rep|assignee|creator|head|lead|teacher|coach|captain)\b/;
const PERSON = /^(?:person|user|employee|staff|member)$/;
const EDGE_END = /^(?:from|to|source|target)\b/;

/** One way to find a table's rows. */
export interface Lookup {
  table: Table;
  by: 'key' | 'name' | 'code';
  findRows(value: string): number[] | undefined;
}

function createLookups(table: Table): Lookup[] {
  const lookup = (by: Lookup['by'], cells: string[]): Lookup => {
    // People type a name in any case; a key's case may matter.
    const fold = (text: string): string => (by === 'name' ? toReadableName(text).toLowerCase() : text);
    const rows = Map.groupBy(cells.keys(), (row) => fold(cells[row]));
    rows.delete('');
    return { table, by, findRows: (value) => rows.get(fold(value)) };
  };
  const codes = table.columns.filter(
    (column) =>
      column !== table.key &&
      column.values.length === column.cells.length &&
      column.values.every((value) => /^[A-Z]{2,5}$/.test(value)) &&
      computeDistinctRatio(column.values) === 1,
  );
  // In a table of lines, a column of distinct numbers headed "line" is their key.
  const key =
    table.key ??
    table.columns.find(
      ({ label, cells }) =>
        label === table.noun && cells.every((cell) => /^\d+$/.test(cell)) && computeDistinctRatio(cells) === 1,
    );
  return [
    ...(key ? [lookup('key', key.cells)] : []),
    lookup('name', table.names),
    ...codes.map(({ cells }) => lookup('code', cells)),
  ];
}

/** "supplier" for "supplier ID". */
export function inferLinkRole(label: string): string {
  return label.replace(/ (?:IDs?|ids|key|code|no|number|fk|ref|name)$/i, '');
}

/** How strongly a header refers to a table: 3 by its name, 2 or 1 by a hint, 0 not at all. */
function computeAffinity(label: string, own: Table, target: Table): number {
  const role = singularizePhrase(inferLinkRole(label).replace(/ ?\d$/, ''));
  const nouns = [target.noun, target.title].flatMap((noun) => (noun ? toHeaderKey(noun) : []));
  const roleKey = toHeaderKey(role);
  if (
    nouns.some(
      (noun) => roleKey === noun || roleKey === `${noun}id` || toHeaderKey(role.split(' ').at(-1) ?? '') === noun,
    )
  )
    return 3;
  if (target === own) return SAME_KIND.test(role) ? 2 : 0;
  if (label !== 'ID' && label === target.key?.label) return 3;
  const isPerson = PERSON.test(target.noun ?? '') || target.naming.length === 2;
  // "ship via" leads to shippers, and "cust ID" to customers.
  const isReference = role !== label || / (?:via|by|to)$/.test(label);
  const isAbbreviated = role
    .split(' ')
    .some((word) => word.length >= MIN_ABBREVIATION_LENGTH && nouns.some((noun) => noun.startsWith(word)));
  return Number((isPerson && PERSON_ROLE.test(role)) || (isReference && isAbbreviated) || EDGE_END.test(role));
}

function isPlace(noun: string): boolean {
  return toNoun(noun).category === 'place';
}

function isOrganization(noun: string | undefined): boolean {
  return noun !== undefined && toNoun(noun).category === 'group';
}

export interface Link {
  lookup: Lookup;
  /** The share of the column's distinct values that were found. */
  found: number;
}

export function findLink(table: Table, column: Column, lookups: Lookup[]): Link | undefined {
  if (isRowNumberHeader(column.label)) return undefined;
  const values = [...new Set(column.items.flat())];
  // Small numbers are among any table's keys, so only the header can say that they are meant as such.
  const areNumbers = holdsForMost(values, (value) => /^[\d.,-]+$/.test(value));
  const repeatsName =
    computeShare([...column.cells.keys()], (row) => column.cells[row] === table.names[row]) > MAX_NAME_COPIES;
  const links = lookups.flatMap((lookup) => {
    const isOwn = lookup.table === table;
    const matches = values.filter((value) => lookup.findRows(value));
    const isItself =
      isOwn &&
      (repeatsName ||
        computeShare(matches, (value) => column.cells[lookup.findRows(value)?.[0] ?? 0] === value) > MAX_SELF_LINKS);
    const hint = computeAffinity(column.label, table, lookup.table);
    // "orders", with no "ID", is more likely a count.
    const isCount =
      singularizePhrase(column.label) !== column.label &&
      !/ids$/i.test(column.label) &&
      column.items.every((items) => items.length < 2);
    // A match's "country" is a place, even where teams have the names of countries.
    const isOtherKind = hint === 0 && isPlace(inferLinkRole(column.label)) && isOrganization(lookup.table.noun);
    if (isItself || isOtherKind || (areNumbers && (hint === 0 || lookup.by !== 'key' || isCount))) return [];
    const found = matches.length / values.length;
    const isEnough =
      hint >= 2 ? found >= MIN_FOUND.named : found >= MIN_FOUND.unnamed && (hint > 0 || matches.length > 1);
    return isEnough ? [{ lookup, found, hint }] : [];
  });
  const [best, next] = links.sort((a, b) => b.hint - a.hint || b.found - a.found);
  const isTie = next && next.hint === best.hint && next.found === best.found && next.lookup.table !== best.lookup.table;
  return areNumbers && isTie ? undefined : best;
}

function getIdentityColumn({ key, naming, columns }: Table): Column | undefined {
  return key ?? (naming.length > 1 ? undefined : (naming[0] ?? columns[0]));
}

export interface Joins {
  /** For the tables that hold entities of their own. */
  lookups: Lookup[];
  /** For each other table, the column that says which entity a row is about, and where that entity is. */
  owners: Map<Table, { column: Column; lookup: Lookup }>;
}

/** Sorts tables into those that hold entities, and those that only say more about entities held elsewhere. */
export function joinTables(tables: Table[]): Joins {
  const isUnique = (table: Table): boolean =>
    computeDistinctRatio(getIdentityColumn(table)?.values ?? table.names) > NEARLY_ALL;
  // The weights rank three tests: a file named after its entities, then rows that differ, then having names.
  const computePriority = (table: Table): number =>
    4 * Number(table.noun !== undefined && toHeaderKey(table.noun) === toHeaderKey(table.title)) +
    2 * Number(isUnique(table)) +
    Number(table.naming.length > 0);
  const joins: Joins = { lookups: [], owners: new Map() };
  for (const table of tables.toSorted((a, b) => computePriority(b) - computePriority(a))) {
    const column = getIdentityColumn(table);
    const link = column && column.label !== 'ID' ? findLink(table, column, joins.lookups) : undefined;
    const isSameKind = !table.noun || table.noun === link?.lookup.table.noun;
    // A list of books that starts with their authors' key has entities of its own.
    const hasOwnNames = table.key && table.naming.length > 0 && isKeyHeader(table.key.label) && !isSameKind;
    if (column && link && !hasOwnNames && (isSameKind || !isUnique(table) || link.found > NEARLY_ALL)) {
      joins.owners.set(table, { column, lookup: link.lookup });
    } else joins.lookups.push(...createLookups(table));
  }
  return joins;
}
