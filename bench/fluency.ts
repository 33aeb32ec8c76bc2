// How well each fluency score separates the queries rated well formed from the rest.
import { join } from 'node:path';
import { readGeneralSentences } from '../scripts/explore/general-text.ts';
import { readRatedQuestions } from '../scripts/explore/rated-questions.ts';
import { WELL_FORMED } from '../src/explore/classifier.ts';
import { createNgramScorer, loadFluency } from '../src/explore/index.ts';
import { readArpa, trainNgram, writeArpa } from '../src/ml/ngram/index.ts';
import type { BenchContext } from './context.ts';
import { computeAreaUnderCurve } from './support/area-under-curve.ts';

export async function run({ data, scratch, report }: BenchContext): Promise<void> {
  const rated = await readRatedQuestions(data, 'test');
  const unpruned = join(scratch, 'unpruned.arpa');
  await writeArpa(unpruned, trainNgram(await readGeneralSentences(data)));
  const scorers = {
    'the default classifier': await loadFluency(),
    'equation 2, embedded 4-gram model': await loadFluency({ fluency: 'ngram' }),
    'equation 2, the same text unpruned': createNgramScorer(await readArpa(unpruned)),
  };
  for (const [name, { score }] of Object.entries(scorers)) {
    const computeScores = (isGood: boolean): number[] =>
      rated.filter(({ rating }) => rating >= WELL_FORMED === isGood).map(({ question }) => score(question));
    report(`well-formedness AUC, ${name}`, computeAreaUnderCurve(computeScores(true), computeScores(false)).toFixed(3));
  }
}
