// Figure 1 of Song and Zhao (2016): seeds, expansion, selection. Answers come last; they are the paper's future work.
import { InputError, type OnProgress, parseOptions } from '../common/index.ts';
import type { Profile } from '../schema/index.ts';
import { Answerer } from './answers/answerer.ts';
import { toAnsweredRecord } from './answers/join.ts';
import { checkSeeds, type Expansion, expand } from './expand.ts';
import { loadModels, type Models } from './models.ts';
import { type ExploreOptions, exploreOptionsSchema } from './options.ts';
import { markParaphrases } from './paraphrases.ts';
import { EXPLORED_VERSION, type ExploredQuestion, type Scored } from './record.ts';
import { createScorer } from './score.ts';
import { generateSeeds, type Seed } from './seeds.ts';
import { select, type Thresholds } from './select.ts';
import type { SuggestionSource } from './suggestions/index.ts';

export interface ExploreInput {
  sources: readonly SuggestionSource[];
  /** Answers what is found, and gives the seeds unless there are `seeds`. */
  profile?: Profile;
  seeds?: readonly string[];
  /** By default the embedded ones. */
  models?: Models;
  onProgress?: OnProgress;
  signal?: AbortSignal;
}

export interface Exploration extends Omit<Expansion, 'candidates'> {
  /** The seeds, all that was found and every query of a log, kept or not. Pass them to `select` to try other thresholds. */
  questions: ExploredQuestion[];
  /** The calibrated thresholds, whether or not the options set others. */
  thresholds: Thresholds;
}

/** A log is about the graph's domain if at least this share of its distinct queries name an entity other than a place. */
const MIN_DOMAIN_LOG_SHARE = 1 / 3;

function linkQuestions(
  scored: Scored[],
  seeds: Seed[],
  answerer?: Answerer,
  onProgress?: OnProgress,
): ExploredQuestion[] {
  const instances = new Map(seeds.map(({ question, instance }) => [question, instance]));
  return scored.map((item, done) => {
    onProgress?.('Linking to the graph', done, scored.length);
    const instance = instances.get(item.question);
    return {
      ...item,
      slip: item.slip ?? (item.fluency === null ? undefined : answerer?.findGrammarError(item.question)),
      ...(instance ? toAnsweredRecord(instance) : answerer?.link(item.question)),
      version: EXPLORED_VERSION,
    };
  });
}

function isDomainLog(questions: ExploredQuestion[]): boolean {
  const logged = questions.filter(({ count }) => count);
  const linked = logged.filter(({ mentions, placesOnly }) => mentions?.length && !placesOnly);
  return linked.length > 0 && linked.length >= MIN_DOMAIN_LOG_SHARE * logged.length;
}

/**
 * Finds the questions that people ask around a graph or some seeds. A service that fails ends the search early:
 * `stoppedBy` then says why, and the rest of the result holds what was found until then.
 *
 * @example
 * const profile = profileGraph(await readGraph(['tools.ttl']));
 * const { questions } = await explore({ profile, sources: [await openSource('log:searches.txt')] });
 * const faq = questions.filter(({ found, rejected }) => found && !rejected);
 */
export async function explore(input: ExploreInput, options: ExploreOptions = {}): Promise<Exploration> {
  const { maxSeeds, seed, maxIterations, order, concurrency, ...selection } = parseOptions(
    exploreOptionsSchema,
    options,
  );
  const { profile, sources, onProgress, signal } = input;
  const seeds =
    input.seeds?.map((question) => ({ question })) ?? (profile && generateSeeds(profile, { maxSeeds, seed }));
  if (!seeds) throw new InputError('Exploration starts from a graph or from seed questions: give one of them');
  const texts = seeds.map(({ question }) => question);
  checkSeeds(texts);

  // Models load first, so that a load error costs no requests.
  const models = input.models ?? (await loadModels());
  const scorer = await createScorer(texts, models, { lang: selection.lang, hasGraph: profile !== undefined });
  const hooks = { relevanceOf: scorer.scoreRelevance, onProgress, signal };
  const { candidates, ...outcome } = await expand(texts, sources, { maxIterations, order, concurrency }, hooks);
  const answerer = profile && new Answerer(profile);
  const questions = linkQuestions(await scorer.score(candidates, onProgress), seeds, answerer, onProgress);
  if (answerer && models.encoder) {
    const unanswered = questions.filter(({ found, answered }) => found && !answered);
    const answers = await answerer.answerBySimilarity(
      unanswered.map(({ question }) => question),
      models.encoder,
      onProgress,
    );
    for (const item of unanswered)
      if (answers.has(item.question)) Object.assign(item, { placesOnly: undefined }, answers.get(item.question));
  }
  await markParaphrases(questions, answerer, models.encoder, onProgress);
  const thresholds = isDomainLog(questions) ? scorer.domainLogThresholds : scorer.thresholds;
  return { ...outcome, questions: select(questions, thresholds, selection), thresholds };
}
