// BLEU-4, ROUGE-L, METEOR and GLEU against pycocoevalcap and NLTK: the same figures, and the time for the first two.
import { join } from 'node:path';
import { readText } from '../src/common/index.ts';
import { type BenchContext, timePeer, timeQuerist } from './context.ts';
import { formatSpeedup, importBuiltModule, measureCpuRounds, measureMinCpu, saveLines } from './text.ts';

const ROUNDS = 5;
const TURNS = 3;

export async function run(context: BenchContext): Promise<void> {
  const { data, scratch, report } = context;
  const { bleu4, rougeL } = await importBuiltModule<typeof import('../src/ml/metrics/index.ts')>('ml/metrics');
  const writeInputFiles = (set: string): string[] => [
    join(data, `scoring/${set}-test-retrieval.txt`),
    join(data, set, 'test.json.gz'),
  ];

  const [questions, examples] = await Promise.all(
    writeInputFiles('wq').map(async (path) => (await readText(path)).trimEnd().split('\n')),
  );
  for (const copies of [1, 10]) {
    const [hypotheses, records] = [questions, examples].map((lines): string[] => Array(copies).fill(lines).flat());
    const references = records.map((line) => JSON.parse(line).outSeq as string);
    const paths = [saveLines(scratch, 'questions.txt', hypotheses), saveLines(scratch, 'examples.json', records)];
    const ours = measureCpuRounds(ROUNDS, () => bleu4(hypotheses, references) + rougeL(hypotheses, references));
    const peer = JSON.parse(timePeer(context, 'scoring.py', ['time', ...paths, `${ROUNDS}`]).stdout) as number[];
    report(
      `${hypotheses.length} pairs, library, CPU, best of ${ROUNDS}`,
      formatSpeedup(Math.min(...peer), Math.min(...ours)),
    );
    if (copies === 1) report('the same, first call', formatSpeedup(peer[0], ours[0]));
    const processTimings = Array.from({ length: TURNS }, () => [
      timePeer(context, 'scoring.py', ['time', ...paths, '1']),
      timeQuerist(context, ['evaluate', ...paths, '--metrics', 'bleu4,rougeL', '--resamples', '0']),
      timeQuerist(context, ['evaluate', ...paths]),
    ]);
    const [peerWhole, same, all] = measureMinCpu(processTimings);
    report(`${hypotheses.length} pairs, whole process, CPU, best of ${TURNS}`, formatSpeedup(peerWhole, same));
    report('the same with the defaults: four metrics and their intervals, against two', formatSpeedup(peerWhole, all));
  }

  for (const set of ['wq', 'pq']) {
    const { jar, ...peer } = JSON.parse(timePeer(context, 'scoring.py', ['score', ...writeInputFiles(set)]).stdout);
    const ours = JSON.parse(
      timeQuerist(context, ['evaluate', ...writeInputFiles(set), '--json', '--meteor-jar', jar]).stdout,
    );
    for (const metric of Object.keys(peer)) {
      report(`${set} retrieval baseline, ${metric}`, `${ours[metric].toFixed(4)} against ${peer[metric].toFixed(4)}`);
    }
  }
}
