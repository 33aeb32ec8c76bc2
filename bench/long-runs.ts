// What threads gain, and how time and memory grow with the count.
import { rmSync, statSync } from 'node:fs';
import { availableParallelism, loadavg } from 'node:os';
import { join } from 'node:path';
import { type BenchContext, describeTiming, type Timing, timeProcess, timeQuerist } from './context.ts';

const ROUNDS = 3;

export async function run(context: BenchContext): Promise<void> {
  const { data, scratch, report } = context;
  const graph = join(data, 'graphs/wikidata-27k.nt.gz');
  const getOutputPath = (threads: number): string => join(scratch, `${threads}.jsonl`);
  const timeRun = (count: number, threads: number): Timing =>
    timeQuerist(context, [
      'generate',
      graph,
      '-n',
      `${count}`,
      '--threads',
      `${threads}`,
      '--writer',
      'grammar',
      '-o',
      getOutputPath(threads),
    ]);

  const threadCounts = [1, availableParallelism()];
  const rounds = Array.from({ length: ROUNDS }, () => threadCounts.map((threads) => timeRun(100_000, threads)));
  timeProcess(context, 'cmp', threadCounts.map(getOutputPath));
  for (const [index, threads] of threadCounts.entries()) {
    const median = rounds.map((round) => round[index]).sort((a, b) => a.seconds - b.seconds)[ROUNDS >> 1];
    report(`100,000 questions, --threads ${threads}, the same bytes`, describeTiming(median));
  }
  report('load average', loadavg()[1].toFixed(1));

  for (const count of [300_000, 1_000_000]) {
    rmSync(getOutputPath(1));
    const timing = timeRun(count, 1);
    const each = ((1e6 * timing.seconds) / count).toFixed(0);
    const megabytes = (statSync(getOutputPath(1)).size / 2 ** 20).toFixed(0);
    report(
      `${count.toLocaleString('en')} questions on one thread, ${megabytes} MB written`,
      `${describeTiming(timing)}, ${each} µs a question`,
    );
  }
}
