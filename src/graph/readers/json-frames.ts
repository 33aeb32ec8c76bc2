// The column-oriented layouts in which pandas, R and Polars write a data frame as JSON.
import { isObject, type JsonObject } from './json.ts';
import { checkCells, MAX_SHEET_CELLS } from './limits.ts';
import { isYear } from './values/index.ts';

const isScalar = (value: unknown): boolean => !isObject(value) && !Array.isArray(value);

function countTypes(values: unknown[]): number {
  return new Set(values.flatMap((value) => (value === null ? [] : typeof value))).size;
}

/** `{"columns": [...], "index": [...], "data": [[...]]}`. */
function parseSplitFrame({ columns, index, data }: JsonObject): unknown[][] | undefined {
  if (!Array.isArray(columns) || !columns.every(isScalar) || !Array.isArray(data) || !data.every(Array.isArray)) return;
  if (!Array.isArray(index)) return [columns, ...data];
  return [['', ...columns], ...data.map((cells, row) => [index[row], ...cells])];
}

/** `{"name": ["Ada", "Bo"], "age": [31, 40]}`. */
function parseArrayColumns(frame: JsonObject): unknown[][] | undefined {
  const columns = Object.values(frame);
  if (!columns.every(Array.isArray) || !columns.some((cells) => cells.every(isScalar))) return undefined;
  if (columns.some((cells) => cells.length !== columns[0].length || cells.some(isObject))) return undefined;
  return [Object.keys(frame), ...columns[0].map((_, row) => columns.map((cells) => cells[row]))];
}

/** `{"name": {"0": "Ada"}, "age": {"0": 31}}`. Records under their names have this shape too, but mix types. */
function parseIndexedColumns(label: string, frame: JsonObject): unknown[][] | undefined {
  const columns = Object.values(frame);
  if (!columns.every(isObject)) return undefined;
  const keys = Object.keys(columns[0]);
  if (keys.length === 0 || columns.some((column) => Object.keys(column).length !== keys.length)) return undefined;
  checkCells(label, keys.length * columns.length, MAX_SHEET_CELLS);
  if (!columns.every((column) => keys.every((key) => key in column))) return undefined;
  const hasRowNumbers = keys.every((key) => /^\d+$/.test(key)) && !keys.every(isYear);
  const hasTypedColumns =
    columns.every((column) => countTypes(Object.values(column)) <= 1) &&
    countTypes(columns.map((column) => column[keys[0]])) > 1;
  if (!hasRowNumbers && !hasTypedColumns) return undefined;
  return [['', ...Object.keys(frame)], ...keys.map((key) => [key, ...columns.map((column) => column[key])])];
}

/** The header and rows of `frame`; undefined if it is not a data frame. */
export function parseDataFrame(label: string, frame: JsonObject): unknown[][] | undefined {
  if (Object.keys(frame).length < 2) return undefined;
  return parseSplitFrame(frame) ?? parseArrayColumns(frame) ?? parseIndexedColumns(label, frame);
}
