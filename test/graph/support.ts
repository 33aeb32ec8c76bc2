import { type Graph, type GraphInput, RDFS, type ReadOptions, readGraph, toNTriples } from '../../src/graph/index.ts';

export const text = (graph: Graph) => [...toNTriples(graph)].join('');
export const lines = (graph: Graph) => text(graph).split('\n').filter(Boolean).sort();

export function read(files: Record<string, string | Uint8Array>, options?: ReadOptions) {
  const inputs: GraphInput[] = Object.entries(files).map(([name, content]) => ({ name, content }));
  return readGraph(inputs, options);
}

/** Every triple but the labels, in words: `Spain | capital | "Madrid"`, `Spain | area | 505990 integer`. */
export function facts({ terms, forward }: Graph) {
  const label = terms.findIri(`${RDFS}label`);
  const word = (id: number) => {
    const type = terms.datatype(id).split('#')[1];
    if (type) return type === 'string' ? `"${terms.value(id)}"` : `${terms.value(id)} ${type}`;
    const [name] = forward.getNeighbors(id, label);
    return name === undefined ? (terms.value(id).split('#')[1] ?? '?') : terms.value(name);
  };
  const found: string[] = [];
  for (let node = 0; node < terms.size; node++) {
    for (let edge = forward.offsets[node]; edge < forward.offsets[node + 1]; edge++) {
      const predicate = forward.predicates[edge];
      if (predicate !== label) found.push([node, predicate, forward.targets[edge]].map(word).join(' | '));
    }
  }
  // A table with no noun has the placeholder class "row".
  return found.filter((fact) => !fact.endsWith('| type | row')).sort();
}

export const factsOf = async (files: Record<string, string | Uint8Array>, options?: ReadOptions) =>
  facts(await read(files, options));

export const countNamed = (graph: Graph, name: string) =>
  lines(graph).filter((line) => line.endsWith(`#label> "${name}" .`)).length;
