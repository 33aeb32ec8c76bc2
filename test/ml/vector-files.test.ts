import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { InputError } from '../../src/common/index.ts';
import {
  averageWordVectors,
  readVectors,
  type VectorFormat,
  Vectors,
  writeVectors,
} from '../../src/ml/embeddings/index.ts';
import { createTempDirectory, createTempFile } from '../support/index.ts';

const toFloatBytes = (...values: number[]) => Buffer.from(Float32Array.from(values).buffer);

test.each<[string, VectorFormat?]>([['v.txt'], ['v.txt.gz', 'glove'], ['v.bin'], ['v.bin.gz']])(
  '%s reads back, across many chunks',
  async (name, format) => {
    const keys = ['New York', 'søster', '7', ...Array.from({ length: 4000 }, (_, i) => `w${i}`)];
    const data = Float32Array.from({ length: 33 * keys.length }, (_, i) => ((i % 1001) - 500) / 8);
    const path = join(createTempDirectory(), name);
    await writeVectors(path, new Vectors(keys, 33, data), format);
    const read = await readVectors(path);
    expect(read.keys).toEqual(['New_York', ...keys.slice(1)]);
    expect(Buffer.compare(Buffer.from(read.data.buffer), Buffer.from(data.buffer))).toBe(0);
    expect(read.get('New York')).toEqual(data.subarray(0, 33));
    expect((await readVectors(path, { only: ['w5', 'New York', 'absent'] })).keys).toEqual(['New_York', 'w5']);
  },
);

test("other tools' habits are read: spaces in keys, trailing spaces, no line breaks between binary rows", async () => {
  const text = await readVectors(createTempFile('v.txt', '\ufeffking 1 2 \r\n\r\n. . .\t3 4e0\r\nking 5 6'));
  expect([...(text.get('. . .') ?? []), ...(text.get('king') ?? [])]).toEqual([3, 4, 1, 2]);
  const binary = Buffer.concat([Buffer.from('2 1\na '), toFloatBytes(1), Buffer.from('b '), toFloatBytes(2)]);
  expect(await readVectors(createTempFile('v.bin', binary))).toMatchObject({
    keys: ['a', 'b'],
    data: Float32Array.of(1, 2),
  });
});

test('the mean of words skips the unknown and falls back on lower case', () => {
  const vectors = new Vectors(['roman', 'empire'], 2, Float32Array.of(1, 0, 0, 3));
  expect(averageWordVectors(vectors, ['Roman', 'empire', 'zzz'])).toEqual(Float32Array.of(0.5, 1.5));
  expect(averageWordVectors(vectors, ['zzz'])).toBeUndefined();
});

test("OpenKE's pretrained directory is read under the ids that examples use", async () => {
  const directory = createTempDirectory();
  mkdirSync(join(directory, 'transe'));
  writeFileSync(join(directory, 'entity2id.txt'), '2\nm.0b\t1\nm.0a\t0\n');
  writeFileSync(join(directory, 'relation2id.txt'), '1\npeople.person.gender\t0\n');
  writeFileSync(join(directory, 'transe/entity2vec.bin'), toFloatBytes(1, 2, 3, 4));
  writeFileSync(join(directory, 'transe/relation2vec.bin'), toFloatBytes(5, 6));
  const vectors = await readVectors(directory, { only: ['/m/0b', '/people/person/gender'] });
  expect(vectors.keys).toEqual(['/people/person/gender', '/m/0b']);
  expect(vectors.get('http://rdf.freebase.com/ns/m.0b')).toEqual(Float32Array.of(3, 4));
  writeFileSync(join(directory, 'transe/entity2vec.bin'), toFloatBytes(1, 2, 3));
  await expect(readVectors(directory)).rejects.toThrow(/entity2vec.bin: its 12 bytes are not 2 rows of 2 floats/);
});

test.each([
  ['v.txt', 'a 1 2\nb 1', /v.txt:2: expected a key and 2 numbers, not 1/],
  ['v.txt', 'a 0.1 0.2\nb 0.1 0.2 0.3', /v.txt:2: expected a key and 2 numbers, not 3/],
  ['v.txt', 'a 1 2\nb 1 nan', /v.txt:2: value 2 is not a finite number/],
  ['v.txt', '99999999999 2\na 1 2', /promises 99999999999 vectors, but there are 1/],
  ['v.bin', '1 99999999\n', /99999999 wide/],
  ['v.bin', 'a 1 2\n', /not in word2vec's binary form/],
  ['v.txt', '', /no vectors/],
])('a damaged %s is refused (%#)', async (name, content, message) => {
  await expect(readVectors(createTempFile(name, content))).rejects.toThrow(message);
});

test('any bytes give finite vectors or an InputError', async () => {
  const piece = fc.oneof(
    fc.constantFrom('2 2\n', '1 1\n', 'a ', '1', '-0.5 ', '\n', ' ', '1e99'),
    fc.string({ unit: 'binary' }),
  );
  await fc.assert(
    fc.asyncProperty(fc.constantFrom('v.txt', 'v.bin', 'v.gz'), fc.array(piece), async (name, pieces) => {
      await readVectors(createTempFile(name, pieces.join(''))).then(
        ({ keys, width, data }) => expect(data.filter(Number.isFinite)).toHaveLength(keys.length * width),
        (error) => expect(error).toBeInstanceOf(InputError),
      );
    }),
    { seed: 1, numRuns: 400 },
  );
});
