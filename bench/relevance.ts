// Song and Zhao's section 4.2: the nearest domain of each web snippet.
import { join } from 'node:path';
import { type BenchContext, timeQuerist } from './context.ts';

export async function run(context: BenchContext): Promise<void> {
  const glove = ['--vectors', join(context.data, 'corpus/glove-100d-top100k.txt.gz')];
  const encoder = ['--encoder', 'Xenova/all-MiniLM-L6-v2'];
  const embeddings = {
    'GloVe, plain mean': [...glove, '--plain-mean'],
    'GloVe, weighted mean': glove,
    'embedded vectors': [],
    'all-MiniLM-L6-v2': encoder,
    'all-MiniLM-L6-v2 and GloVe': [...encoder, ...glove, '--plain-mean'],
    'the same, whitened': [...encoder, ...glove, '--plain-mean', '--whiten'],
  };
  const splits = ['train', 'test'].map((split) => join(context.data, `web-snippets/${split}.txt.gz`));
  for (const [name, flags] of Object.entries(embeddings)) {
    const { stdout, cpuSeconds } = timeQuerist(context, ['classify', ...splits, ...flags, '--json']);
    context.report(
      `web snippets, ${name}`,
      `${JSON.parse(stdout).accuracy.toFixed(2)}%, ${cpuSeconds.toFixed(0)} CPU s`,
    );
  }
}
