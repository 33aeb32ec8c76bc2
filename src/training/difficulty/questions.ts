import type { Level, Question } from '../../common/index.ts';
import {
  applyScale,
  checkLevelOptions,
  fitScale,
  type LevelOptions,
  type Measurement,
  type Measurers,
  measure,
  type Rating,
} from './estimator.ts';
import { toRatingItem } from './inputs.ts';

export interface RateOptions extends Measurers, Pick<LevelOptions, 'shares' | 'thresholds'> {
  /** Easiest first. */
  levels: readonly Level[];
  /** Questions judged easy, whose highest score becomes the threshold. */
  knownEasy?: Question[];
}

function listReasons({ confidence, hits }: Measurement, rating: Rating): string[] {
  const linking = confidence
    ? `its names are linked with a mean confidence of ${confidence.toFixed(2)}`
    : 'no name in it could be linked';
  const searching = `the mean number of search hits for its entities is ${hits.toLocaleString('en', { maximumFractionDigits: 1 })}`;
  return rating.selectivity > 1 - rating.confidence ? [searching, linking] : [linking, searching];
}

/** The same questions, with the paper's difficulty in place of their own. The set is the corpus that scales it. */
export async function rateQuestions(questions: Question[], options: RateOptions): Promise<Question[]> {
  const { levels, shares, thresholds, knownEasy } = options;
  const cuts = { levels: levels.length, shares, thresholds };
  checkLevelOptions({ ...cuts, knownEasy });
  const measurements = await measure(questions.map(toRatingItem), options);
  const scale = fitScale(measurements, {
    ...cuts,
    knownEasy: knownEasy && (await measure(knownEasy.map(toRatingItem), options)),
  });
  return questions.map((question, index) => {
    const rating = applyScale(measurements[index], scale);
    const score = Math.round(rating.score * 10_000) / 10_000;
    return {
      ...question,
      difficulty: { level: levels[rating.level], score, reasons: listReasons(measurements[index], rating) },
    };
  });
}
