import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { Random } from '../../src/common/index.ts';
import { Encoder } from '../../src/ml/encoder/index.ts';
import { createTempDirectory } from '../support/index.ts';

const [WIDTH, HIDDEN_WIDTH, HEAD_WIDTH, VOCABULARY_SIZE, LAYER_COUNT] = [64, 256, 32, 16, 2];
const random = new Random(3);
const createVector = (length: number, scale = 1, mean = 0) =>
  Array.from({ length }, () => mean + scale * (2 * random.next() - 1));
const createIntegers = (rows: number, columns: number) =>
  Array.from({ length: rows }, () => createVector(columns, 63).map(Math.round));
const multiplyVectors = (a: number[], b: number[]) => a.reduce((sum, value, index) => sum + value * b[index], 0);
const addVectors = (a: number[], b: number[]) => a.map((value, index) => value + b[index]);

const tensors = new Map();
const addFloats = (name: string, values: number[]) =>
  tensors.set(name, ['F32', [values.length], Float32Array.from(values)]);

/** Registers a layer's tensors, and returns its plain float implementation. */
function createLinear(name: string, inputWidth: number, outputWidth: number) {
  const [rows, scales, biases] = [
    createIntegers(outputWidth, inputWidth),
    createVector(outputWidth, 0.001, 0.003),
    createVector(outputWidth, 0.2),
  ];
  const packed = new Int8Array(inputWidth * outputWidth);
  for (const [row, values] of rows.entries())
    for (const [column, value] of values.entries())
      packed[(row >> 3) * 8 * inputWidth + (column >> 2) * 32 + (row & 7) * 4 + (column & 3)] = value + 64;
  tensors.set(`${name}.weight`, ['I8', [outputWidth, inputWidth], packed]);
  addFloats(`${name}.scale`, scales);
  addFloats(`${name}.bias`, biases);
  return (input: number[]) => rows.map((row, index) => multiplyVectors(row, input) * scales[index] + biases[index]);
}

function createNorm(name: string) {
  const [gains, biases] = [createVector(WIDTH, 0.2, 1), createVector(WIDTH, 0.2)];
  addFloats(`${name}.weight`, gains);
  addFloats(`${name}.bias`, biases);
  return (input: number[]) => {
    const centered = input.map((value) => value - input.reduce((sum, other) => sum + other) / WIDTH);
    const deviation = Math.hypot(...centered) / Math.sqrt(WIDTH);
    return centered.map((value, index) => (value / deviation) * gains[index] + biases[index]);
  };
}

function createLayer(prefix: string) {
  const [project, merge] = [
    createLinear(`${prefix}.qkv`, WIDTH, 3 * WIDTH),
    createLinear(`${prefix}.attention_output`, WIDTH, WIDTH),
  ];
  const [expand, contract] = [
    createLinear(`${prefix}.up`, WIDTH, HIDDEN_WIDTH),
    createLinear(`${prefix}.down`, HIDDEN_WIDTH, WIDTH),
  ];
  const [normalizeAttention, normalizeOutput] = [
    createNorm(`${prefix}.attention_norm`),
    createNorm(`${prefix}.output_norm`),
  ];
  const applyGelu = (x: number) => 0.5 * x * (1 + Math.tanh(Math.sqrt(2 / Math.PI) * (x + 0.044715 * x ** 3)));
  return (states: number[][]) => {
    const projected = states.map(project);
    return states.map((state, row) => {
      const context = state.map((_, column) => {
        const sliceHead = (vector: number[], part: number) =>
          vector.slice(part * WIDTH + column - (column % HEAD_WIDTH)).slice(0, HEAD_WIDTH);
        const weights = projected.map((other) =>
          Math.exp(multiplyVectors(sliceHead(projected[row], 0), sliceHead(other, 1)) / Math.sqrt(HEAD_WIDTH)),
        );
        return (
          multiplyVectors(
            weights,
            projected.map((other) => other[2 * WIDTH + column]),
          ) / weights.reduce((sum, weight) => sum + weight)
        );
      });
      const attended = normalizeAttention(addVectors(state, merge(context)));
      return normalizeOutput(addVectors(attended, contract(expand(attended).map(applyGelu))));
    });
  };
}

const [words, wordScales, positions] = [
  createIntegers(VOCABULARY_SIZE, WIDTH),
  createVector(VOCABULARY_SIZE, 0.01, 0.02),
  createVector(128 * WIDTH),
];
tensors.set('words', ['I8', [VOCABULARY_SIZE, WIDTH], Int8Array.from(words.flat())]);
addFloats('word_scales', wordScales);
addFloats('positions', positions);
const normalizeEmbedding = createNorm('embedding_norm');
const layers = Array.from({ length: LAYER_COUNT }, (_, index) => createLayer(`layers.${index}`));

function encodePlainly(tokenIds: number[]) {
  const embedded = tokenIds.map((id, row) =>
    normalizeEmbedding(words[id].map((value, index) => value * wordScales[id] + positions[row * WIDTH + index])),
  );
  return layers.reduce((states, applyLayer) => applyLayer(states), embedded)[0];
}

function serializeTensors() {
  let offset = 0;
  const entries = [...tensors].map(([name, [dtype, shape, data]]) => {
    offset += data.byteLength;
    return [name, { dtype, shape, data_offsets: [offset - data.byteLength, offset] }];
  });
  const header = Buffer.from(JSON.stringify({ __metadata__: {}, ...Object.fromEntries(entries) }));
  const chunks = [
    BigUint64Array.of(BigInt(header.length)),
    Uint8Array.from(header),
    ...[...tensors.values()].map(([, , data]) => data),
  ];
  return Buffer.concat(chunks.map(({ buffer }) => Buffer.from(buffer)));
}

describe('the quantized encoder', () => {
  const path = join(createTempDirectory(), 'model.safetensors');
  const bytes = serializeTensors();
  writeFileSync(path, bytes);
  const encoder = new Encoder([path]);
  const createTokens = (length: number) => createVector(length, 7.9, 8).map(Math.floor);

  it.each([1, 3, 4, 13])('agrees with a plain float implementation on %i tokens', (length) => {
    const tokenIds = createTokens(length);
    const actual = encoder.encode(tokenIds);
    const errors = encodePlainly(tokenIds).map((expected, index) => Math.abs(expected - actual[index]));
    expect(Math.max(...errors)).toBeLessThan(0.1);
  });

  it('gives the same bytes whatever it encoded before', () => {
    const tokenIds = createTokens(5);
    const expected = new Encoder([path]).encode(tokenIds);
    encoder.encode(createTokens(128));
    expect(encoder.encode(tokenIds)).toEqual(expected);
  });

  it('names a truncated file', () => {
    writeFileSync(`${path}.part`, bytes.subarray(0, -100));
    expect(() => new Encoder([`${path}.part`])).toThrow(/model\.safetensors\.part is missing or damaged/);
  });
});
