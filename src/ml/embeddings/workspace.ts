// Both trainers keep their vectors in one WebAssembly memory that all threads share, and leave their innermost loops
// to SIMD kernels, which are written as WebAssembly text for the width at hand. A kernel's arguments are byte addresses.
import { InputError, type Random } from '../../common/index.ts';
import { PAGE_BYTES, type SharedMemory, WebAssembly } from '../webassembly.ts';
import { Vectors } from './vectors.ts';

const MAX_PAGES = 2 ** 15 - 1;

/** It can be posted to a worker. */
export interface Workspace {
  module: object;
  memory: SharedMemory;
  width: number;
  /** The row stride. Rows are zero-padded to whole SIMD registers. */
  rowBytes: number;
}

export const computeRowBytes = (width: number): number => 16 * Math.ceil(width / 4);

/** The sum of the four lanes of a local. */
export const emitLaneSum = (local: string): string => {
  const emitLane = (index: number): string => `(f32x4.extract_lane ${index} (local.get ${local}))`;
  return `(f32.add (f32.add ${emitLane(0)} ${emitLane(1)}) (f32.add ${emitLane(2)} ${emitLane(3)}))`;
};

/** `functions` is WebAssembly text; `extraBytes` follow the rows. */
export async function createWorkspace(
  functions: string,
  rows: number,
  width: number,
  extraBytes = 0,
): Promise<Workspace> {
  const rowBytes = computeRowBytes(width);
  const pages = Math.ceil((rows * rowBytes + extraBytes) / PAGE_BYTES);
  if (pages > MAX_PAGES) throw new InputError(`${rows} vectors of width ${width} need over 2 GB. Lower the width.`);
  const { compile } = await import('watr');
  const text = `(module (import "host" "memory" (memory ${pages} ${pages} shared)) ${functions})`;
  const memory = new WebAssembly.Memory({ initial: pages, maximum: pages, shared: true });
  return { module: new WebAssembly.Module(compile(text)), memory, width, rowBytes };
}

export function instantiate<Kernels>({ module, memory }: Workspace): Kernels {
  return new WebAssembly.Instance(module, { host: { memory } }).exports as Kernels;
}

export function getRow({ memory, width, rowBytes }: Workspace, row: number): Float32Array {
  return new Float32Array(memory.buffer, row * rowBytes, width);
}

/** Fills the first rows uniformly in [-range, range]. */
export function randomizeRows(workspace: Workspace, rows: number, range: number, random: Random): void {
  for (let row = 0; row < rows; row++) {
    const vector = getRow(workspace, row);
    for (let i = 0; i < vector.length; i++) vector[i] = (2 * random.next() - 1) * range;
  }
}

/** Copies out the first rows, one a key. */
export function extractVectors(workspace: Workspace, keys: string[]): Vectors {
  const data = new Float32Array(keys.length * workspace.width);
  for (const row of keys.keys()) data.set(getRow(workspace, row), row * workspace.width);
  if (!data.every(Number.isFinite)) throw new InputError('Training diverged. Lower the learning rate.');
  return new Vectors(keys, workspace.width, data);
}

export function createSharedIntegers(length: number): Int32Array {
  return new Int32Array(new SharedArrayBuffer(4 * length));
}
