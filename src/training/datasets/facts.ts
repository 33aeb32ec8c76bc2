import { type Example, InputError, streamBytes } from '../../common/index.ts';
import type { Graph } from '../../graph/index.ts';
import {
  type Fact,
  hasOpenKeTriples,
  indexFacts,
  readOpenKeTriples,
  type TripleSet,
} from '../../ml/embeddings/index.ts';
import { readExamples } from './examples.ts';

/** Every link between entities, and the values worth asking about, under the ids that examples from this graph have. */
async function listGraphFacts(graph: Graph): Promise<Iterable<Fact>> {
  const { profileGraph } = await import('../../schema/index.ts');
  const { createNaming, listTriples } = await import('./naming.ts');
  const { terms } = graph;
  const profile = profileGraph(graph);
  const naming = createNaming(graph, profile.labels);
  const predicates = new Map(
    profile.predicates.map(({ statistics: extent }) => [extent.id, naming.predicate(extent.iri)]),
  );
  return (function* (): Generator<Fact> {
    for (const [subject, predicate, object] of listTriples(graph)) {
      if (terms.isLiteral(object) && profile.getPredicate(predicate)?.skipReason) continue;
      yield [terms.value(subject), predicates.get(predicate) ?? terms.value(predicate), terms.value(object)];
    }
  })();
}

function* listExampleFacts(examples: Example[]): Generator<Fact> {
  for (const { subgraph } of examples) {
    const { nodes, edges } = subgraph;
    for (const { subject, predicate, object } of edges) yield [nodes[subject].id, predicate, nodes[object].id];
  }
}

async function isExampleFile(path: string): Promise<boolean> {
  if (!/\.(jsonl?|ndjson)(\.gz)?$/i.test(path)) return false;
  for await (const start of streamBytes(path)) return start.includes('"inGraph"');
  return false;
}

async function openGraph(paths: string[]): Promise<Graph> {
  return (await import('../../graph/index.ts')).readGraph(paths);
}

/** The facts to embed, from one directory of OpenKE's id files, or from any number of graphs and files of examples. */
export async function readFacts(
  paths: string[],
  open: (paths: string[]) => Promise<Graph> = openGraph,
): Promise<TripleSet> {
  const parts: Iterable<Fact>[] = [];
  const graphPaths: string[] = [];
  for (const path of paths) {
    if (await hasOpenKeTriples(path)) {
      if (paths.length > 1) throw new InputError(`${path}: a directory of OpenKE's files is read alone.`);
      return readOpenKeTriples(path);
    }
    if (await isExampleFile(path)) parts.push(listExampleFacts(await readExamples(path)));
    else graphPaths.push(path);
  }
  if (graphPaths.length) parts.push(await listGraphFacts(await open(graphPaths)));
  return indexFacts(
    (function* (): Generator<Fact> {
      for (const part of parts) yield* part;
    })(),
  );
}
