import { spawnSync } from 'node:child_process';
import {
  appendFileSync,
  chmodSync,
  cpSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  statSync,
  truncateSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import { exportQuestions } from '../../src/export/index.ts';
import { generate, generateToFile, readGraph } from '../../src/index.ts';
import { generateUpTo } from '../support/graphs.ts';
import { CLI_PATH, createTempDirectory, createTempFile, PROJECT_ROOT, runCli } from '../support/index.ts';
import { killProcess, waitUntil } from '../support/servers.ts';
import { createTownGraph, EX } from '../support/towns.ts';
import { countSavedRounds, haveSameBytes, spawnCli } from './runs.ts';

/** Enough rounds to interrupt a run twice. */
const QUESTION_COUNT = 8000;
const content = createTownGraph(1200);
const file = createTempFile('towns.nt', content);
const graph = await readGraph(file);
const referenceFile = join(createTempDirectory(), 'referenceFile.jsonl');
const shortReferenceFile = join(createTempDirectory(), 'short.jsonl');
const createArguments = (output, ...args) => [
  'generate',
  file,
  '-n',
  `${QUESTION_COUNT}`,
  '--threads',
  '1',
  '-o',
  output,
  ...args,
];
const listSiblings = (path) => readdirSync(dirname(path));

beforeAll(async () => expect((await runCli(createArguments(referenceFile))).status).toBe(0));
beforeAll(() => generateToFile(graph, shortReferenceFile, { count: 1200 }));

/** Aborts the run once `questionCount` questions are saved. */
async function abortAfter(questionCount: number, path: string, options = {}) {
  const controller = new AbortController();
  const onProgress = (stage, done) => stage === 'Questions' && done >= questionCount && controller.abort();
  await expect(generateToFile(graph, path, { ...options, onProgress, signal: controller.signal })).rejects.toThrow(
    'aborted',
  );
}

test('any number of threads gives the same bytes', async () => {
  const output = join(createTempDirectory(), 'set.jsonl');
  expect((await runCli(createArguments(output, '--threads', '3'))).status).toBe(0);
  expect(haveSameBytes(output, referenceFile)).toBe(true);
  expect(listSiblings(output)).toEqual(['set.jsonl']);
});

test('Ctrl-C and kill -9 leave the old file, and the run resumes to the same bytes', async () => {
  const output = createTempFile('set.jsonl', 'old');
  chmodSync(output, 0o600);
  for (const signal of ['SIGINT', 'SIGKILL'] as const) {
    const rounds = countSavedRounds(output) + 2;
    const run = spawnCli(createArguments(output, '--resume'));
    await waitUntil(() => countSavedRounds(output) >= rounds, 'a checkpoint');
    await killProcess(run.child, signal);
    expect(await run.status).toBe(signal === 'SIGINT' ? 130 : null);
    expect(run.stderr).toContain(signal === 'SIGINT' ? 'with --resume to go on' : 'Going on');
    expect(readFileSync(output, 'utf8')).toBe('old');
  }
  expect((await runCli(createArguments(output, '--resume', '--threads', '2'))).status).toBe(0);
  expect(haveSameBytes(output, referenceFile)).toBe(true);
  expect(listSiblings(output)).toEqual(['set.jsonl']);
  expect(statSync(output).mode & 0o777).toBe(0o600);
});

test('a write that the system refuses, as on a full disk, can be resumed', async () => {
  const output = createTempFile('set.jsonl', 'old');
  const limited = spawnSync('sh', [
    '-c',
    'ulimit -f 4000; exec "$@"',
    'sh',
    process.execPath,
    CLI_PATH,
    ...createArguments(output),
  ]);
  expect([limited.status, readFileSync(output, 'utf8')]).toEqual([1, 'old']);
  expect(String(limited.stderr)).toMatch(/--resume[\s\S]*set\.jsonl: file too large\. Make room/);
  expect((await runCli(createArguments(output, '--resume'))).status).toBe(0);
  expect(haveSameBytes(output, referenceFile)).toBe(true);
});

test.each([
  ['jsonl', { choices: 4, difficulty: { easy: 1, hard: 3 } }],
  ['csv', { paired: true }],
  ['moodle', {}],
])('a resumed %s run with %o is what a stream would give, and redoes nothing', async (format, extra) => {
  const options = { count: 1500, ...extra };
  const path = join(createTempDirectory(), 'set');
  await abortAfter(250, path, { ...options, format });
  const progress = [];
  await generateToFile(graph, path, {
    ...options,
    format,
    resume: true,
    onProgress: (stage, done) => stage === 'Questions' && progress.push(done),
  });
  expect(progress[0]).toBeGreaterThan(250);
  let streamed = '';
  for await (const text of exportQuestions(generate(graph, options), format)) streamed += text;
  expect(readFileSync(path, 'utf8') === streamed).toBe(true);
});

const truncateBy = (name, bytes) => (directory) =>
  truncateSync(join(directory, name), statSync(join(directory, name)).size - bytes);
test.each([
  ['a journal line without its end', truncateBy('journal', 1)],
  ['half a journal line', truncateBy('journal', 500)],
  ['questions that never reached the disk', truncateBy('questions', 5000)],
  ['questions past the last checkpoint', (directory) => appendFileSync(join(directory, 'questions'), '{"id":')],
  ['a corrupt first round', (directory) => writeFileSync(join(directory, 'questions'), '\0\0\0', { flag: 'r+' })],
])('%s does not change the resumed output', async (_what, corrupt) => {
  const path = join(createTempDirectory(), 'set.jsonl');
  await abortAfter(300, path, { count: 1200 });
  corrupt(`${path}.partial`);
  await abortAfter(800, path, { count: 1200, resume: true });
  await generateToFile(graph, path, { count: 1200, resume: true });
  expect(haveSameBytes(path, shortReferenceFile)).toBe(true);
});

test('a change is refused by name, and the saved work stays', async () => {
  const path = join(createTempDirectory(), 'set.jsonl');
  await abortAfter(100, path, { count: 900 });
  const rounds = countSavedRounds(path);
  const resume = (options, source = graph) => generateToFile(source, path, { count: 900, resume: true, ...options });
  const changed = await readGraph({ name: 'towns.nt', content: `${content}<${EX}p1> <${EX}visited> <${EX}t2> .\n` });
  await expect(resume({}, changed)).rejects.toThrow('Changed since it began: the graph.');
  await expect(resume({ seed: 2, hops: [1] })).rejects.toThrow('option seed, option hops');
  await expect(resume({ lexicon: { version: 1, types: { Town: 'village' } } })).rejects.toThrow('the lexicon');
  await expect(resume({ exclude: ['q-0123456789ab'] })).rejects.toThrow('the excluded questions');
  const journal = `${path}.partial/journal`;
  writeFileSync(journal, readFileSync(journal, 'utf8').replace(/(s version":")/, '$1old '));
  await expect(resume({})).rejects.toThrow("Querist's version");
  expect(countSavedRounds(path)).toBe(rounds);

  await generateToFile(graph, path, { count: 5 });
  expect(listSiblings(path)).toEqual(['set.jsonl']);
});

test('a model is identified by its content, and not by its path', async () => {
  const [path, model, moved] = [join(createTempDirectory(), 'set.jsonl'), createTempDirectory(), createTempDirectory()];
  for (const directory of [model, moved]) cpSync(join(PROJECT_ROOT, 'assets/model'), directory, { recursive: true });
  const options = { count: 400, shapes: ['single'], threads: 1, resume: true };
  await abortAfter(1, path, { ...options, model });
  appendFileSync(join(model, 'weights.safetensors'), ' ');
  await expect(generateToFile(graph, path, { ...options, model })).rejects.toThrow(
    'Changed since it began: the model.',
  );
  await generateToFile(graph, path, { ...options, model: moved });
});

test('a run that fails at once leaves nothing', async () => {
  const path = createTempFile('set.jsonl', 'old');
  await expect(generateToFile(graph, path, { topics: ['Atlantis'], threads: 2 })).rejects.toThrow('Atlantis');
  expect([listSiblings(path), readFileSync(path, 'utf8')]).toEqual([['set.jsonl'], 'old']);
});

test('a directory that holds other files, or is locked, is not modified', async () => {
  const path = join(createTempDirectory(), 'set.jsonl');
  mkdirSync(`${path}.partial`);
  writeFileSync(`${path}.partial/thesis.txt`, '');
  await expect(generateToFile(graph, path)).rejects.toThrow('holds other files');
  expect(readdirSync(`${path}.partial`)).toEqual(['thesis.txt']);

  const busy = join(createTempDirectory(), 'set.jsonl');
  const { child } = spawnCli(createArguments(busy));
  await waitUntil(() => countSavedRounds(busy), 'a checkpoint');
  child.kill('SIGSTOP');
  await expect(generateToFile(graph, busy)).rejects.toThrow(`process ${child.pid} is writing`);
});

test('--exclude gets past a long run with the same seed', async () => {
  const { status, stdout } = await runCli(['generate', file, '-n', '300', '--exclude', referenceFile]);
  const listIds = (text) => text.match(/"id":"[^"]+"/g);
  expect(status).toBe(0);
  expect(new Set([...listIds(stdout), ...listIds(readFileSync(referenceFile, 'utf8'))]).size).toBe(
    QUESTION_COUNT + 300,
  );
});

test('verify lists what has changed, and says so in its status', async () => {
  const questions = await generateUpTo(graph, { count: 200 });
  const set = createTempFile('set.jsonl', questions.map((question) => JSON.stringify(question)).join('\n'));
  expect(await runCli(['verify', set, file])).toMatchObject({ status: 0, stdout: '' });
  const { id, sparql } = questions.find((question) => /\{ <\S+> <\S+bornIn> \?answer \. \}/.test(question.sparql));
  const added = sparql.match(/\{ (.*) \}/)[1].replace('?answer', `<${EX}t1199>`);
  const { status, stdout } = await runCli(['verify', set, createTempFile('towns.nt', content + added)]);
  expect(status).toBe(1);
  expect(
    stdout
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line)),
  ).toContainEqual(
    expect.objectContaining({
      id,
      status: 'changed',
      added: [expect.objectContaining({ value: `${EX}t1199` })],
      removed: [],
    }),
  );
});

test.each([
  [['--resume'], 'Name it with -o'],
  [['-o', 'set.jsonl.gz'], 'not written compressed'],
  [['--threads', '0'], 'Option threads'],
  [['--graph', 'urn:x'], 'for a SPARQL endpoint'],
  [['--queue', 'localhost'], 'must be a URL'],
  [['--exclude', referenceFile, '-o', referenceFile], 'this is an input'],
])('%o is refused', async (args, message) => {
  const { status, stderr } = await runCli(['generate', file, ...args]);
  expect([status, stderr]).toEqual([2, expect.stringContaining(message)]);
});
