import { availableParallelism } from 'node:os';
import { Option } from 'commander';
import { parseNumber } from '../terminal.ts';

export const createTokenizedOption = (): Option =>
  new Option('--tokenized', 'split on spaces only, instead of lower-casing and splitting off punctuation');

export const createThreadsOption = (): Option =>
  new Option('--threads <n>', 'only one thread repeats a run exactly')
    .argParser(parseNumber)
    .default(availableParallelism(), 'all cores');

export async function selectTokenizer(tokenized?: boolean): Promise<(line: string) => string[]> {
  return tokenized
    ? (line) => line.match(/[^ \t-\r]+/g) ?? []
    : (await import('../../../ml/metrics/index.ts')).tokenize;
}
