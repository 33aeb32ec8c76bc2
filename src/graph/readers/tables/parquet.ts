import { brotliDecompressSync, gunzipSync, zstdDecompressSync } from 'node:zlib';
import { type Compressors, type FileMetaData, parquetMetadata, parquetReadObjects } from 'hyparquet';
import { parquetHeader } from 'hyparquet/src/column.js';
import { InputError } from '../../../common/index.ts';
import { findShortestFloat } from '../../store/index.ts';
import { checkCells, checkWholeFileSize, MAX_SHEET_CELLS } from '../limits.ts';
import type { Reader } from '../reading.ts';
import { readWholeBytes, type Source } from '../source.ts';
import { createRecordSheet } from './records.ts';

/** The least that a decoded value takes in memory. */
const BYTES_PER_VALUE = 8;

/** Snappy is built in. */
const compressors: Compressors = {
  GZIP: (bytes, length) => gunzipSync(bytes, { maxOutputLength: length || 1 }),
  BROTLI: (bytes, length) => brotliDecompressSync(bytes, { maxOutputLength: length || 1 }),
  ZSTD: (bytes, length) => zstdDecompressSync(bytes, { maxOutputLength: length || 1 }),
};

/** Goes by each page's own header, as the library does: the totals in the footer may be false. */
function checkSize(source: Source, file: ArrayBuffer, { row_groups: groups }: FileMetaData): void {
  let [bytes, values] = [0, 0];
  for (const { columns, num_rows: rows } of groups) {
    const valuesBefore = values;
    for (const column of columns.flatMap(({ meta_data: column }) => column ?? [])) {
      const start = Number(column.dictionary_page_offset || column.data_page_offset);
      const reader = { view: new DataView(file, start, Number(column.total_compressed_size)), offset: 0 };
      while (reader.offset < reader.view.byteLength - 1) {
        const page = parquetHeader(reader);
        const header = page.data_page_header ?? page.data_page_header_v2 ?? page.dictionary_page_header;
        const [packed, unpacked, count] = [
          page.compressed_page_size,
          page.uncompressed_page_size,
          header?.num_values ?? 0,
        ];
        if (![packed, unpacked, count].every((size) => size >= 0)) throw new Error('a page has no size');
        reader.offset += packed;
        bytes += unpacked;
        if (!page.dictionary_page_header) values += count;
        source.expandBy(Math.max(unpacked, count * BYTES_PER_VALUE));
      }
    }
    if (!(rows >= 0 && rows <= values - valuesBefore)) throw new Error('it has more rows than values');
  }
  checkWholeFileSize(source.label, bytes);
  checkCells(source.label, values, MAX_SHEET_CELLS);
}

export const readParquet: Reader = async (source, { sheets }) => {
  const file = new Uint8Array(await readWholeBytes(source)).buffer;
  try {
    const metadata = parquetMetadata(file);
    checkSize(source, file, metadata);
    const records = await parquetReadObjects({ file, metadata, compressors });
    // Both kinds come back as doubles, with digits that nobody wrote: 0.1 as 0.10000000149.
    for (const { name, type, scale } of metadata.schema) {
      if (type !== 'FLOAT' && !scale) continue;
      for (const record of records) {
        const value: unknown = record[name];
        if (typeof value === 'number') record[name] = scale ? value.toFixed(scale) : findShortestFloat(value);
      }
    }
    sheets.push(createRecordSheet(source, undefined, records));
  } catch (error) {
    if (error instanceof InputError) throw error;
    throw new InputError(`${source.label}: this Parquet file cannot be read (${(error as Error).message}).`);
  }
};
