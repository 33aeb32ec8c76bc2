import { mix } from '../common/index.ts';
import type { Adjacency, Graph } from '../graph/index.ts';

/** One predicate's facts. Its subjects and objects are sorted. */
export interface PredicateStatistics {
  id: number;
  iri: string;
  factCount: number;
  subjects: Uint32Array;
  objects: Uint32Array;
  /** Some of its facts, as two lists of equal length. */
  sample: { subjects: number[]; objects: number[] };
}

const SAMPLE_SIZE = 200;
/** The margin above 1 allows for errors and for a few true exceptions. */
const MAX_SINGLE_VALUED_RATIO = 1.15;
/** Past this many edges, a binary search finds their end sooner than a walk. */
const LONG_RUN = 8;

/** Counts each predicate's edges, and the nodes that have any. Returns the predicates in the order that they come. */
function countEdges({ offsets, predicates }: Adjacency, edges: Uint32Array, nodeCounts: Uint32Array): number[] {
  const ids: number[] = [];
  for (let node = 0, edge = 0; edge < predicates.length; node++) {
    for (let end = offsets[node + 1], last = -1; edge < end; last = predicates[edge++]) {
      const predicate = predicates[edge];
      if (edges[predicate]++ === 0) ids.push(predicate);
      if (predicate !== last) nodeCounts[predicate]++;
    }
  }
  return ids;
}

function listNodes({ offsets, predicates }: Adjacency, offsetsById: Uint32Array, nodes: Uint32Array): void {
  for (let node = 0, edge = 0; edge < predicates.length; node++) {
    for (let end = offsets[node + 1], last = -1; edge < end; last = predicates[edge++]) {
      if (predicates[edge] !== last) nodes[offsetsById[predicates[edge]]++] = node;
    }
  }
}

/** For each predicate, the nodes that have an edge of it, and how many such edges there are. */
function groupNodesByPredicate(adjacency: Adjacency): Map<number, { nodes: Uint32Array; edges: number }> {
  // These have room for every term, but pages that stay untouched cost no memory.
  const [edges, nodeCounts, offsetsById] = [0, 1, 2].map(() => new Uint32Array(adjacency.offsets.length));
  const ids = countEdges(adjacency, edges, nodeCounts);
  let total = 0;
  for (const id of ids) {
    offsetsById[id] = total;
    total += nodeCounts[id];
  }
  const nodes = new Uint32Array(total);
  listNodes(adjacency, offsetsById, nodes);
  return new Map(
    ids.map((id) => [
      id,
      { nodes: nodes.subarray(offsetsById[id] - nodeCounts[id], offsetsById[id]), edges: edges[id] },
    ]),
  );
}

export function computeStatistics(graph: Graph): PredicateStatistics[] {
  const backward = groupNodesByPredicate(graph.backward);
  return [...groupNodesByPredicate(graph.forward)].map(([id, { nodes, edges }]) => ({
    id,
    iri: graph.terms.value(id),
    factCount: edges,
    subjects: nodes,
    objects: backward.get(id)?.nodes ?? new Uint32Array(0),
    sample: sampleFacts(graph, id, nodes),
  }));
}

/** Items from all through a list, the same ones every time. Statistics use these, so they cost the same on any graph. */
export function sampleEvenly(items: ArrayLike<number>, size = SAMPLE_SIZE): number[] {
  const stride = Math.max(1, items.length / size);
  const sample: number[] = [];
  for (let i = 0; i < Math.min(size, items.length); i++) {
    sample.push(items[Math.floor((i + mix(size, i) / 2 ** 32) * stride)]);
  }
  return sample;
}

function sampleFacts(graph: Graph, predicate: number, allSubjects: Uint32Array): PredicateStatistics['sample'] {
  const chosen = sampleEvenly(allSubjects);
  const each = Math.ceil(SAMPLE_SIZE / chosen.length);
  const sample: PredicateStatistics['sample'] = { subjects: [], objects: [] };
  for (const subject of chosen) {
    for (const object of sampleEvenly(graph.forward.getNeighbors(subject, predicate), each)) {
      sample.subjects.push(subject);
      sample.objects.push(object);
    }
  }
  return sample;
}

/** The predicates that lead from one node to another, in the order of their ids. */
export function findPredicatesBetween({ forward, backward }: Graph, subject: number, object: number): number[] {
  const isFromSubject = forward.getDegree(subject) <= backward.getDegree(object);
  const { offsets, predicates, targets } = isFromSubject ? forward : backward;
  const [near, far] = isFromSubject ? [subject, object] : [object, subject];
  const found: number[] = [];
  for (let edge = offsets[near]; edge < offsets[near + 1]; edge++)
    if (targets[edge] === far) found.push(predicates[edge]);
  return found;
}

/** Whether at least this share of the items pass. It stops once too many have failed. */
export function holdsForShare<Item>(minShare: number, items: Item[], test: (item: Item) => unknown): boolean {
  let maxPassCount = items.length;
  return maxPassCount > 0 && items.every((item) => test(item) || --maxPassCount / items.length >= minShare);
}

/** Calls back once for each predicate on a node's edges, without walking a hub's edges one by one. */
export function forEachPredicate(edges: Adjacency, node: number, visit: (predicate: number) => void): void {
  const { offsets, predicates } = edges;
  for (let edge = offsets[node], end = offsets[node + 1]; edge < end;) {
    const predicate = predicates[edge];
    visit(predicate);
    const isLongRun = edge + LONG_RUN < end && predicates[edge + LONG_RUN] === predicate;
    if (isLongRun) edge += edges.count(node, predicate);
    else while (edge < end && predicates[edge] === predicate) edge++;
  }
}

/** Whether `nodeCount` nodes with `factCount` facts between them nearly all have one. */
export function isSingleValued(factCount: number, nodeCount: number): boolean {
  return factCount <= MAX_SINGLE_VALUED_RATIO * nodeCount;
}
