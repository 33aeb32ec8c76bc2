import type { Subgraph } from '../../../common/index.ts';
import { buildSubgraph, createIriNaming, type RdfFact, type RdfTerm } from '../naming.ts';
import { MAX_FACTS, UnconvertibleError } from '../unconvertible.ts';
import { ANSWER_MARK, MAX_SOLUTIONS, type PatternTerm, toConstruct } from './construct.ts';
import type { QuerySource } from './sources.ts';

export const NO_MATCH = 'the query matches nothing in the graph';

/** Only IRIs that are valid between angle brackets, which prevents query injection. */
function collectIris(facts: RdfFact[]): string[] {
  const iris = facts.flat().flatMap(({ termType, value }) => (termType === 'NamedNode' ? [value] : []));
  return [...new Set(iris)].filter((iri) => !/[<>"{}|^`\\\s\p{Cc}]/u.test(iri));
}

function validateSubgraph(subgraph: Subgraph): Subgraph {
  if (subgraph.nodes.some(({ isAnswer }) => isAnswer)) return subgraph;
  throw new UnconvertibleError("the query's answer is in none of its triples");
}

/** The facts that a SELECT matches, with its answers marked. */
export async function buildMatchedSubgraph(select: string, source: QuerySource): Promise<Subgraph> {
  const { query, repeated } = toConstruct(select);
  const triples = await source.construct(query);
  const facts = triples.filter(
    ([subject, predicate, object]) =>
      predicate.value !== ANSWER_MARK && !(repeated.has(predicate.value) && subject.value === object.value),
  );
  const answers = triples.flatMap(([subject, , object]) => (subject.value === ANSWER_MARK ? [object] : []));
  if (!answers.length) throw new UnconvertibleError(NO_MATCH);
  if (triples.filter(([, , object]) => object.value === ANSWER_MARK).length > MAX_SOLUTIONS)
    throw new UnconvertibleError(`the query has more than ${MAX_SOLUTIONS} solutions`);
  if (facts.length > MAX_FACTS) throw new UnconvertibleError(`the query matches more than ${MAX_FACTS} facts`);
  return validateSubgraph(buildSubgraph(facts, answers, await source.naming(collectIris(facts))));
}

const TERM_TYPES = { namedNode: 'NamedNode', variable: 'Variable', literal: 'Literal' };
const toRdf = ({ subType, value }: PatternTerm): RdfTerm => ({ termType: TERM_TYPES[subType], value });

/** A SELECT's own triples, with an unnamed node for each variable. The source, if any, supplies names. */
export async function buildPatternSubgraph(select: string, source?: QuerySource): Promise<Subgraph> {
  const { facts: patterns, answer } = toConstruct(select);
  const facts = patterns.map((fact) => fact.map(toRdf) as RdfFact);
  if (facts.some(([, predicate]) => predicate.termType === 'Variable')) {
    throw new UnconvertibleError('the query has a variable for a predicate, which only a match in a graph can fill');
  }
  const naming = await (source?.naming ?? createIriNaming)(collectIris(facts));
  const ends = facts.flatMap(([subject, , object]) => [subject, object]);
  const nameless = ends.find(({ termType, value }) => termType === 'NamedNode' && !naming.node(value));
  if (nameless)
    throw new UnconvertibleError('an entity in the query has no name; give a graph that names it', nameless.value);
  return validateSubgraph(buildSubgraph(facts, [toRdf(answer)], naming));
}
