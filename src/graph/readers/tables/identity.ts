// Assigns rows to entities: one author may have a row for each book, and two towns may share a name.
import { holdsForMost } from '../../../common/index.ts';
import type { Column } from './columns.ts';
import type { Table } from './table.ts';

/** A row is compared with at most this many earlier entities of its name. */
const MAX_HOMONYMS = 20;
/** Up to this ratio of names to rows, repeats are too common to be homonyms. */
const MAX_NAMES_PER_ROW = 0.75;

/** Returns a test of whether two rows with one name, in a table with no key, describe one entity. */
function createIdentityTest({ columns, naming, names }: Table): (a: number, b: number) => boolean {
  const nameCount = new Set(names).size;
  const hasRepeatedNames = nameCount <= MAX_NAMES_PER_ROW * names.length;
  const others = columns
    .filter((column) => !naming.includes(column))
    .map(({ cells, values }: Column) => {
      const rowsByValue = Map.groupBy(cells.keys(), (row) => cells[row]);
      const hasOneName = ([, rows]: [string, number[]]): boolean => rows.every((row) => names[row] === names[rows[0]]);
      return {
        cells,
        isNumeric: holdsForMost(values, (value) => /^[\d\W]+$/.test(value)),
        // Few entities share a value, as with a birth date.
        isSelective: rowsByValue.size >= nameCount / 2 && holdsForMost([...rowsByValue], hasOneName),
      };
    });
  return (a, b) => {
    const stated = others.filter(({ cells }) => cells[a] && cells[b]);
    const agreeing = stated.filter(({ cells }) => cells[a] === cells[b]);
    const differing = stated.filter(({ cells }) => cells[a] !== cells[b]);
    const hasSelectiveMatch = agreeing.some(({ isSelective }) => isSelective);
    if (differing.some(({ isNumeric }) => isNumeric)) return hasSelectiveMatch && agreeing.length >= 2;
    if (differing.length === 0 || hasSelectiveMatch) return true;
    return hasRepeatedNames && (differing.length === 1 || agreeing.length > 0);
  };
}

/** For each row, the path of its entity's IRI; empty if the row lacks the table's key and name. */
export function identifyRows(table: Table): string[][] {
  const { key, naming, names, layout } = table;
  if (!key && naming.length === 0) return names.map((_, row) => ['unnamed', String(row + 1)]);
  const ids = names.map((name, row) => key?.cells[row] || name);
  const groups = Map.groupBy(ids.keys(), (row) => ids[row].replaceAll(' ', '_'));
  const paths: string[][] = ids.map((id) => (id ? [id] : []));
  if (groups.size === ids.length) return paths;
  const hasSameName = (a: number, b: number): boolean => !names[a] || !names[b] || names[a] === names[b];
  const isSame = key || layout ? hasSameName : createIdentityTest(table);
  for (const [id, rows] of groups) {
    const firstRows: number[] = [];
    for (const row of id ? rows : []) {
      const earlier = firstRows.slice(-MAX_HOMONYMS).find((first) => isSame(first, row));
      if (earlier !== undefined) paths[row] = paths[earlier];
      else if (firstRows.push(row) > 1) paths[row] = [id, String(firstRows.length)];
    }
  }
  return paths;
}
