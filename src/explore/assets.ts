// The small English models that ship in assets/explore, whose README states their origin. Each is read once.

import { memoize, readText, resolvePackagePath } from '../common/index.ts';
import { Vectors } from '../ml/embeddings/index.ts';
import { type NgramModel, readArpa } from '../ml/ngram/index.ts';
import { readPacked } from './asset-format.ts';
import type { Classifier } from './classifier.ts';

export interface WordsHeader {
  width: number;
  /** The most frequent first. */
  words: string[];
}

export const getAssetPath = (name: string): string => resolvePackagePath(`assets/explore/${name}`);

export const loadEmbeddedVectors = memoize<void, Promise<Vectors>>(async (): Promise<Vectors> => {
  const { header, numbers } = await readPacked<WordsHeader>(getAssetPath('words.bin.gz'));
  return new Vectors(header.words, header.width, numbers);
});

export async function loadEmbeddedRanks(): Promise<Map<string, number>> {
  return new Map((await loadEmbeddedVectors()).keys.map((word, rank) => [word, rank]));
}

export const loadEmbeddedLanguageModel = memoize<void, Promise<NgramModel>>(
  (): Promise<NgramModel> => readArpa(getAssetPath('english.arpa.gz')),
);

export const loadEmbeddedClassifier = memoize<void, Promise<Classifier>>(async (): Promise<Classifier> => {
  const { header, numbers } = await readPacked<{ frameWords: string[] }>(getAssetPath('fluency.bin.gz'));
  return { ranks: await loadEmbeddedRanks(), frameWords: new Set(header.frameWords), weights: numbers };
});

export const loadEmbeddedArticleWeights = memoize<void, Promise<Float32Array>>(
  async (): Promise<Float32Array> => (await readPacked(getAssetPath('articles.bin.gz'))).numbers,
);

/** Well-formed questions on all sorts of topics: what any model's scores are calibrated against. */
export const loadReferenceQuestions = memoize<void, Promise<string[]>>(
  async (): Promise<string[]> => (await readText(getAssetPath('reference-questions.txt'))).trim().split(/\r?\n/),
);
