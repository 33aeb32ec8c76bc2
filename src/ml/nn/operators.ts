// Each operator emits its result and, beside it, the rule for each input's gradient. Nothing broadcasts a learned input.
import type { Dimension, Tensor } from './graph.ts';

export function getWidth(x: Tensor): number {
  return x.shape.at(-1) as number;
}

export function add(first: Tensor, ...others: Tensor[]): Tensor {
  const { graph } = first;
  return others.reduce(
    (a, b) => graph.result(graph.emit('Add', [a.name, b.name]), a.shape, [a, (g) => g], [b, (g) => g]),
    first,
  );
}

export function multiply(a: Tensor, b: Tensor): Tensor {
  const { graph } = a;
  return graph.result(
    graph.emit('Mul', [a.name, b.name]),
    a.shape,
    [a, (g) => graph.emit('Mul', [g, b.name])],
    [b, (g) => graph.emit('Mul', [g, a.name])],
  );
}

export function scale(x: Tensor, factor: number): Tensor {
  const times = (name: string): string => x.graph.emit('Mul', [name, x.graph.scalar(factor)]);
  return x.graph.result(times(x.name), x.shape, [x, times]);
}

export function relu(x: Tensor): Tensor {
  const { graph } = x;
  const y = graph.emit('Relu', [x.name]);
  // The runtime's Sign is several times slower than this step function.
  const isPositive = (): string => graph.emit('HardSigmoid', [y], { alpha: { float: 1e30 }, beta: { float: 0 } });
  return graph.result(y, x.shape, [x, (g) => graph.emit('Mul', [g, isPositive()])]);
}

export function exp(x: Tensor): Tensor {
  const y = x.graph.emit('Exp', [x.name]);
  return x.graph.result(y, x.shape, [x, (g) => x.graph.emit('Mul', [g, y])]);
}

/** Finite at zero. */
export function log(x: Tensor): Tensor {
  const { graph } = x;
  const safe = graph.emit('Add', [x.name, graph.scalar(1e-20)]);
  return graph.result(graph.emit('Log', [safe]), x.shape, [x, (g) => graph.emit('Div', [g, safe])]);
}

export function sum(x: Tensor, axis: number): Tensor {
  const { graph } = x;
  const broadcast = (g: string): string =>
    graph.emit('Expand', [graph.emit('Unsqueeze', [g, graph.integers(axis)]), graph.emit('Shape', [x.name])]);
  const total = graph.emit('ReduceSum', [x.name, graph.integers(axis)], { keepdims: 0 });
  return graph.result(total, x.shape.toSpliced(axis, 1), [x, broadcast]);
}

/** Joins matrices side by side. */
export function concatenate(parts: Tensor[]): Tensor {
  const { graph, shape } = parts[0];
  let width = 0;
  const rules = parts.map((part): [Tensor, (g: string) => string] => {
    const start = width;
    width += getWidth(part);
    return [part, (g) => columns({ graph, name: g, shape }, start, getWidth(part)).name];
  });
  const names = parts.map(({ name }) => name);
  return graph.result(graph.emit('Concat', names, { axis: 1 }), [shape[0], width], ...rules);
}

/** Some columns of a matrix. Passes no gradient. */
export function columns({ graph, name, shape }: Tensor, start: number, count: number): Tensor {
  const bounds = [graph.integers(start), graph.integers(start + count), graph.integers(1)];
  return graph.result(graph.emit('Slice', [name, ...bounds]), [shape[0], count]);
}

/** `x` [rows, in] times the transpose of `weight` [out, in], plus `bias` [out]. */
export function linear(x: Tensor, weight: Tensor, bias?: Tensor): Tensor {
  const { graph } = x;
  const rules: [Tensor, (g: string) => string][] = [
    [x, (g) => graph.emit('Gemm', [g, weight.name])],
    [weight, (g) => graph.emit('Gemm', [g, x.name], { transA: 1 })],
  ];
  if (bias) rules.push([bias, (g) => sum({ graph, name: g, shape: x.shape }, 0).name]);
  const y = graph.emit('Gemm', [x.name, weight.name, ...(bias ? [bias.name] : [])], { transB: 1 });
  return graph.result(y, [x.shape[0], weight.shape[0]], ...rules);
}

