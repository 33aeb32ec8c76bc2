// The model as the writer calls it: one skeleton at a time, each worked out once, in batches behind the scenes.
import { hash } from 'node:crypto';
import { existsSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { type GrammarDraft, memoize } from '../../common/index.ts';
import { WEIGHTS_FILE, type Wording } from '../../ml/model/index.ts';
import { Rephrasings } from './rephrasings.ts';
import { Rewriter } from './rewriter.ts';

const CACHE_SIZE = 100_000;
const MAX_CACHED_MODELS = 4;

/** Its caches outlive a run and serve any graph. */
export interface CachedModel {
  /** The best wording first. */
  rewrite(draft: GrammarDraft, beam: number): Promise<Wording[]>;
  /** The log-probability of a wording as a rewriting of the draft. */
  fit(draft: GrammarDraft, question: string): Promise<number>;
  rephrasings: Rephrasings;
}

/** Gathers the calls of one turn of the event loop. The model's result for one does not depend on the others. */
function createCachedBatcher<Call, Result>(
  compute: (calls: Call[]) => Promise<Result[]>,
): (call: Call) => Promise<Result> {
  let batch: { calls: Call[]; results: Promise<Result[]> } | undefined;
  const flush = async (calls: Call[]): Promise<Result[]> => {
    await setImmediate();
    batch = undefined;
    return compute(calls);
  };
  const enqueue = (call: Call): Promise<Result> => {
    const calls = batch?.calls ?? [];
    batch ??= { calls, results: flush(calls) };
    const index = calls.push(call) - 1;
    return batch.results.then((results) => results[index]);
  };
  const getEntry = memoize((_digest: string): { result?: Promise<Result> } => ({}), CACHE_SIZE);
  return (call) => {
    // A digest, since the calls themselves would fill hundreds of megabytes in a long run.
    const entry = getEntry(hash('sha1', JSON.stringify(call), 'base64'));
    entry.result ??= enqueue(call);
    return entry.result;
  };
}

async function readModel(directory: string): Promise<CachedModel> {
  const rewriter = await Rewriter.load(directory, { threads: 1 });
  const rewriteWith = memoize((beam: number) =>
    createCachedBatcher((drafts: GrammarDraft[]) => rewriter.rewrite(drafts, { beam })),
  );
  const fit = createCachedBatcher((pairs: [GrammarDraft, string][]) => rewriter.fit(pairs));
  return {
    rewrite: (draft, beam) => rewriteWith(beam)(draft),
    fit: (draft, question) => fit([draft, question]),
    rephrasings: await Rephrasings.read(directory),
  };
}

const loadModel = memoize((key: string) => readModel(JSON.parse(key)[0]), MAX_CACHED_MODELS);

/** A directory that has been trained again is read again. */
export function loadCachedModel(directory: string): Promise<CachedModel> {
  const weights = join(directory, WEIGHTS_FILE);
  return loadModel(JSON.stringify([directory, existsSync(weights) && statSync(weights).mtimeMs]));
}
