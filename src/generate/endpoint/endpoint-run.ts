// A run on an endpoint: extend the sample, generate and verify while the yield is good, and repeat.

import { BudgetSpentError } from '../../common/http/index.ts';
import { InputError, TooFewQuestionsError } from '../../common/index.ts';
import type { SparqlClient } from '../../common/sparql/index.ts';
import { BASE, type Graph } from '../../graph/index.ts';
import { type AnnotationLayer, type Profile, profileGraphAsync, SchemaCatalog } from '../../schema/index.ts';
import { formatUncertainNote, IdSet, type Round, Rounds, type RunContext } from '../index.ts';
import { Crawler } from './crawler.ts';
import { Sample } from './sample.ts';
import { EndpointStatistics } from './statistics.ts';
import { isSafeIri } from './terms.ts';
import { VerifyingGenerator } from './verifying-generator.ts';

/** The number of focus nodes in one iteration of the crawl. */
const ITERATION = { min: 24, max: 1000, questionsPerNode: 4, requestsPerNode: 4 };
const MAX_SAMPLE_TRIPLES = 1_000_000;
const MAX_EMPTY_ITERATIONS = 4;
/** A round has a low yield if it verifies less than this fraction of its target. Consecutive ones extend the sample. */
const MIN_YIELD = 0.15;
const MAX_LOW_YIELD_ROUNDS = 3;

export class EndpointRun {
  private readonly sample: Sample;
  private readonly crawler: Crawler;
  private readonly statistics: EndpointStatistics;
  private readonly verifiedIds = new IdSet();
  private rounds?: Rounds;
  private annotations?: AnnotationLayer[];
  private uncertainNote?: string;
  private readonly client: SparqlClient;
  private readonly context: RunContext;
  private readonly server: { name: string; budget: number };

  constructor(client: SparqlClient, context: RunContext, server: { name: string; budget: number }) {
    this.client = client;
    this.context = context;
    this.server = server;
    const { settings, lang, onProgress } = context;
    this.sample = new Sample(client, lang, () => onProgress?.('Triples fetched', this.sample.tripleCount));
    this.crawler = new Crawler(client, this.sample, settings, lang);
    this.statistics = new EndpointStatistics(client);
  }

  private get takenCount(): number {
    return this.rounds?.selection.takenCount ?? 0;
  }

  private get remainingCount(): number {
    return this.context.settings.count - this.takenCount;
  }

  async *run(): AsyncGenerator<Round> {
    try {
      for await (const lines of this.runIterations()) {
        yield { lines };
        this.context.onProgress?.('Questions', this.takenCount, this.context.settings.count);
      }
    } catch (error) {
      if (!(error instanceof BudgetSpentError)) throw error;
      const reason = `the budget of ${this.server.budget} requests is spent. Raise it with --max-requests.`;
      throw new TooFewQuestionsError(this.takenCount, this.context.settings.count, reason);
    }
  }

  private async *runIterations(): AsyncGenerator<string[]> {
    for (let iteration = 0, emptyCount = 0; this.remainingCount > 0; iteration++) {
      const requestedCount = Math.max(ITERATION.min * 2 ** iteration, this.remainingCount / ITERATION.questionsPerNode);
      const budgetedCount = (this.server.budget - this.client.requestsSent) / ITERATION.requestsPerNode;
      await this.crawler.expand(Math.ceil(Math.max(1, Math.min(ITERATION.max, requestedCount, budgetedCount))));
      const isLast =
        this.crawler.isDone || emptyCount >= MAX_EMPTY_ITERATIONS || this.sample.tripleCount > MAX_SAMPLE_TRIPLES;
      const previousCount = this.takenCount;
      const generator = await this.createGenerator().catch((error) => {
        // The options may name a predicate or a type that the sample does not contain yet.
        if (isLast || !(error instanceof InputError)) throw error;
      });
      if (generator) yield* this.runRounds(generator, isLast);
      emptyCount = this.takenCount > previousCount ? 0 : emptyCount + 1;
    }
  }

  private async *runRounds(generator: VerifyingGenerator, isLast: boolean): AsyncGenerator<string[]> {
    const { context } = this;
    this.rounds ??= new Rounds(context, generator.sampler);
    const { rounds } = this;
    rounds.replaceSampler(generator.sampler);
    for (let lowYieldCount = 0; this.remainingCount > 0 && (isLast || lowYieldCount < MAX_LOW_YIELD_ROUNDS);) {
      const tasks = rounds.planTasks();
      if (!tasks.length) {
        if (!isLast) return;
        const partial = `no more were found in the ${this.sample.tripleCount.toLocaleString('en')} triples that were sampled.`;
        yield rounds.relaxSelection(this.crawler.isDone ? undefined : partial);
        continue;
      }
      const results = await generator.runAndVerify(tasks, context.excluded, context.signal);
      const requestedCount = tasks.reduce((sum, task) => sum + task.requestedCount, 0);
      // A round may request more than the run needs, and a few more rounds cost less than doubling the sample.
      const minCount = MIN_YIELD * Math.min(requestedCount, this.remainingCount);
      lowYieldCount = results.flatMap(({ candidates }) => candidates).length < minCount ? lowYieldCount + 1 : 0;
      context.signal?.throwIfAborted();
      yield rounds.takeResults(tasks, results);
    }
  }

  private async createGenerator(): Promise<VerifyingGenerator> {
    const { client, sample, statistics, context } = this;
    if (!sample.tripleCount) {
      const subject = this.crawler.topics ? 'about the topics ' : '';
      throw new InputError(
        `${this.server.name}: no facts ${subject}were found. If they are in named graphs, name those with --graph.`,
      );
    }
    // The labels of the classes are the nouns of the questions.
    const catalog = new SchemaCatalog(sample.createSnapshot(this.server.name).graph, context.lang);
    const { terms } = catalog.graph;
    const types = catalog.types.listClassIds();
    const iris = types.filter((type) => !terms.isLiteral(type)).map((type) => terms.value(type));
    await sample.describe(iris.filter((iri) => isSafeIri(iri) && !iri.startsWith(`${BASE}blank/`)));
    const snapshot = sample.createSnapshot(this.server.name);
    const checkContext = { ...snapshot, client, sample, statistics, profile: await this.profileSample(snapshot.graph) };
    return new VerifyingGenerator(checkContext, context.settings, this.verifiedIds);
  }

  /** The caller's annotators see the earlier samples' annotations, so a model is asked only about new predicates. */
  private async profileSample(graph: Graph): Promise<Profile> {
    const { context, annotations = context.annotations } = this;
    const profile = await profileGraphAsync(graph, { ...context, annotations, isSample: true });
    this.annotations = profile.options.annotations;
    const note = formatUncertainNote(profile);
    if (note && note !== this.uncertainNote) context.onNote?.(note);
    this.uncertainNote = note;
    return profile;
  }
}
