import { createGunzip } from 'node:zlib';
import { InputError } from '../../../common/index.ts';
import { type ReadOptions, readGraph, saveIndex } from '../../../graph/index.ts';
import { HttpError } from '../http-error.ts';
import { formatMegabytes, LIMITS } from '../limits.ts';

async function checkUnpackedSize(files: { content: Uint8Array }[]): Promise<void> {
  let size = 0;
  for (const { content } of files) {
    try {
      for await (const chunk of createGunzip({ chunkSize: 2 ** 20 }).end(content)) {
        size += chunk.length;
        if (size > LIMITS.unpackedBytes) break;
      }
    } catch {
      // Not gzipped, or damaged, which the reader will report.
    }
    if (size > LIMITS.unpackedBytes) {
      throw new HttpError(
        413,
        `The files unpack to over ${formatMegabytes(LIMITS.unpackedBytes)}, which is the limit.`,
      );
    }
  }
}

interface Upload {
  body: Uint8Array<ArrayBuffer>;
  contentType: string;
  options: Pick<ReadOptions, 'rows' | 'headerRow' | 'sheet' | 'encoding' | 'dateOrder' | 'decimalMark' | 'relation'>;
  indexPath: string;
}

/** Reads a multipart body's files as one graph, saves its index, and returns the files' names. */
export async function storeUpload({ body, contentType, options, indexPath }: Upload): Promise<string[]> {
  const form = await new Response(body, { headers: { 'content-type': contentType } }).formData().catch(() => undefined);
  const parts = [...(form?.values() ?? [])].filter((part) => typeof part !== 'string');
  if (!parts.length) throw new InputError('Send the files as multipart/form-data, in fields named "files".');
  if (parts.length > LIMITS.uploadFiles) throw new HttpError(413, `Send at most ${LIMITS.uploadFiles} files at once.`);
  const files = await Promise.all(
    parts.map(async (part) => ({ name: part.name.slice(-200), content: new Uint8Array(await part.arrayBuffer()) })),
  );
  await checkUnpackedSize(files);
  await saveIndex(await readGraph(files, options), indexPath);
  return files.map(({ name }) => name);
}
