import * as z from 'zod';
import { parseOptions } from '../../common/index.ts';
import { bleuMetric, gleuMetric } from './bleu.ts';
import { computeInterval, computeResampledSums, sumStatistics } from './bootstrap.ts';
import { createJarMeteorMetric, createStemMeteorMetric } from './meteor.ts';
import { rougeMetric } from './rouge.ts';
import { type Metric, type References, type TestSet, TOKENIZERS, toTestSet } from './segments.ts';

const METRIC_NAMES = ['bleu4', 'gleu', 'rougeL', 'meteor'] as const;
export type MetricName = (typeof METRIC_NAMES)[number];

const optionsSchema = z.object({
  metrics: z
    .array(z.enum(METRIC_NAMES))
    .min(1)
    .default([...METRIC_NAMES]),
  tokenizer: z.enum(['wordpunct', 'space']).default('wordpunct'),
  /** The path of meteor-1.5.jar. */
  meteorJar: z.string().optional(),
  /** For the bootstrap; 0 leaves the intervals out. */
  resamples: z.int().min(0).max(100_000).default(1000),
  seed: z.int().default(1),
});
export type ScoreOptions<Name extends MetricName = MetricName> = z.input<typeof optionsSchema> & { metrics?: Name[] };

export interface Score {
  value: number;
  /** The middle 95% of the scores of resampled test sets. */
  interval?: [number, number];
  signature: string;
}

/** There is `meteor` with the jar, and `stemMeteor` without. */
export type Scores<Name extends MetricName = MetricName> = Record<Exclude<Name, 'meteor'>, Score> &
  Partial<Record<'meteor' | 'stemMeteor', Score>>;

function computeColumns(metric: Metric, { segments }: TestSet): Float64Array[] {
  const columns = metric.computeStatistics(segments[0], 0).map(() => new Float64Array(segments.length));
  for (let index = 0; index < segments.length; index++) {
    const row = metric.computeStatistics(segments[index], index);
    for (let field = 0; field < row.length; field++) columns[field][index] = row[field];
  }
  return columns;
}

type CorpusScore = (hypotheses: readonly string[], references: readonly References[]) => number;
const createCorpusScore =
  (metric: Metric): CorpusScore =>
  (hypotheses, references) =>
    metric.score(sumStatistics(computeColumns(metric, toTestSet(hypotheses, references))), hypotheses.length);

/** These take plain text, and give 0 to 100. */
export const bleu4: CorpusScore = createCorpusScore(bleuMetric);
export const gleu: CorpusScore = createCorpusScore(gleuMetric);
export const rougeL: CorpusScore = createCorpusScore(rougeMetric);

/** Every metric, or those named, each with its settings and a bootstrap interval. */
export function scoreAll<Name extends MetricName = MetricName>(
  hypotheses: readonly string[],
  references: readonly References[],
  options: ScoreOptions<Name> = {},
): Scores<Name> {
  const { metrics: expected, tokenizer, meteorJar, resamples, seed } = parseOptions(optionsSchema, options);
  const testSet = toTestSet(hypotheses, references, TOKENIZERS[tokenizer]);
  const selectMetric = (name: MetricName): [string, Metric] => {
    if (name !== 'meteor') return [name, { bleu4: bleuMetric, gleu: gleuMetric, rougeL: rougeMetric }[name]];
    return meteorJar
      ? [name, createJarMeteorMetric(testSet, meteorJar)]
      : ['stemMeteor', createStemMeteorMetric(testSet)];
  };
  const metrics = METRIC_NAMES.filter((name) => expected.includes(name)).map(selectMetric);
  const columns = metrics.map(([, metric]) => computeColumns(metric, testSet));
  const [sums, resampled] = [sumStatistics(columns.flat()), computeResampledSums(columns.flat(), resamples, seed)];

  const referenceCount = testSet.segments.every((segment) => segment.references.length === 1) ? 1 : 'several';
  const settings = `case:lower|tokens:${tokenizer}|references:${referenceCount}`;
  const scores = metrics.map(([name, metric], index): [string, Score] => {
    const first = columns.slice(0, index).flat().length;
    const computeScore = (all: number[]): number => metric.score(all.slice(first), hypotheses.length);
    const [value, signature] = [computeScore(sums), `${metric.signature}|${settings}`];
    if (!resamples) return [name, { value, signature }];
    const interval = computeInterval(resampled.map(computeScore));
    return [name, { value, interval, signature: `${signature}|resamples:${resamples}|seed:${seed}` }];
  });
  return Object.fromEntries(scores) as Scores<Name>;
}
