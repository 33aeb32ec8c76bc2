// A subgraph lists every answer and every mediator that leads to one. Folding recovers the small pattern behind it.
import type { Subgraph, SubgraphEdge } from '../../common/index.ts';

export interface FoldedNode {
  name?: string;
  isAnswer: boolean;
  /** Stands for more than one node. */
  isPlural: boolean;
  /** In edges from the answer; Infinity where no path leads there. */
  distance: number;
}

export interface FoldedSubgraph {
  nodes: FoldedNode[];
  edges: SubgraphEdge[];
}

/** A longer path is not searched for. */
const MAX_PATH_EDGES = 5;

/** For each node, the first node that it is merged with: all answers are one, and so are nodes with equal edges. */
function findRepresentatives({ nodes, edges }: Subgraph): number[] {
  const firstAnswer = nodes.findIndex(({ isAnswer }) => isAnswer);
  const merged = nodes.map(({ isAnswer }, node) => (isAnswer ? firstAnswer : node));
  // The first round merges unnamed nodes by their predicates alone; the second, any nodes with the same neighbours.
  for (const byNeighbors of [false, true]) {
    const incident = nodes.map(() => new Set<string>());
    const getOtherEnd = (node: number): number | string => (byNeighbors || nodes[node].name ? merged[node] : '');
    for (const { subject, predicate, object } of edges) {
      incident[merged[subject]].add(`out ${getOtherEnd(object)} ${predicate}`);
      incident[merged[object]].add(`in ${getOtherEnd(subject)} ${predicate}`);
    }
    const firstWithKey = new Map<string, number>();
    for (const [node, { name, isAnswer }] of nodes.entries()) {
      if (merged[node] !== node) merged[node] = merged[merged[node]];
      else if (!isAnswer && (!name || (byNeighbors && incident[node].size > 1))) {
        const key = [...incident[node]].sort().join('\n');
        if (!firstWithKey.has(key)) firstWithKey.set(key, node);
        merged[node] = firstWithKey.get(key) as number;
      }
    }
  }
  return merged;
}

function measureDistances({ nodes, edges }: FoldedSubgraph): void {
  const neighbors = nodes.map((): number[] => []);
  for (const { subject, object } of edges) {
    neighbors[subject].push(object);
    neighbors[object].push(subject);
  }
  const queue = [...nodes.keys()].filter((node) => nodes[node].distance === 0);
  for (const node of queue) {
    for (const next of neighbors[node]) {
      if (nodes[next].distance < Infinity) continue;
      nodes[next].distance = nodes[node].distance + 1;
      queue.push(next);
    }
  }
}

export function foldSubgraph(subgraph: Subgraph): FoldedSubgraph {
  const merged = findRepresentatives(subgraph);
  const indices = new Map<number, number>();
  const folded: FoldedSubgraph = { nodes: [], edges: [] };
  for (const [node, { name, isAnswer }] of subgraph.nodes.entries()) {
    const index = indices.get(merged[node]);
    if (index !== undefined) folded.nodes[index].isPlural = true;
    else {
      indices.set(merged[node], folded.nodes.length);
      folded.nodes.push({ name, isAnswer, isPlural: false, distance: isAnswer ? 0 : Infinity });
    }
  }
  // An edge listed twice is a path that walks it twice, and stays; edges that only merging made equal become one.
  const origins = new Map<string, string>();
  for (const { subject, predicate, object } of subgraph.edges) {
    const [from, to] = [subject, object].map((node) => indices.get(merged[node]) as number);
    const [key, origin] = [`${from} ${to} ${predicate}`, `${subject} ${object}`];
    if ((origins.get(key) ?? origin) !== origin) continue;
    origins.set(key, origin);
    folded.edges.push({ subject: from, predicate, object: to });
  }
  measureDistances(folded);
  return folded;
}

/** The edges in walking order, if one walk takes each once and ends at the answer. Ties go to the order of listing. */
export function findPathToAnswer({ nodes, edges }: FoldedSubgraph): SubgraphEdge[] | undefined {
  const extend = (path: SubgraphEdge[]): SubgraphEdge[] | undefined => {
    const end = path.at(-1)?.object;
    if (path.length === edges.length) return end !== undefined && nodes[end].isAnswer ? path : undefined;
    for (const edge of edges) {
      const found = !path.includes(edge) && (end ?? edge.subject) === edge.subject && extend([...path, edge]);
      if (found) return found;
    }
    return undefined;
  };
  return edges.length <= MAX_PATH_EDGES ? extend([]) : undefined;
}
