import { InputError, MAX_WHOLE_FILE_BYTES } from '../../common/index.ts';

const MB = 2 ** 20;

export const MAX_NESTING = 200;
export const MAX_XML_ENTITY_LENGTH = 256;
export const MAX_JSON_LD_PIECE_BYTES = 50 * MB;
export const MAX_DATABASE_TABLES = 1000;
export const MAX_COLUMNS = 2000;
export const MAX_SHEET_TABLES = 200;
/** A row is split before its cells can be counted. */
export const MAX_TABLE_LINE_BYTES = 16 * MB;
/** For the columns that are held while they are typed and joined: all but a fact's own three. */
export const MAX_TABLE_CELLS = 10_000_000;
/** For a workbook, Parquet or JSON file, whose cells are all held before any is understood. */
export const MAX_SHEET_CELLS = 20_000_000;

export function checkCells(file: string, cells: number, most: number): void {
  if (cells <= most) return;
  throw new InputError(
    `${file}: it has over ${most / 1e6} million cells, which is the limit. Drop some columns, or save it as N-Triples.`,
  );
}

export function checkWholeFileSize(file: string, bytes: number): void {
  if (bytes <= MAX_WHOLE_FILE_BYTES) return;
  throw new InputError(
    `${file}: it holds over ${MAX_WHOLE_FILE_BYTES / MB} MB, the limit for this format. Split it, or save it as N-Triples.`,
  );
}

export const TOO_DEEP = `it nests over ${MAX_NESTING} levels deep, which is the limit`;
