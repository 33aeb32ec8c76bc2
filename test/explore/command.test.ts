import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { CLI_PATH, createTempDirectory, createTempFile, PROJECT_ROOT, runCli } from '../support/index.ts';
import { asked, type Reply, serve } from './suggestions/mock-services.ts';

const example = (name: string) => join(PROJECT_ROOT, 'examples/power-tools', name);
const log = ['--search', `log:${example('made-up-queries.txt')}`];
const parseRecords = (text: string) => text.split('\n').flatMap((line) => (line ? [JSON.parse(line)] : []));
const read = (path: string) => parseRecords(readFileSync(path, 'utf8'));

it('turns the example into an FAQ, its rejects and its gaps', async () => {
  const [rejected, gaps] = ['rejected', 'gaps'].map((name) => join(createTempDirectory(), `${name}.jsonl`));
  const flags = ['--lexicon', example('lexicon.json'), '--found-only', '--rejected', rejected, '--gaps', gaps];
  const { status, stdout } = await runCli(['explore', example('graph.ttl'), ...log, ...flags]);
  expect(status).toBe(0);
  const all = new Map([...parseRecords(stdout), ...read(rejected)].map((record) => [record.question, record]));
  expect(all.get('how much does a jig saw weigh')).toMatchObject({ answers: [{ value: '2.1', label: '2.1 kg' }] });
  expect(all.get('how many watts does a cordless drill use').answered).toBe(false);
  expect(all.get('circular saw sale').rejected).toBe('not-a-question');
  expect(all.get('how do i change my wifi password').rejected).toBe('off-topic');
  expect(read(gaps).find(({ entity }) => entity?.label === 'angle grinder').questions).toContain(
    'can an angle grinder cut tile',
  );
  for (const { parent, depth } of all.values()) expect(depth).toBe(parent ? all.get(parent).depth + 1 : 0);
});

describe('a run that ends early loses nothing', () => {
  const LIMIT = 12;
  /** Breadth first, the questions are "why 1", "why 2", "why 3" and so on. */
  const whole = Array.from({ length: 2 * LIMIT + 1 }, (_, i) => `why ${i + 1}`);

  async function setUp(fault: (n: number) => Reply | Promise<Reply> | undefined = () => undefined) {
    const served: string[] = [];
    const { url } = await serve((request) => {
      const n = Number(asked(request).slice(4));
      const failure = fault(n);
      if (!failure) served.push(asked(request));
      return failure ?? { body: [asked(request), [`why ${2 * n}`, `why ${2 * n + 1}`]] };
    });
    const output = join(createTempDirectory(), 'out.jsonl');
    const args = [
      'explore',
      '--seeds',
      createTempFile('seeds.txt', 'why 1'),
      '--search',
      `opensearch:${url}/?q={query}`,
    ];
    args.push(
      '--max-iterations',
      `${LIMIT}`,
      '--no-filter',
      '--rate',
      '999',
      '--cache',
      createTempDirectory(),
      '-o',
      output,
    );
    const readWritten = () => {
      // The seed, which nobody asked, is last.
      const questions = read(output).map(({ question }) => question);
      return [questions.pop(), ...questions];
    };
    async function finish() {
      const { status, stderr } = await runCli(args);
      expect(status, stderr).toBe(0);
      expect(readWritten()).toEqual(whole);
      expect(served.toSorted()).toEqual(whole.slice(0, LIMIT).sort());
    }
    return { args, readWritten, finish };
  }

  it('at its budget', async () => {
    const { args, readWritten, finish } = await setUp();
    expect(await runCli([...args, '--budget', '5'])).toMatchObject({
      status: 0,
      stderr: expect.stringMatching(/budget of 5/),
    });
    expect(readWritten()).toEqual(whole.slice(0, 11));
    await finish();
  });

  it('at a spent quota', async () => {
    let isSpent = true;
    const { args, readWritten, finish } = await setUp((n) =>
      isSpent && n === 6 ? { status: 402, body: 'Pay up' } : undefined,
    );
    expect(await runCli(args)).toMatchObject({ status: 1, stderr: expect.stringMatching(/Pay up.*resume/) });
    expect(readWritten()).toEqual(whole.slice(0, 11));
    isSpent = false;
    await finish();
  });

  it('at a kill', async () => {
    let kill: (() => void) | undefined;
    const { args, finish } = await setUp((n) => (kill && n === 6 ? new Promise(kill) : undefined));
    const child = spawn(process.execPath, [CLI_PATH, ...args, '--concurrency', '1']);
    kill = () => child.kill('SIGKILL');
    await once(child, 'exit');
    expect(child.signalCode).toBe('SIGKILL');
    kill = undefined;
    await finish();
  });

  it('and keeps earlier results when the service never answers', async () => {
    const { url } = await serve(() => ({ status: 401, body: 'No' }));
    const output = createTempFile('out.jsonl', 'earlier');
    const flags = ['--search', `opensearch:${url}/?q={query}`, '--no-cache', '-o', output];
    expect((await runCli(['explore', '--seeds', createTempFile('seeds.txt', 'why 1'), ...flags])).status).toBe(1);
    expect(readFileSync(output, 'utf8')).toBe('earlier');
  });
});

const lexicon = (predicate: string, text: string) =>
  createTempFile(
    'lexicon.json',
    `{"version": 1,\n"predicates": {\n"${predicate}": {"templates": [{"text": "${text}"}]}}}`,
  );
const seeds = createTempFile('seeds.txt', 'why saw');

it.each([
  [[], /Name a graph/],
  [[example('graph.ttl'), '--report', 'report.jsonl'], /--report takes an .xlsx or .csv file/],
  [['--seeds', seeds, '-o', seeds], /this is an input/],
  [['--seeds', seeds, '--max-iterations', '-1'], /maxIterations/],
  [[example('graph.ttl'), '--lexicon', lexicon('colour', 'why #X#')], /3.*no predicate "colour"/],
  [[example('graph.ttl'), '--lexicon', lexicon('weight', 'why #Z#')], /3.*#Z#/],
])('refuses bad input %#', async (args, message) => {
  expect(await runCli(['explore', ...args, ...log])).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(message),
  });
});

it('classify scores an embedding', async () => {
  const train = createTempFile('train.txt', 'food:bread and cheese\nsport:football league');
  const test = createTempFile('test.txt', 'Food:tomato soup\r\nsport\tonion pie');
  const { stdout } = await runCli(['classify', train, test, '--json']);
  expect(JSON.parse(stdout)).toMatchObject({ accuracy: 50, byDomain: { food: 100, sport: 0 }, tested: 2 });
});
