import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { type Example, InputError } from '../common/index.ts';
import { applyLevels, readExamples } from './datasets/index.ts';

const EXTENSIONS = ['json', 'json.gz', 'jsonl', 'jsonl.gz'];

/** Reads `train.json[.gz]` and `dev.json[.gz]`. `levels` names a table of example ids and their difficulty. */
export async function readSplits(directory: string, levels?: string): Promise<{ train: Example[]; dev: Example[] }> {
  const read = async (split: string): Promise<Example[]> => {
    const path = EXTENSIONS.map((extension) => join(directory, `${split}.${extension}`)).find(existsSync);
    if (!path)
      throw new InputError(`${directory} has no ${split}.json or ${split}.json.gz. querist dataset writes them.`);
    const examples = await readExamples(path);
    return levels ? applyLevels(examples, levels) : examples;
  };
  return { train: await read('train'), dev: await read('dev') };
}
