import { appendFileSync, readFileSync, rmSync, truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import { createTempFile } from '../support/index.ts';
import { createTownGraph } from '../support/towns.ts';
import { parseLines, type Server, startServer } from './running.ts';

let server: Server;
beforeAll(async () => {
  server = await startServer();
});

async function createSet() {
  const { id, questions } = await server.makeSet({ graph: 'world', count: 6, writer: 'grammar' });
  return { id, questions, getPath: (name: string) => join(server.data, 'sets', id, name) };
}

test.each([
  ['truncated at a line end', (path, text) => truncateSync(path, Buffer.from(text).indexOf('\n') + 1)],
  ['truncated within a line', (path, text) => truncateSync(path, Buffer.byteLength(text) - 20)],
  ['corrupt within a line', (path, text) => writeFileSync(path, text.replace('\n{', '\n['))],
  ['missing', (path) => rmSync(path)],
])('a set whose questions are %s is refused with 409', async (_name, corrupt) => {
  const { id, getPath } = await createSet();
  const path = getPath('questions.jsonl');
  expect((await server.send('GET', `sets/${id}/export`)).status).toBe(200);
  corrupt(path, readFileSync(path, 'utf8'));
  const response = await server.send('GET', `sets/${id}/export`);
  const { error } = await response.json();
  expect([response.status, error]).toEqual([409, expect.stringContaining('damaged')]);
  expect(error).not.toContain(server.data);
});

test('a corrupt about.json affects only its own set, which can be deleted', async () => {
  const [corrupt, intact] = [await createSet(), await createSet()];
  writeFileSync(corrupt.getPath('about.json'), '');
  const restarted = await startServer([], server.data);
  const ids = (await restarted.json('GET', 'sets')).map(({ id }) => id);
  expect([ids.includes(corrupt.id), ids.includes(intact.id)]).toEqual([false, true]);
  expect(restarted.log()).toContain(`sets/${corrupt.id}/about.json`);
  expect((await createSet()).questions).toHaveLength(6);
  expect((await restarted.send('GET', `sets/${corrupt.id}`)).status).toBe(409);
  expect((await restarted.send('DELETE', `sets/${corrupt.id}`)).status).toBe(204);
});

test('a full disk is reported with 507', async () => {
  const limited = await startServer([], undefined, ['sh', '-c', 'ulimit -f 1; exec "$@"', 'sh']);
  const response = await limited.send('POST', 'sets', { graph: 'world', count: 20, writer: 'grammar' });
  expect([response.status, (await response.json()).error]).toEqual([507, expect.stringContaining('disk is full')]);
  expect(await limited.json('GET', 'sets')).toEqual([]);
});

test('the questions that a client has received survive kill -9', async () => {
  const killed = await startServer([createTempFile('towns.nt', createTownGraph(1200))]);
  const response = await killed.send('POST', 'sets', { count: 20_000, writer: 'grammar' });
  const { value } = await response.body.getReader().read();
  await killed.stop('SIGKILL');
  const text = Buffer.from(value).toString();
  const received = parseLines(text.slice(0, text.lastIndexOf('\n')));
  const id = response.headers.get('location').split('/').pop();
  appendFileSync(join(killed.data, 'sets', id, 'questions.jsonl'), '{"id":"q-interrupted');

  const restarted = await startServer([], killed.data);
  const stored = parseLines(await (await restarted.send('GET', `sets/${id}/questions`)).text());
  expect(received.length).toBeGreaterThan(0);
  expect(stored.slice(0, received.length)).toEqual(received);
  expect((await restarted.json('GET', `sets/${id}`)).size).toBe(stored.length);
});
