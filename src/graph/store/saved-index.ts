// The file: MAGIC; the version, the header's length and the header's CRC-32, as 32-bit little-endian numbers;
// the header, in JSON; then each array's bytes, in the header's order.
import { type FileHandle, open } from 'node:fs/promises';
import { crc32 } from 'node:zlib';
import { InputError, writeAtomically } from '../../common/index.ts';
import { Graph, type SharedGraph, sliceBytes } from './graph.ts';

export const INDEX_MAGIC = 'QUERIST-INDEX\0\r\n';
const VERSION = 1;
const PREAMBLE_BYTES = INDEX_MAGIC.length + 12;

interface Header {
  details: SharedGraph['details'];
  arrays: { group: string; name: string; isText: boolean; bytes: number; checksum: number }[];
}

function computeChecksum(array: ArrayBufferView): number {
  let checksum = 0;
  for (const slice of sliceBytes(array)) checksum = crc32(slice, checksum);
  return checksum;
}

function* serializeIndex({ arrays, details }: SharedGraph): Iterable<Uint8Array> {
  const listed = Object.entries(arrays).flatMap(([group, members]) =>
    Object.entries<Uint8Array | Uint32Array>({ ...members }).map(([name, array]) => ({ group, name, array })),
  );
  const header: Header = {
    details,
    arrays: listed.map(({ group, name, array }) => ({
      group,
      name,
      isText: array instanceof Uint8Array,
      bytes: array.byteLength,
      checksum: computeChecksum(array),
    })),
  };
  const json = Buffer.from(JSON.stringify(header));
  const preamble = Buffer.alloc(PREAMBLE_BYTES, INDEX_MAGIC);
  for (const [i, value] of [VERSION, json.length, computeChecksum(json)].entries()) {
    preamble.writeUInt32LE(value, INDEX_MAGIC.length + 4 * i);
  }
  yield preamble;
  yield json;
  for (const { array } of listed) yield* sliceBytes(array);
}

/** Saves the graph's in-memory arrays. `readGraph` opens the file with no parsing. */
export async function saveIndex(graph: Graph, path: string): Promise<void> {
  await writeAtomically(path, serializeIndex(graph.data));
}

async function readIndex(file: FileHandle, path: string): Promise<Graph> {
  const damaged = new InputError(`${path}: the index is truncated or damaged. Make it again with \`querist index\`.`);
  const { size } = await file.stat();
  let position = 0;
  const readNextBytes = async (length: number, checksum?: number): Promise<Buffer> => {
    let at = position;
    position += length;
    if (position > size) throw damaged;
    const bytes = Buffer.from(new SharedArrayBuffer(length));
    for (const slice of sliceBytes(bytes)) at += (await file.read(slice, 0, slice.length, at)).bytesRead;
    if (checksum !== undefined && checksum !== computeChecksum(bytes)) throw damaged;
    return bytes;
  };

  const preamble = await readNextBytes(PREAMBLE_BYTES);
  const [version, length, checksum] = [0, 4, 8].map((at) => preamble.readUInt32LE(INDEX_MAGIC.length + at));
  if (version !== VERSION) {
    throw new InputError(
      `${path}: the index is in format ${version}, and this Querist reads format ${VERSION}. ` +
        'Upgrade Querist, or make the index again with `querist index`.',
    );
  }
  const header = JSON.parse((await readNextBytes(length, checksum)).toString()) as Header;
  const arrays: Record<string, Record<string, ArrayBufferView>> = Object.create(null);
  const loading = header.arrays.map(async ({ group, name, isText, bytes, checksum }) => {
    arrays[group] = { ...arrays[group], [name]: new Uint8Array() };
    const { buffer } = await readNextBytes(bytes, checksum);
    arrays[group][name] = isText ? new Uint8Array(buffer) : new Uint32Array(buffer);
  });
  await Promise.all(loading);
  return new Graph({ arrays: arrays as unknown as SharedGraph['arrays'], details: header.details });
}

export async function openIndex(path: string): Promise<Graph> {
  const file = await open(path);
  try {
    return await readIndex(file, path);
  } finally {
    await file.close();
  }
}
