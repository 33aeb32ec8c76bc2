import { mkdir, readdir } from 'node:fs/promises';
import { join } from 'node:path';
import { Command, Option } from 'commander';
import { InputError, toFileError, writePieces } from '../../../common/index.ts';
import type { Skipped, SplitOptions } from '../../../training/datasets/index.ts';
import { addGraphOptions, type GraphFlags, openGraph } from '../graphs/input.ts';
import { protectInputs } from '../protect-inputs.ts';
import { collectValues, parseNumber, printNote, showProgress } from '../terminal.ts';

interface Flags extends SplitOptions, GraphFlags {
  output: string;
  graph?: string[];
  endpoint?: string;
  lang?: string;
  levels?: string;
  easyShare?: number;
  cache?: string;
  contact?: string;
  split: boolean;
  force?: boolean;
}

function reportSkipped(skipped: Skipped[]): void {
  const reasons = Map.groupBy(skipped, ({ reason }) => reason);
  for (const [reason, items] of [...reasons].sort((a, b) => b[1].length - a[1].length)) {
    const [{ place: position, detail }] = items;
    printNote(
      `${String(items.length).padStart(7)} not converted: ${reason} (first: ${position}${detail ? `: ${detail}` : ''})`,
    );
  }
}

async function run(paths: string[], flags: Flags): Promise<void> {
  const { output, levels, easyShare, lang } = flags;
  const names = [
    ...(flags.split ? ['train', 'dev', 'test'] : ['examples']).map((name) => `${name}.json`),
    'skipped.jsonl',
  ];
  for (const name of names) await protectInputs([...paths, ...(flags.graph ?? []), levels], join(output, name));
  const present = (await readdir(output).catch(() => [])).find((name) => names.includes(name.replace(/\.gz$/, '')));
  if (present && !flags.force)
    throw new InputError(`${output} already has ${present}. Name another directory, or add --force.`);

  const { applyLevels, convertQuestionSets, formatExample, splitExamples } = await import(
    '../../../training/datasets/index.ts'
  );
  const graph = flags.graph ? await openGraph(flags.graph, flags) : flags.endpoint;
  const endpoint = { cacheFolder: flags.cache, contact: flags.contact };
  const { examples, skipped } = await convertQuestionSets(paths, { graph, endpoint, lang, onProgress: showProgress });
  reportSkipped(skipped);
  if (!examples.length) throw new InputError('Nothing could be converted.');

  const { train, dev, test } = flags.split ? splitExamples(examples, flags) : { train: examples, dev: [], test: [] };
  if (levels === 'estimate') {
    const { labelLevels } = await import('../../../training/index.ts');
    await labelLevels(train, [...dev, ...test], { easyShare, onProgress: showProgress });
  } else if (levels) {
    const unlabelled = (await applyLevels(examples, levels)).filter(({ level }) => !level).length;
    if (unlabelled) printNote(`${levels} has no level for ${unlabelled} of the examples.`);
  }

  await mkdir(output, { recursive: true }).catch((error) => Promise.reject(toFileError(output, error)));
  const parts = flags.split ? [train, dev, test] : [train];
  const files = [...parts.map((part) => part.map(formatExample)), skipped.map((item) => `${JSON.stringify(item)}\n`)];
  for (const [index, lines] of files.entries()) await writePieces(join(output, names[index]), lines);
  printNote(`Wrote to ${output}: ${files.map(({ length }, index) => `${names[index]} (${length})`).join(', ')}.`);
}

export const datasetCommand: Command = addGraphOptions(new Command('dataset'))
  .description('turn question sets into the examples that train, write and evaluate read')
  .argument(
    '<questions...>',
    'PathQuestion, questions with SPARQL (WebQuestionsSP, ComplexWebQuestions, QALD), or examples',
  )
  .requiredOption('-o, --output <directory>', 'gets train.json, dev.json, test.json and skipped.jsonl')
  .option('--graph <file>', 'what the queries run on; repeat it for several files', collectValues)
  .addOption(new Option('--endpoint <url>', 'a SPARQL endpoint to send the queries to').conflicts('graph'))
  .option('--cache <directory>', "keep the endpoint's replies, so that a second run repeats no query")
  .option('--contact <address>', 'your e-mail address or URL for the User-Agent, which Wikidata asks for')
  .option('--lang <tag>', "which of a QALD file's translations to take (default: en)")
  .option('--levels <source>', '"estimate" for the estimator of Kumar et al., or a table of ids and levels')
  .option('--easy-share <share>', 'how much the estimator calls easy (default: 0.5)', parseNumber)
  .option('--seed <n>', 'for the split (default: 1)', parseNumber)
  .addOption(
    new Option('--split-by <unit>', 'what is dealt out 80/10/10').choices(['subgraph', 'example']).default('subgraph'),
  )
  .option('--no-split', 'write all to examples.json')
  .option('--force', "replace the directory's files")
  .action(run);
