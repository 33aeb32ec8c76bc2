// Random query trees give the same result in the evaluator and, serialized to SQL, in SQLite.
import * as fc from 'fast-check';
import { expect, it } from 'vitest';
import { RDF, RDFS, readGraph, termToNTriples, XSD } from '../../src/graph/index.ts';
import { compilePlan, evaluatePlan, getResult, listExpressions, toSql } from '../../src/query/index.ts';
import { createHarborDatabase } from '../support/database.ts';

const database = createHarborDatabase();
const graph = await readGraph({ name: 'harbor.db', content: database.serialize() });
const { terms, sqlMapping } = graph;
const allIds = Uint32Array.from({ length: terms.size }, (_, id) => id);
const getDomain = (predicateId, direction) => allIds.filter((id) => graph[direction].count(id, predicateId) > 0);
const context = { graph, getDomain };
const toTerm = (id) => termToNTriples(terms, id);

/** Both directions of each predicate. `from` and `to` are node mappings, or the predicate's IRI for its literals. */
const steps = Object.entries(sqlMapping.predicates).flatMap(([predicate, { subjectNodes, objectNodes }]) => {
  const [subjects, objects] = ['forward', 'backward'].map((end) => [...getDomain(terms.findIri(predicate), end)]);
  const objectKind = objectNodes ?? predicate;
  return [
    { predicate, direction: 'forward', from: subjectNodes, to: objectKind, targets: objects },
    { predicate, direction: 'backward', from: objectKind, to: subjectNodes, targets: subjects },
  ];
});

/** Draws a query in which the operands of each operator have one kind of member. */
function drawQuery(draw) {
  const drawInteger = (min, max) => draw(fc.noBias, fc.integer({ min, max }));
  const pick = (items) => items[drawInteger(0, items.length - 1)];
  const drawTerm = (kind) => toTerm(pick(pick(steps.filter(({ to }) => to === kind)).targets));
  const drawValue = (kind, allowsDates) => {
    const { predicate, direction, to, targets } = pick(steps.filter(({ from }) => from === kind));
    const datatype = to === predicate ? terms.datatype(targets[0]).slice(XSD.length) : '';
    if (datatype === 'date' && (!allowsDates || pick([true, false])))
      return { value: { kind: 'year', predicate }, operand: terms.value(pick(targets)).slice(0, 4) };
    if (/integer|decimal|date/.test(datatype))
      return { value: { kind: 'property', predicate }, operand: toTerm(pick(targets)) };
    return { value: { kind: 'degree', predicate, direction }, operand: String(drawInteger(1, 3)) };
  };
  const drawSet = (kind, depth) => {
    const { predicate, direction, from } = pick(steps.filter(({ to }) => to === kind));
    const drawInput = () => drawSet(kind, depth - 1);
    const type = sqlMapping.nodes[kind]?.type;
    const leaves = [
      () => ({ kind: 'term', term: drawTerm(kind) }),
      () => ({ kind: 'domain', predicate, direction: direction === 'forward' ? 'backward' : 'forward' }),
      ...(type ? [() => ({ kind: 'class', predicate: `${RDF}type`, classTerm: `<${type}>` })] : []),
    ];
    const drawJoin = () => ({
      kind: 'join',
      predicate,
      direction,
      transitive: from === kind && pick([true, true, false]),
      input: drawSet(from, depth - 1),
    });
    const operators = [
      drawJoin,
      drawJoin,
      () => ({ kind: pick(['intersection', 'union']), inputs: [drawInput(), drawInput()] }),
      () => ({ kind: 'difference', input: drawInput(), excluded: drawInput() }),
      () => ({
        kind: 'filter',
        input: drawInput(),
        operator: pick(['<', '<=', '=', '>=', '>']),
        ...drawValue(kind, true),
      }),
      () => {
        const range = { order: pick(['ascending', 'descending']), offset: drawInteger(0, 1), limit: drawInteger(1, 2) };
        return { kind: 'top', input: drawInput(), value: drawValue(kind, true).value, ...range };
      },
    ];
    return pick(depth === 0 ? leaves : operators)();
  };
  const { to: kind } = pick(steps);
  const input = drawSet(kind, drawInteger(1, 3));
  const hasLabels = typeof kind === 'string' || sqlMapping.nodes[kind].label;
  const queryKind = pick([...(hasLabels ? ['select', 'select', 'select'] : []), 'count', 'ask', 'aggregate']);
  if (queryKind === 'ask') return { kind: queryKind, input, member: drawTerm(kind) };
  if (queryKind !== 'aggregate') return { kind: queryKind, input };
  const operator = pick(['sum', 'avg', 'min', 'max']);
  const decimals = operator === 'avg' ? drawInteger(0, 2) : undefined;
  return { kind: queryKind, input, operator, decimals, value: drawValue(kind, false).value };
}

function formatAnswer(id) {
  if (terms.datatype(id) === `${XSD}boolean`) return terms.value(id) === 'true' ? '1' : '0';
  return terms.value(terms.isLiteral(id) ? id : graph.forward.getNeighbors(id, terms.findIri(`${RDFS}label`))[0]);
}

function formatResult(result) {
  if (typeof result === 'boolean') return [result ? 'Yes' : 'No'];
  if (typeof result === 'number') return [Number.isNaN(result) ? 'null' : String(result)];
  return [...new Set(Array.from(result, formatAnswer))].sort();
}

it('agrees with SQLite on random trees', async () => {
  const covered = new Set();
  const property = fc.property(fc.gen(), (draw) => {
    const query = drawQuery(draw);
    const evaluation = evaluatePlan(compilePlan(context, query), []);
    const sql = toSql(evaluation);
    const expected = formatResult(getResult(evaluation));
    const rows = database.prepare(sql).all();
    expect(rows.map(({ answer }) => String(answer)).sort(), sql).toEqual(expected);
    if (evaluation.sets[0].length === 0) return;
    covered.add(query.kind);
    for (const { kind, transitive } of listExpressions(query.input)) covered.add(transitive ? 'transitive' : kind);
  });
  await fc.assert(property, { seed: 1, numRuns: 2000, endOnFailure: true });
  expect([...covered].sort().join(' ')).toBe(
    'aggregate ask class count difference domain filter intersection join select term top transitive union',
  );
});

it('names a row as the question does, and by its key where the name is not unique', () => {
  const predicate = 'http://querist.example/property/ports/berths';
  const serializeBerths = (key) => {
    const term = { kind: 'term', term: `<http://querist.example/row/ports/${key}>` };
    const query = { kind: 'count', input: { kind: 'join', predicate, direction: 'forward', input: term } };
    return toSql(evaluatePlan(compilePlan(context, query), []));
  };
  expect(serializeBerths(13)).toMatch(/FROM "ports" WHERE .* AND "name" = 'O''Lorne'$/);
  expect(serializeBerths(3)).toMatch(/FROM "ports" WHERE .* AND "id" = 3$/);
});
