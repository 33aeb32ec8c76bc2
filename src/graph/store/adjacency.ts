import { endianness } from 'node:os';
import { EMPTY_SET, findLowerBound } from '../../common/index.ts';
import { createSharedIntegers } from './arrays.ts';

const LONGEST_INSERTION_SORT = 64;
/** The indices of the two 32-bit halves of a 64-bit sort key. */
const [HIGH, LOW] = endianness() === 'LE' ? [1, 0] : [0, 1];

export interface AdjacencyData {
  offsets: Uint32Array;
  predicates: Uint32Array;
  targets: Uint32Array;
}

/**
 * The edges in one direction, as compressed sparse rows.
 * Those of `node` lie from `offsets[node]` to `offsets[node + 1]`, sorted by predicate and then target, each once.
 */
export class Adjacency implements AdjacencyData {
  readonly offsets: Uint32Array;
  readonly predicates: Uint32Array;
  readonly targets: Uint32Array;

  constructor(data: AdjacencyData) {
    this.offsets = data.offsets;
    this.predicates = data.predicates;
    this.targets = data.targets;
  }

  /** A sorted view, not to be written to. */
  getNeighbors(node: number, predicate: number): Uint32Array {
    const last = this.offsets[node + 1];
    const start = findLowerBound(this.predicates, this.offsets[node], last, predicate);
    if (!(start < last) || this.predicates[start] !== predicate) return EMPTY_SET;
    return this.targets.subarray(start, findLowerBound(this.predicates, start + 1, last, predicate + 1));
  }

  getDegree(node: number): number {
    return this.offsets[node + 1] - this.offsets[node];
  }

  count(node: number, predicate: number): number {
    const last = this.offsets[node + 1];
    const start = findLowerBound(this.predicates, this.offsets[node], last, predicate);
    return findLowerBound(this.predicates, start, last, predicate + 1) - start;
  }

  has(node: number, predicate: number, target: number): boolean {
    return this.indexOf(node, predicate, target) >= 0;
  }

  /** The edge's index in `predicates` and `targets`, or -1. */
  indexOf(node: number, predicate: number, target: number): number {
    const last = this.offsets[node + 1];
    const start = findLowerBound(this.predicates, this.offsets[node], last, predicate);
    const end = findLowerBound(this.predicates, start, last, predicate + 1);
    const index = findLowerBound(this.targets, start, end, target);
    return index < end && this.targets[index] === target ? index : -1;
  }
}

function sortShortRow({ predicates, targets }: AdjacencyData, start: number, end: number): void {
  for (let next = start + 1; next < end; next++) {
    const predicate = predicates[next];
    const target = targets[next];
    let at = next;
    for (; at > start && (predicates[at - 1] - predicate || targets[at - 1] - target) > 0; at--) {
      predicates[at] = predicates[at - 1];
      targets[at] = targets[at - 1];
    }
    predicates[at] = predicate;
    targets[at] = target;
  }
}

/** Sorts the edges as 64-bit keys. */
function sortLongRow({ predicates, targets }: AdjacencyData, start: number, end: number): void {
  const halves = new Uint32Array(2 * (end - start));
  for (let edge = start, at = 0; edge < end; edge++, at += 2) {
    halves[at + HIGH] = predicates[edge];
    halves[at + LOW] = targets[edge];
  }
  new BigUint64Array(halves.buffer).sort();
  for (let edge = start, at = 0; edge < end; edge++, at += 2) {
    predicates[edge] = halves[at + HIGH];
    targets[edge] = halves[at + LOW];
  }
}

/** Sorts and deduplicates each row. Returns the remaining edge count. */
function sortAndDeduplicateRows(rows: AdjacencyData): number {
  const { offsets, predicates, targets } = rows;
  let kept = 0;
  for (let node = 0; node < offsets.length - 1; node++) {
    const start = offsets[node];
    const end = offsets[node + 1];
    offsets[node] = kept;
    if (end - start > LONGEST_INSERTION_SORT) sortLongRow(rows, start, end);
    else sortShortRow(rows, start, end);
    for (let edge = start; edge < end; edge++) {
      if (edge > start && predicates[edge] === predicates[kept - 1] && targets[edge] === targets[kept - 1]) continue;
      predicates[kept] = predicates[edge];
      targets[kept++] = targets[edge];
    }
  }
  return kept;
}

/** Where each node's row ends. */
function computeRowEnds(size: number, nodes: Uint32Array): Uint32Array {
  const ends = createSharedIntegers(size + 1);
  for (let edge = 0; edge < nodes.length; edge++) ends[nodes[edge]]++;
  for (let node = 1; node <= size; node++) ends[node] += ends[node - 1];
  return ends;
}

/** Fills each row from its end, which leaves its offset at its start. */
function fillRows(rows: AdjacencyData, nodes: Uint32Array, predicates: Uint32Array, targets: Uint32Array): void {
  for (let edge = nodes.length - 1; edge >= 0; edge--) {
    const at = --rows.offsets[nodes[edge]];
    rows.predicates[at] = predicates[edge];
    rows.targets[at] = targets[edge];
  }
}

/** Indexes edges given as three columns, over nodes numbered below `size`. */
export function buildAdjacency(
  size: number,
  nodes: Uint32Array,
  predicates: Uint32Array,
  targets: Uint32Array,
): AdjacencyData {
  const offsets = computeRowEnds(size, nodes);
  const rows = { offsets, predicates: createSharedIntegers(nodes.length), targets: createSharedIntegers(nodes.length) };
  fillRows(rows, nodes, predicates, targets);
  const kept = sortAndDeduplicateRows(rows);
  offsets[size] = kept;
  return { offsets, predicates: rows.predicates.subarray(0, kept), targets: rows.targets.subarray(0, kept) };
}
