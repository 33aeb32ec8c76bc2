import type { Subgraph } from '../../common/index.ts';
import { type Graph, readGraph } from '../../graph/index.ts';
import { toStoredKey } from '../../ml/embeddings/index.ts';
import { extractIriLabel, type Profile, profileGraph } from '../../schema/index.ts';

/** As in RDF/JS. */
export interface RdfTerm {
  termType: string;
  value: string;
}
export type RdfFact = [subject: RdfTerm, predicate: RdfTerm, object: RdfTerm];

export interface Naming {
  /** Undefined for a node that has only an id. */
  node(iri: string): string | undefined;
  /** The IRI where it says what the predicate means, and else its label. */
  predicate(iri: string): string;
}

export function createNaming(graph: Graph, labels: Profile['labels'] = profileGraph(graph).labels): Naming {
  const lookUp = (iri: string, label: (term: number) => string | undefined): string | undefined => {
    const term = graph.terms.findIri(iri);
    return term < 0 ? undefined : label(term);
  };
  return {
    node: (iri) => lookUp(iri, labels.getLabel),
    predicate: (iri) =>
      extractIriLabel(iri) ? toStoredKey(iri) : (lookUp(iri, (term) => labels.getTermLabel(term)) ?? iri),
  };
}

/** Names by the IRIs' own words, where the labels, which are Turtle, do not. */
export async function createIriNaming(iris: string[], labels = ''): Promise<Naming> {
  const mentions = ['urn:querist:graph', ...iris].map((iri) => `<urn:querist:graph> <urn:querist:has> <${iri}> .\n`);
  return createNaming(await readGraph({ name: 'labels.ttl', content: mentions.join('') + labels }));
}

/** Freebase's IRIs become paths, such as `/m/02mjmr`, which the published examples use. */
function toNodeId({ termType, value }: RdfTerm): string {
  if (termType === 'NamedNode') return toStoredKey(value);
  return termType === 'Literal' ? value : `${termType === 'Variable' ? '?' : '_:'}${value}`;
}

export function buildSubgraph(facts: RdfFact[], answers: RdfTerm[], naming: Naming): Subgraph {
  const answerIds = new Set(answers.map(toNodeId));
  const subgraph: Subgraph = { nodes: [], edges: [] };
  const indices = new Map<string, number>();
  const getNodeIndex = (term: RdfTerm): number => {
    const id = toNodeId(term);
    if (!indices.has(id)) {
      const name = term.termType === 'NamedNode' ? naming.node(term.value) : term.termType === 'Literal' && term.value;
      indices.set(id, subgraph.nodes.push({ id, ...(name && { name }), isAnswer: answerIds.has(id) }) - 1);
    }
    return indices.get(id) as number;
  };
  const edges = new Map<string, Subgraph['edges'][number]>();
  for (const [subject, predicate, object] of facts) {
    const edge = {
      subject: getNodeIndex(subject),
      object: getNodeIndex(object),
      predicate: naming.predicate(predicate.value),
    };
    edges.set(JSON.stringify(edge), edge);
  }
  subgraph.edges = [...edges.values()];
  return subgraph;
}

/** Each triple of a graph, as term ids. */
export function* listTriples({ terms, forward }: Graph): Generator<[number, number, number]> {
  for (let node = 0; node < terms.size; node++) {
    for (let edge = forward.offsets[node]; edge < forward.offsets[node + 1]; edge++) {
      yield [node, forward.predicates[edge], forward.targets[edge]];
    }
  }
}

export const toRdfTerm = ({ terms }: Graph, id: number): RdfTerm => ({
  termType: terms.isLiteral(id) ? 'Literal' : 'NamedNode',
  value: terms.value(id),
});
