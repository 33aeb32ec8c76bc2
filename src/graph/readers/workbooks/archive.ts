import { Unzip, UnzipInflate } from 'fflate';
import { checkUnpackedSize } from '../../../common/index.ts';
import { checkWholeFileSize } from '../limits.ts';

const STEP_BYTES = 2 ** 14;
/** The entries that hold cells and their formats. */
const CELL_ENTRY = /(?:\.xml|\.rels|^mimetype)$/;

export interface Archive {
  entryNames: string[];
  /** The content of the entries that match `CELL_ENTRY`. */
  entries: Map<string, Buffer>;
}

/** Counts the bytes as they are inflated, since the sizes that a ZIP file declares may be false. */
export function extractArchive(label: string, zip: Buffer): Archive {
  const entryNames: string[] = [];
  const entryChunks = new Map<string, Uint8Array[]>();
  let byteCount = 0;
  const unzip = new Unzip((file) => {
    entryNames.push(file.name);
    if (!CELL_ENTRY.test(file.name)) return;
    const chunks: Uint8Array[] = [];
    entryChunks.set(file.name, chunks);
    file.ondata = (error, chunk) => {
      if (error) throw error;
      chunks.push(chunk);
      byteCount += chunk.length;
      checkUnpackedSize(label, zip.length, byteCount, 'save it as CSV');
      checkWholeFileSize(label, byteCount);
    };
    file.start();
  });
  unzip.register(UnzipInflate);
  for (let offset = 0; offset < zip.length; offset += STEP_BYTES) {
    unzip.push(zip.subarray(offset, offset + STEP_BYTES), offset + STEP_BYTES >= zip.length);
  }
  return { entryNames, entries: new Map([...entryChunks].map(([name, chunks]) => [name, Buffer.concat(chunks)])) };
}
