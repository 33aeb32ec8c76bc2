import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { readGraph } from '../../src/graph/index.ts';
import { read } from '../graph/support.ts';
import { createTempDirectory } from '../support/index.ts';
import { EXTRACTED_GRAPHML, GRAPH_RAG_TABLES } from './fixtures.ts';
import { askAll, toAnswerTable } from './support.ts';

it.each([
  ['GraphML', { 'graph.graphml': EXTRACTED_GRAPHML }],
  ['Parquet', GRAPH_RAG_TABLES],
])('asks only from the descriptions that identify an entity: %s', async (_, files) => {
  const questions = await askAll(await read(files));
  expect(toAnswerTable(questions)).toEqual({
    'Who is described as "the harbour pilot who guides tankers through the northern strait"?': 'Mara Voss',
    'Who sends storm reports from the strait to NOAA?': 'Mara Voss',
    'Which organization publishes daily tide tables for Mara Voss and other pilots?': 'NOAA',
    'What is the relationship between Mara Voss and NOAA?': 'Mara Voss sends storm reports from the strait to NOAA',
  });
  expect(questions.get('Who sends storm reports from the strait to NOAA?').sources).toEqual(['chunk-7']);
  expect(
    questions.get('Which organization publishes daily tide tables for Mara Voss and other pilots?').sources,
  ).toEqual(['chunk-1, chunk-9']);
});

it('reads only the graph in an output directory', async () => {
  const directory = createTempDirectory();
  for (const [name, content] of Object.entries({ ...GRAPH_RAG_TABLES, 'stats.json': '{"total_runtime": 3}' })) {
    writeFileSync(join(directory, name), content);
  }
  expect((await readGraph(directory)).tripleCount).toBe((await read(GRAPH_RAG_TABLES)).tripleCount);
});

const NETWORK = {
  'nodes.csv': 'Id,Label,Country,CountryCd\n1,Lyon,France,FR\n2,Leeds,England,GB\n3,Turin,Italy,IT\n',
  'atlas-edges.csv': 'Source,Target,Type\n1,2,Undirected\n2,3,Undirected\n',
};

it('words an undirected edge with no relation name as a connection', async () => {
  const graph = await read(NETWORK);
  expect(graph.notes).toEqual([expect.stringContaining('--relation')]);
  const predicates = [...(await askAll(graph)).values()].flatMap(({ facts }) =>
    facts.map(([, predicate]) => predicate),
  );
  expect(new Set(predicates)).toEqual(new Set(['country', 'connected to']));
});

it.each([
  ['--relation', { relation: 'trades with' }, {}],
  ['a lexicon', {}, { lexicon: { version: 2, predicates: { edge: { says: ['#X# trades with #Y#'] } } } }],
])('takes the name of undirected edges from %s', async (_, readOptions, options) => {
  const answers = toAnswerTable(await askAll(await read(NETWORK, readOptions), { ...options, shapes: ['single'] }));
  expect(Object.entries(answers)).toContainEqual([expect.stringMatching(/trade.*Leeds|Leeds.*trade/), 'Lyon; Turin']);
});

it('reads bare pairs with --relation', async () => {
  const answers = toAnswerTable(
    await askAll(await read({ 'pairs.csv': 'source,target\nAda,Bo\nBo,Cy\n' }, { relation: 'teaches' })),
  );
  expect(Object.entries(answers)).toContainEqual([expect.stringMatching(/teaches Cy/), 'Bo']);
});
