import { once } from 'node:events';
import { hostname } from 'node:os';
import type { Job } from 'bullmq';
import type { Redis } from 'ioredis';
import { getPackageVersion } from '../../common/index.ts';
import type { Graph } from '../../graph/index.ts';
import { profileGraph } from '../../schema/index.ts';
import { computeFingerprint, computeModelFingerprint, QuestionGenerator, runTasks } from '../index.ts';
import {
  connect,
  getQueueName,
  getRedisKeys,
  type JobData,
  KEY_PREFIX,
  KEY_TTL_SECONDS,
  loadQueue,
  type Outcome,
  QUEUE,
  type RunDescriptor,
} from './protocol.ts';
import { receiveGraph } from './shipping.ts';

export interface WorkerOptions {
  /** A copy of the runs' graph, which is needed only if that is too large to send through the queue. */
  graph?: Graph;
  /** Stops the worker after its current job. */
  signal?: AbortSignal;
  onNote?: (message: string) => void;
}

/** A killed worker blocks its round until its lock expires, so locks are short. */
const LOCKS = { lockDuration: 4000, stalledInterval: 1000, maxStalledCount: 10 };
const MAX_CACHED_RUNS = 3;

class JobProcessor {
  private readonly generators = new Map<string, QuestionGenerator>();
  private readonly ownFingerprint?: string;
  private readonly redis: Redis;
  private readonly options: WorkerOptions;

  constructor(redis: Redis, options: WorkerOptions) {
    this.redis = redis;
    this.options = options;
    this.ownFingerprint = options.graph && computeFingerprint(options.graph);
  }

  async processJob({ id: job = '', data: { run, tasks } }: Job<JobData>): Promise<void> {
    const keys = getRedisKeys(run);
    // The job's run has ended.
    if (!(await this.redis.exists(keys.descriptor))) return;
    let outcome: Outcome;
    try {
      outcome = { job, results: await runTasks(this.generators.get(run) ?? (await this.joinRun(run)), tasks) };
    } catch (error) {
      outcome = { job, error: `${hostname()}: ${(error as Error).message}` };
      this.options.onNote?.(`A job failed: ${(error as Error).message}`);
    }
    await this.redis.multi().rpush(keys.results, JSON.stringify(outcome)).expire(keys.results, KEY_TTL_SECONDS).exec();
  }

  private async joinRun(run: string): Promise<QuestionGenerator> {
    const keys = getRedisKeys(run);
    const descriptor: Partial<RunDescriptor> = JSON.parse((await this.redis.get(keys.descriptor)) ?? '{}');
    const ownVersion = getPackageVersion();
    if (descriptor.version !== ownVersion)
      throw new Error(`it runs Querist ${ownVersion}, and the run needs ${descriptor.version}.`);
    const { fingerprint, profileOptions, settings } = descriptor as RunDescriptor;
    if (descriptor.model !== (await computeModelFingerprint(settings)))
      throw new Error(`its model in ${settings.model} is not the run's. Copy the run's model there.`);
    const graph = fingerprint === this.ownFingerprint ? this.options.graph : await receiveGraph(this.redis, keys.graph);
    if (!graph)
      throw new Error('the graph is too large to send. Start each worker with its own copy of the same file.');
    const generator = new QuestionGenerator(profileGraph(graph, profileOptions), settings);
    if (this.generators.size >= MAX_CACHED_RUNS) this.generators.delete([...this.generators.keys()][0]);
    this.generators.set(run, generator);
    this.options.onNote?.(`Joined a run of ${settings.count.toLocaleString('en')} questions.`);
    return generator;
  }
}

/** Runs the tasks of any run on the queue, on one thread, until `options.signal` aborts. */
export async function work(url: string, options: WorkerOptions = {}): Promise<void> {
  const { signal = new AbortController().signal, onNote } = options;
  const redis = await connect(url, { maxRetriesPerRequest: null });
  const processor = new JobProcessor(redis, options);
  const worker = new (loadQueue().Worker)<JobData>(QUEUE, (job) => processor.processJob(job), {
    connection: redis,
    prefix: KEY_PREFIX,
    ...LOCKS,
  });
  // The worker reconnects, and the coordinator enqueues a lost job again.
  worker.on('error', () => {});
  redis.on('ready', () => onNote?.(`${getQueueName(url)} is back.`));
  onNote?.(`${getQueueName(url)} is reached. Waiting for work.`);
  if (!signal.aborted) await once(signal, 'abort');
  await worker.close(redis.status !== 'ready');
  redis.disconnect();
}
