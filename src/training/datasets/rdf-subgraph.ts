import { getLocalName } from '../../common/english/index.ts';
import { InputError, type Subgraph } from '../../common/index.ts';
import { RDF, readGraph } from '../../graph/index.ts';
import { profileGraph } from '../../schema/index.ts';
import { buildSubgraph, createNaming, listTriples, type RdfFact, toRdfTerm } from './naming.ts';
import { MAX_FACTS } from './unconvertible.ts';

/** A whole file as one subgraph. Its answers are those named, by IRI or name, or else those of a type called Answer. */
export async function readRdfSubgraph(path: string, answerNames: string[] = []): Promise<Subgraph> {
  const graph = await readGraph(path);
  const { labels } = profileGraph(graph);
  const naming = createNaming(graph, labels);
  const labelling = new Set([...labels.naming, ...labels.aliasing].map(({ id }) => id));
  const facts: RdfFact[] = [];
  const marked: RdfFact[0][] = [];
  for (const triple of listTriples(graph)) {
    const fact = triple.map((term) => toRdfTerm(graph, term)) as RdfFact;
    if (fact[1].value === `${RDF}type` && /(^|:)answer$/i.test(getLocalName(fact[2].value))) marked.push(fact[0]);
    else if (!labelling.has(triple[1]) && !labels.isPredicate(triple[0])) facts.push(fact);
    if (facts.length > MAX_FACTS) throw new InputError(`${path}: a subgraph may have ${MAX_FACTS} facts at most.`);
  }
  const ends = facts.flatMap(([subject, , object]) => [subject, object]);
  const named = answerNames.flatMap((name) => {
    const found = ends.filter(({ termType, value }) =>
      [value, ...(termType === 'Literal' ? [] : [getLocalName(value), naming.node(value)])].some(
        (text) => text?.toLowerCase() === name.toLowerCase(),
      ),
    );
    if (!found.length) throw new InputError(`${path}: nothing in its facts is called "${name}".`);
    return found;
  });
  const subgraph = buildSubgraph(facts, named.length ? named : marked, naming);
  if (subgraph.nodes.some(({ isAnswer }) => isAnswer)) return subgraph;
  throw new InputError(`${path}: no fact has an answer in it. Mark one with a triple such as ":Oslo a :Answer".`);
}