/** The products of two stacks of matrices, times `factor`. */
export function matmul(a: Tensor, b: Tensor, { transposed = false, factor = 1 } = {}): Tensor {
  const { graph } = a;
  const product = (left: string, right: string, transA: boolean, transB: boolean): string =>
    graph.emit('com.microsoft:FusedMatMul', [left, right], {
      transA: Number(transA),
      transB: Number(transB),
      alpha: { float: factor },
    });
  return graph.result(
    product(a.name, b.name, false, transposed),
    a.shape.with(-1, b.shape.at(transposed ? -2 : -1) as Dimension),
    [a, (g) => product(g, b.name, false, !transposed)],
    [b, (g) => (transposed ? product(g, a.name, true, false) : product(a.name, g, true, false))],
  );
}

/** The rows of `table` [entries, width] that `indices` [rows] name. */
export function embed(table: Tensor, indices: Tensor): Tensor {
  const { graph } = table;
  const scatter = (g: string): string => {
    const zeros = graph.emit('ConstantOfShape', [graph.emit('Shape', [table.name])]);
    const column = graph.emit('Unsqueeze', [indices.name, graph.integers(1)]);
    const positions = graph.emit('Expand', [column, graph.emit('Shape', [g])]);
    // ScatterND would be shorter, but its threads race on repeated indices.
    return graph.emit('ScatterElements', [zeros, positions, g], { reduction: 'add' });
  };
  const rows = graph.emit('Gather', [table.name, indices.name]);
  return graph.result(rows, [indices.shape[0], getWidth(table)], [table, scatter]);
}

/** Over the last axis. */
export function softmax(x: Tensor): Tensor {
  const { graph } = x;
  const y = graph.emit('Softmax', [x.name]);
  const backward = (g: string): string => {
    const expected = graph.emit('ReduceSum', [graph.emit('Mul', [g, y]), graph.integers(-1)]);
    return graph.emit('Mul', [y, graph.emit('Sub', [g, expected])]);
  };
  return graph.result(y, x.shape, [x, backward]);
}

/** Layer normalisation of `x` [rows, width]. */
export function normalize(x: Tensor, gain: Tensor, bias: Tensor): Tensor {
  const { graph, shape } = x;
  const [y, mean, inverseDeviation] = graph.emitSeveral(3, 'LayerNormalization', [x.name, gain.name, bias.name], {});
  const standard = graph.emit('Mul', [graph.emit('Sub', [x.name, mean]), inverseDeviation]);
  const computeRowMean = (name: string): string => graph.emit('ReduceMean', [name, graph.integers(-1)]);
  const backward = (g: string): string => {
    const gained = graph.emit('Mul', [g, gain.name]);
    const along = graph.emit('Mul', [standard, computeRowMean(graph.emit('Mul', [gained, standard]))]);
    const centred = graph.emit('Sub', [gained, computeRowMean(gained)]);
    return graph.emit('Mul', [graph.emit('Sub', [centred, along]), inverseDeviation]);
  };
  return graph.result(
    y,
    shape,
    [x, backward],
    [gain, (g) => sum({ graph, name: graph.emit('Mul', [g, standard]), shape }, 0).name],
    [bias, (g) => sum({ graph, name: g, shape }, 0).name],
  );
}

/**
 * For `logits` [rows, classes] and `targets` [rows], gives [rows, 2]: the target's log-probability, and the mean
 * log-probability of all classes, which label smoothing needs. One operator, since the logits are large.
 */
export function logLikelihood(logits: Tensor, targets: Tensor): Tensor {
  const { graph } = logits;
  const shape = [logits.shape[0], 2];
  const column = graph.emit('Unsqueeze', [targets.name, graph.integers(1)]);
  const atTarget = (name: string): string => graph.emit('GatherElements', [name, column], { axis: 1 });
  const probabilities = graph.emit('Softmax', [logits.name]);
  const target = log({ graph, name: atTarget(probabilities), shape }).name;
  const logTotal = graph.emit('Sub', [atTarget(logits.name), target]);
  const mean = graph.emit('Sub', [graph.emit('ReduceMean', [logits.name, graph.integers(1)]), logTotal]);
  const backward = (g: string): string => {
    const [ofTarget, ofMean] = [0, 1].map((start) => columns({ graph, name: g, shape }, start, 1).name);
    const everywhere = graph.emit('Sub', [
      graph.emit('Mul', [ofMean, graph.scalar(1 / getWidth(logits))]),
      graph.emit('Mul', [probabilities, graph.emit('Add', [ofTarget, ofMean])]),
    ]);
    return graph.emit('ScatterElements', [everywhere, column, ofTarget], { axis: 1, reduction: 'add' });
  };
  return graph.result(graph.emit('Concat', [target, mean], { axis: 1 }), shape, [logits, backward]);
}
