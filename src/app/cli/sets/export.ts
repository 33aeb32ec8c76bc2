import { stat } from 'node:fs/promises';
import { Command, Option } from 'commander';
import { InputError } from '../../../common/index.ts';
import type { ExportOptions, Format, SplitOptions } from '../../../export/index.ts';
import { protectInputs } from '../protect-inputs.ts';
import { parseNumber, printNote, writeOutput } from '../terminal.ts';
import { addOutputOptions, chooseFormat, type OutputFlags, parseNumbers } from './output.ts';
import { readSet } from './read-set.ts';

interface Flags extends OutputFlags {
  split?: number[];
  splitBy?: SplitOptions['by'];
  seed?: number;
  corpus?: string;
  paper?: ExportOptions['paper'];
  bothDirections?: boolean;
}

async function createExportOptions(format: Format, flags: Flags): Promise<ExportOptions> {
  const { title, corpus, output, paper, bothDirections } = flags;
  const { FORMAT_INFO, readCorpus } = await import('../../../export/index.ts');
  await protectInputs([corpus], output);
  if (FORMAT_INFO[format].hasPassages && !corpus)
    printNote("Without --corpus, each context has only the sentences of the question's facts, not the whole passage.");
  return { title, paper, bothDirections, onNote: printNote, getPassage: corpus ? await readCorpus(corpus) : undefined };
}

async function writeSplits(set: string, format: Format, flags: Flags): Promise<void> {
  const { output, split: shares, splitBy: by, seed } = flags;
  if (!output || output === '-')
    throw new InputError('A split writes several files. Name them with -o, such as -o set.jsonl.');
  if (set === '-' || (await stat(set).catch(() => undefined))?.isFIFO()) {
    throw new InputError('A split reads the set more than once. Save it to a file first.');
  }
  const { exportQuestions, planSplits, SPLITS, splitPath } = await import('../../../export/index.ts');
  const options = await createExportOptions(format, flags);
  const plan = await planSplits(readSet(set), { shares, by, seed });
  const splits = SPLITS.filter((split) => plan.includes(split));
  for (const split of splits) await protectInputs([set], splitPath(output, split));
  for (const split of splits) {
    const questions = readSet(set, (position) => plan[position] === split);
    await writeOutput(splitPath(output, split), exportQuestions(questions, format, options));
    printNote(
      `${splitPath(output, split)}: ${plan.filter((each) => each === split).length} of ${plan.length} questions`,
    );
  }
}

export const exportCommand: Command = addOutputOptions(new Command('export'))
  .description('turn a saved set into a quiz, cards, a table or a test set')
  .argument('<set>', 'JSON Lines from "querist generate"; - for standard input')
  .addOption(
    new Option('--split [shares]', 'write train, dev and test files, in these shares')
      .preset('80,10,10')
      .argParser(parseNumbers),
  )
  .addOption(
    new Option('--split-by <unit>', 'what the splits may not share (default: pattern)').choices([
      'pattern',
      'predicates',
    ]),
  )
  .addOption(
    new Option('--paper <letter>', 'B has the questions and options of A in another order').choices(['A', 'B']),
  )
  .option('--both-directions', 'for Anki: add a reversed card for each question on one fact')
  .option('--corpus <file>', 'JSON Lines from "querist corpus", for the formats that carry passages')
  .option('--seed <number>', 'picks the split (default: 1)', parseNumber)
  .action(async (set: string, flags: Flags): Promise<void> => {
    const format = chooseFormat(flags);
    if (flags.split || flags.splitBy) return writeSplits(set, format, flags);
    await protectInputs([set], flags.output);
    const { exportQuestions } = await import('../../../export/index.ts');
    await writeOutput(flags.output, exportQuestions(readSet(set), format, await createExportOptions(format, flags)));
  });
