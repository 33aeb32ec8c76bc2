import { Command } from 'commander';
import { printNote } from '../terminal.ts';
import { addGraphOptions, type GraphFlags, openGraph } from './input.ts';
import { runInterruptibly } from './interrupt.ts';

export const workerCommand: Command = addGraphOptions(
  new Command('worker')
    .description('do the work of `generate --queue` until stopped; start one for each core')
    .argument('[graph...]', "this machine's copy of a graph that is too large to send through the queue")
    .requiredOption('--queue <url>', 'Redis or Valkey, such as redis://localhost:6379'),
).action(async (paths: string[], flags: GraphFlags & { queue: string }) => {
  const { work } = await import('../../../generate/cluster/index.ts');
  const graph = paths.length ? await openGraph(paths, flags) : undefined;
  process.exitCode = await runInterruptibly((signal) => work(flags.queue, { graph, signal, onNote: printNote }));
});
