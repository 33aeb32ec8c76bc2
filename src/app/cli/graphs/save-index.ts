import { Command } from 'commander';
import { protectInputs } from '../protect-inputs.ts';
import { printNote } from '../terminal.ts';
import { addGraphOptions, type GraphFlags, openGraph } from './input.ts';

export const indexCommand: Command = addGraphOptions(
  new Command('index')
    .description('save a graph as an index, which any command opens with no parsing')
    .argument('<graph...>', 'files or directories; - for standard input')
    .requiredOption('-o, --output <file>', 'where to save it, such as graph.qidx'),
).action(async (paths: string[], flags: GraphFlags & { output: string }) => {
  await protectInputs(paths, flags.output);
  const { saveIndex } = await import('../../../graph/index.ts');
  const graph = await openGraph(paths, flags);
  await saveIndex(graph, flags.output);
  printNote(`Saved ${graph.tripleCount.toLocaleString('en')} triples to ${flags.output}.`);
});
