import { createHash } from 'node:crypto';
import { hashText, InputError, mix, Random, readBytes, writeAtomically } from '../../common/index.ts';
import { parseSafetensors } from '../safetensors.ts';
import { countElements, type Graph, toBytes, type Values, type Weights } from './graph.ts';

/** A checkpoint holds up to four numbers for each weight, and Node reads 2 GB at most. */
const MAX_WEIGHTS = 120e6;

/** Each weight has a random stream of its own, so that adding a layer leaves the others as they were. */
export function initializeWeights(graph: Graph, seed: number): Weights {
  const total = [...graph.parameters.values()].reduce((sum, { shape }) => sum + countElements(shape), 0);
  if (total > MAX_WEIGHTS) throw new InputError(`A model may have ${MAX_WEIGHTS / 1e6} million weights at most.`);
  const weights: Weights = new Map();
  for (const { name, shape, initializer: start } of graph.parameters.values()) {
    const { mean = 0, deviation = 0 } = start;
    const random = new Random(mix(seed, hashText(name)));
    const data = new Float32Array(countElements(shape));
    for (let i = 0; i < data.length; i++) data[i] = mean + (random.next() - 0.5) * Math.sqrt(12) * deviation;
    weights.set(name, { shape, data });
  }
  return weights;
}

export function copyWeights(weights: Weights): Weights {
  return new Map([...weights].map(([name, { shape, data }]) => [name, { shape, data: data.slice() }]));
}

/** Interpolates `weights` towards `target` by `ratio`, in place. */
export function blendWeights(weights: Weights, target: Weights, ratio: number): void {
  for (const [name, { data: expected }] of target) {
    const data = weights.get(name)?.data;
    if (data) for (let i = 0; i < data.length; i++) data[i] += ratio * (expected[i] - data[i]);
  }
}

/** As safetensors names them. A BF16 is the upper half of an F32. */
export type Precision = 'F32' | 'BF16';

/** Rounds to the nearest. */
function toBfloat16({ buffer, byteOffset, length }: Float32Array): Uint16Array {
  return Uint16Array.from(new Uint32Array(buffer, byteOffset, length), (bits) => (bits + 0x8000) >>> 16);
}

function fromBfloat16(halves: Uint16Array): Float32Array {
  const bits = new Uint32Array(halves.length);
  for (let i = 0; i < bits.length; i++) bits[i] = halves[i] << 16;
  return new Float32Array(bits.buffer);
}

type StoredNumbers = Map<string, Values<Float32Array | Uint16Array>>;

/** Covers names, shapes and numbers. */
export function computeChecksum(weights: StoredNumbers): string {
  const hash = createHash('sha256');
  for (const [name, { shape, data }] of weights) hash.update(`${name} ${shape}`).update(toBytes(data));
  return hash.digest('hex');
}

/** Writes the safetensors format, with a checksum among the metadata. */
export async function writeWeights(
  path: string,
  weights: Weights,
  metadata: Record<string, string>,
  dtype: Precision = 'F32',
): Promise<void> {
  const stored: StoredNumbers = new Map();
  for (const [name, { shape, data }] of weights)
    stored.set(name, { shape, data: dtype === 'F32' ? data : toBfloat16(data) });
  const chunks = [...stored.values()].map(({ data }) => toBytes(data));
  const header: Record<string, unknown> = { __metadata__: { ...metadata, sha256: computeChecksum(stored) } };
  let offset = 0;
  for (const [name, { shape, data }] of stored) {
    header[name] = { dtype, shape, data_offsets: [offset, offset + data.byteLength] };
    offset += data.byteLength;
  }
  const json = Buffer.from(JSON.stringify(header));
  // Spaces align the numbers that follow, so that they can be read without a copy.
  const start = Buffer.alloc(8 + Math.ceil(json.length / 8) * 8, ' ');
  start.writeBigUInt64LE(BigInt(start.length - 8));
  json.copy(start, 8);
  await writeAtomically(path, [start, ...chunks]);
}

export interface StoredWeights {
  weights: Weights;
  metadata: Record<string, string>;
}

function parseWeights(bytes: Buffer): StoredWeights {
  const { metadata, entries, body } = parseSafetensors(bytes);
  const stored: StoredNumbers = new Map();
  const weights: Weights = new Map();
  for (const [name, { dtype, shape, data_offsets: offsets }] of Object.entries(entries)) {
    const position = [body.buffer, body.byteOffset + offsets[0], countElements(shape)] as const;
    const data = dtype === 'F32' ? new Float32Array(...position) : new Uint16Array(...position);
    stored.set(name, { shape, data });
    weights.set(name, { shape, data: data instanceof Uint16Array ? fromBfloat16(data) : data });
  }
  if (computeChecksum(stored) !== metadata.sha256) throw new Error('The checksum differs');
  return { weights, metadata };
}

export async function readWeights(path: string): Promise<StoredWeights> {
  const bytes = await readBytes(path);
  try {
    return parseWeights(bytes);
  } catch (cause) {
    throw new InputError(`${path} is damaged, or was not written by Querist. Restore it, or train again.`, { cause });
  }
}
