// Algorithm 1 of Song and Zhao (2016). Searches overlap, but their replies are merged in the order of asking, so the
// result is that of the paper's plain loop. A run has no state of its own to save: started again, it replays the
// replies that its sources have cached and carries on from the first that they lack.

import { RequestFailedError } from '../common/http/index.ts';
import { InputError, type OnProgress, parseOptions } from '../common/index.ts';
import { createBestFirstFrontier, createBreadthFirstFrontier, type Frontier } from './frontier.ts';
import { type ExpandOptions, expandOptionsSchema } from './options.ts';
import { getQuestionKey, normalizeQuestion } from './question-text.ts';
import { type Candidate, MAX_QUESTION_LENGTH } from './record.ts';
import type { SuggestionSource } from './suggestions/index.ts';

const MAX_SUGGESTIONS = 100;
/**
 * These statuses may be specific to one query, which is then skipped. Several in a row indicate a service
 * failure.
 */
const QUERY_STATUSES = new Set([400, 404, 414, 422, 500]);
const MAX_CONSECUTIVE_FAILURES = 3;

export interface Expansion {
  /** The paper's E: the seeds, then what was found in the order of discovery, then the rest of each log. */
  candidates: Candidate[];
  /** How many questions were searched for with success. */
  searches: number;
  /** Questions that a service could not handle, and that the run went past. */
  failures: { question: string; error: Error }[];
  /** What ended the run early: a spent budget or quota, a dead service or an abort. */
  stoppedBy?: Error;
}

export interface ExpandHooks {
  /** Needed for the best-first order. */
  scoreRelevance?: (questions: string[]) => Promise<number[]>;
  onProgress?: OnProgress;
  signal?: AbortSignal;
}

/** The paper's E. */
class CandidateSet {
  readonly #byKey = new Map<string, Candidate>();

  get all(): Candidate[] {
    return [...this.#byKey.values()];
  }

  /** Returns those that are new. */
  add(texts: readonly string[], source: string, parent?: Candidate): Candidate[] {
    return texts.flatMap((text) => {
      if (text.length > MAX_QUESTION_LENGTH) return [];
      const question = normalizeQuestion(text);
      const key = getQuestionKey(question);
      const known = this.#byKey.get(key);
      // Many services echo the query, which shows nothing about who asks it. A log holds only what was asked.
      if (known && parent && (known !== parent || source === 'log')) known.found = true;
      if (known || !key) return [];
      const candidate: Candidate = parent
        ? { question, seed: parent.seed, parent: parent.question, source, depth: parent.depth + 1, found: true }
        : { question, seed: question, parent: null, source, depth: 0, found: false };
      this.#byKey.set(key, candidate);
      return [candidate];
    });
  }

  /** Counts a logged query, and adds it if no search found it. An overlong one is truncated, for `select` to reject. */
  addLogged(text: string, count: number, source: string): void {
    const isTooLong = text.length > MAX_QUESTION_LENGTH;
    const question = isTooLong
      ? `${normalizeQuestion(text).slice(0, MAX_QUESTION_LENGTH).padEnd(MAX_QUESTION_LENGTH, '…')}…`
      : normalizeQuestion(text);
    const unreached = { question, seed: question, parent: null, source, depth: 0, found: true };
    const candidate = this.#byKey.getOrInsert(getQuestionKey(question) || question, unreached);
    candidate.found = true;
    candidate.count = (candidate.count ?? 0) + count;
  }
}

function createFrontier(order: string, { scoreRelevance }: ExpandHooks): Frontier {
  if (order === 'breadth-first') return createBreadthFirstFrontier();
  if (!scoreRelevance) throw new InputError('The best-first order requires hooks.scoreRelevance');
  return createBestFirstFrontier(scoreRelevance);
}

const isQueryError = (error: Error): boolean =>
  error instanceof RequestFailedError && QUERY_STATUSES.has(error.status ?? 0);

export function checkSeeds(seeds: readonly string[]): void {
  if (!seeds.some((seed) => seed.trim())) throw new InputError('There are no seed questions to start from');
  const long = seeds.find((seed) => seed.length > MAX_QUESTION_LENGTH);
  if (long) throw new InputError(`The seed "${long.slice(0, 40)}…" is longer than ${MAX_QUESTION_LENGTH} characters`);
}

/** Grows the seeds by searching for each question found. A failure ends it early, with all that was found till then. */
export async function expand(
  seeds: readonly string[],
  sources: readonly SuggestionSource[],
  options: ExpandOptions = {},
  hooks: ExpandHooks = {},
): Promise<Expansion> {
  const { maxIterations, order, concurrency } = parseOptions(expandOptionsSchema, options);
  checkSeeds(seeds);
  const known = new CandidateSet();
  const frontier = createFrontier(order, hooks);
  await frontier.add(known.add(seeds, 'seed'));

  const inFlight: { parent: Candidate; replies: Promise<PromiseSettledResult<string[]>[]> }[] = [];
  const result: Omit<Expansion, 'candidates'> = { searches: 0, failures: [] };
  let started = 0;
  let consecutiveFailures = 0;
  while (!result.stoppedBy) {
    while (started < maxIterations && inFlight.length < concurrency) {
      const parent = frontier.next(inFlight.length);
      if (!parent) break;
      started++;
      inFlight.push({ parent, replies: Promise.allSettled(sources.map((source) => source.suggest(parent.question))) });
    }
    const search = inFlight.shift();
    if (!search) break;
    const errors: Error[] = [];
    for (const [i, reply] of (await search.replies).entries()) {
      if (reply.status === 'rejected') errors.push(reply.reason);
      else await frontier.add(known.add(reply.value.slice(0, MAX_SUGGESTIONS), sources[i].name, search.parent));
    }
    consecutiveFailures = errors.length > 0 ? consecutiveFailures + 1 : 0;
    if (errors.length === 0) result.searches++;
    const fatal = errors.find((error) => !isQueryError(error) || consecutiveFailures >= MAX_CONSECUTIVE_FAILURES);
    if (errors.length > 0 && !fatal) result.failures.push({ question: search.parent.question, error: errors[0] });
    if (fatal || hooks.signal?.aborted) result.stoppedBy = fatal ?? hooks.signal?.reason;
    hooks.onProgress?.('Searching', started - inFlight.length, maxIterations);
  }
  // Awaits the in-flight requests so that their responses are cached.
  await Promise.all(inFlight.map(({ replies }) => replies));
  for (const { name, counts = [] } of sources) for (const [query, count] of counts) known.addLogged(query, count, name);
  return { candidates: known.all, ...result };
}
