import { pipeline } from 'node:stream';
import { createGunzip } from 'node:zlib';
import { InputError } from './errors.ts';

/** Real data compresses up to about 50 times; a decompression bomb about 1,000 times. */
const MAX_COMPRESSION_RATIO = 250;
const MIN_CHECKED_BYTES = 16 * 2 ** 20;

/** `remedy` tells the user what to do with a trusted file. */
export function checkUnpackedSize(file: string, packed: number, unpacked: number, remedy: string): void {
  if (unpacked <= MIN_CHECKED_BYTES || unpacked <= packed * MAX_COMPRESSION_RATIO) return;
  throw new InputError(
    `${file}: it unpacks to over ${MAX_COMPRESSION_RATIO} times its size, which is the limit. If you trust it, ${remedy}.`,
  );
}

async function* copyChunks(chunks: AsyncIterable<Buffer>): AsyncGenerator<Buffer> {
  for await (const chunk of chunks) yield Buffer.from(chunk);
}

/** Each chunk of `packed` may be overwritten by the next. */
export async function* gunzipChunks(file: string, packed: AsyncIterable<Buffer>): AsyncGenerator<Buffer> {
  const gunzip = createGunzip({ chunkSize: 2 ** 18 });
  let unpacked = 0;
  try {
    for await (const chunk of pipeline(copyChunks(packed), gunzip, () => {}) as AsyncIterable<Buffer>) {
      unpacked += chunk.length;
      checkUnpackedSize(file, gunzip.bytesWritten, unpacked, 'unpack it first');
      yield chunk;
    }
  } catch (error) {
    if (!String((error as NodeJS.ErrnoException).code).startsWith('Z_')) throw error;
    throw new InputError(`${file}: the gzip data is cut off or damaged (${(error as Error).message}).`);
  }
}
