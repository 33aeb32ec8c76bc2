// Tells well-formed questions from the rest: logistic regression over hashFeatures n-grams of words and of word classes.
// It ignores case and punctuation, as people do in a search box.

import { lookUp } from '../common/english/index.ts';
import { fitLogistic, hashFeatures, predictProbability } from '../ml/logistic/index.ts';
import { tokenizeQuery } from './suggestions/index.ts';
import { getClosedClass, getWordClass } from './word-classes.ts';

const TRAINING = { epochs: 8, learningRate: 0.015 };
/** Raters call a question well formed from this share of votes on. */
export const WELL_FORMED = 0.8;

export interface Classifier {
  /** Each word's frequency rank, from 0. */
  ranks: ReadonlyMap<string, number>;
  /** The most frequent words of questions, which stand for themselves among word classes. */
  frameWords: ReadonlySet<string>;
  weights: Float32Array;
}

function listNgrams(kind: string, items: string[], shortest: number, longest: number): string[] {
  const padded = ['^', ...items, '$'];
  const found: string[] = [];
  for (let n = shortest; n <= longest; n++) {
    for (let i = 0; i + n <= padded.length; i++) found.push(`${kind} ${padded.slice(i, i + n).join(' ')}`);
  }
  return found;
}

function extractFeatures({ ranks, frameWords }: Omit<Classifier, 'weights'>, question: string): number[] {
  // Raters mark "how to" down, but it is how people ask the web, and what the paper's templates say.
  const words = tokenizeQuery(question.replace(/^\s*how to\b/i, 'how do you'));
  const classes = words.map((word) => getWordClass(word) || (ranks.has(word) ? 'name' : 'unknown'));
  const mixed = words.map((word, i) => (frameWords.has(word) ? word : classes[i]));
  const tags = words.map((word, i) => getClosedClass(word) || classes[i].replace('?', ''));
  const opening = mixed.slice(0, 2).join(' ');
  const auxiliaryIndex = tags.findIndex((tag) => ['be', 'do', 'modal'].includes(tag));
  const [auxiliary, after] = [words[auxiliaryIndex], words.slice(auxiliaryIndex + 1)];
  const frame = words.filter((word) => frameWords.has(word));
  return hashFeatures([
    ...listNgrams('words', words, 1, 2),
    ...listNgrams('mixed', mixed, 2, 4),
    ...listNgrams('tags', tags, 2, 5),
    ...listNgrams('frame', frame, 2, 3),
    // Long-distance agreement: "did" requires a bare verb, and "who is" allows no second finite one.
    ...[...new Set(tags.slice(2))].map((tag) => `opening ${opening} ${tag}`),
    ...[...new Set(tags)].map((tag) => `auxiliary ${auxiliary} ${tag}`),
    ...words.map((word, i) => `rarity ${Math.floor(Math.log2((ranks.get(word) ?? -1) + 1))} ${classes[i]}`),
    `verbs ${auxiliary} ${after.some((word) => lookUp(word).verb > 0)} ${tags.slice(auxiliaryIndex + 1).includes('past')}`,
    `before ${auxiliary} ${words[0]} ${tags[auxiliaryIndex - 1]}`,
    `subject ${auxiliary} ${tags
      .slice(auxiliaryIndex + 1)
      .filter((tag) => tag !== 'determiner' && tag !== 'adjective')
      .slice(0, 2)}`,
    `ends ${opening} ${tags.at(-1)}`,
    `whole ${tags.join(' ')}`,
    `length ${words.length}`,
  ]);
}

export function predictWellFormedness(classifier: Classifier, question: string): number {
  return predictProbability(classifier.weights, extractFeatures(classifier, question));
}

/** Trains towards the mean of the raters' share and their verdict. */
export function trainClassifier(
  known: Omit<Classifier, 'weights'>,
  rated: readonly { question: string; rating: number }[],
): Classifier {
  const examples = rated.map(({ question, rating }) => ({
    active: extractFeatures(known, question),
    target: (rating + Number(rating >= WELL_FORMED)) / 2,
  }));
  return { ...known, weights: fitLogistic(examples, TRAINING) };
}
