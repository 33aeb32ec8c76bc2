import { hashText, Random } from '../common/index.ts';
import { averageWordVectors, type Vectors } from '../ml/embeddings/index.ts';
import { addScaled, type Embedder, normalizeVector } from './embedder.ts';
import { STOP_WORDS, tokenizeQuery } from './suggestions/index.ts';

/** The paper's document embedding: the plain mean of the words' vectors. */
export function createMeanEmbedder(name: string, vectors: Vectors): Embedder {
  const embed = (text: string): Float32Array =>
    averageWordVectors(vectors, text.match(/[\p{L}\p{N}\p{M}]+(?:-[\p{L}\p{N}\p{M}]+)*/gu) ?? []) ??
    new Float32Array(vectors.width);
  return { name, embed: async (texts) => texts.map(embed) };
}

/** A word at this rank has half the weight of a rare one. */
const HALF_WEIGHT_RANK = 300;
const UNKNOWN_WEIGHT = 0.7;
const WORDS_IN_MEAN = 20_000;

/** A direction of its own for a word that has no vector, so that texts which share a product's name are still alike. */
function createHashedVector(word: string, width: number): Float32Array {
  const random = new Random(hashText(word));
  return normalizeVector(Float32Array.from({ length: width }, () => random.next() - 0.5));
}

/**
 * The mean of the words' vectors, weighted by rarity. Questions are so short that in a plain mean "what is
 * the" outweighs the topic. Rarity is a word's rank in the file, which is sorted by frequency.
 */
export function createWeightedEmbedder(name: string, vectors: Vectors): Embedder {
  const { keys, width, data } = vectors;
  const getRow = (rank: number): Float32Array => data.subarray(rank * width, (rank + 1) * width);
  const ranks = new Map<string, number>();
  for (const [rank, key] of keys.entries()) {
    const word = /^[a-z]*$/.test(key) ? key : tokenizeQuery(key).join(' ');
    if (!ranks.has(word)) ranks.set(word, rank);
  }
  // What all words have in common says nothing of a topic.
  const common = new Float32Array(width);
  const counted = Math.min(keys.length, WORDS_IN_MEAN);
  for (let rank = 0; rank < counted; rank++) addScaled(common, getRow(rank), 1 / counted);

  function embed(text: string): Float32Array {
    const sum = new Float32Array(width);
    for (const word of tokenizeQuery(text)) {
      if (STOP_WORDS.has(word)) continue;
      const rank = ranks.get(word);
      if (rank === undefined) addScaled(sum, createHashedVector(word, width), UNKNOWN_WEIGHT);
      else
        addScaled(
          sum,
          normalizeVector(getRow(rank).map((value, i) => value - common[i])),
          (rank + 1) / (rank + HALF_WEIGHT_RANK),
        );
    }
    return normalizeVector(sum);
  }
  return { name, embed: async (texts) => texts.map(embed) };
}
