// Finds columns that only repeat what another column says.
import { computeShare } from '../../../common/index.ts';
import { createDependencyTest } from '../dependencies.ts';
import { computeDistinctRatio } from '../statistics.ts';
import type { Column } from './columns.ts';
import { inferLinkRole } from './links.ts';
import type { Table } from './table.ts';

const MAX_SAMPLED_ROWS = 500;
const MIN_AGREEMENT = 0.9;

/** Copies of a referenced row's name or code: "team name" beside "team ID", where a table of teams has both. */
function findCopiedColumns(table: Table, target: Table): Column[] {
  const { key, naming } = target;
  if (!key || key.label === 'ID' || naming.length === 0) return [];
  const references = table.columns.filter(
    (column) => column.label.endsWith(key.label) && computeDistinctRatio(column.cells) < 1,
  );
  if (references.length === 0 || computeDistinctRatio(key.cells) < 1) return [];
  const targetRows = new Map(key.cells.map((value, row) => [value, row]));
  return references.flatMap((reference) =>
    table.columns.filter((column) => {
      const hasSameRole = column !== reference && inferLinkRole(column.label) === inferLinkRole(reference.label);
      const originals = hasSameRole ? target.columns : naming.filter(({ label }) => label === column.label);
      const sample = reference.cells.slice(0, MAX_SAMPLED_ROWS);
      return originals.some(
        ({ cells }) =>
          computeShare([...sample.keys()], (row) => column.cells[row] === cells[targetRows.get(sample[row]) ?? -1]) >=
          MIN_AGREEMENT,
      );
    }),
  );
}

/** Numeric codes beside their labels: "status code" beside "status", or "status" beside "status label". */
function findExplainedCodes({ columns, key }: Table, tables: Table[]): Column[] {
  const getStem = ({ label }: Column): string =>
    label.replace(/ (?:code|no|num|label|name|text|desc|description)$/, '');
  const isNumeric = ({ values }: Column): boolean => values.every((value) => /^-?\d+$/.test(value));
  const isReference = ({ label }: Column): boolean => tables.some((other) => other.key?.label === label);
  return [...Map.groupBy(columns, getStem).values()].flatMap((group) => {
    const code = group.length === 2 ? group.find(isNumeric) : undefined;
    const text = code && group.find((column) => !isNumeric(column));
    if (!code || !text || code === key || isReference(code)) return [];
    return createDependencyTest(code.cells)(text.cells) && createDependencyTest(text.cells)(code.cells) ? code : [];
  });
}

export function findRedundantColumns(table: Table, tables: Table[]): Set<Column> {
  const copies = tables.flatMap((target) => (target === table ? [] : findCopiedColumns(table, target)));
  return new Set([...copies, ...findExplainedCodes(table, tables)]);
}
