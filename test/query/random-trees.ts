// A small property graph, and random query trees over it that use every operator.
import * as fc from 'fast-check';
import { mix } from '../../src/common/index.ts';
import { RDF } from '../../src/graph/index.ts';
import { readGraph } from '../../src/index.ts';

const NODE_COUNT = 14;
const COLORS = ['red', 'green', "it's blue"];

function listRecords() {
  const records = [];
  for (let index = 0; index < NODE_COUNT; index++) {
    const properties = {
      name: `Node ${index}`,
      serial: 100 + ((index * 5) % NODE_COUNT),
      size: index % 5 ? 1 + (mix(index, 1) % 6) : undefined,
      color: index % 4 ? COLORS[mix(index, 2) % 3] : undefined,
      built: `${1990 + (mix(index, 3) % 5)}-0${1 + (index % 9)}-15`,
    };
    records.push({ type: 'node', id: `n${index}`, labels: [index % 3 ? 'Town' : 'Port'], properties });
  }
  const addEdge = (start, label, end) =>
    records.push({
      type: 'relationship',
      id: `r${records.length}`,
      label,
      start: { id: `n${start}` },
      end: { id: `n${end}` },
    });
  for (let index = 0; index < NODE_COUNT; index++) {
    if (index) addEdge(index, 'PART_OF', mix(index, 4) % index);
    for (let offset = 1; offset <= mix(index, 5) % 5; offset++)
      addEdge(index, 'SUPPLIES', (index + 3 * offset) % NODE_COUNT);
  }
  return records;
}

export const content = listRecords()
  .map((record) => JSON.stringify(record))
  .join('\n');
export const graph = await readGraph({ name: 'towns.json', content });

const allIds = Uint32Array.from({ length: graph.terms.size }, (_, id) => id);
export const context = {
  graph,
  getDomain: (predicateId, direction) => allIds.filter((id) => graph[direction].count(id, predicateId) > 0),
};

const { labels, relationships, properties } = graph.cypherNames;
const findProperty = (key) => Object.keys(properties).find((iri) => properties[iri].key === key);
const findRelationship = (type) => Object.keys(relationships).find((iri) => relationships[iri] === type);
export const nameProperty = findProperty('name');
const nodeTerms = Array.from(
  context.getDomain(graph.terms.findIri(nameProperty), 'forward'),
  (id) => `<${graph.terms.value(id)}>`,
);

const createNode = (kind, fields) => fc.record({ kind: fc.constant(kind), ...fields }, { noNullPrototype: true });
const direction = fc.constantFrom('forward', 'backward');
const relationship = fc.constantFrom(...Object.keys(relationships));
const term = createNode('term', { term: fc.constantFrom(...nodeTerms) });
const size = fc.constant({ kind: 'property', predicate: findProperty('size') });
const degree = createNode('degree', { predicate: relationship, direction });
const numericValue = fc.oneof(size, degree);
const operator = fc.constantFrom('<', '<=', '=', '>=', '>');
const order = fc.constantFrom('ascending', 'descending');
const createInteger = (min, max) => fc.integer({ min, max });

const leaf = fc.oneof(
  createNode('class', {
    predicate: fc.constant(`${RDF}type`),
    classTerm: fc.constantFrom(...Object.keys(labels).map((iri) => `<${iri}>`)),
  }),
  createNode('domain', { predicate: relationship, direction }),
  fc.constant({ kind: 'domain', predicate: findProperty('size'), direction: 'forward' }),
  createNode('join', { predicate: relationship, direction, input: term }),
  fc.constantFrom(...COLORS).map((color) => ({
    kind: 'join',
    predicate: findProperty('color'),
    direction: 'backward',
    input: { kind: 'term', term: JSON.stringify(color) },
  })),
);

function createSet(depth) {
  if (depth === 0) return leaf;
  const input = createSet(depth - 1);
  const inputs = fc.tuple(input, input);
  return fc.oneof(
    leaf,
    createNode('join', { predicate: relationship, direction, input }),
    createNode('join', {
      predicate: fc.constant(findRelationship('PART_OF')),
      direction,
      transitive: fc.constant(true),
      input: fc.oneof(term, input),
    }),
    createNode('intersection', { inputs }),
    createNode('union', { inputs: fc.oneof(inputs, fc.tuple(input, term)) }),
    createNode('difference', { input, excluded: input }),
    createNode('filter', { input, value: numericValue, operator, operand: createInteger(1, 5).map(String) }),
    createNode('filter', {
      input,
      value: fc.constant({ kind: 'year', predicate: findProperty('built') }),
      operator,
      operand: createInteger(1990, 1994).map(String),
    }),
    createNode('top', { input, value: numericValue, order, offset: createInteger(0, 2), limit: createInteger(1, 2) }),
  );
}

export function createRandomQuery(depth) {
  const input = createSet(depth);
  const pair = fc.uniqueArray(term, { minLength: 2, maxLength: 2, selector: (node) => node.term });
  const eitherOr = createNode('top', {
    input: createNode('union', { inputs: pair }),
    value: fc.constant({ kind: 'property', predicate: findProperty('serial') }),
    order,
    offset: fc.constant(0),
    limit: fc.constant(1),
  });
  const values = createNode('join', {
    predicate: fc.constant(findProperty('color')),
    direction: fc.constant('forward'),
    input,
  });
  return fc.oneof(
    { weight: 5, arbitrary: createNode('select', { input }) },
    createNode('select', { input: fc.oneof(eitherOr, values) }),
    createNode('count', { input }),
    createNode('ask', { input, member: fc.constantFrom(...nodeTerms) }),
    createNode('aggregate', { input, operator: fc.constantFrom('sum', 'min', 'max'), value: numericValue }),
    createNode('aggregate', {
      input,
      operator: fc.constant('avg'),
      value: numericValue,
      decimals: createInteger(0, 2),
    }),
  );
}
