import { join } from 'node:path';
import { Redis } from 'ioredis';
import { beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { createTempDirectory, createTempFile, isMissing, runCli } from '../support/index.ts';
import { findFreePort, findProgram, killProcess, startRedis, waitUntil } from '../support/servers.ts';
import { createTownGraph } from '../support/towns.ts';
import { countSavedRounds, haveSameBytes, spawnCli } from './runs.ts';

const redisProgram = findProgram('valkey-server', 'redis-server');
const file = createTempFile('towns.nt', createTownGraph(1200));
const referenceFile = join(createTempDirectory(), 'referenceFile.jsonl');
const createArguments = (output, ...args) => ['generate', file, '-n', '12000', '-o', output, ...args];

async function startQueue(...settings) {
  const queue = await startRedis(redisProgram, createTempDirectory(), settings);
  onTestFinished(queue.stop);
  return queue;
}

async function startWorkers(url, ...graphs) {
  const workers = graphs.map((paths) => spawnCli(['worker', ...paths, '--queue', url]));
  await waitUntil(() => workers.every(({ stderr }) => stderr.includes('Waiting')), 'the workers');
  return workers;
}

describe.skipIf(isMissing('Valkey or Redis', redisProgram))('a queue', () => {
  beforeAll(async () => expect((await runCli(createArguments(referenceFile))).status).toBe(0));

  test('three workers, one of them killed during a job, give the bytes of one process', async () => {
    const { url } = await startQueue();
    const redis = new Redis(url);
    onTestFinished(() => redis.disconnect());
    // One has its own copy of the graph, and one has another graph, which it must not use.
    const workers = await startWorkers(url, [], [file], [createTempFile('other.nt', createTownGraph(50))]);
    const output = join(createTempDirectory(), 'set.jsonl');
    const run = spawnCli(createArguments(output, '--queue', url));
    await waitUntil(() => countSavedRounds(output) >= 3, 'a checkpoint');
    const victim = workers[0].child;
    // When the others have done the rest of the round, the one active job is the suspended worker's.
    for (let holdsJob = false; !holdsJob;) {
      victim.kill('SIGCONT');
      await waitUntil(async () => (await redis.llen('{querist}:querist:active')) === 3, 'three jobs at once');
      victim.kill('SIGSTOP');
      const rounds = countSavedRounds(output);
      await waitUntil(async () => {
        holdsJob =
          (await redis.llen('{querist}:querist:active')) === 1 && !(await redis.llen('{querist}:querist:wait'));
        return holdsJob || countSavedRounds(output) > rounds;
      }, 'the round');
    }
    await killProcess(victim);
    expect(await run.status).toBe(0);
    expect(haveSameBytes(output, referenceFile)).toBe(true);
    expect(await redis.keys('{querist}:*-*-*-*-*:*')).toEqual([]);
    for (const { child, status } of workers.slice(1)) {
      await killProcess(child, 'SIGTERM');
      expect(await status).toBe(0);
    }
  });

  test('if the server dies the run says so, and can be resumed without it', async () => {
    const { url, stop } = await startQueue();
    await startWorkers(url, []);
    const output = join(createTempDirectory(), 'set.jsonl');
    const run = spawnCli(createArguments(output, '--queue', url));
    await waitUntil(() => countSavedRounds(output) >= 2, 'a checkpoint');
    await stop();
    expect(await run.status).toBe(1);
    expect(run.stderr).toMatch(/--resume[\s\S]*The queue \(127\.0\.0\.1:\d+\) failed/);
    expect((await runCli(createArguments(output, '--resume'))).stderr).toContain('Going on');
    expect(haveSameBytes(output, referenceFile)).toBe(true);
  });

  test('a Redis Cluster is used through any of its nodes', async () => {
    const nodes = [];
    for (const _ of [0, 1]) {
      const { url } = await startQueue('--cluster-enabled', 'yes', '--cluster-port', String(await findFreePort()));
      const redis = new Redis(url);
      onTestFinished(() => redis.disconnect());
      nodes.push({ url, redis });
    }
    const [owner, other] = nodes;
    await owner.redis.call('cluster', 'addslotsrange', 0, 16383);
    const [, busPort] = await owner.redis.config('GET', 'cluster-port');
    await other.redis.call('cluster', 'meet', '127.0.0.1', new URL(owner.url).port, busPort);
    for (const { redis } of nodes)
      await waitUntil(async () => (await redis.cluster('INFO')).includes('cluster_state:ok'), 'the cluster');
    await startWorkers(other.url, []);
    const { status, stdout } = await runCli(['generate', file, '-n', '5', '--queue', other.url]);
    expect([status, stdout.trim().split('\n').length]).toEqual([0, 5]);
  });

  test('a password comes from the address or the environment, and is not shown', async () => {
    const { url } = await startQueue('--requirepass', 'open-sesame');
    await startWorkers(url.replace('//', '//:open-sesame@'), []);
    const quiz = ['generate', file, '-n', '5', '--queue'];
    expect((await runCli([...quiz, url], { env: { QUERIST_QUEUE_PASSWORD: 'open-sesame' } })).status).toBe(0);
    const { status, stderr } = await runCli([...quiz, url.replace('//', '//:open-barley@')]);
    expect([status, stderr]).toEqual([1, expect.stringContaining('WRONGPASS')]);
    expect(stderr).not.toContain('barley');
  });

  test('an unreachable server is a clear error', async () => {
    const { url, stop } = await startQueue();
    await stop();
    const { status, stderr } = await runCli(['worker', '--queue', url]);
    expect([status, stderr]).toEqual([1, expect.stringContaining('cannot be reached')]);
  });
});
