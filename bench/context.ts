import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const root: string = fileURLToPath(new URL('../', import.meta.url));
export const program: string = join(root, 'dist/cli/main.js');

export interface BenchContext {
  /** The directory of public data sets. */
  data: string;
  /** An empty directory, removed afterwards. */
  scratch: string;
  /** A Python that has the peers. */
  python: string;
  report(what: string, figure: string): void;
}

export interface Timing {
  seconds: number;
  cpuSeconds: number;
  peakMegabytes: number;
  stdout: string;
}

/** Runs a whole process under GNU time. */
export function timeProcess({ scratch }: BenchContext, command: string, args: string[]): Timing {
  const usage = join(scratch, 'usage.txt');
  const started = performance.now();
  const result = spawnSync('time', ['-f', '%U %S %M', '-o', usage, command, ...args], {
    encoding: 'utf8',
    maxBuffer: 2 ** 30,
  });
  const seconds = (performance.now() - started) / 1000;
  if (result.status !== 0) throw new Error(`${command} ${args.join(' ')} failed: ${result.error ?? result.stderr}`);
  const [user, system, kilobytes] = readFileSync(usage, 'utf8').trim().split(' ').map(Number);
  return { seconds, cpuSeconds: user + system, peakMegabytes: kilobytes / 1024, stdout: result.stdout };
}

export function timeQuerist(context: BenchContext, args: string[]): Timing {
  return timeProcess(context, process.execPath, [program, ...args]);
}

export function timePeer(context: BenchContext, script: string, args: string[]): Timing {
  return timeProcess(context, context.python, [join(root, 'bench/peers', script), ...args]);
}

export function describeTiming({ seconds, cpuSeconds, peakMegabytes }: Timing): string {
  return `${seconds.toFixed(2)} s (${cpuSeconds.toFixed(2)} s CPU), ${peakMegabytes.toFixed(0)} MB`;
}
