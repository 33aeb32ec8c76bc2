// Runs many searches in one batch. A prompt's hypotheses form a tree: they share its encoder keys and the
// keys of their common prefixes, and a mask restricts each to its ancestors. New prompts join as others
// finish.
import {
  buildLayoutFeeds,
  buildLineageFeeds,
  type Feeds,
  Program,
  type Results,
  type RuntimeOptions,
  releaseResults,
  type Values,
  type Weights,
} from '../nn/index.ts';
import { KeyValueCache } from './cache.ts';
import type { EncodedPrompt, ModelConfig } from './config.ts';
import { buildDecoderFeeds, buildSourceFeeds, type DecoderToken } from './feeds.ts';
import type { Hypothesis, NextTokens, Search } from './search.ts';
import { createPredictionReader, type ReadPrediction } from './token-distribution.ts';
import { Transformer } from './transformer.ts';

/** About this many hypotheses are decoded together. */
const BATCH_ROWS = 320;
/** At this many live rows a new batch starts, and the older jobs pause until it reaches their length. */
const REFILL_ROWS = 60;
/**
 * A larger tree is split. Attention takes quadratic time, and the runtime would partition a longer sum by
 * thread count, which changes the last bits. No question is longer, so one that is being scored is never
 * split.
 */
const MAX_KEYS = 128;

export interface Job {
  prompt: EncodedPrompt;
  search: Search;
  /** Called once the search has no live hypothesis. */
  finish(): void;
}

interface RunningJob extends Job {
  readPrediction: ReadPrediction;
  /** In the encoder's cache. */
  sourceRows: number[];
  /** For each hypothesis of the last step, the cache rows of its tokens. */
  lineages: Map<Hypothesis | undefined, number[]>;
}

function admitJobs(waiting: Iterator<Job>, running: Job[]): Job[] {
  const jobs: Job[] = [];
  let rows = 0;
  for (const { search } of running) rows += search.maxLiveCount;
  if (rows > REFILL_ROWS) return jobs;
  while (rows < BATCH_ROWS) {
    const next = waiting.next();
    if (next.done) break;
    jobs.push(next.value);
    rows += next.value.search.maxLiveCount;
  }
  return jobs;
}

/** The jobs for the next step: trees of similar depth need little padding. */
function selectShortestJobs(jobs: RunningJob[]): RunningJob[] {
  let age = Infinity;
  for (const { search } of jobs) age = Math.min(age, search.live[0].length);
  return jobs.filter(({ search }) => search.live[0].length === age);
}

/** Gives each live hypothesis of `jobs` a row of the cache that no `running` job needs, and lists those rows. */
function extendLineages(jobs: RunningJob[], running: RunningJob[], history: KeyValueCache): number[] {
  const needed: number[][] = [];
  for (const { search, lineages } of running)
    for (const { parent } of search.live) needed.push(lineages.get(parent) ?? []);
  let count = 0;
  for (const { search } of jobs) count += search.live.length;
  const rows = history.reserve(count, needed);
  let next = 0;
  for (const job of jobs) {
    const lineages: RunningJob['lineages'] = new Map();
    for (const one of job.search.live) {
      lineages.set(one, [...(job.lineages.get(one.parent) ?? lineages.get(one.parent) ?? []), rows[next++]]);
    }
    job.lineages = lineages;
  }
  return rows;
}

function buildStepFeeds(config: ModelConfig, jobs: RunningJob[]): Feeds {
  const [tokens, sources, trees]: [DecoderToken[][], number[][], number[][][]] = [[], [], []];
  for (const { prompt, search, sourceRows, lineages } of jobs) {
    let keys = new Set<number>();
    for (const one of search.live) {
      const lineage = lineages.get(one) as number[];
      for (const row of lineage) keys.add(row);
      if (one === search.live[0] || keys.size > MAX_KEYS) {
        keys = new Set(lineage);
        tokens.push([]);
        trees.push([]);
        sources.push(sourceRows);
      }
      tokens[tokens.length - 1].push({ prompt, token: one.token, position: one.length });
      trees[trees.length - 1].push(lineage);
    }
  }
  const { heads } = config.settings;
  return {
    ...buildDecoderFeeds(config, tokens),
    ...buildLayoutFeeds('source', sources, heads),
    ...buildLineageFeeds('history', trees, heads),
  };
}

