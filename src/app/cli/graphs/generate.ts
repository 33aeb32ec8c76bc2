import { statSync } from 'node:fs';
import { setFlagsFromString } from 'node:v8';
import { Command, Option } from 'commander';
import { type GenerateOptions, InputError, TooFewQuestionsError } from '../../../common/index.ts';
import { checkFormat, FORMATS, type Format } from '../../../export/registry.ts';
import type { RunOptions, Source } from '../../../generate/index.ts';
import { protectInputs } from '../protect-inputs.ts';
import { chooseFormat } from '../sets/output.ts';
import { collectValues, parseNumber, printNote, showProgress, writeOutput } from '../terminal.ts';
import { addGenerateOptions, parseGenerateFlags } from './generate-options.ts';
import { runInterruptibly } from './interrupt.ts';
import { addSourceOptions, openProfiledSource, type SourceFlags } from './source.ts';

interface Flags extends SourceFlags {
  output?: string;
  format?: Format;
  resume?: boolean;
  exclude?: string[];
  hardFor?: string[];
  model?: string;
  threads?: number;
  queue?: string;
}

/** A run's time is spread over hundreds of functions. Inlining as usual, V8 spends a quarter of it compiling them. */
const LESS_INLINING = '--max-inlined-bytecode-size-cumulative=200';

/** The output, unless it is a stream, a device or a pipe, which can hold no checkpoint. */
function getCheckpointedFile({ output }: Flags): string | undefined {
  if (!output || output === '-' || /^\/(dev|proc)\/(std|fd|self)/.test(output)) return undefined;
  const existing = statSync(output, { throwIfNoEntry: false });
  return !existing || existing.isFile() || existing.isDirectory() ? output : undefined;
}

async function gradeReplies(paths: string[]): Promise<RunOptions['hardFor']> {
  if (paths.length !== 2)
    throw new InputError('--hard-for takes two files, a set and its replies. Name the graph before it.');
  const [{ readQuestions }, { listVerdicts, readReplies }] = await Promise.all([
    import('../../../export/index.ts'),
    import('../../../evaluation/index.ts'),
  ]);
  return listVerdicts(readQuestions(paths[0]), readReplies(paths[1]));
}

async function readIds(paths: string[]): Promise<string[]> {
  const { readQuestions } = await import('../../../export/index.ts');
  const ids: string[] = [];
  for (const path of paths) for await (const { id } of readQuestions(path)) ids.push(id);
  return ids;
}

async function streamQuestions(source: Source, options: GenerateOptions & RunOptions, flags: Flags): Promise<void> {
  const { createPassageLookup, generate, generateLines, encodeJsonLines } = await import('../../../generate/index.ts');
  const { exportQuestions } = await import('../../../export/index.ts');
  const format = chooseFormat(flags, 'jsonl');
  const getPassage = 'predicates' in source ? createPassageLookup(source) : undefined;
  let shortfall: unknown;
  async function* generateChunks(): AsyncGenerator<string | Uint8Array> {
    try {
      if (format !== 'jsonl')
        yield* exportQuestions(generate(source, options), format, { getPassage, onNote: printNote });
      else for await (const lines of generateLines(source, options)) yield encodeJsonLines(lines);
    } catch (error) {
      if (!(error instanceof TooFewQuestionsError) || !error.found) throw error;
      shortfall = error;
    }
  }
  await writeOutput(flags.output, generateChunks());
  if (shortfall) throw shortfall;
}

export const generateCommand: Command = addSourceOptions(
  addGenerateOptions(
    new Command('generate')
      .description('write questions, with the answers that the graph proves')
      .argument(
        '<graph...>',
        "RDF, table or property-graph files, or directories; - for standard input; or a SPARQL endpoint's URL",
      ),
  )
    .option('--model <directory>', 'for the neural writer: a model from `querist train --from shipped`')
    .option('--exclude <file>', 'leave out the questions of this saved set (repeatable)', collectValues)
    .option(
      '--hard-for <set-and-replies...>',
      "a saved set and a system's replies: write new questions like those that it failed on",
    )
    .option('-o, --output <file>', 'where to write; the extension picks the format (default: standard output)')
    .addOption(new Option('--format <format>', 'default: a list on a terminal, otherwise jsonl').choices(FORMATS))
    .optionsGroup('Long runs:')
    .option('--resume', 'go on with a run that was stopped, and refuse if anything has changed')
    .option('--threads <n>', 'default: every core, if the run is long enough', parseNumber)
    .option('--queue <url>', 'have `querist worker` processes do the work, through Redis or Valkey')
    .optionsGroup('Options:'),
)
  .addHelpText(
    'after',
    `
Examples:
  querist generate films.ttl -n 100 -o questions.jsonl
  querist generate countries.csv --choices 4 --difficulty easy -o quiz.html
  querist generate films.ttl --hops 2,3 --topic "Jaws"
  querist generate http://localhost:8890/sparql -n 1000 -o questions.jsonl --resume`,
  )
  .action(async (paths: string[], flags: Flags) => {
    const { resume, model, threads, queue, exclude = [] } = flags;
    const settings = parseGenerateFlags(flags);
    checkFormat(chooseFormat(flags, 'jsonl'), settings.count);
    const file = getCheckpointedFile(flags);
    if (resume && !file) throw new InputError('--resume needs the file that the run was writing. Name it with -o.');
    await protectInputs([...paths, ...exclude, ...(flags.hardFor ?? []), flags.lexicon], flags.output);
    const execution =
      queue === undefined ? undefined : (await import('../../../generate/cluster/index.ts')).onQueue(queue);
    const { generateToFile } = await import('../../../generate/index.ts');
    const excluded = await readIds(exclude);
    const hardFor = flags.hardFor && (await gradeReplies(flags.hardFor));
    const { source, ...wording } = await openProfiledSource(paths, flags);
    setFlagsFromString(LESS_INLINING);
    const options = {
      ...settings,
      ...wording,
      hardFor,
      model,
      exclude: excluded,
      threads,
      crew: execution,
      onProgress: showProgress,
      onNote: printNote,
    };
    if (!file) return streamQuestions(source, options, flags);
    process.exitCode = await runInterruptibly((signal) =>
      generateToFile(source, file, {
        ...options,
        format: chooseFormat(flags, 'jsonl'),
        resume,
        signal,
      }),
    );
  });
