// The most frequent error in a query is a dropped article, which raters of whole questions mostly ignore. A
// separate model, trained on edited text, predicts article positions and flags a missing one.

import { fitLogistic, hashFeatures, predictProbability } from '../ml/logistic/index.ts';
import { ARTICLES, tokenizeQuestion } from './question-text.ts';
import { tokenizeQuery } from './suggestions/index.ts';
import { getClosedClass, getWordClass } from './word-classes.ts';

const TRAINING = { epochs: 2, learningRate: 0.15 };
/** How likely an article must be for its absence to count as a mistake. */
const MIN_ARTICLE_PROBABILITY = 0.7;
const MAX_PHRASE_WORDS = 5;
const IN_PHRASE = /^(noun|plural|adjective|superlative|number|name)/;

/** A position where an article could occur. */
interface Slot {
  next: string;
  hasArticle: boolean;
  active: number[];
}

const getTag = (word: string): string =>
  getClosedClass(word) || (/^(and|or|s|has|have|had|not)$/.test(word) ? word : getWordClass(word) || 'name');

function listSlots(words: string[]): Slot[] {
  const tags = words.map(getTag);
  return words.flatMap((next, index) => {
    if (getClosedClass(next)) return [];
    const hasArticle = ARTICLES.has(words[index - 1]);
    const left = index - (hasArticle ? 2 : 1);
    let head = index;
    while (head - index < MAX_PHRASE_WORDS && IN_PHRASE.test(tags[head + 1] ?? '')) head++;
    const [before, tagBefore, after] = [words[left], tags[left], words[head + 1]];
    const [shape, isLong] = [tags.slice(index, index + 3), head > index];
    const active = hashFeatures([
      `next ${next}`,
      `pair ${next} ${words[index + 1]}`,
      `next and tag ${next} ${tags[index + 1]}`,
      `around ${before} ${next}`,
      `tag and next ${tagBefore} ${next}`,
      `before ${before}`,
      `two before ${words[left - 1]} ${before}`,
      `tag and before ${tags[left - 1]} ${before}`,
      `tags before ${tags[left - 2]} ${tags[left - 1]} ${tagBefore}`,
      `shape ${tagBefore} ${shape}`,
      `before and shape ${before} ${tags[index]} ${tags[head]}`,
      `head ${words[head]} ${isLong}`,
      `tag and head ${tagBefore} ${words[head]} ${isLong}`,
      `after ${tagBefore} ${tags[head]} ${isLong} ${after}`,
    ]);
    return [{ next, hasArticle, active }];
  });
}

export function trainArticles(texts: readonly string[]): Float32Array {
  const slots = texts.flatMap((text) => text.split(/[,;:()]/)).flatMap((clause) => listSlots(tokenizeQuery(clause)));
  return fitLogistic(
    slots.map(({ active, hasArticle }) => ({ active, target: Number(hasArticle) })),
    TRAINING,
  );
}

export function findMissingArticle(weights: Float32Array, question: string): string | undefined {
  const slot = listSlots(tokenizeQuestion(question)).find(
    ({ hasArticle, active }) => !hasArticle && predictProbability(weights, active) >= MIN_ARTICLE_PROBABILITY,
  );
  return slot && `no article before "${slot.next}"`;
}
