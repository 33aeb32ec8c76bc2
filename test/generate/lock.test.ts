import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, onTestFinished, test } from 'vitest';
import { lockDirectory } from '../../src/generate/directory-lock.ts';
import { generateToFile } from '../../src/generate/index.ts';
import { createTempDirectory } from '../support/index.ts';

const LOCK_MODULE = new URL('../../src/generate/directory-lock.ts', import.meta.url).href;

function spawnScript(body: string, ...args: string[]) {
  const script = `import { lockDirectory } from ${JSON.stringify(LOCK_MODULE)};\n${body}`;
  const child = spawn(process.execPath, ['--input-type=module', '-e', script, ...args], {
    stdio: ['pipe', 'pipe', 'inherit'],
  });
  onTestFinished(() => void child.kill('SIGKILL'));
  return child;
}

const createLines = (name: string) => [0, 1, 2].map((round) => JSON.stringify({ id: name.repeat(round + 1) }));

/** A source that yields to the event loop between rounds, so that two unlocked runs would interleave. */
const createSource = (name: string) => ({
  fingerprint: () => 'graph',
  solve: async () => [],
  async *rounds() {
    for (const line of createLines(name)) {
      await sleep(1);
      yield { lines: [line] };
    }
  },
});

test('100 pairs of simultaneous runs leave 100 whole files', async () => {
  const directory = createTempDirectory();
  const paths = Array.from({ length: 100 }, (_, index) => join(directory, `${index}.jsonl`));
  const names = ['a', 'bbbbb'];
  await Promise.all(
    paths.map(async (path) => {
      const results = await Promise.allSettled(names.map((name) => generateToFile(createSource(name), path)));
      const completed = names.filter((_, index) => results[index].status === 'fulfilled');
      expect(completed.map((name) => `${createLines(name).join('\n')}\n`)).toContain(readFileSync(path, 'utf8'));
      for (const { reason } of results) if (reason) expect(reason.message).toContain('is writing the same output');
    }),
  );
  expect(readdirSync(directory)).toHaveLength(100);
});

test('two processes never hold the lock at once', async () => {
  const directory = createTempDirectory();
  // `wx` fails if the other process is inside the critical section.
  const script = `
    import { rm, writeFile } from 'node:fs/promises';
    const [directory, marker] = process.argv.slice(1);
    console.log('ready');
    await process.stdin.toArray();
    for (let count = 0; count < 100; ) {
      using lock = await lockDirectory(directory, 0o700).catch((error) => {
        if (error.name !== 'InputError') throw error;
      });
      if (!lock) continue;
      await writeFile(marker, '', { flag: 'wx' });
      await rm(marker);
      count++;
    }`;
  const children = [0, 1].map(() => spawnScript(script, join(directory, 'locked'), join(directory, 'marker')));
  await Promise.all(children.map((child) => once(child.stdout, 'data')));
  for (const child of children) child.stdin.end();
  const exits = await Promise.all(children.map((child) => once(child, 'exit')));
  expect(exits.map(([status]) => status)).toEqual([0, 0]);
});

test('the lock is refused while its owner lives, and free as soon as it is killed', async () => {
  const directory = join(createTempDirectory(), 'locked');
  const script = `globalThis.lock = await lockDirectory(process.argv[1], 0o700); console.log('locked'); process.stdin.resume();`;
  const child = spawnScript(script, directory);
  await once(createInterface(child.stdout), 'line');
  await expect(lockDirectory(directory, 0o700)).rejects.toThrow(`process ${child.pid} is writing`);
  child.kill('SIGKILL');
  using _lock = await lockDirectory(directory, 0o700);
  expect(readFileSync(join(directory, 'lock'), 'utf8')).toContain(`${process.pid} `);
});
