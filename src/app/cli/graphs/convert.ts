import { Command } from 'commander';
import { writePieces } from '../../../common/index.ts';
import { protectInputs } from '../protect-inputs.ts';
import { writeOutput } from '../terminal.ts';
import { addGraphOptions, type GraphFlags, openGraph } from './input.ts';

export const convertCommand: Command = addGraphOptions(
  new Command('convert')
    .description("write the RDF that each question's SPARQL runs on, as N-Triples")
    .argument('<graph...>', 'files or directories; - for standard input')
    .option('-o, --output <file>', 'where to write it; gzipped if the name ends in .gz (default: standard output)'),
).action(async (paths: string[], flags: GraphFlags & { output?: string }) => {
  await protectInputs(paths, flags.output);
  const { toNTriples } = await import('../../../graph/index.ts');
  const lines = toNTriples(await openGraph(paths, flags));
  await (flags.output?.endsWith('.gz') ? writePieces(flags.output, lines) : writeOutput(flags.output, lines));
});
