import { stat } from 'node:fs/promises';
import { readOpenKeVectors } from './openke.ts';
import { readVectorFile } from './vector-files.ts';
import { toStoredKey, type Vectors } from './vectors.ts';

export interface ReadVectorsOptions {
  /** Reads only these keys, so that a huge file needs little memory. */
  only?: Iterable<string>;
}

/**
 * Reads word2vec's text form or GloVe's; word2vec's binary form if the name ends in `.bin`; any of them `.gz`; or a
 * directory of OpenKE's pretrained vectors.
 */
export async function readVectors(path: string, { only }: ReadVectorsOptions = {}): Promise<Vectors> {
  const expected = only && new Set(Array.from(only, toStoredKey));
  const keep = (key: string): boolean => !expected || expected.has(toStoredKey(key));
  const isDirectory = (await stat(path).catch(() => undefined))?.isDirectory();
  return (isDirectory ? readOpenKeVectors : readVectorFile)(path, keep);
}
