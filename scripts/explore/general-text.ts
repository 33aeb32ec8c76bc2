import { join } from 'node:path';
import { readText } from '../../src/common/index.ts';
import { tokenize } from '../../src/ml/metrics/index.ts';

const FILES = [
  ...['src-dev', 'src-test', 'tgt-dev', 'tgt-test'].map((name) => `squad/${name}.txt.gz`),
  ...['test', 'tune', 'validation'].map((name) => `wikisplit/${name}.tsv.gz`),
];

/** Sentences of Wikipedia and the questions of SQuAD, each once, as words. */
export async function readGeneralSentences(data: string): Promise<string[][]> {
  const texts = await Promise.all(FILES.map((file) => readText(join(data, 'corpus', file))));
  // WikiSplit's second column is a paraphrase of the first.
  const lines = new Set(texts.flatMap((text) => text.split('\n').map((line) => line.split('\t')[0])));
  return [...lines].map((line) => tokenize(line.replace(/-[lr][rs]b-|``|''/g, ' ')));
}
