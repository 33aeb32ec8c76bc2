import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import * as fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { InputError } from '../../src/common/index.ts';
import { Adam, copyWeights, Graph, initializeWeights, readWeights, writeWeights } from '../../src/ml/nn/index.ts';
import { createTempDirectory, createTempFile } from '../support/index.ts';

function createWeights(seed: number) {
  const graph = new Graph();
  graph.parameter('matrix', [3, 3], { deviation: 1 });
  graph.parameter('bias', [5], { deviation: 1 });
  return initializeWeights(graph, seed);
}

describe('Adam', () => {
  it('agrees with the textbook formulas, and decays matrices only', async () => {
    const [beta2, weightDecay, rate] = [0.98, 0.1, 0.01];
    const expected = createWeights(0);
    const adam = await Adam.create(copyWeights(expected), { beta2, weightDecay });
    const moments = new Map([...expected].map(([name, { data }]) => [name, [data.map(() => 0), data.map(() => 0)]]));
    for (let step = 1; step <= 20; step++) {
      const gradients = Object.fromEntries(createWeights(step));
      adam.update(gradients, step, rate);
      for (const [name, { data }] of expected) {
        const [mean, square] = moments.get(name) ?? [];
        gradients[name].data.forEach((g, i) => {
          mean[i] = 0.9 * mean[i] + 0.1 * g;
          square[i] = beta2 * square[i] + (1 - beta2) * g * g;
          if (name === 'matrix') data[i] *= 1 - rate * weightDecay;
          data[i] -= (rate * mean[i]) / (1 - 0.9 ** step) / Math.sqrt(square[i] / (1 - beta2 ** step));
        });
      }
    }
    for (const [name, { data }] of expected) {
      for (const [i, value] of data.entries()) expect(adam.weights.get(name)?.data[i]).toBeCloseTo(value, 5);
    }
  });
});

describe('weight files', () => {
  async function saveTestWeights() {
    const path = join(createTempDirectory(), 'w.safetensors');
    await writeWeights(path, createWeights(1), { note: 'é' });
    return path;
  }

  it('round-trip', async () => {
    expect(await readWeights(await saveTestWeights())).toMatchObject({
      weights: createWeights(1),
      metadata: { note: 'é' },
    });
  });

  it('are laid out as safetensors', async () => {
    const bytes = readFileSync(await saveTestWeights());
    const length = Number(bytes.readBigUInt64LE());
    const header = JSON.parse(bytes.toString('utf8', 8, 8 + length));
    expect(header.bias).toEqual({ dtype: 'F32', shape: [5], data_offsets: [36, 56] });
    expect(bytes.length).toBe(8 + length + 56);
    expect(bytes.readFloatLE(8 + length + 36)).toBe(createWeights(1).get('bias')?.data[0]);
  });

  it('give the same weights or an InputError, whatever byte is changed or cut', async () => {
    const bytes = readFileSync(await saveTestWeights());
    const damage = fc.tuple(fc.nat(bytes.length - 1), fc.nat(255), fc.boolean());
    const property = fc.asyncProperty(damage, async ([at, value, cut]) => {
      const file = createTempFile('w.safetensors', cut ? bytes.subarray(0, at) : bytes.with(at, value));
      const result = await readWeights(file).catch((error) => error);
      if (!(result instanceof InputError)) expect(result.weights).toEqual(createWeights(1));
    });
    await fc.assert(property, { seed: 1, numRuns: 300 });
  });
});
