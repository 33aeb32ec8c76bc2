// Attention for decoding. Each query is a new token, and sees its lineage: its ancestors, whose keys lie in a cache, and
// itself. The queries of a group share one copy of the ancestors that they have in common.
import {
  buildLayoutFeeds,
  createLayoutInput,
  getPaddedLength,
  type Layout,
  MASKED_SCORE,
  splitHeads,
} from './attention.ts';
import type { Graph, Tensor } from './graph.ts';
import type { Feeds } from './program.ts';

const ONNX_INT64 = 7;

export interface Lineages extends Layout {
  /** [queries, heads, 3]: the group, head and position of each query's own key. */
  newest: Tensor;
}

/** Its mask is [groups, 1, queries, keys]. */
export function createLineageInput(graph: Graph, name: string, heads: number): Lineages {
  return {
    ...createLayoutInput(graph, name, heads),
    mask: graph.input(`${name}.seen`, ['groups', 1, 'queries', 'length']),
    newest: graph.input(`${name}.newest`, ['rows', heads, 3], 'int32'),
  };
}

/** For each group and each of its queries, the rows of the cache that it sees. The last is the query's own. */
export function buildLineageFeeds(name: string, groups: number[][][], heads: number): Feeds {
  const keys: number[][] = [];
  for (const lineages of groups) {
    const rows = new Set<number>();
    for (const lineage of lineages) for (const row of lineage) rows.add(row);
    keys.push([...rows]);
  }
  const [height, width] = [getPaddedLength(groups), getPaddedLength(keys)];
  const seen = new Float32Array(groups.length * height * width).fill(MASKED_SCORE);
  const newest: number[] = [];
  const columnByRow: number[] = [];
  groups.forEach((lineages, group) => {
    for (let column = 0; column < keys[group].length; column++) columnByRow[keys[group][column]] = column;
    lineages.forEach((lineage, query) => {
      for (const row of lineage) seen[(group * height + query) * width + columnByRow[row]] = 0;
      for (let head = 0; head < heads; head++) newest.push(group, head, columnByRow[lineage[lineage.length - 1]]);
    });
  });
  return {
    ...buildLayoutFeeds(name, keys, heads),
    [`${name}.seen`]: { data: seen, shape: [groups.length, 1, height, width] },
    [`${name}.newest`]: { data: new Int32Array(newest), shape: [newest.length / heads / 3, heads, 3] },
  };
}

/** Like `splitHeads` on the cache, with `own` in the rows that the cache does not hold yet. Passes no gradient. */
export function gatherAncestors(own: Tensor, cache: Tensor, lineages: Lineages): Tensor {
  const { graph } = own;
  const split = splitHeads(cache, lineages);
  const positions = graph.emit('Cast', [lineages.newest.name], { to: ONNX_INT64 });
  const heads = graph.emit('Reshape', [own.name, graph.integers(0, lineages.heads, -1)]);
  // The positions are distinct, so the operator's threads cannot race.
  return graph.result(graph.emit('ScatterND', [split.name, positions, heads]), split.shape);
}
