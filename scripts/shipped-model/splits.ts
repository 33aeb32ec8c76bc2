import { hashText } from '../../src/common/index.ts';
import { extractPredicateWords } from '../../src/ml/model/index.ts';

export type Split = 'train' | 'dev' | 'test';

/** Hashes a predicate's words, so that `/film/film/genre` and Wikidata's "genre" are in the same split. */
export function assignSplit(predicate: string): Split {
  const tenth = hashText(extractPredicateWords(predicate).property.join(' ')) % 10;
  return tenth === 0 ? 'test' : tenth === 1 ? 'dev' : 'train';
}

/** One held-out predicate is enough to keep a question out of training. */
export function assignJointSplit(predicates: string[]): Split {
  const splits = predicates.map(assignSplit);
  return splits.includes('test') ? 'test' : splits.includes('dev') ? 'dev' : 'train';
}