function getRow({ data, shape }: Values<Float32Array>, row: number): Float32Array {
  return data.subarray(row * shape[1], (row + 1) * shape[1]);
}

function advanceJobs(jobs: RunningJob[], { probabilities, pointer }: Results): void {
  let row = 0;
  for (const { search, readPrediction, finish } of jobs) {
    const next: NextTokens[] = [];
    for (const { length } of search.live) {
      next.push(readPrediction(length, getRow(probabilities, row), pointer && getRow(pointer, row)));
      row++;
    }
    search.advance(next);
    if (search.live.length === 0) finish();
  }
}

export class Decoder {
  private readonly config: ModelConfig;
  private readonly encoder: Program;
  private readonly stepper: Program;
  private readonly names: Record<'memory' | 'history', string[]>;

  private constructor(
    config: ModelConfig,
    encoder: Program,
    stepper: Program,
    names: Record<'memory' | 'history', string[]>,
  ) {
    this.config = config;
    this.encoder = encoder;
    this.stepper = stepper;
    this.names = names;
  }

  static async compile(config: ModelConfig, weights: Weights, runtime: RuntimeOptions): Promise<Decoder> {
    const [encoding, stepping] = [new Transformer(config), new Transformer(config)];
    const memory = encoding.encode();
    const { probabilities, pointer, added } = stepping.step(Object.keys(memory));
    const outputs = { probabilities, ...(pointer && { pointer }), ...added };
    const options = { ...runtime, weights };
    return new Decoder(
      config,
      await Program.compile(encoding.graph, memory, options),
      await Program.compile(stepping.graph, outputs, options),
      { memory: Object.keys(memory), history: Object.keys(added) },
    );
  }

  /** Pulls jobs only while the batch has capacity. */
  async run(waiting: Iterator<Job>): Promise<void> {
    const { config, names } = this;
    const [memory, history] = [names.memory, names.history].map(
      (list) => new KeyValueCache(list, config.settings.width),
    );
    let running: RunningJob[] = [];
    for (;;) {
      running = running.filter(({ search }) => search.live.length > 0);
      const admitted = admitJobs(waiting, running);
      if (admitted.length > 0) running.push(...(await this.encode(admitted, running, memory)));
      if (running.length === 0) return;

      const jobs = selectShortestJobs(running);
      const rows = extendLineages(jobs, running, history);
      const results = await this.stepper.run({ ...memory.feeds, ...history.feeds, ...buildStepFeeds(config, jobs) });
      history.store(rows, results);
      advanceJobs(jobs, results);
      releaseResults(results);
    }
  }

  async release(): Promise<void> {
    await Promise.all([this.encoder.release(), this.stepper.release()]);
  }

  private async encode(jobs: Job[], running: RunningJob[], memory: KeyValueCache): Promise<RunningJob[]> {
    const prompts = jobs.map(({ prompt }) => prompt);
    const rows = memory.reserve(
      prompts.reduce((sum, prompt) => sum + prompt.rows.length, 0),
      running.map(({ sourceRows }) => sourceRows),
    );
    const results = await this.encoder.run(buildSourceFeeds(this.config, prompts));
    memory.store(rows, results);
    releaseResults(results);
    return jobs.map(({ prompt, search, finish }) => ({
      prompt,
      search,
      finish,
      readPrediction: createPredictionReader(prompt, this.config.vocabularies.words),
      sourceRows: rows.splice(0, prompt.rows.length),
      lineages: new Map(),
    }));
  }
}
