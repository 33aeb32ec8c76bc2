const FREEBASE_IRI = /^https?:\/\/rdf\.freebase\.com\/ns\//;

/** How a key is spelled in a vector file: without spaces, and a Freebase IRI as its path, such as `/m/02mjmr`. */
export function toStoredKey(key: string): string {
  return (FREEBASE_IRI.test(key) ? key.replace(FREEBASE_IRI, '/').replaceAll('.', '/') : key).replace(
    /[ \t\r\n]/g,
    '_',
  );
}

/** A vector for each word, entity or predicate. */
export class Vectors {
  readonly #rows = new Map<string, number>();
  readonly keys: string[];
  readonly width: number;
  /** [keys, width] */
  readonly data: Float32Array;

  constructor(keys: string[], width: number, data: Float32Array) {
    this.keys = keys;
    this.width = width;
    this.data = data;
    // Backwards, so that the first of two equal keys wins: files list the most frequent first.
    for (let row = keys.length - 1; row >= 0; row--) this.#rows.set(toStoredKey(keys[row]), row);
  }

  /** A view into `data`. */
  get(key: string): Float32Array | undefined {
    const row = this.#rows.get(key) ?? this.#rows.get(toStoredKey(key));
    return row === undefined ? undefined : this.data.subarray(row * this.width, (row + 1) * this.width);
  }
}

/** The mean of the vectors of the words that have one, as written or in lower case. Undefined if none has. */
export function averageWordVectors(vectors: Vectors, words: Iterable<string>): Float32Array | undefined {
  const sum = new Float32Array(vectors.width);
  let count = 0;
  for (const word of words) {
    const vector = vectors.get(word) ?? vectors.get(word.toLowerCase());
    if (!vector) continue;
    for (let i = 0; i < sum.length; i++) sum[i] += vector[i];
    count++;
  }
  return count ? sum.map((value) => value / count) : undefined;
}
