import writeExcelFile, { type Cell as SheetCell } from 'write-excel-file/node';
import { InputError } from '../common/index.ts';
import type { Table } from './tables.ts';
import { repackZip } from './zip.ts';

export type { SheetCell };

const MAX_ROWS = 1_048_576;
const MAX_COLUMN_WIDTH = 70;

/** A typed text cell is never a formula, and the `@` format keeps it text when someone edits it. */
export function createTextCell(text: string): SheetCell {
  // Excel reads `_x0041_` as the character with that code.
  return text ? { type: String, format: '@', value: text.replace(/_(?=x[\da-f]{4}_)/gi, '_x005F_') } : null;
}

export async function writeWorkbook(
  rows: SheetCell[][],
  widths: number[],
  stickyRowsCount?: number,
): Promise<Uint8Array> {
  const columns = widths.map((width) => ({ width }));
  return repackZip(await writeExcelFile(rows, { sheet: 'Questions', columns, stickyRowsCount }).toBuffer());
}

/** A sheet for each table, with a frozen header row and columns as wide as their text. */
export async function writeTables(tables: Table[]): Promise<Uint8Array> {
  const sheets = tables.map(({ name, headings, rows }) => {
    if (rows.length >= MAX_ROWS)
      throw new InputError(`The sheet "${name}" has more than 1,048,575 rows, which Excel forbids. Use CSV.`);
    const data: SheetCell[][] = [
      headings.map((value) => ({ value, fontWeight: 'bold' })),
      ...rows.map((row) => row.map((cell) => (typeof cell === 'number' ? cell : createTextCell(cell)))),
    ];
    const columns = headings.map(({ length }, index) => {
      const maxLength = rows.reduce((maximum, row) => Math.max(maximum, String(row[index]).length), length);
      return { width: Math.min(MAX_COLUMN_WIDTH, maxLength + 2) };
    });
    return { sheet: name, data, columns, stickyRowsCount: 1 };
  });
  return repackZip(await writeExcelFile(sheets).toBuffer());
}
