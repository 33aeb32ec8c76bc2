// Converts the model's output for one hypothesis to token probabilities: it merges generation and copying,
// and masks invalid tokens.
import { type EncodedPrompt, MAX_TOKENS } from './config.ts';
import type { Choice, NextTokens } from './search.ts';
import { BOUNDARY, SLOTS, UNKNOWN } from './tokens.ts';
import type { Vocabulary } from './vocabulary.ts';

/** `written` has a probability for each word, and `pointer` one for each source row. */
export type ReadPrediction = (position: number, written: Float32Array, pointer?: Float32Array) => NextTokens;

export function createPredictionReader({ rows, names }: EncodedPrompt, words: Vocabulary): ReadPrediction {
  const copyable = new Map<string, number[]>();
  for (const [row, { copy }] of rows.entries()) {
    if (copy !== undefined) copyable.set(copy, [...(copyable.get(copy) ?? []), row]);
  }
  const unwritten = new Set([UNKNOWN, ...SLOTS.filter((_, slot) => !names[slot]), ...copyable.keys()]);

  return (position, written, pointer) => {
    const writing = pointer?.[0] ?? 1;
    const getProbability = (token: string): number => {
      const [id, sources] = [words.id(token), copyable.get(token)];
      // The unknown token gets no credit where the word can be copied.
      let probability = sources && id === 0 ? 0 : writing * written[id];
      if (sources && pointer) for (const row of sources) probability += pointer[row];
      return probability;
    };
    const listAbove = (floor: number): Choice[] => {
      if (position === MAX_TOKENS - 1) return [{ token: BOUNDARY, probability: 1 }];
      const choices: Choice[] = [];
      for (const token of copyable.keys()) {
        const probability = getProbability(token);
        if (probability > floor) choices.push({ token, probability });
      }
      for (const id of findIndicesAbove(written, floor / writing)) {
        const token = words.symbols[id];
        if (unwritten.has(token) || (position === 0 && token === BOUNDARY)) continue;
        choices.push({ token, probability: writing * written[id] });
      }
      return choices;
    };
    return { getProbability, listAbove };
  };
}

/** Probabilities sum to 1, up to rounding error. */
const MAX_TOTAL_PROBABILITY = 1.0001;

/** Words are sorted by frequency, so the remaining probability usually falls below the threshold early. */
function findIndicesAbove(probabilities: Float32Array, threshold: number): number[] {
  const positions = [];
  for (
    let place = 0, remaining = MAX_TOTAL_PROBABILITY;
    place < probabilities.length && remaining > threshold;
    place++
  ) {
    if (probabilities[place] > threshold) positions.push(place);
    remaining -= probabilities[place];
  }
  return positions;
}
