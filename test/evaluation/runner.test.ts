import { existsSync, readFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test, vi } from 'vitest';
import {
  askQuestions,
  createChatSystem,
  createCommandSystem,
  createHttpSystem,
  runToFile,
} from '../../src/evaluation/run/index.ts';
import { jsonLines, kinds, parseLines, question } from '../export/samples.ts';
import { createTempDirectory, createTempFile, runCli } from '../support/index.ts';
import { startLocalServer } from './local-server.ts';

const questions = Array.from({ length: 8 }, (_, index) => question(`q${index}`));
const askOne = async (system, record = kinds.open) => (await Array.fromAsync(askQuestions([record], system)))[0];

test('a command gets the question on standard input, as text', async () => {
  const marker = `${createTempDirectory()}/marker`;
  const text = `Is "$(touch ${marker})" or \`touch ${marker}\` a town?`;
  const reply = await askOne(createCommandSystem('cat'), question('q', { question: text }));
  expect(reply).toMatchObject({ id: 'q', answer: text, latencyMs: expect.any(Number) });
  expect(existsSync(marker)).toBe(false);
});

test('a failed command is retried, and its JSON is parsed', async () => {
  const marker = `${createTempDirectory()}/marker`;
  const command = `test -e ${marker} || { touch ${marker}; exit 1; }; echo '{"answer": "Oslo", "passages": ["p-1"]}'`;
  expect(await askOne(createCommandSystem(command))).toMatchObject({ answer: 'Oslo', passages: ['p-1'] });
});

test('a timeout kills what the command started', async () => {
  const pidFile = `${createTempDirectory()}/pid`;
  const system = createCommandSystem(`sleep 60 & echo $! > ${pidFile}; wait`, { timeoutMs: 700, retries: 0 });
  expect((await askOne(system)).error).toBe('no reply within 0.7 s');
  const status = `/proc/${readFileSync(pidFile, 'utf8').trim()}/status`;
  await vi.waitFor(() => expect(existsSync(status) ? readFileSync(status, 'utf8') : 'zombie').toMatch(/zombie/));
});

test('an endpoint gets JSON and the key, and is retried after a 503', async () => {
  await using server = await startLocalServer((_, count) => (count === 1 ? 503 : '{"response": "Oslo"}'));
  expect(await askOne(createHttpSystem(server.url, { key: 'secret' }))).toMatchObject({ answer: 'Oslo' });
  expect(server.requests[1]).toMatchObject({
    body: '{"id":"open","question":"What is open?"}',
    headers: { authorization: 'Bearer secret' },
  });
});

test('a chat model gets the choices', async () => {
  await using server = await startLocalServer(() => JSON.stringify({ choices: [{ message: { content: 'B' } }] }));
  expect(await askOne(createChatSystem(server.url, { model: 'm' }), kinds.choice)).toMatchObject({ answer: 'B' });
  expect(JSON.parse(server.requests[0].body).messages[0].content).toContain('B. Oslo');
});

test('no more questions are in flight than the concurrency allows', async () => {
  const counts = { current: 0, peak: 0 };
  const system = async () => {
    counts.peak = Math.max(counts.peak, ++counts.current);
    await sleep(5);
    return counts.current--;
  };
  expect(await Array.fromAsync(askQuestions(questions, system, { concurrency: 3 }))).toHaveLength(8);
  expect(counts.peak).toBe(3);
});

test('resuming asks only the questions that failed or were cut off', async () => {
  const path = createTempFile(
    'replies.jsonl',
    `${jsonLines([
      { id: 'q0', answer: 'kept' },
      { id: 'q1', error: 'timeout' },
    ])}{"id":"q2","ans`,
  );
  expect(await runToFile(questions, () => 'new', path, { resume: true })).toEqual([]);
  expect(parseLines(readFileSync(path)).map(({ answer }) => answer)).toEqual(['kept', ...Array(7).fill('new')]);
});

test('a broken system ends the run early, and leaves earlier replies in place', async () => {
  const path = createTempFile('replies.jsonl', 'earlier');
  const set = createTempFile('set.jsonl', jsonLines(questions));
  const outcome = await runCli(['run', set, '--command', 'echo broken >&2; exit 3', '--retries', '0', '-o', path]);
  expect(outcome).toMatchObject({ status: 1, stderr: expect.stringMatching(/first 5 questions.*status 3: broken/) });
  expect(readFileSync(path, 'utf8')).toBe('earlier');
});
