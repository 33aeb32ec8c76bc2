import { Command, Option } from 'commander';
import { Corpus } from '../../../common/index.ts';
import type { SkipGramOptions, VectorFormat } from '../../../ml/embeddings/index.ts';
import { protectInputs } from '../protect-inputs.ts';
import { parseNumber, printNote, showProgress } from '../terminal.ts';
import { createThreadsOption, createTokenizedOption, selectTokenizer } from './trainer-options.ts';

interface Flags extends SkipGramOptions {
  output: string;
  format?: VectorFormat;
  tokenized?: boolean;
}

export const skipGramCommand: Command = new Command('skipgram')
  .description('train word vectors on text, by skip-gram with negative sampling')
  .argument('<text...>', 'files with one sentence a line')
  .requiredOption('-o, --output <file>', "word2vec's text form, or its binary form if the name ends in .bin")
  .addOption(new Option('--format <name>', 'the form of the output').choices(['word2vec', 'binary', 'glove']))
  .addOption(createTokenizedOption())
  .option('--width <n>', 'numbers in a vector (default: 100)', parseNumber)
  .option('--window <n>', 'the most words on each side (default: 5)', parseNumber)
  .option('--negatives <n>', 'noise words for each true one (default: 5)', parseNumber)
  .option('--min-count <n>', 'rarer words get no vector (default: 5)', parseNumber)
  .option('--sample <share>', 'thin out words above this share of the text (default: 0.001)', parseNumber)
  .option('--epochs <n>', 'passes over the text (default: 5)', parseNumber)
  .option('--rate <x>', 'the first learning rate (default: 0.025)', parseNumber)
  .option('--seed <n>', 'for the random numbers (default: 1)', parseNumber)
  .addOption(createThreadsOption())
  .action(async (paths: string[], { output, format, tokenized, ...options }: Flags) => {
    const { trainSkipGram, detectVectorFormat, writeVectors } = await import('../../../ml/embeddings/index.ts');
    await protectInputs(paths, output);
    const checkedFormat = detectVectorFormat(output, format);
    const corpus = await Corpus.read(paths, await selectTokenizer(tokenized), showProgress);
    const vectors = await trainSkipGram(corpus, { ...options, onProgress: showProgress });
    await writeVectors(output, vectors, checkedFormat);
    printNote(`Wrote ${vectors.keys.length} vectors of width ${vectors.width} to ${output}.`);
  });
