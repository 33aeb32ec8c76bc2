import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { openSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { CLI_PATH, createTempDirectory, createTempFile, PROJECT_ROOT, runCli } from '../support/index.ts';
import { killProcess, waitUntil } from '../support/servers.ts';

const WORLD = join(PROJECT_ROOT, 'examples/world.ttl');
const QUESTION_SET = join(PROJECT_ROOT, 'test/compatibility/files/questions.jsonl');

test('an output that is redirected to standard input is refused', () => {
  const content = 'Country,Capital\nNorway,Oslo\nPeru,Lima\n';
  const path = createTempFile('in.csv', content);
  const { status, stderr } = spawnSync(process.execPath, [CLI_PATH, 'generate', '-', '-o', path], {
    stdio: [openSync(path, 'r'), 'ignore', 'pipe'],
  });
  expect([status, String(stderr)]).toEqual([2, expect.stringContaining('this is an input')]);
  expect(readFileSync(path, 'utf8')).toBe(content);
});

test('Ctrl-C leaves the previous file and no temporary one', async () => {
  const path = createTempFile('set.csv', 'old');
  const child = spawn(process.execPath, [CLI_PATH, 'export', '-', '-o', path]);
  onTestFinished(() => killProcess(child));
  child.stdin.write(readFileSync(QUESTION_SET));
  await waitUntil(() => readdirSync(dirname(path)).length > 1, 'the temporary file');
  await killProcess(child, 'SIGINT');
  expect(child.signalCode).toBe('SIGINT');
  expect([readdirSync(dirname(path)), readFileSync(path, 'utf8')]).toEqual([['set.csv'], 'old']);
});

test('a closed stderr does not end a run', async () => {
  const path = join(createTempDirectory(), 'set.jsonl');
  // With nothing to resume, the run prints a note.
  const child = spawn(process.execPath, [CLI_PATH, 'generate', WORLD, '-n', '3', '--resume', '-o', path]);
  child.stderr.destroy();
  expect(await once(child, 'exit')).toEqual([0, null]);
  expect(readFileSync(path, 'utf8').trim().split('\n')).toHaveLength(3);
});

test.each([
  ['export', QUESTION_SET, 'set.jsonl'],
  ['index', WORLD, 'graph.qidx'],
  ['convert', WORLD, 'graph.nt'],
])('%s names the cause when the disk is full', (command, input, name) => {
  const path = createTempFile(name, 'old');
  const args = ['-c', 'ulimit -f 1; exec "$@"', 'sh', process.execPath, CLI_PATH, command, input, '-o', path];
  const { status, stderr } = spawnSync('sh', args);
  expect([status, String(stderr)]).toEqual([1, expect.stringContaining(`${name}: file too large. Make room`)]);
  expect([readdirSync(dirname(path)), readFileSync(path, 'utf8')]).toEqual([[name], 'old']);
});

test('an exhausted heap is reported with its limit', async () => {
  const createNode = (id) => JSON.stringify({ type: 'node', id, labels: ['Part'], properties: { name: `Part ${id}` } });
  const path = createTempFile('parts.jsonl', Array.from({ length: 150_000 }, (_, id) => createNode(id)).join('\n'));
  const { status, stderr } = await runCli(['convert', path], { env: { NODE_OPTIONS: '--max-old-space-size=64' } });
  expect([status, stderr]).toEqual([1, expect.stringContaining('out of memory: the heap limit is 64 MB')]);
});
