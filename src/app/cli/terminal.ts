import { pipeline } from 'node:stream/promises';
import { InvalidArgumentError } from 'commander';
import { type Chunks, type OnProgress, writeAtomically } from '../../common/index.ts';
import { findHeapProblem } from './heap.ts';

const QUIET_START_MS = 1000;
const HEAP_CHECK_INTERVAL_MS = 5;
const isTerminal = process.stderr.isTTY;
let nextReport = performance.now() + QUIET_START_MS;
let progressShown = false;
let nextHeapCheck = 0;

// Notes and progress are optional, so a closed or full stderr must not end the command.
process.stderr.on('error', () => {});

/** Exits instead of throwing, since the caller would report an exception as a problem in its input. */
function exitIfOutOfMemory(now: number): void {
  if (now < nextHeapCheck) return;
  nextHeapCheck = now + HEAP_CHECK_INTERVAL_MS;
  const problem = findHeapProblem();
  if (!problem) return;
  printNote(`querist: ${problem}`);
  process.exit(1);
}

/** One rewritten line on a terminal; in a log, a line every few seconds. Quick work prints nothing. */
export const showProgress: OnProgress = (stage, done, total) => {
  const now = performance.now();
  exitIfOutOfMemory(now);
  if (now < nextReport) return;
  nextReport = now + (isTerminal ? 100 : 5000);
  const line = `${stage}: ${done.toLocaleString('en')}${total ? ` of ${total.toLocaleString('en')}` : ''}`;
  process.stderr.write(isTerminal ? `\r\x1b[K${line}` : `${line}\n`);
  progressShown = isTerminal;
};

export function clearProgress(): void {
  if (progressShown) process.stderr.write('\r\x1b[K');
  progressShown = false;
}

/** Prevents terminal escape injection from a graph's text. */
export function escapeControlCharacters(text: string): string {
  return text.replace(/[^\P{Cc}\n\t]/gu, '\ufffd');
}

export function printNote(message: string): void {
  clearProgress();
  process.stderr.write(`${escapeControlCharacters(message)}\n`);
}

/** Writes atomically to `path`, or else to standard output. */
export async function writeOutput(path: string | undefined, chunks: Chunks): Promise<void> {
  await (path && path !== '-' ? writeAtomically(path, chunks) : pipeline(chunks, process.stdout, { end: false }));
}

export function parseNumber(text: string): number {
  const value = Number(text);
  if (text.trim() === '' || !Number.isFinite(value)) throw new InvalidArgumentError('Expected a number.');
  return value;
}

export function parseList(text: string): string[] {
  return text.split(',').map((item) => item.trim());
}

/** For an option that may be given several times. */
export function collectValues(value: string, previous: string[] = []): string[] {
  return [...previous, value];
}
