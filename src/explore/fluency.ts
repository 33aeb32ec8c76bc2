import { tokenize } from '../ml/metrics/index.ts';
import type { NgramModel } from '../ml/ngram/index.ts';
import { type Classifier, predictWellFormedness } from './classifier.ts';

export interface FluencyScorer {
  /** It knows no other language, so it leaves those unscored. */
  readonly englishOnly: boolean;
  /** Higher is more fluent. */
  score(question: string): number;
}

export function createClassifierScorer(classifier: Classifier): FluencyScorer {
  return { englishOnly: true, score: (question) => predictWellFormedness(classifier, question) };
}

/** Equation 2: the base-10 log probability, divided by the number of words. */
export function createNgramScorer(model: NgramModel, englishOnly = false): FluencyScorer {
  // Whether someone typed the question mark should not count.
  const ending = model.has('?') ? ['?'] : [];
  return {
    englishOnly,
    score(question): number {
      const words = [...tokenize(question).filter((word) => word !== '?'), ...ending];
      return model.score(words) / Math.max(1, words.length);
    },
  };
}
