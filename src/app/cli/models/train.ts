import { Command, InvalidArgumentError } from 'commander';
import type { TrainOptions } from '../../../training/index.ts';
import { parseNumber, printNote, showProgress } from '../terminal.ts';
import { createDeviceOption, createSeedOption, createThreadsOption, parseWholeNumber } from './runtime-options.ts';

interface Flags extends Omit<TrainOptions, 'train' | 'dev' | 'vectors'> {
  set?: Record<string, unknown>;
  epochs?: number;
  levels?: string;
  vectors?: string;
  json?: boolean;
}

function parseSettings(text: string, earlier: Record<string, unknown> = {}): Record<string, unknown> {
  const entries = text.split(',').map((pair) => {
    const [name, value] = pair.split('=').map((part) => part.trim());
    if (!value) throw new InvalidArgumentError('Expected name=value, such as width=128.');
    if (value === 'true' || value === 'false') return [name, value === 'true'];
    return [name, Number.isNaN(Number(value)) ? value : Number(value)];
  });
  return { ...earlier, ...Object.fromEntries(entries) };
}

export const trainCommand: Command = new Command('train')
  .description('train a question-writing model; the same command resumes a run that was stopped')
  .argument('<directory>', 'holds train.json[.gz] and dev.json[.gz]')
  .requiredOption('-o, --output <directory>', 'where the model and its loss curve go')
  .option('--preset <name>', 'best (the default), or mhqg-ae or mhqg from Kumar et al. 2019')
  .option('--from <model>', 'fine-tune this model instead of starting afresh: a directory, or shipped')
  .option('--epochs <count>', "passes over the examples (default: the preset's)", parseWholeNumber(1, 10_000))
  .option('--set <name=value,...>', 'change settings of the preset, such as width=128,heads=4', parseSettings)
  .option('--levels <file>', 'a table of example ids and their difficulty')
  .option('--vectors <file>', 'starting embeddings for the mhqg presets: from querist embed, or GloVe')
  .option('--max-minutes <minutes>', 'pause after this long, leaving a usable model', parseNumber)
  .option('--half', 'store the weights as 16-bit floats, in half the bytes')
  .option('--resume', 'go on from the checkpoint in the output directory (the default)')
  .option('--overwrite', 'start afresh, replacing what the output directory holds')
  .option('--json', 'print the result as JSON')
  .addOption(createSeedOption())
  .addOption(createDeviceOption())
  .addOption(createThreadsOption())
  .action(async (directory: string, { set, epochs, levels, vectors, json, ...flags }: Flags) => {
    const { readVectors } = await import('../../../ml/embeddings/index.ts');
    const { readSplits, train, listVectorKeys } = await import('../../../training/index.ts');
    const splits = await readSplits(directory, levels);
    const result = await train({
      ...flags,
      ...splits,
      settings: { ...set, ...(epochs && { epochs }) },
      vectors: vectors === undefined ? undefined : await readVectors(vectors, { only: listVectorKeys(splits.train) }),
      onProgress: showProgress,
      onNote: printNote,
    });
    const { finished, parameters, kept, seconds, cpuSeconds, threads } = result;
    const which = kept ? `epoch ${kept.epoch}, dev perplexity ${kept.devPerplexity.toFixed(3)}` : 'part of one epoch';
    printNote(`${flags.output} holds the model: ${parameters.toLocaleString('en')} weights, ${which}.`);
    printNote(`Training took ${Math.round(seconds)} s (${Math.round(cpuSeconds)} s of CPU time; threads: ${threads}).`);
    if (!finished) printNote('--max-minutes was reached. Run the same command again to resume.');
    if (json) process.stdout.write(`${JSON.stringify(result)}\n`);
  });
