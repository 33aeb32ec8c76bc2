import { join } from 'node:path';
import { expect, test } from 'vitest';
import { mix } from '../../src/common/index.ts';
import { readGraph } from '../../src/index.ts';
import { createChecker, generateUpTo } from '../support/graphs.ts';
import { PROJECT_ROOT } from '../support/index.ts';
import { openKuzu, parseApoc } from '../support/kuzu.ts';

const word = (number) =>
  `${['Ka', 'Mir', 'Zor', 'Bex', 'Dun', 'Vu', 'Pol'][number % 7]}${['lo', 'ten', 'gri', 'sib', 'wen', 'yar', 'fal', 'hop', 'nex', 'jun', 'ras'][number % 11]}${['a', 'um', 'is'][number % 3]}`;

/** With quotes and backslashes in names, namesakes, names in parts, lists, dates, and keys that need backticks. */
function films() {
  const records = [];
  const node = (id, label, properties) => records.push({ type: 'node', id, labels: [label], properties });
  const edge = (from, label, to, properties) =>
    records.push({
      type: 'relationship',
      id: `r${records.length}`,
      label,
      start: { id: from },
      end: { id: to },
      properties,
    });
  for (let i = 0; i < 24; i++) {
    const genres = [['drama', 'comedy', 'western', 'thriller', 'musical'][i % 5], ...(i % 3 ? [] : ['satire'])];
    const title = `${word(i === 23 ? 0 : i)}${["'s Way", ' \\ "Two"', '', ''][i === 23 ? 0 : i % 4]}`;
    node(`m${i}`, 'Movie', {
      title,
      released: 1950 + 3 * i,
      'box office': 1000 + (mix(i, 1) % 90_000),
      genres,
      animated: i % 5 === 0,
    });
  }
  for (let i = 0; i < 40; i++)
    node(`p${i}`, 'Person', {
      firstName: word(30 + (i % 30)),
      lastName: word(70 + i),
      birthDate: `${1920 + 2 * i}-03-1${i % 9}`,
    });
  for (let i = 0; i < 6; i++) node(`s${i}`, 'Film Studio', { name: word(120 + i), rating: 1.25 + i });
  for (let i = 0; i < 24; i++) {
    edge(`p${mix(i, 2) % 12}`, 'DIRECTED', `m${i}`);
    edge(`m${i}`, 'produced by', `s${mix(i, 3) % 6}`);
    for (let j = 0; j < 3; j++)
      edge(`p${(i + 11 * j) % 40}`, 'ACTED_IN', `m${i}`, { roles: [word(130 + 3 * i + j)], salary: 100 * i + j + 7 });
  }
  for (let i = 0; i < 20; i += 2)
    for (const [a, b] of [
      [i, i + 1],
      [i + 1, i],
    ])
      edge(`p${a}`, 'MARRIED_TO', `p${b}`);
  return records.map((record) => JSON.stringify(record)).join('\n');
}

test('Kuzu gives the same answers for every shape', async () => {
  const content = films();
  const graph = await readGraph({ name: 'films.json', content });
  const questions = await generateUpTo(graph, { count: 600 });
  const { findCypherMismatch } = await openKuzu(parseApoc(content));
  expect(new Set(questions.map(({ shape }) => shape)).size).toBe(9);
  expect(questions.flatMap((question) => findCypherMismatch(question) ?? [])).toEqual([]);
  expect(createChecker(graph).findViolations(questions)).toEqual([]);
  expect(findCypherMismatch({ ...questions[0], answers: questions[1].answers })).toContain(' gives ');
});

test('questions from RDF have none', async () => {
  const questions = await generateUpTo(await readGraph(join(PROJECT_ROOT, 'examples/world.ttl')), { count: 20 });
  expect(questions.filter((question) => 'cypher' in question)).toEqual([]);
});
