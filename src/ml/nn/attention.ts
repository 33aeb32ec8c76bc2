// Tokens are packed as [rows, width], so that no layer computes on padding. Only attention needs groups of
// equal length; a layout maps rows to padded positions, and one Gather does both padding and head splitting.
import type { Graph, Tensor, Values } from './graph.ts';
import { add, getWidth, matmul, softmax } from './operators.ts';
import type { Feeds } from './program.ts';

export const MASKED_SCORE = -1e9;
/**
 * The runtime sums in another order for a single query, and for keys beyond whole SIMD registers. With
 * lengths in multiples of this, a row's result is bit-identical whatever the padding of its batch.
 */
const LENGTH_STEP = 4;

export interface Layout {
  heads: number;
  /** [groups, heads, length]: for each padded position, its row times `heads` plus its head. */
  positions: Tensor;
  /** [rows, heads]: the reverse. */
  rows: Tensor;
  /** [groups, 1, length, 1]: 1 for a row, 0 for padding. */
  present: Tensor;
  /** [groups, 1, 1, length]: added to attention scores, it hides the padding. */
  mask: Tensor;
}

export function createLayoutInput(graph: Graph, name: string, heads: number): Layout {
  return {
    heads,
    positions: graph.input(`${name}.places`, ['groups', heads, 'length'], 'int32'),
    rows: graph.input(`${name}.rows`, ['rows', heads], 'int32'),
    present: graph.input(`${name}.present`, ['groups', 1, 'length', 1]),
    mask: graph.input(`${name}.mask`, ['groups', 1, 1, 'length']),
  };
}

/** The length that a layout gives each of these groups. */
export function getPaddedLength(groups: { length: number }[]): number {
  const longest = groups.reduce((maximum, { length }) => Math.max(maximum, length), 0);
  return Math.ceil(longest / LENGTH_STEP) * LENGTH_STEP;
}

/** `groups` lists the rows of each group. Gradients require each row to be in exactly one. */
export function buildLayoutFeeds(name: string, groups: number[][], heads: number): Feeds {
  const length = getPaddedLength(groups);
  let rowCount = 0;
  for (const group of groups) for (const row of group) rowCount = Math.max(rowCount, row + 1);
  const positions = new Int32Array(groups.length * heads * length);
  const rows = new Int32Array(rowCount * heads);
  const present = new Float32Array(groups.length * length);
  const mask = new Float32Array(present.length).fill(MASKED_SCORE);
  groups.forEach((group, index) => {
    present.fill(1, index * length, index * length + group.length);
    mask.fill(0, index * length, index * length + group.length);
    for (let head = 0; head < heads; head++) {
      const start = (index * heads + head) * length;
      for (let position = 0; position < group.length; position++) {
        positions[start + position] = group[position] * heads + head;
        rows[group[position] * heads + head] = start + position;
      }
    }
  });
  return {
    [`${name}.places`]: { data: positions, shape: [groups.length, heads, length] },
    [`${name}.rows`]: { data: rows, shape: [rowCount, heads] },
    [`${name}.present`]: { data: present, shape: [groups.length, 1, length, 1] },
    [`${name}.mask`]: { data: mask, shape: [groups.length, 1, 1, length] },
  };
}

/** Groups of consecutive rows. */
export function listConsecutiveGroups(lengths: number[]): number[][] {
  const groups: number[][] = [];
  let row = 0;
  for (const length of lengths) {
    const group: number[] = [];
    while (group.length < length) group.push(row++);
    groups.push(group);
  }
  return groups;
}

/** [1, 1, length, length]: hides later positions, and so the padding too. */
export function createCausalMask(length: number): Values {
  const data = new Float32Array(length * length);
  for (let row = 0; row < length; row++) data.fill(MASKED_SCORE, row * length + row + 1, (row + 1) * length);
  return { data, shape: [1, 1, length, length] };
}

function gatherVectors(graph: Graph, name: string, rank: number, indices: Tensor): string {
  return graph.emit('Gather', [graph.emit('Flatten', [name], { axis: rank - 1 }), indices.name]);
}

/** [rows, width] to [groups, heads, length, width / heads]. Padding repeats the first row, and must be masked. */
export function splitHeads(x: Tensor, { heads, positions, rows }: Layout): Tensor {
  const { graph } = x;
  const split = graph.emit('Reshape', [x.name, graph.integers(-1, getWidth(x) / heads)]);
  return graph.result(
    graph.emit('Gather', [split, positions.name]),
    [...positions.shape, getWidth(x) / heads],
    [x, (g) => graph.emit('Flatten', [gatherVectors(graph, g, 4, rows)])],
  );
}

/** [groups, heads, length, any] to [rows, heads, any]. */
export function dropPadding(x: Tensor, { heads, positions, rows, present }: Layout): Tensor {
  const { graph } = x;
  return graph.result(
    gatherVectors(graph, x.name, 4, rows),
    [rows.shape[0], heads, x.shape[3]],
    [x, (g) => graph.emit('Mul', [gatherVectors(graph, g, 3, positions), present.name])],
  );
}

/** Queries look at the keys of their own group, unless `mask` hides them. */
export interface View {
  queries: Layout;
  mask: Tensor;
}

/** For `queries` [rows, width] and `keys` split into heads, gives [groups, heads, queries, keys]. */
export function computeAttentionWeights(queries: Tensor, keys: Tensor, view: View): Tensor {
  const scores = matmul(splitHeads(queries, view.queries), keys, { transposed: true, factor: getWidth(keys) ** -0.5 });
  return softmax(add(scores, view.mask));
}

/** Multi-head scaled dot-product attention. `keys` and `values` are split into heads; the rest is [rows, width]. */
export function attend(queries: Tensor, keys: Tensor, values: Tensor, view: View): Tensor {
  const { graph } = queries;
  const heads = dropPadding(matmul(computeAttentionWeights(queries, keys, view), values), view.queries);
  const unflatten = (g: string): string => graph.emit('Reshape', [g, graph.integers(0, view.queries.heads, -1)]);
  return graph.result(graph.emit('Flatten', [heads.name]), queries.shape, [heads, unflatten]);
}
