import { describe, expect, it } from 'vitest';
import { Random } from '../../src/common/index.ts';
import * as nn from '../../src/ml/nn/index.ts';
import { computeMaxGradientError } from './finite-differences.ts';

const toIntegerTensor = (...values: number[]) => ({ data: Int32Array.from(values), shape: [values.length] });
const HEADS = 2;
const feeds: nn.Feeds = {
  ids: toIntegerTensor(2, 0, 2, 2),
  ...nn.buildLayoutFeeds('queries', nn.listConsecutiveGroups([1, 3]), HEADS),
  ...nn.buildLayoutFeeds('keys', nn.listConsecutiveGroups([3, 2]), HEADS),
  causal: nn.createCausalMask(4),
};

type Weight = (...shape: number[]) => nn.Tensor;
const ids = (graph: nn.Graph) => graph.input('ids', ['rows'], 'int32');
const split = (x: nn.Tensor, name = 'keys') => nn.splitHeads(x, nn.createLayoutInput(x.graph, name, HEADS));
function view(graph: nn.Graph): nn.View {
  return {
    queries: nn.createLayoutInput(graph, 'queries', HEADS),
    mask: nn.createLayoutInput(graph, 'keys', HEADS).mask,
  };
}

const cases: Record<string, (w: Weight, graph: nn.Graph) => nn.Tensor> = {
  add: (w) => nn.add(w(2, 3), w(2, 3), w(2, 3)),
  multiply: (w) => nn.multiply(w(2, 3), w(2, 3)),
  scale: (w) => nn.scale(w(2, 3), -1.5),
  relu: (w) => nn.relu(w(4, 3)),
  exp: (w) => nn.exp(w(2, 3)),
  log: (w) => nn.log(nn.exp(w(2, 3))),
  sum: (w) => nn.sum(w(2, 3, 4), 1),
  concatenate: (w) => nn.concatenate([w(2, 3), w(2, 1), w(2, 2)]),
  linear: (w) => nn.linear(w(2, 3), w(4, 3), w(4)),
  matmul: (w) => nn.matmul(w(2, 2, 3), w(2, 3, 4), { factor: 0.5 }),
  'matmul, transposed': (w) => nn.matmul(w(2, 2, 3), w(2, 4, 3), { transposed: true }),
  'embed, with repeated rows': (w, graph) => nn.embed(w(3, 2), ids(graph)),
  softmax: (w) => nn.softmax(w(2, 4)),
  normalize: (w) => nn.normalize(w(3, 5), w(5), w(5)),
  logLikelihood: (w, graph) => nn.logLikelihood(w(4, 3), ids(graph)),
  'attend, with padding on both sides': (w, graph) => nn.attend(w(4, 4), split(w(5, 4)), split(w(5, 4)), view(graph)),
  'attend, causally': (w, graph) => {
    const { queries } = view(graph);
    return nn.attend(w(4, 4), split(w(4, 4), 'queries'), split(w(4, 4), 'queries'), {
      queries,
      mask: graph.input('causal', [1, 1, 4, 4]),
    });
  },
  'attentionWeights and dropPadding': (w, graph) => {
    const seen = view(graph);
    return nn.dropPadding(nn.computeAttentionWeights(w(4, 4), split(w(5, 4)), seen), seen.queries);
  },
  'a weight used twice': (w) => {
    const x = w(3, 3);
    return nn.linear(x, x);
  },
};

describe('gradients agree with finite differences', () => {
  it.each(Object.entries(cases))('%s', async (_, build) => {
    const graph = new nn.Graph();
    const output = build((...shape) => graph.parameter(`w${graph.parameters.size}`, shape, { deviation: 1 }), graph);
    expect(await computeMaxGradientError(output, nn.initializeWeights(graph, 3), feeds)).toBeLessThan(0.005);
  });

  it('detects an incorrect gradient rule', async () => {
    const graph = new nn.Graph();
    const x = graph.parameter('x', [4], { deviation: 1 });
    const wrong = graph.result(graph.emit('Tanh', [x.name]), x.shape, [x, (g) => g]);
    expect(await computeMaxGradientError(wrong, nn.initializeWeights(graph, 3), {})).toBeGreaterThan(0.05);
  });
});

describe('dropout', () => {
  it('zeroes its share, keeps the mean, and passes gradients through the same mask', async () => {
    const graph = new nn.Graph();
    const dropout = new nn.Dropout(0.25);
    const y = dropout.apply({ ...graph.parameter('x', [200, 64], { mean: 1 }), shape: ['rows', 64] });
    const program = await nn.Program.compile(graph, { y, ...graph.buildGradients(y) });
    const results = await program.run(dropout.feeds({ rows: 200 }, new Random(1)), nn.initializeWeights(graph, 0));
    const { data } = results.y;
    expect(data.filter((value) => value === 0).length / data.length).toBeCloseTo(0.25, 1);
    expect(data.reduce((a, b) => a + b) / data.length).toBeCloseTo(1, 1);
    expect(results.x.data).toEqual(data);
  });
});
