import { spawn } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { onTestFinished } from 'vitest';
import { CLI_PATH } from '../support/index.ts';
import { killProcess } from '../support/servers.ts';

/** Spawns the built CLI, and kills it when the test finishes. */
export function spawnCli(args: string[]) {
  const child = spawn(process.execPath, [CLI_PATH, ...args], { stdio: ['ignore', 'ignore', 'pipe'] });
  const run = { child, stderr: '', status: new Promise((resolve) => child.on('close', resolve)) };
  child.stderr.on('data', (text) => {
    run.stderr += text;
  });
  onTestFinished(() => killProcess(child));
  return run;
}

/** The number of checkpoints in the journal of `output`. */
export function countSavedRounds(output: string) {
  try {
    return readFileSync(`${output}.partial/journal`, 'utf8').split('\n').length - 2;
  } catch {
    return 0;
  }
}

/** A failed comparison of megabytes would print them all. */
export const haveSameBytes = (a: string, b: string) => readFileSync(a).equals(readFileSync(b));
