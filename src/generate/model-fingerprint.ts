import { createHash } from 'node:crypto';
import { readdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { Settings } from '../common/index.ts';

/** A model's folder also holds its loss curve, and perhaps a checkpoint. */
const MODEL_FILE = /\.json$|^weights\.safetensors$/;

/** Differs if the user's model does, wherever it lies. The shipped one goes with Querist's version. */
export async function computeModelFingerprint({ model }: Settings): Promise<string | undefined> {
  if (model === undefined || model === 'shipped') return undefined;
  const hash = createHash('sha256');
  // Loading the model reports a missing folder.
  const names = await readdir(model).catch(() => []);
  for (const name of names.filter((name) => MODEL_FILE.test(name)).sort())
    hash.update(await readFile(join(model, name)));
  return hash.digest('hex');
}
