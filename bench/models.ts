// Helpers of the neural model benchmarks. QUERIST_BENCH_MODELS names a directory that caches trained models.
import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import {
  type EvaluationOptions,
  type Example,
  evaluate,
  QuestionModel,
  readExamples,
  type WordingOptions,
} from '../src/app/api/training.ts';
import { applyLevels } from '../src/training/datasets/index.ts';
import { type BenchContext, timeQuerist } from './context.ts';

export type DataSet = 'wq' | 'pq';

const getLevelsPath = ({ data }: BenchContext): string => join(data, 'wq/difficulty.tsv.gz');

export function readSplit({ data }: BenchContext, set: DataSet, split: string): Promise<Example[]> {
  return readExamples(join(data, set, `${split}.json.gz`));
}

/** As the paper's models see it: WQ comes with the paper's difficulty tags. */
export async function readTaggedSplit(context: BenchContext, set: DataSet, split: string): Promise<Example[]> {
  const examples = await readSplit(context, set, split);
  return set === 'wq' ? applyLevels(examples, getLevelsPath(context)) : examples;
}

/** Returns the model's directory. */
export function getTrainedModel(context: BenchContext, set: DataSet, name: string, flags: string[]): string {
  const directory = join(process.env.QUERIST_BENCH_MODELS ?? context.scratch, `${set}-${name}`);
  if (existsSync(join(directory, 'model.json')) && !existsSync(join(directory, 'checkpoint.safetensors')))
    return directory;
  const timing = timeQuerist(context, [
    'train',
    join(context.data, set),
    '--threads',
    '1',
    '--json',
    '-o',
    directory,
    ...flags,
  ]);
  const { parameters, kept } = JSON.parse(timing.stdout);
  context.report(
    `${set} ${name}: training on one thread`,
    `${parameters} weights, epoch ${kept.epoch} kept, ${timing.cpuSeconds.toFixed(0)} CPU s, ${timing.peakMegabytes.toFixed(0)} MB`,
  );
  return directory;
}

/** The paper starts PQ from GloVe, and WQ from TransE, which is the default. */
export function getPaperModel(context: BenchContext, set: DataSet, name: string, flags: string[]): string {
  const glove = join(context.data, 'corpus/glove-100d-top100k.txt.gz');
  const inputs = set === 'wq' ? ['--levels', getLevelsPath(context)] : ['--vectors', glove];
  return getTrainedModel(context, set, name, ['--seed', '1', ...inputs, ...flags]);
}

export function getFullSizeModel(context: BenchContext, set: DataSet): string {
  return getPaperModel(context, set, 'paper', ['--preset', 'mhqg-ae', '--epochs', '2']);
}

export async function writeQuestions(
  directory: string,
  examples: Example[],
  options?: WordingOptions,
): Promise<string[]> {
  const model = await QuestionModel.load(directory, { threads: 1, int8: false });
  const wordings = await model.word(examples, options);
  await model.release();
  return wordings.map(([best]) => best.text);
}

export function findMeteorJar({ python }: BenchContext): string {
  const script = 'import pycocoevalcap.meteor.meteor as m, os; print(os.path.dirname(m.__file__))';
  return join(execFileSync(python, ['-c', script], { encoding: 'utf8' }).trim(), 'meteor-1.5.jar');
}

export function describeScores(questions: string[], examples: Example[], options?: EvaluationOptions): string {
  const { count, scores } = evaluate(questions, examples, options);
  const { bleu4, rougeL, meteor } = scores;
  const interval = bleu4.interval?.map((bound) => bound.toFixed(1)).join(' to ');
  const withMeteor = meteor ? `, METEOR ${meteor.value.toFixed(2)}` : '';
  return `BLEU-4 ${bleu4.value.toFixed(2)} (${interval}), ROUGE-L ${rougeL.value.toFixed(2)}${withMeteor}, n=${count}`;
}
