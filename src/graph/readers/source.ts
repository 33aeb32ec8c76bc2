import { basename } from 'node:path';
import {
  CHUNK_BYTES,
  checkUnpackedSize,
  gunzipChunks,
  InputError,
  type LineBlock,
  lineError,
  MAX_WHOLE_FILE_BYTES,
  readFileChunks,
  readLineBlocks,
  toFileError,
} from '../../common/index.ts';
import { toBytes } from '../store/index.ts';
import { checkWholeFileSize } from './limits.ts';
import type { GraphInput } from './options.ts';

export const HEAD_BYTES = 2 ** 16;

type Bytes = AsyncIterable<Buffer>;

/** An opened file, unpacked if it was gzipped. */
export interface Source {
  /** Its name in messages. */
  label: string;
  /** Its name with no directory. */
  name: string;
  /** Its name with no extensions. */
  stem: string;
  /** In lower case, with no dot and no `.gz`. */
  extension: string;
  /** What its relative IRIs resolve against. */
  baseIri: string;
  /** Set if the bytes can be read straight from disk. */
  path?: string;
  head: Buffer;
  /** All the bytes, head included. Can be read once, and each piece is overwritten by the next. */
  chunks: Bytes;
  /** The character set, if the head shows that it is not UTF-8. */
  encoding?: string;
  /** Adds to its expanded size, and throws past the limit: prefixes, entities and dictionaries expand as gzip does. */
  expandBy(bytes: number): void;
  close(): Promise<unknown>;
}

export function createLineError(file: { label: string }, line: number, problem: string): InputError {
  return lineError(file.label, line, problem);
}

export function splitName(name: string): { stem: string; extension: string } {
  const [, stem, extension = ''] = /^(.*?)(?:\.(?!gz$)(\w+))?(?:\.gz)?$/is.exec(name) as RegExpExecArray;
  return { stem, extension: extension.toLowerCase() };
}

async function* sliceChunks(bytes: Buffer): Bytes {
  for (let start = 0; start < bytes.length; start += CHUNK_BYTES) yield bytes.subarray(start, start + CHUNK_BYTES);
}

async function peekHead(bytes: Bytes): Promise<{ head: Buffer; chunks: Bytes }> {
  const iterator = bytes[Symbol.asyncIterator]();
  let start = Buffer.alloc(0);
  while (start.length < HEAD_BYTES) {
    const { done, value } = await iterator.next();
    if (done) break;
    start = Buffer.concat([start, value]);
  }
  async function* replayChunks(): Bytes {
    yield start;
    yield* { [Symbol.asyncIterator]: () => iterator };
  }
  return { head: start.subarray(0, HEAD_BYTES), chunks: replayChunks() };
}

/** From a byte-order mark, the zeros that UTF-16 leaves between ASCII letters, or an XML declaration. */
function findDeclaredEncoding(head: Buffer): string | undefined {
  const start = head.toString('latin1', 0, 200);
  if (start.startsWith('\xff\xfe') || /^(?:[ -~]\0){4}/.test(start)) return 'utf-16le';
  if (start.startsWith('\xfe\xff') || /^(?:\0[ -~]){4}/.test(start)) return 'utf-16be';
  return /^<\?xml[^>]*encoding=["'](?!utf)([\w-]+)/i.exec(start)?.[1];
}

/** `onChunk` is called as each piece is read, and may throw to stop. */
export async function openSource(input: GraphInput, onChunk: () => void, baseIri: string): Promise<Source> {
  const path = typeof input === 'string' && input !== '-' ? input : undefined;
  const label = typeof input === 'string' ? (path ?? 'standard input') : input.name;
  const file = path === undefined ? undefined : readFileChunks(path);
  async function* read(): Bytes {
    try {
      if (typeof input === 'string') yield* file ?? process.stdin;
      else yield* sliceChunks(typeof input.content === 'string' ? Buffer.from(input.content) : toBytes(input.content));
    } catch (error) {
      throw toFileError(label, error);
    }
  }
  let [bytesRead, expanded] = [0, 0];
  async function* countChunks(chunks: Bytes): Bytes {
    for await (const chunk of chunks) {
      bytesRead += chunk.length;
      onChunk();
      yield chunk;
    }
  }
  const raw = await peekHead(read());
  const isGzip = raw.head[0] === 0x1f && raw.head[1] === 0x8b;
  const { head, chunks } = isGzip ? await peekHead(gunzipChunks(label, raw.chunks)) : raw;
  const name = basename(label);
  return {
    label,
    name,
    ...splitName(name),
    baseIri,
    path: isGzip ? undefined : path,
    head,
    chunks: countChunks(chunks),
    encoding: findDeclaredEncoding(head),
    expandBy(bytes: number): void {
      expanded += bytes;
      checkUnpackedSize(label, bytesRead, expanded, 'save it as CSV or N-Triples');
    },
    close: async () => file?.return(undefined),
  };
}

export async function readWholeBytes({ label, chunks }: Pick<Source, 'label' | 'chunks'>): Promise<Buffer> {
  const copies: Buffer[] = [];
  let size = 0;
  for await (const chunk of chunks) {
    size += chunk.length;
    checkWholeFileSize(label, size);
    copies.push(Buffer.from(chunk));
  }
  return Buffer.concat(copies);
}

async function* transcodeChunks({ chunks, label }: Source, encoding: string): Bytes {
  const { default: iconv } = await import('iconv-lite');
  if (!iconv.encodingExists(encoding)) throw new InputError(`${label}: unknown character set. Save it as UTF-8.`);
  const decoder = iconv.getDecoder(encoding);
  for await (const chunk of chunks) yield Buffer.from(decoder.write(chunk));
}

/** The text as UTF-8, in blocks of whole lines. */
export function readTextBlocks(source: Source, maxLineBytes = MAX_WHOLE_FILE_BYTES): AsyncIterable<LineBlock> {
  return readLineBlocks(
    source.label,
    source.encoding ? transcodeChunks(source, source.encoding) : source.chunks,
    maxLineBytes,
  );
}
