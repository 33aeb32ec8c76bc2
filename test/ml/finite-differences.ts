import { Random } from '../../src/common/index.ts';
import { type Feeds, multiply, Program, type Tensor, type Weights } from '../../src/ml/nn/index.ts';

/** The largest gap, relative to its size, between a gradient of a random mix of `output` and its central difference. */
export async function computeMaxGradientError(
  output: Tensor,
  weights: Weights,
  feeds: Feeds,
  { probes = Infinity, step = 0.004 } = {},
) {
  const { graph } = output;
  const random = new Random(5);
  const forward = await Program.compile(graph, { output }, { threads: 1 });
  const { data, shape } = (await forward.run(feeds, weights)).output;
  const mixture = data.map(() => random.next() * 2 - 1);
  const measure = async () =>
    (await forward.run(feeds, weights)).output.data.reduce((sum, value, i) => sum + value * mixture[i], 0);
  const backward = await Program.compile(graph, graph.buildGradients(multiply(output, graph.constant(mixture, shape))));
  const gradients = await backward.run(feeds, weights);

  let maxError = 0;
  for (const [name, { data: values }] of weights) {
    for (const index of random.shuffle([...values.keys()]).slice(0, probes)) {
      const original = values[index];
      values[index] = original + step;
      const above = await measure();
      values[index] = original - step;
      const slope = (above - (await measure())) / (2 * step);
      values[index] = original;
      maxError = Math.max(maxError, Math.abs(slope - gradients[name].data[index]) / (1 + Math.abs(slope)));
    }
  }
  return maxError;
}
