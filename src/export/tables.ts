import type { Cell } from './table.ts';

export type TableFormat = 'csv' | 'xlsx';

export interface Table {
  /** The name of its sheet. */
  name: string;
  headings: string[];
  rows: Cell[][];
}

/** A workbook with a sheet for each table, or the first table as CSV. */
export async function encodeTables(tables: Table[], format: TableFormat): Promise<Buffer<ArrayBuffer>> {
  if (format === 'xlsx') return Buffer.from(await (await import('./workbook.ts')).writeTables(tables));
  const { formatCsvRow } = await import('./formats/csv.ts');
  const [{ headings, rows }] = tables;
  return Buffer.from([headings, ...rows].map(formatCsvRow).join(''));
}
