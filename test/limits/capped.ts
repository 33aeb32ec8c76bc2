// Runs the built command line under caps on memory and time, for the tests and the benchmark alike.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import type { Readable } from 'node:stream';
import { text } from 'node:stream/consumers';
import { fileURLToPath } from 'node:url';
import type { Case } from './cases.ts';

const program = fileURLToPath(new URL('../../dist/cli/main.js', import.meta.url));
const TIMEOUT_MS = 100_000;
/** On Linux, `maxRSS` starts from the parent's size. */
const REPORT_PEAK = `import { readFileSync, writeSync } from 'node:fs';
  import { isMainThread } from 'node:worker_threads';
  const peak = () => process.platform === 'linux'
    ? /VmHWM:\\s*(\\d+)/.exec(readFileSync('/proc/self/status', 'utf8'))[1]
    : String(process.resourceUsage().maxRSS);
  if (isMainThread) process.on('exit', () => writeSync(3, peak()));`;

export interface Outcome {
  /** Null if it crashed or ran out of time. */
  status: number | null;
  message: string;
  peakMegabytes: number;
  seconds: number;
}

function launch(args: string[], cwd: string, heapMegabytes: number) {
  const caps = [
    `--max-old-space-size=${heapMegabytes}`,
    '--import',
    `data:text/javascript,${encodeURIComponent(REPORT_PEAK)}`,
  ];
  const started = performance.now();
  const child = spawn(process.execPath, [...caps, program, ...args], {
    cwd,
    stdio: ['ignore', 'pipe', 'pipe', 'pipe'],
    timeout: TIMEOUT_MS,
    killSignal: 'SIGKILL',
  });
  const [, stdout, stderr, peak] = child.stdio as Readable[];
  const outcome = Promise.all([once(child, 'close'), text(stderr), text(peak)]).then(
    ([[status], message, kilobytes]): Outcome => ({
      status,
      message,
      peakMegabytes: Number(kilobytes || NaN) / 1024,
      seconds: (performance.now() - started) / 1000,
    }),
  );
  return { child, stdout, outcome };
}

export async function runCapped(
  { file, content, command }: Omit<Case, 'refusal'>,
  scratch: string,
  heapMegabytes: number,
) {
  const folder = mkdtempSync(join(scratch, 'limit-'));
  writeFileSync(join(folder, file), await content());
  const { stdout, outcome } = launch(
    (command ?? 'index FILE -o out').replaceAll('FILE', file).split(' '),
    folder,
    heapMegabytes,
  );
  stdout.resume();
  return outcome;
}

export async function serveCapped(scratch: string, heapMegabytes: number) {
  const { child, stdout, outcome } = launch(
    ['serve', '--port', '0'],
    mkdtempSync(join(scratch, 'limit-')),
    heapMegabytes,
  );
  const [url] = await Promise.race([
    once(createInterface(stdout), 'line'),
    outcome.then(({ message }) => Promise.reject(new Error(message))),
  ]);
  return {
    async upload({ file, content }: Case) {
      const body = new FormData();
      body.append('files', new Blob([Buffer.from(await content())]), file);
      const response = await fetch(`${url}/api/graphs`, { method: 'POST', body });
      return { status: response.status, message: ((await response.json()) as { error: string }).error };
    },
    stop() {
      child.kill('SIGTERM');
      return outcome;
    },
  };
}
