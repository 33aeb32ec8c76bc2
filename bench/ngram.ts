// The 4-gram model against KenLM from Python, on one ARPA file: the same scores, and the time to compute them.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { type BenchContext, timePeer, timeQuerist } from './context.ts';
import {
  formatSpeedup,
  importBuiltModule,
  measureCpuRounds,
  measureMinCpu,
  readTokenizedLines,
  saveLines,
} from './text.ts';

const ROUNDS = 7;
const TURNS = 3;

export async function run(context: BenchContext): Promise<void> {
  const { data, scratch, report } = context;
  const { readArpa } = await importBuiltModule<typeof import('../src/ml/ngram/index.ts')>('ml/ngram');
  const text = await readTokenizedLines(['squad', 'wikitext-2'].map((name) => join(data, 'corpus', name)));
  const arpa = join(scratch, 'model.arpa');
  const training = timeQuerist(context, [
    'ngram',
    'train',
    saveLines(scratch, 'text.txt', text),
    '--tokenized',
    '-o',
    arpa,
  ]);
  const model = await readArpa(arpa);
  const counts = readFileSync(arpa, 'utf8').match(/(?<=^ngram \d=)\d+/gm) ?? [];
  const ngrams = counts.reduce((sum, count) => sum + Number(count), 0);
  report(
    `training ${ngrams} n-grams, whole process`,
    `${training.cpuSeconds.toFixed(1)} CPU s, ${training.peakMegabytes.toFixed(0)} MB`,
  );

  const queries = (await readTokenizedLines([join(data, 'queries/wellformedness')])).filter((line) =>
    /[a-z]/.test(line),
  );
  const prose = await readTokenizedLines([join(data, 'corpus/wikisplit')]);
  for (const [name, lines] of Object.entries({ 'search queries': queries, 'Wikipedia sentences': prose })) {
    const path = saveLines(scratch, 'sentences.txt', lines);
    const [rounds, together, singly]: number[][] = [[], [], []];
    let scores: number[] = [];
    for (let turn = 0; turn < TURNS; turn++) {
      const peer = JSON.parse(timePeer(context, 'ngram.py', [arpa, path, `${ROUNDS}`]).stdout);
      scores = peer.scores;
      rounds.push(...peer.rounds);
      together.push(...measureCpuRounds(ROUNDS, () => model.scoreEach(lines)));
      singly.push(...measureCpuRounds(ROUNDS, () => lines.map((line) => model.score(line))));
    }
    const gap = model
      .scoreEach(lines)
      .reduce((maximum, score, index) => Math.max(maximum, Math.abs(score - scores[index])), 0);
    report(`${lines.length} ${name}, largest difference in a sentence's score`, gap.toExponential(1));
    report(
      `the same, scoring, CPU, best of ${TURNS * ROUNDS}`,
      formatSpeedup(Math.min(...rounds), Math.min(...together)),
    );
    report('the same, with a call for each sentence', formatSpeedup(Math.min(...rounds), Math.min(...singly)));
  }
  const path = saveLines(scratch, 'sentences.txt', queries);
  const processTimings = Array.from({ length: TURNS }, () => [
    timePeer(context, 'ngram.py', [arpa, path, '0']),
    timeQuerist(context, ['ngram', 'score', arpa, path, '--tokenized']),
  ]);
  const [peer, ours] = measureMinCpu(processTimings);
  report(`loading the file and scoring the queries, whole process, CPU, best of ${TURNS}`, formatSpeedup(peer, ours));
}
