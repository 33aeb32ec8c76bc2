import { open } from 'node:fs/promises';
import { pipeline, Readable } from 'node:stream';
import { createGzip } from 'node:zlib';
import { InputError } from './errors.ts';
import { toFileError, writeAtomically } from './files.ts';
import { gunzipChunks } from './unpacking.ts';

export const CHUNK_BYTES = 2 ** 18;

/**
 * A file's bytes, in chunks. A chunk is overwritten when the next is requested, so a caller that retains one must copy it:
 * a new buffer for each would cost 30 MB and many garbage collections.
 */
export async function* readFileChunks(path: string): AsyncGenerator<Buffer> {
  const file = await open(path);
  const buffers = [0, 1].map(() => Buffer.allocUnsafe(CHUNK_BYTES));
  try {
    for (let chunkIndex = 0, reading = file.read(buffers[0], 0, CHUNK_BYTES, null); ; chunkIndex++) {
      const { buffer, bytesRead } = await reading;
      if (bytesRead === 0) return;
      // The next chunk is read while the caller works. A failure is thrown when that chunk is requested.
      reading = file.read(buffers[(chunkIndex + 1) % 2], 0, CHUNK_BYTES, null);
      reading.catch(() => {});
      yield buffer.subarray(0, bytesRead);
    }
  } finally {
    await file.close();
  }
}

/** As `readFileChunks`, decompressed if the file's name ends in `.gz`, and with errors converted to InputError. */
export async function* streamBytes(path: string): AsyncGenerator<Buffer> {
  try {
    const chunks = readFileChunks(path);
    yield* /\.gz$/i.test(path) ? gunzipChunks(path, chunks) : chunks;
  } catch (error) {
    throw error instanceof InputError ? error : toFileError(path, error);
  }
}

function* coalesceChunks(pieces: Iterable<string | Uint8Array>): Generator<Buffer> {
  let pending: Uint8Array[] = [];
  let size = 0;
  for (const chunk of pieces) {
    pending.push(typeof chunk === 'string' ? Buffer.from(chunk) : chunk);
    size += chunk.length;
    if (size < CHUNK_BYTES) continue;
    yield Buffer.concat(pending);
    [pending, size] = [[], 0];
  }
  yield Buffer.concat(pending);
}

/** Writes many small chunks atomically, compressed if the name ends in `.gz`. */
export function writePieces(path: string, pieces: Iterable<string | Uint8Array>): Promise<void> {
  const chunks = coalesceChunks(pieces);
  return writeAtomically(path, /\.gz$/i.test(path) ? pipeline(Readable.from(chunks), createGzip(), () => {}) : chunks);
}
