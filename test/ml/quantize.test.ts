import { describe, expect, it } from 'vitest';
import { Random } from '../../src/common/index.ts';
import { Graph, initializeWeights, linear, Program, relu } from '../../src/ml/nn/index.ts';

const WIDTH = 64;

async function buildTwoLayers(x: Float32Array, int8: boolean, firstBias = 0) {
  const graph = new Graph();
  const createMatrix = (name: string) => graph.parameter(name, [WIDTH, WIDTH], { deviation: 1 });
  const hidden = linear(
    graph.input('x', ['rows', WIDTH]),
    createMatrix('a'),
    graph.parameter('b', [WIDTH], { mean: firstBias }),
  );
  const y = linear(relu(hidden), createMatrix('c'), graph.parameter('d', [WIDTH], { mean: 1e-3 }));
  const program = await Program.compile(graph, { y }, { int8, weights: initializeWeights(graph, 1) });
  return { graph, y: (await program.run({ x: { data: x, shape: [x.length / WIDTH, WIDTH] } })).y.data };
}

describe('8-bit layers', () => {
  it('have a small relative error in each row, whatever the scale of other rows', async () => {
    const random = new Random(1);
    const sizes = [1e-3, 1, 1e4];
    const x = new Float32Array(sizes.length * WIDTH).map(
      (_, i) => (random.next() - 0.5) * sizes[Math.floor(i / WIDTH)],
    );
    const [exact, rounded] = [(await buildTwoLayers(x, false)).y, (await buildTwoLayers(x, true)).y];
    const errors = rounded.map((value, i) => value - exact[i]);
    for (const row of sizes.keys()) {
      const [error, size] = [errors, exact].map((all) => Math.hypot(...all.subarray(row * WIDTH, (row + 1) * WIDTH)));
      expect(error / size).toBeGreaterThan(0);
      expect(error / size).toBeLessThan(0.03);
    }
  });

  it.each([0, -5])('give just the bias where the rectifier sees only %i', async (firstBias) => {
    expect((await buildTwoLayers(new Float32Array(WIDTH), true, firstBias)).y).toEqual(
      new Float32Array(WIDTH).fill(1e-3),
    );
  });

  it('keep a pair of products within 16 bits, as processors without VNNI need', async () => {
    const { graph } = await buildTwoLayers(new Float32Array(WIDTH), true);
    const integers = [...graph.constants.values()].flatMap(({ data }) => (data instanceof Int8Array ? [...data] : []));
    expect(integers).toHaveLength(2 * WIDTH * WIDTH);
    expect(2 * 255 * Math.max(...integers.map(Math.abs))).toBeLessThan(2 ** 15);
  });
});
