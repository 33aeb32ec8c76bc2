import { Command, Option } from 'commander';
import { type Example, InputError, LEVELS, type Level } from '../../../common/index.ts';
import type { WordingOptions } from '../../../ml/model/index.ts';
import type { RuntimeOptions } from '../../../ml/nn/index.ts';
import { protectInputs } from '../protect-inputs.ts';
import { collectValues, printNote, showProgress, writeOutput } from '../terminal.ts';
import { createDeviceOption, createSeedOption, createThreadsOption, parseWholeNumber } from './runtime-options.ts';

interface Flags extends RuntimeOptions, WordingOptions {
  writer: 'auto' | 'grammar' | 'template' | 'neural';
  model?: string;
  lexicon?: string;
  graph?: string[];
  answer?: string[];
  difficulty?: Level;
  levels?: string;
  output?: string;
}

async function generateWithModel(examples: Example[], flags: Flags): Promise<string[]> {
  const { resolveModelDirectory, wordExamples } = await import('../../../language/neural/index.ts');
  const { QuestionModel } = await import('../../../ml/model/index.ts');
  const model = await QuestionModel.load(resolveModelDirectory(flags.model), flags);
  if (flags.difficulty && model.levels.length === 0 && !model.rewrites)
    printNote('The model was trained without levels, so it ignores --difficulty.');
  const wordings = await wordExamples(model, examples, { ...flags, bestOnly: true, onProgress: showProgress });
  await model.release();
  return wordings.map(([best]) => best);
}

async function generateWithRules(examples: Example[], flags: Flags): Promise<string[]> {
  const { wordSubgraph } = await import('../../../language/index.ts');
  const { readLexicon } = await import('../../../schema/index.ts');
  const lexicon = flags.lexicon ? await readLexicon(flags.lexicon) : undefined;
  return examples.map(({ subgraph, level }) =>
    wordSubgraph(subgraph, { lexicon, level, templates: flags.writer !== 'grammar' }),
  );
}

export const writeCommand: Command = new Command('write')
  .description('put subgraphs or SPARQL queries into words, one line each, without the checks of generate')
  .argument('<examples>', 'JSON Lines in the Graph2Seq form, a file of triples, or SPARQL queries')
  .option('-o, --output <file>', 'instead of standard output')
  .addOption(
    new Option('--writer <writer>', 'auto: the model if one is named')
      .choices(['auto', 'grammar', 'template', 'neural'])
      .default('auto'),
  )
  .option('--model <directory>', 'a model that querist train wrote (default for the neural writer: shipped)')
  .option('--lexicon <file>', 'your own wordings, for the grammar and template writers')
  .option('--graph <source>', 'a file or endpoint that SPARQL queries run on; repeat for more files', collectValues)
  .option('--answer <name>', 'for a file of triples: an answer, by IRI or name; repeat for more', collectValues)
  .addOption(new Option('--difficulty <level>', "instead of each example's own level").choices(LEVELS))
  .option('--levels <file>', 'a table of example ids and their difficulty')
  .option('--beam <size>', "search with this beam (default: the model's own search)", parseWholeNumber(1, 100))
  .addOption(
    new Option('--samples <count>', 'draw this many questions, and keep the one most like the others')
      .argParser(parseWholeNumber(1, 2000))
      .conflicts('beam'),
  )
  .option('--int8', 'run the model in 8-bit integers (the default from width 384, where it is faster)')
  .option('--no-int8', 'run it in 32-bit floats, and keep the whole beam')
  .addOption(createSeedOption())
  .addOption(createDeviceOption())
  .addOption(createThreadsOption())
  .action(async (path: string, flags: Flags) => {
    const { writer, model, graph, answer, difficulty, levels, lexicon } = flags;
    const isNeural = writer === 'neural' || (writer === 'auto' && model !== undefined);
    if (model && !isNeural) throw new InputError(`The ${writer} writer takes no --model. Leave out one of the two.`);
    if (lexicon && isNeural) throw new InputError('A model takes no --lexicon. Leave out one of the two.');

    await protectInputs([path, ...(graph ?? []), levels, lexicon], flags.output);
    const { applyLevels, readSubgraphs } = await import('../../../training/datasets/index.ts');
    let examples = await readSubgraphs(path, { graph, answers: answer, onNote: printNote, onProgress: showProgress });
    if (levels) examples = await applyLevels(examples, levels);
    if (difficulty) examples = examples.map((example) => ({ ...example, level: difficulty }));
    const questions = await (isNeural ? generateWithModel : generateWithRules)(examples, flags);
    // A name may hold a line break, and each example has one line.
    await writeOutput(
      flags.output,
      questions.map((question) => `${question.replace(/[\p{Cc}\u2028\u2029]+/gu, ' ')}\n`),
    );
  });
