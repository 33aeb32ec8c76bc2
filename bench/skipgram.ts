// Skip-gram against gensim, with the same text and settings. gensim's own tests of word similarity judge both.
import { join } from 'node:path';
import { type BenchContext, timePeer, timeQuerist } from './context.ts';
import { formatSpeedup, readTokenizedLines, saveLines } from './text.ts';

const EPOCHS = 10;

export async function run(context: BenchContext): Promise<void> {
  const { data, scratch, report } = context;
  const lines = await readTokenizedLines(
    ['squad', 'wikisplit', 'wikitext-2'].map((name) => join(data, 'corpus', name)),
  );
  const words = EPOCHS * lines.reduce((sum, line) => sum + line.split(' ').length, 0);
  const text = saveLines(scratch, 'text.txt', lines);
  const [ourFile, peerFile] = ['querist.bin', 'gensim.bin'].map((name) => join(scratch, name));
  for (const threads of ['1', '2']) {
    const options = ['--tokenized', '--epochs', `${EPOCHS}`, '--threads', threads];
    const ours = timeQuerist(context, ['skipgram', text, ...options, '-o', ourFile]);
    const peer = timePeer(context, 'skipgram.py', ['train', text, peerFile, `${EPOCHS}`, threads]);
    report(`${words} words, ${threads} thread(s), whole process, CPU`, formatSpeedup(peer.cpuSeconds, ours.cpuSeconds));
    report('the same, wall', formatSpeedup(peer.seconds, ours.seconds));
    const [ourQuality, peerQuality] = timePeer(context, 'skipgram.py', ['judge', ourFile, peerFile])
      .stdout.trim()
      .split('\n');
    report('WordSim-353 and SimLex-999 (Spearman), analogies (accuracy)', `${ourQuality} against ${peerQuality}`);
  }
}
