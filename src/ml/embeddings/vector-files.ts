// word2vec's text form is a line "count width", then a line for each key and its numbers. GloVe's lacks the first
// line. word2vec's binary form has the same first line, then each key, a space, and little-endian 32-bit floats.
import { forEachLine, InputError, streamBytes, writePieces } from '../../common/index.ts';
import { toStoredKey, Vectors } from './vectors.ts';

export const MAX_WIDTH = 4096;
const MAX_NUMBERS = 2 ** 30;
const MAX_KEY_BYTES = 2 ** 16;
const HEADER = /^\s*(\d+)\s+(\d+)\s*$/;

export type VectorFormat = 'word2vec' | 'binary' | 'glove';

const isBinary = (path: string): boolean => /\.bin(\.gz)?$/i.test(path);

/** Collects rows. It grows with the input, never by the size that a header declares. */
export class VectorsBuilder {
  readonly #keys: string[] = [];
  #data = new Float32Array(0);
  readonly path: string;
  readonly width: number;

  constructor(path: string, width: number) {
    this.path = path;
    this.width = width;
    if (width >= 1 && width <= MAX_WIDTH) return;
    throw new InputError(
      `${path}: the vectors are ${width} wide. Expected a key and 1 to ${MAX_WIDTH} numbers a line.`,
    );
  }

  /** `location` is for the error message. */
  add(key: string, location: string, getNumber: (index: number) => number): void {
    const start = this.#keys.length * this.width;
    if (start + this.width > MAX_NUMBERS) throw new InputError(`${this.path}: more than ${MAX_NUMBERS} numbers.`);
    if (start + this.width > this.#data.length) {
      const larger = new Float32Array(Math.min(MAX_NUMBERS, 2 * (start + this.width)));
      larger.set(this.#data);
      this.#data = larger;
    }
    for (let i = 0; i < this.width; i++) {
      this.#data[start + i] = getNumber(i);
      if (!Number.isFinite(this.#data[start + i])) {
        throw new InputError(`${location}: value ${i + 1} is not a finite number.`);
      }
    }
    // A copy, since a slice would keep its whole chunk of the file alive.
    this.#keys.push(structuredClone(key));
  }

  build(): Vectors {
    return new Vectors(this.#keys, this.width, this.#data.slice(0, this.#keys.length * this.width));
  }
}

function finish(path: string, builder: VectorsBuilder | undefined, found: number, declared = found): Vectors {
  if (!builder) throw new InputError(`${path}: there are no vectors. Expected a word2vec or GloVe file.`);
  if (found === declared) return builder.build();
  throw new InputError(
    `${path}: the first line promises ${declared} vectors, but there are ${found}. Is it cut short?`,
  );
}

async function readTextVectors(path: string, keep: (key: string) => boolean): Promise<Vectors> {
  let builder: VectorsBuilder | undefined;
  let declared: number | undefined;
  let found = 0;
  await forEachLine(path, (line, number) => {
    if (!line.trim()) return;
    const header = builder ? null : HEADER.exec(line);
    if (header) {
      declared = Number(header[1]);
      builder = new VectorsBuilder(path, Number(header[2]));
      return;
    }
    const fields = line.match(/[^ \t]+/g) as string[];
    builder ??= new VectorsBuilder(path, fields.length - 1);
    // A few of GloVe's keys have spaces in them.
    const keyFields = fields.length - builder.width;
    if (keyFields < 1 || (keyFields > 1 && /^-?\d+\.\d+/.test(fields[keyFields - 1]))) {
      throw new InputError(`${path}:${number}: expected a key and ${builder.width} numbers, not ${fields.length - 1}.`);
    }
    found++;
    const key = fields.slice(0, keyFields).join(' ');
    if (keep(key)) builder.add(key, `${path}:${number}`, (i) => Number(fields[keyFields + i]));
  });
  return finish(path, builder, found, declared);
}

async function readBinaryVectors(path: string, keep: (key: string) => boolean): Promise<Vectors> {
  const createFormatError = (): InputError =>
    new InputError(`${path}: not in word2vec's binary form, as .bin would mean.`);
  let builder: VectorsBuilder | undefined;
  let declared: number | undefined;
  let found = 0;
  let bytes: Buffer = Buffer.alloc(0);
  for await (const chunk of streamBytes(path)) {
    bytes = Buffer.concat([bytes, chunk]);
    let at = 0;
    if (!builder && bytes.includes('\n')) {
      at = bytes.indexOf('\n');
      const header = HEADER.exec(bytes.toString('latin1', 0, at));
      if (!header) throw createFormatError();
      declared = Number(header[1]);
      builder = new VectorsBuilder(path, Number(header[2]));
    }
    while (builder) {
      const start = bytes.indexOf(' ', at) + 1;
      if (!start || start + 4 * builder.width > bytes.length) break;
      const key = bytes.toString('utf8', at, start - 1).replace(/^\n/, '');
      found++;
      if (keep(key)) builder.add(key, `${path}: vector ${found}`, (i) => bytes.readFloatLE(start + 4 * i));
      at = start + 4 * builder.width;
    }
    bytes = bytes.subarray(at);
    if (bytes.length > MAX_KEY_BYTES + 4 * MAX_WIDTH) throw createFormatError();
  }
  return finish(path, builder, found, declared);
}

export function readVectorFile(path: string, keep: (key: string) => boolean): Promise<Vectors> {
  return (isBinary(path) ? readBinaryVectors : readTextVectors)(path, keep);
}

function* encode({ keys, width, data }: Vectors, format: VectorFormat): Generator<string | Uint8Array> {
  if (format !== 'glove') yield `${keys.length} ${width}\n`;
  for (const [row, key] of keys.entries()) {
    const vector = data.subarray(row * width, (row + 1) * width);
    const name = toStoredKey(key) || '_';
    if (format === 'binary') {
      const floats = new Uint8Array(vector.buffer, vector.byteOffset, vector.byteLength);
      yield Buffer.concat([Buffer.from(`${name} `), floats, Buffer.from('\n')]);
    } else yield `${name} ${Array.from(vector, (value) => value.toPrecision(6)).join(' ')}\n`;
  }
}

/**
 * A name that ends in `.bin` selects the binary format, and `.gz` compresses. Text keeps six significant
 * digits.
 */
export async function writeVectors(path: string, vectors: Vectors, format?: VectorFormat): Promise<void> {
  await writePieces(path, encode(vectors, detectVectorFormat(path, format)));
}

/** The format to write, which must be detectable from the file name. */
export function detectVectorFormat(
  path: string,
  format: VectorFormat = isBinary(path) ? 'binary' : 'word2vec',
): VectorFormat {
  if ((format === 'binary') === isBinary(path)) return format;
  throw new InputError(`${path}: a name ends in .bin if, and only if, the format is binary.`);
}
