// The operators of the query tree, on sorted sets of node ids.
import { EMPTY_SET, filterSet, uniteSets } from '../common/index.ts';
import type { Terms } from '../graph/index.ts';
import type { EdgeAccess } from './plan.ts';
import { getMagnitudeReader } from './terms.ts';
import type { Comparator, TopSet, ValueExpression } from './tree.ts';

/** Calls `visit` with each value of a node. */
export type ValueReader = (node: number, visit: (value: number) => void) => void;

const COMPARISONS: Record<Comparator, (a: number, b: number) => boolean> = {
  '<': (a, b) => a < b,
  '<=': (a, b) => a <= b,
  '=': (a, b) => a === b,
  '>=': (a, b) => a >= b,
  '>': (a, b) => a > b,
};

/** The neighbours of `sources`. Returns undefined if merging them would visit more than `maxVisited` nodes. */
export function joinSet(
  { edges, predicateId }: Pick<EdgeAccess, 'edges' | 'predicateId'>,
  sources: Uint32Array,
  maxVisited: number,
): Uint32Array | undefined {
  if (sources.length === 1) return edges.getNeighbors(sources[0], predicateId);
  if (sources.length > maxVisited) return undefined;
  const targetSets: Uint32Array[] = [];
  let visitedCount = 0;
  for (let index = 0; index < sources.length; index++) {
    const targets = edges.getNeighbors(sources[index], predicateId);
    visitedCount += targets.length;
    if (visitedCount > maxVisited) return undefined;
    if (targets.length) targetSets.push(targets);
  }
  return targetSets.length ? uniteSets(targetSets) : EMPTY_SET;
}

/** Breadth-first search. Maps each node reached in one or more steps to its predecessor on a shortest path. */
export function searchClosure(
  { edges, predicateId }: Pick<EdgeAccess, 'edges' | 'predicateId'>,
  sources: Uint32Array,
  maxVisited: number,
): Map<number, number> | undefined {
  const predecessors = new Map<number, number>();
  const queue = [...sources];
  for (const node of queue) {
    for (const target of edges.getNeighbors(node, predicateId)) {
      if (predecessors.has(target)) continue;
      if (predecessors.set(target, node).size > maxVisited) return undefined;
      queue.push(target);
    }
  }
  return predecessors;
}

export function joinTransitively(
  access: Pick<EdgeAccess, 'edges' | 'predicateId'>,
  sources: Uint32Array,
  maxVisited: number,
): Uint32Array | undefined {
  const predecessors = searchClosure(access, sources, maxVisited);
  return predecessors && Uint32Array.from(predecessors.keys()).sort();
}

export function createValueReader(terms: Terms, { kind }: ValueExpression, access: EdgeAccess): ValueReader {
  const { edges, predicateId } = access;
  if (kind === 'degree') {
    return (node, visit) => {
      const degree = edges.count(node, predicateId);
      if (degree) visit(degree);
    };
  }
  const getMagnitude = getMagnitudeReader(terms);
  return (node, visit) => {
    const literals = edges.getNeighbors(node, predicateId);
    for (let index = 0; index < literals.length; index++) {
      const magnitude = getMagnitude(literals[index]);
      if (Number.isNaN(magnitude)) continue;
      visit(kind === 'year' ? Number.parseInt(terms.value(literals[index]), 10) : magnitude);
    }
  };
}

function filterByValue(members: Uint32Array, read: ValueReader, test: (value: number) => boolean): Uint32Array {
  let isMatch = false;
  const visit = (value: number): void => {
    isMatch ||= test(value);
  };
  return filterSet(members, (node) => {
    isMatch = false;
    read(node, visit);
    return isMatch;
  });
}

export function filterByComparison(
  members: Uint32Array,
  read: ValueReader,
  operator: Comparator,
  operand: number,
): Uint32Array {
  const compare = COMPARISONS[operator];
  return filterByValue(members, read, (value) => compare(value, operand));
}

export function selectTop(
  members: Uint32Array,
  read: ValueReader,
  { order, offset, limit }: Pick<TopSet, 'order' | 'offset' | 'limit'>,
): Uint32Array {
  const distinct = new Set<number>();
  const visit = (value: number): unknown => distinct.add(value);
  for (let index = 0; index < members.length; index++) read(members[index], visit);
  const values = Float64Array.from(distinct).sort();
  if (order === 'descending') values.reverse();
  const selected = values.subarray(offset, offset + limit);
  return filterByValue(members, read, (value) => selected.includes(value));
}
