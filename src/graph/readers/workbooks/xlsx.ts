import { zipSync } from 'fflate';
import { readXlsx } from 'hucre/xlsx';
import { checkCells, MAX_SHEET_CELLS } from '../limits.ts';
import type { Source } from '../source.ts';
import { formatNumberCell, formatSuperscript } from './display.ts';
import type { Worksheet } from './worksheet.ts';

/** The memory of an empty row, in cells. */
const CELLS_PER_EMPTY_ROW = 4;
/** A cell's or a row's tag: its column, its row, and a slash if it is empty. */
const ADDRESSED_TAG = /<(?:\w+:)?(?:c|row)\s(?:[^<]*?\s)?r\s*=\s*["']([^"'\d]{0,9})([^"']{0,20})[^<>]{0,2000}?(\/?)>/g;
/** Entries that the library would parse although they hold no cell. */
const UNUSED_ENTRY = /calcChain|pivotCacheRecords/;

/** The library allocates every row that a sheet names, and every cell up to the farthest that has a value. */
function countAllocatedCells(xml: Buffer): number {
  let [rowCount, filledRowCount, filledColumnCount] = [0, 0, 0];
  for (const [, letters, digits, slash] of xml.toString('latin1').matchAll(ADDRESSED_TAG)) {
    if (!/^[A-Z]{0,3}\d+$/.test(letters + digits)) throw new Error(`"${letters + digits}" is not a cell`.slice(0, 80));
    rowCount = Math.max(rowCount, Number(digits));
    if (slash || !letters) continue;
    filledRowCount = Math.max(filledRowCount, Number(digits));
    let column = 0;
    for (const letter of letters) column = column * 26 + letter.charCodeAt(0) - 64;
    filledColumnCount = Math.max(filledColumnCount, column);
  }
  return Math.max(rowCount * CELLS_PER_EMPTY_ROW, filledRowCount * filledColumnCount);
}

/** `entries` were inflated within the limits, so the library gets them uncompressed. */
export async function parseXlsx(source: Source, entries: Map<string, Buffer>): Promise<Worksheet[]> {
  const used = [...entries].filter(([name]) => !UNUSED_ENTRY.test(name));
  const cellCount = used.reduce((sum, [, xml]) => sum + countAllocatedCells(xml), 0);
  checkCells(source.label, cellCount, MAX_SHEET_CELLS);
  const zip = zipSync(Object.fromEntries(used), { level: 0 });
  const { sheets, dateSystem } = await readXlsx(zip, {
    readStyles: true,
    dates: 'serial',
    maxTotalCells: MAX_SHEET_CELLS,
  });
  return sheets.map(({ name, rows: values, cells, merges = [] }) => {
    const uncachedFormulas = new Map<number, number[]>();
    const rows = values.map((rowValues, row) =>
      rowValues.map((value, column) => {
        const cell = cells?.get(`${row},${column}`);
        if (typeof value === 'number') return formatNumberCell(value, cell?.style?.numFmt, dateSystem === '1904');
        if (value === null && cell?.formula !== undefined) uncachedFormulas.getOrInsert(column, []).push(row + 1);
        if (!cell?.richText) return String(value ?? '');
        source.expandBy(cell.richText.length + String(value).length);
        return cell.richText
          .map(({ text, font }) => (font?.vertAlign === 'superscript' ? formatSuperscript(text) : text))
          .join('');
      }),
    );
    return { name, rows, merges, uncachedFormulas };
  });
}
