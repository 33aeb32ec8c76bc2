import { Command } from 'commander';
import { Corpus, readLineBlocks, splitLines } from '../../../common/index.ts';
import type { NgramOptions } from '../../../ml/ngram/index.ts';
import { protectInputs } from '../protect-inputs.ts';
import { parseNumber, printNote, showProgress, writeOutput } from '../terminal.ts';
import { createTokenizedOption, selectTokenizer } from './trainer-options.ts';

const train = new Command('train')
  .description('estimate an interpolated modified Kneser-Ney model')
  .argument('<text...>', 'files with one sentence a line')
  .requiredOption('-o, --output <file>', 'the model, in the ARPA form; packed if the name ends in .gz')
  .addOption(createTokenizedOption())
  .option('--order <n>', 'words in the longest n-gram (default: 4)', parseNumber)
  .option('--min-count <n>', 'rarer words become <unk> (default: 1)', parseNumber)
  .option('--prune <n>', 'leave out n-grams that occur at most this often (default: 0)', parseNumber)
  .action(async (paths: string[], flags: NgramOptions & { output: string; tokenized?: boolean }) => {
    await protectInputs(paths, flags.output);
    const { trainNgram, writeArpa } = await import('../../../ml/ngram/index.ts');
    const corpus = await Corpus.read(paths, await selectTokenizer(flags.tokenized), showProgress);
    const model = trainNgram(corpus, { ...flags, onProgress: showProgress });
    await writeArpa(flags.output, model);
    printNote(`Wrote a ${model.order}-gram model of ${model.vocabulary.words.length} words to ${flags.output}.`);
  });

const score = new Command('score')
  .description('print for each line its base-10 log probability, and that divided by its number of words')
  .argument('<model>', 'an ARPA file')
  .argument('<text>', 'one sentence a line')
  .option('-o, --output <file>', 'instead of standard output')
  .addOption(createTokenizedOption())
  .action(async (modelPath: string, path: string, flags: { output?: string; tokenized?: boolean }) => {
    await protectInputs([modelPath, path], flags.output);
    const { readArpa } = await import('../../../ml/ngram/index.ts');
    const model = await readArpa(modelPath);
    const split = await selectTokenizer(flags.tokenized);
    const rows: string[] = [];
    let [sum, predictions] = [0, 0];
    for await (const block of readLineBlocks(path)) {
      const sentences = splitLines(block).map(split);
      for (const [index, total] of model.scoreEach(sentences).entries()) {
        const { length } = sentences[index];
        rows.push(`${total.toFixed(6)}\t${(total / Math.max(1, length)).toFixed(6)}\n`);
        sum += total;
        predictions += length + 1;
      }
      showProgress('Scoring lines', rows.length);
    }
    await writeOutput(flags.output, [rows.join('')]);
    if (predictions) printNote(`Perplexity ${(10 ** (-sum / predictions)).toFixed(2)}, unknown words included.`);
  });

export const ngramCommand: Command = new Command('ngram')
  .description('train an n-gram language model, or score sentences with one')
  .addCommand(train.exitOverride())
  .addCommand(score.exitOverride());
