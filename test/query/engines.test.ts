import * as fc from 'fast-check';
import oxigraph from 'oxigraph';
import { describe, expect, test } from 'vitest';
import { RDF } from '../../src/graph/index.ts';
import { toNTriples } from '../../src/index.ts';
import {
  collectEvidence,
  compilePlan,
  compileSparql,
  evaluatePlan,
  findTerm,
  getResult,
  listExpressions,
  toCypher,
} from '../../src/query/index.ts';
import { parseSparql } from '../../src/query/sparql/index.ts';
import { openKuzu, parseApoc } from '../support/kuzu.ts';
import { content, context, createRandomQuery, graph, nameProperty } from './random-trees.ts';

const { terms, forward } = graph;
const OPERATORS = ['class', 'difference', 'domain', 'filter', 'intersection', 'join', 'term', 'top', 'union'];
const evaluate = (query, bindings = []) => evaluatePlan(compilePlan(context, query), bindings);
const getLabel = (node) => terms.value(forward.getNeighbors(node, terms.findIri(nameProperty))[0]);

function formatResult(evaluation, formatNode = (node) => terms.value(node)) {
  const result = getResult(evaluation);
  return typeof result === 'object' ? Array.from(result, formatNode).sort() : [String(result)];
}

/** Runs `check` on random queries, and asserts that they cover every operator with non-empty results. */
async function checkRandomQueries(depth, numRuns, check) {
  const covered = new Set();
  const property = fc.property(createRandomQuery(depth), (query) => {
    const evaluation = evaluate(query);
    // Engines disagree on the aggregate of no values, which no question asks for.
    fc.pre(!Number.isNaN(getResult(evaluation)));
    check(query, evaluation);
    if (evaluation.sets[0].length) for (const { kind } of [query, ...listExpressions(query.input)]) covered.add(kind);
  });
  await fc.assert(property, { seed: 1, numRuns });
  expect(covered).toEqual(new Set([...OPERATORS, 'select', 'count', 'ask', 'aggregate']));
}

describe('a random query tree', () => {
  test('has the same result in Oxigraph', async () => {
    const store = new oxigraph.Store();
    store.load([...toNTriples(graph)].join(''), { format: 'application/n-triples' });
    await checkRandomQueries(3, 600, (query, evaluation) => {
      const sparql = compileSparql(query)([]);
      const result = store.query(sparql);
      const values = typeof result === 'boolean' ? [String(result)] : result.map((row) => row.get('answer').value);
      expect(values.sort(), sparql).toEqual(formatResult(evaluation));
    });
  });

  test('has the same result in Kuzu', async () => {
    const { run } = await openKuzu(parseApoc(content));
    const cypherContext = { graph, getLabel, isUndirected: () => false };
    let unsupportedCount = 0;
    await checkRandomQueries(2, 250, (_, evaluation) => {
      const cypher = toCypher(cypherContext, evaluation);
      if (!cypher) unsupportedCount++;
      fc.pre(cypher !== undefined);
      const values = run(cypher).map(({ answer }) => String(answer));
      const formatNode = (node) => (terms.isLiteral(node) ? terms.value(node) : getLabel(node));
      expect(values.sort(), cypher).toEqual(formatResult(evaluation, formatNode));
    });
    expect(unsupportedCount).toBeLessThan(8);
  });

  test('is recovered from its SPARQL', async () => {
    await checkRandomQueries(3, 300, (query, evaluation) => {
      const sparql = compileSparql(query)([]);
      const parsed = parseSparql(sparql, (iri) => iri === `${RDF}type`);
      expect(parsed, sparql).toBeDefined();
      const bindings = parsed.terms.map((term) => ({ term, id: findTerm(terms, term) }));
      expect(formatResult(evaluate(parsed.query, bindings)), sparql).toEqual(formatResult(evaluation));
    });
  });

  test('has only triples of the graph as evidence, and one for each member of a join', async () => {
    await checkRandomQueries(3, 300, (query, evaluation) => {
      const { triples } = collectEvidence(evaluation);
      expect(triples.filter(({ subject, predicate, object }) => !forward.has(subject, predicate, object))).toEqual([]);
      const shown = new Set(triples.flatMap(({ subject, object }) => [subject, object]));
      if (query.kind === 'select' && query.input.kind === 'join')
        expect([...evaluation.sets[0]].filter((member) => !shown.has(member))).toEqual([]);
    });
  });
});

test.each([
  'SELECT DISTINCT ?answer WHERE { SERVICE <http://example.org/sparql> { ?answer <a:p> <a:b> . } }',
  'SELECT DISTINCT ?answer WHERE { ?answer <a:p> <a:b> . } LIMIT 1',
  'DELETE WHERE { ?s ?p ?o }',
  'SELECT {',
])('no tree is recovered from %s', (sparql) => {
  expect(parseSparql(sparql)).toBeUndefined();
});
