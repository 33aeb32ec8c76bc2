// A sheet's non-empty rows, and the tests that tell a header row from a body row.
import { computeShare, InputError, isNullMarker } from '../../../common/index.ts';
import { MAX_COLUMNS } from '../limits.ts';
import type { Cell, Sheet } from '../reading.ts';
import { cleanText, getCellText, isDate, isNumber, isYear, parseEraYear } from '../values/index.ts';
import { computeFieldShare } from './field-names.ts';

export const SAMPLE_ROWS = 2000;
/** How many body rows a candidate header is compared with. */
export const CONTEXT_ROWS = 20;
const MIN_VALUE_SHARE = 0.8;
const MAX_BODY_FIELD_SHARE = 0.34;

export interface SheetRow {
  /** Cleaned text. */
  cells: string[];
  raw: Cell[];
  /** Its number in the file. */
  row: number;
}

export function cleanCells(cells: Cell[]): Cell[] {
  return cells.map((cell) => (typeof cell === 'string' ? cleanText(cell) : cell));
}

export function countFilled(cells: Cell[]): number {
  return cells.reduce((count: number, cell) => count + Number(cell.length > 0), 0);
}

/** Reads non-empty rows while `shouldContinue`, which gets the numbers of rows and cells so far, returns true. */
export function readRows(sheet: Sheet, shouldContinue: (rowCount: number, cellCount: number) => boolean): SheetRow[] {
  const rows: SheetRow[] = [];
  let cellCount = 0;
  sheet.forEachRow((raw, row) => {
    if (raw.length > MAX_COLUMNS) {
      throw new InputError(`${sheet.label}, row ${row}: it has over ${MAX_COLUMNS} columns, which is the limit.`);
    }
    const cells = raw.map((cell) => cleanText(getCellText(cell)));
    if (!cells.some(Boolean)) return true;
    cellCount += cells.length;
    return shouldContinue(rows.push({ cells, raw, row }), cellCount);
  });
  return rows;
}

/** A number or a date. */
export function isValue(text: string): boolean {
  return /\d/.test(text) && (isNumber(text) || isDate(text));
}

/** Whether `cells` could all be headers: words or years. */
export function hasOnlyLabels(cells: string[]): boolean {
  return cells.every((text) => isYear(text) || !isValue(text));
}

/** The one text in a row, which a merged range may repeat; undefined if it has several. */
export function getSoleText({ cells }: SheetRow): string | undefined {
  const text = cells.find(Boolean);
  return cells.every((cell) => !cell || cell === text) ? text : undefined;
}

/** Whether `cells` has a label over each column of `body` that holds numbers or dates, and there is such a column. */
export function contrastsInType(cells: string[], body: SheetRow[]): boolean {
  const hasYears = cells.filter(isYear).length > 1;
  let hasContrast = false;
  for (const [index, text] of cells.entries()) {
    if (isNullMarker(text) || text === 'NA') continue;
    const column = body.map((row) => row.cells[index] ?? '').filter((cell) => !isNullMarker(cell));
    if (computeShare(column, isValue) < MIN_VALUE_SHARE) continue;
    const isLabel = /^[(%\p{L}]/u.test(text) && !isValue(text) && !parseEraYear(text);
    if (!isLabel && !(hasYears && isYear(text) && computeShare(column, isYear) < 0.5)) return false;
    hasContrast = true;
  }
  return hasContrast;
}

/** Whether most of `cells` are field names, and few cells of `body` are. */
export function contrastsInVocabulary(cells: string[], body: SheetRow[]): boolean {
  return computeFieldShare(cells) > 0.5 && computeFieldShare(body.flatMap((row) => row.cells)) < MAX_BODY_FIELD_SHARE;
}
