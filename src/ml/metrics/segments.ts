import { InputError } from '../../common/index.ts';

/** The metrics compare every word with every other, so length is bounded. */
export const MAX_TOKENS = 2000;

/** Lower-cases, and splits into runs of word characters and runs of punctuation, as Graph2Seq's scorer does. */
export function tokenize(text: string): string[] {
  return text.toLowerCase().match(/[\p{L}\p{N}_]+|[^\p{L}\p{N}_\s]+/gu) ?? [];
}

export const TOKENIZERS = {
  wordpunct: tokenize,
  space: (text: string): string[] => text.toLowerCase().match(/\S+/g) ?? [],
};

/** One reference for a hypothesis, or several. */
export type References = string | readonly string[];

/** Words are numbers, which compare faster than strings. */
export interface Segment {
  hypothesis: number[];
  references: number[][];
}

export interface TestSet {
  segments: Segment[];
  /** The word that each number stands for. */
  words: string[];
}

/** A corpus score is a function of sums over segments, which is what lets the bootstrap resample it. */
export interface Metric {
  /** The settings that the score depends on. */
  signature: string;
  computeStatistics(segment: Segment, index: number): number[];
  /** From 0 to 100. */
  score(sums: ArrayLike<number>, segments: number): number;
}

/** For a metric whose one statistic is a segment's own score, from 0 to 1. */
export const computeMeanPercent: Metric['score'] = (sums, segments) => (100 * sums[0]) / segments;

export function toTestSet(
  hypotheses: readonly string[],
  references: readonly References[],
  split: (text: string) => string[] = tokenize,
): TestSet {
  if (hypotheses.length !== references.length) {
    throw new InputError(`There are ${hypotheses.length} hypotheses for ${references.length} references.`);
  }
  if (!hypotheses.length) throw new InputError('There is nothing to score.');
  const words: string[] = [];
  const ids = new Map<string, number>();
  const toWordIds = (text: string, index: number): number[] => {
    const tokens = split(text);
    if (tokens.length > MAX_TOKENS) {
      throw new InputError(`Line ${index + 1} has more than ${MAX_TOKENS} tokens. Give one sentence a line.`);
    }
    const numbers = new Array<number>(tokens.length);
    for (let i = 0; i < tokens.length; i++) {
      numbers[i] = ids.get(tokens[i]) ?? words.push(tokens[i]) - 1;
      if (ids.size < words.length) ids.set(tokens[i], numbers[i]);
    }
    return numbers;
  };
  const segments = hypotheses.map((hypothesis, index): Segment => {
    const given = references[index];
    const texts = typeof given === 'string' ? [given] : given;
    if (!texts.length) throw new InputError(`Line ${index + 1} has no reference.`);
    return { hypothesis: toWordIds(hypothesis, index), references: texts.map((text) => toWordIds(text, index)) };
  });
  return { segments, words };
}
