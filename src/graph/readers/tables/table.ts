// Reads grids into tables of labelled columns, each with a model of its rows.
import { checkCells, MAX_TABLE_CELLS } from '../limits.ts';
import type { Cell, Reading, Sheet } from '../reading.ts';
import { findNounInName, getContentWords, singularizePhrase, toHeaderKey } from '../words.ts';
import { type Column, createColumnLabels, toColumn } from './columns.ts';
import type { Grid } from './grid.ts';
import { findRedundantColumns } from './redundant-columns.ts';
import { inferRowModel, type RowModel } from './row-model.ts';

interface TableContent {
  sheet: Sheet;
  /** Where each row came from. */
  origins: { source: string; row: number }[];
  columns: Column[];
  /** Its sheet's or file's name in the singular, such as "order line"; may be empty. */
  title: string;
  /** Ragged rows: the columns whose cells could not be read, and those that have a value. */
  raggedRows: { gaps: Column[]; filled: Column[] }[];
}

export type Table = TableContent & RowModel;

/** A header that leaves it to the table's name to say what is measured. */
const GENERIC_MEASURE = /^(?:obs )?value$/;

function getTitle({ names }: Sheet): string {
  return singularizePhrase(names.map((name) => getContentWords(name).join(' ')).find(Boolean) ?? '');
}

function getSheetNoun({ names }: Sheet): string | undefined {
  // A sheet called "Films" in "cinemas.xlsx" holds films, and one called "Staff" does not hold cinemas.
  return findNounInName(names.find((name) => getContentWords(name).length > 0) ?? '');
}

/** A row whose name or key could not be read is lost whole. */
function markGaps({ raggedRows, key, naming }: Table): void {
  const identifying = key ? [key] : naming;
  for (const { gaps, filled } of raggedRows) {
    const isLost = gaps.some((column) => identifying.includes(column));
    for (const column of isLost ? [...gaps, ...filled] : gaps) column.hasGaps = true;
  }
}

function readContent(grids: Grid[], reading: Reading): TableContent {
  const { sheet, sample } = grids[0];
  const labels = createColumnLabels(sample[0]);
  const cells: Cell[][] = labels.map(() => []);
  const origins: Table['origins'] = [];
  const ambiguousRows: { row: Cell[]; gaps: number[] }[] = [];
  for (const grid of grids) {
    grid.forEachRow(true, (row, number, ambiguity) => {
      if (ambiguity) ambiguousRows.push({ row, gaps: ambiguity.gaps });
      if (ambiguity && row.every((cell) => cell === '')) return;
      origins.push({ source: grid.sheet.source, row: number });
      checkCells(sheet.label, origins.length * labels.length, MAX_TABLE_CELLS);
      for (const [index, cell] of row.entries()) cells[index].push(cell);
    });
  }
  const byIndex = labels.map((label, index) => {
    const isRowNumber = index === 0 && cells[0].every((cell) => /^\d+$/.test(String(cell)));
    if (label || (index === 0 && !isRowNumber)) return toColumn(label || 'name', cells[index]);
    if (!isRowNumber) reading.builder.notes.push(`${sheet.label}: skipped column ${index + 1}, which has no header.`);
    return undefined;
  });
  const raggedRows = ambiguousRows.map(({ row, gaps }) => ({
    gaps: gaps.flatMap((index) => byIndex[index] ?? []),
    filled: row.flatMap((cell, index) => (cell === '' ? [] : (byIndex[index] ?? []))),
  }));
  return {
    sheet,
    origins,
    columns: byIndex.filter((column) => column !== undefined),
    title: getTitle(sheet),
    raggedRows,
  };
}

/** Sheets with the same header and the same noun, such as the parts of one export, are one table. */
export function readTables(grids: Grid[], reading: Reading): Table[] {
  const parts = Map.groupBy(grids, ({ sheet, sample }) => [getTitle(sheet), ...sample[0].map(toHeaderKey)].join());
  const contents = [...parts.values()]
    .map((group) => readContent(group, reading))
    .filter(({ origins, columns }) => origins.length > 0 && columns.length > 0);
  const headerCounts = Map.groupBy(
    contents.flatMap(({ columns }) => columns),
    ({ label }) => toHeaderKey(label),
  );
  const isReferenced = (label: string): boolean => (headerCounts.get(toHeaderKey(label))?.length ?? 0) > 1;
  const toTable = (content: TableContent): Table => {
    const { sheet, title, columns } = content;
    const model = inferRowModel(columns, { title, sheetNoun: getSheetNoun(sheet), isReferenced });
    // A name in the singular is taken for a noun where tables use it as one.
    if (title && headerCounts.has(`${toHeaderKey(title)}id`)) model.noun ??= title;
    return { ...content, ...model };
  };
  const drafts = contents.map(toTable);
  return drafts.map((draft, index) => {
    const redundant = findRedundantColumns(draft, drafts);
    const columns = draft.columns.filter((column) => !redundant.has(column));
    const table = redundant.size > 0 ? toTable({ ...contents[index], columns }) : draft;
    const measure = table.layout?.measures.find(({ label }) => GENERIC_MEASURE.test(label));
    if (measure && table.title && table.title !== table.noun) measure.label = table.title;
    markGaps(table);
    return table;
  });
}
