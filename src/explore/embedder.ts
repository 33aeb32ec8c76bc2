import type { OnProgress } from '../common/index.ts';

/** The v(·) of equation 1: turns short texts into vectors of one width. */
export interface Embedder {
  readonly name: string;
  embed(texts: readonly string[], onProgress?: OnProgress): Promise<Float32Array[]>;
}

export function addScaled(sum: Float32Array, vector: ArrayLike<number>, scale: number): void {
  for (let i = 0; i < sum.length; i++) sum[i] += vector[i] * scale;
}

export function dot(a: ArrayLike<number>, b: ArrayLike<number>): number {
  let sum = 0;
  for (let i = 0; i < a.length; i++) sum += a[i] * b[i];
  return sum;
}

/** A vector of zeros stays so, and has the cosine 0 with everything. */
export function normalizeVector(vector: Float32Array): Float32Array {
  const length = Math.sqrt(dot(vector, vector)) || 1;
  return vector.map((value) => value / length);
}

/** Both embeddings side by side, with equal weight: a cosine is then the mean of the two. */
export function concatenateEmbedders(first: Embedder, second: Embedder): Embedder {
  return {
    name: `${first.name} and ${second.name}`,
    async embed(texts, onProgress): Promise<Float32Array[]> {
      const [left, right] = [await first.embed(texts, onProgress), await second.embed(texts, onProgress)];
      return left.map((vector, i) => Float32Array.from([...normalizeVector(vector), ...normalizeVector(right[i])]));
    },
  };
}

export function computeCentroid(vectors: readonly Float32Array[]): Float32Array {
  const mean = new Float32Array(vectors[0].length);
  for (const vector of vectors) addScaled(mean, vector, 1 / vectors.length);
  return mean;
}
