// Kuzu holds the source's values exactly as they are written, which the reader cleans and converts.
import { expect, test } from 'vitest';
import { readGraph } from '../../src/index.ts';
import { generateUpTo } from '../support/graphs.ts';
import { openKuzu, parseApoc } from '../support/kuzu.ts';

const NAMES = 'Alda Boris Cora Dario Edith Felix Greta Hugo Ines Jonas Kira Lars'.split(' ');
const ROLES = ['Actor ', 'Actor', ' Director', 'Writer', 'Pro\u0007ducer', 'unknown'];

const createPeople = (createProperties) =>
  NAMES.map((name, index) => ({
    type: 'node',
    id: String(index),
    labels: ['Person'],
    properties: {
      name: [`${name} Brenn`, `${name}\u0001 Calder`, `${name} Dunmore `][index % 3],
      occupation: ROLES[index % ROLES.length],
      ...createProperties(index),
    },
  }));
const toJsonLines = (records) => records.map((record) => JSON.stringify(record)).join('\n');

async function expectSameAnswers(records, input, fragments: string[]) {
  const questions = await generateUpTo(await readGraph(input), { count: 150, writer: 'grammar' });
  const { run, findCypherMismatch } = await openKuzu(parseApoc(toJsonLines(records)));
  // Neo4j's conversion functions, which Kuzu lacks.
  for (const [name, type] of [
    ['toInteger', 'INT64'],
    ['toFloat', 'DOUBLE'],
  ])
    run(`CREATE MACRO ${name}(x) AS CAST(x AS ${type})`);
  // Kuzu is slow, so queries that differ only in a name or a number run once.
  const getTemplate = ({ cypher }) => cypher?.replace(/\{[^}]*\}|\d+/g, '');
  const samples = [...Map.groupBy(questions, getTemplate).values()].map(([question]) => question);
  expect(samples.flatMap((question) => findCypherMismatch(question) ?? [])).toEqual([]);
  for (const fragment of fragments) expect(questions.map(({ cypher }) => cypher).join('\n')).toContain(fragment);
}

test('padding, control characters and null markers', async () => {
  const records = createPeople((index) => ({
    birthDate: index === 4 ? 'unknown' : `${1930 + 5 * index}-03-1${index % 9}`,
    languages: [['French ', 'French', 'Polish'][index % 3], ...(index % 4 ? [] : ['n/a'])],
  }));
  const fragments = ["'Actor '", '\u0001 Calder', "'unknown' THEN null", "'French ' IN"];
  await expectSameAnswers(records, { name: 'people.json', content: toJsonLines(records) }, fragments);
});

test('untyped neo4j-admin columns, which are strings', async () => {
  const records = createPeople((index) => ({
    salary: ['900', '10000', '1,250'][index] ?? String(70 * index ** 3),
    rating: (1 + 1.25 * index).toFixed(2),
  }));
  const rows = records.map(({ id, properties }) =>
    [id, 'Person', ...Object.values(properties)].map((cell) => `"${cell}"`),
  );
  const content = [':ID,:LABEL,name,occupation,salary,rating', ...rows, ''].join('\n');
  await expectSameAnswers(records, { name: 'people.csv', content }, ['toInteger(', 'toFloat(', "'Actor '"]);
});

test("a point's component is a nested property", async () => {
  const records = createPeople((index) => ({ home: { crs: 'wgs-84-3d', height: 100 + 7 * index } }));
  const questions = await generateUpTo(await readGraph({ name: 'people.json', content: toJsonLines(records) }), {
    count: 150,
  });
  const queries = questions.filter(({ sparql }) => sparql.includes('height')).map(({ cypher }) => cypher);
  expect(queries.length).toBeGreaterThan(0);
  for (const cypher of queries) expect(cypher).toMatch(/\w\.home\.height/);
});
