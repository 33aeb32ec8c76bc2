// A model that rewrites, as the shipped one does, learns from the grammar's wording of each example.
import type { Example } from '../common/index.ts';
import { Rephrasings, resolveModelDirectory, withDraft } from '../language/neural/index.ts';
import { readModel } from '../ml/model/index.ts';
import type { StartOptions } from './initialization.ts';

type Options = StartOptions & Record<'train' | 'dev', Example[]>;

export interface Drafted {
  /** For the model's directory. */
  rephrasings?: Rephrasings;
}

/** Leaves the examples of any other model as they are. */
export async function addDrafts<Given extends Options>(options: Given): Promise<Given & Drafted> {
  const from = options.from === undefined ? undefined : resolveModelDirectory(options.from);
  const source = from === undefined ? options.settings?.source : (await readModel(from)).config.settings.source;
  if (source !== 'draft') return { ...options, from };
  const [train, dev] = [options.train.map(withDraft), options.dev.map(withDraft)];
  const known = from === undefined ? new Rephrasings() : await Rephrasings.read(from);
  return { ...options, from, train, dev, rephrasings: known.extendedBy(train) };
}
