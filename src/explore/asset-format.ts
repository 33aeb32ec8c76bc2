// The form of the embedded models: a line of JSON, then one signed byte for each number, all gzipped.
import { gzipSync } from 'node:zlib';
import { InputError, readBytes } from '../common/index.ts';

const PACKED_VERSION = 1;

/** Numbers are rounded to a multiple of `step`. A coarse step makes the file small. */
export function pack(header: object, numbers: ArrayLike<number>, step: number): Buffer {
  const bytes = Int8Array.from(numbers, (value) => Math.max(-127, Math.min(127, Math.round(value / step))));
  const line = `${JSON.stringify({ version: PACKED_VERSION, step, ...header })}\n`;
  return gzipSync(Buffer.concat([Buffer.from(line), new Uint8Array(bytes.buffer)]), { level: 9 });
}

export async function readPacked<Header>(path: string): Promise<{ header: Header; numbers: Float32Array }> {
  const bytes = await readBytes(path);
  const end = bytes.indexOf('\n');
  const header = JSON.parse(bytes.toString('utf8', 0, end));
  if (header.version !== PACKED_VERSION) throw new InputError(`${path} is from another version of Querist`);
  const numbers = new Float32Array(new Int8Array(bytes.buffer, bytes.byteOffset + end + 1, bytes.length - end - 1));
  for (let i = 0; i < numbers.length; i++) numbers[i] *= header.step;
  return { header, numbers };
}
