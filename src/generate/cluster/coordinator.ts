import { randomUUID } from 'node:crypto';
import type { Queue } from 'bullmq';
import type { Redis } from 'ioredis';
import { getPackageVersion, ServiceError } from '../../common/index.ts';
import {
  computeFingerprint,
  computeModelFingerprint,
  type RunObserver,
  type RunOptions,
  type Task,
  type TaskExecutor,
  type TaskResult,
  type WorkerConfig,
} from '../index.ts';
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
import { MAX_SHIPPED_TRIPLES, sendGraph } from './shipping.ts';

/** Large enough to amortize a job's overhead, and small enough that a round spreads over many workers. */
const QUESTIONS_PER_JOB = 128;
const POLL_SECONDS = 1;
const COMMAND_TIMEOUT_MS = 30_000;
const RECONNECTS = { maxCount: 10, waitMs: 500 };

function groupIntoJobs(tasks: Task[]): Task[][] {
  const jobs: Task[][] = [];
  let questionCount = QUESTIONS_PER_JOB;
  for (const task of tasks) {
    if (questionCount >= QUESTIONS_PER_JOB) {
      jobs.push([]);
      questionCount = 0;
    }
    jobs[jobs.length - 1].push(task);
    questionCount += task.requestedCount;
  }
  return jobs;
}

class QueueExecutor implements TaskExecutor {
  private readonly run = randomUUID();
  private readonly keys = getRedisKeys(this.run);
  /** The tasks of each enqueued job that has no result yet, by job id. */
  private readonly pendingJobs = new Map<string, Task[]>();
  private jobCount = 0;
  private readonly name: string;
  private readonly redis: Redis;
  private readonly queue: Queue<JobData>;
  private readonly observer: RunObserver;

  constructor(name: string, redis: Redis, queue: Queue<JobData>, observer: RunObserver) {
    this.name = name;
    this.redis = redis;
    this.queue = queue;
    this.observer = observer;
  }

  async publishRun({ graph, profileOptions, settings }: WorkerConfig): Promise<void> {
    const descriptor: RunDescriptor = {
      version: getPackageVersion(),
      fingerprint: computeFingerprint(graph),
      model: await computeModelFingerprint(settings),
      profileOptions,
      settings,
    };
    if (graph.tripleCount <= MAX_SHIPPED_TRIPLES) await this.wrapErrors(sendGraph(this.redis, this.keys.graph, graph));
    await this.wrapErrors(this.redis.set(this.keys.descriptor, JSON.stringify(descriptor), 'EX', KEY_TTL_SECONDS));
  }

  start(tasks: Task[]): () => Promise<TaskResult[]> {
    for (const job of groupIntoJobs(tasks)) this.pendingJobs.set(`${this.run}-${this.jobCount++}`, job);
    const enqueued = this.enqueueJobs();
    // A failure is reported when the results are awaited.
    enqueued.catch(() => {});
    return () => this.wrapErrors(enqueued.then(() => this.collectResults()));
  }

  async close(): Promise<void> {
    if (this.redis.status === 'ready') {
      const removals = [...this.pendingJobs.keys()].map((id) => this.queue.remove(id));
      await Promise.allSettled([...removals, this.redis.del(...Object.values(this.keys))]);
    }
    await this.queue.close();
    this.redis.disconnect();
  }

  /** BullMQ ignores a duplicate job id, so this adds only new and lost jobs. */
  private async enqueueJobs(): Promise<void> {
    if (!(await this.redis.expire(this.keys.descriptor, KEY_TTL_SECONDS))) throw new Error('it has lost the run');
    await this.redis.expire(this.keys.graph, KEY_TTL_SECONDS);
    const jobs = [...this.pendingJobs].map(([jobId, tasks]) => ({
      name: 'draft',
      data: { run: this.run, tasks },
      opts: { jobId, removeOnComplete: true, removeOnFail: true },
    }));
    if (jobs.length) await this.queue.addBulk(jobs);
  }

  private async collectResults(): Promise<TaskResult[]> {
    const results = new Map([...this.pendingJobs.keys()].map((id): [string, TaskResult[]] => [id, []]));
    while (this.pendingJobs.size) {
      this.observer.signal?.throwIfAborted();
      const popped = await this.redis.blpop(this.keys.results, POLL_SECONDS);
      if (!popped) {
        this.observer.onProgress?.('Jobs waiting for `querist worker`', this.pendingJobs.size);
        await this.enqueueJobs();
        continue;
      }
      const outcome: Outcome = JSON.parse(popped[1]);
      if (!this.pendingJobs.delete(outcome.job)) continue;
      if ('error' in outcome) throw new Error(`a worker says: ${outcome.error}`);
      results.set(outcome.job, outcome.results);
    }
    return [...results.values()].flat();
  }

  private async wrapErrors<Result>(work: Promise<Result>): Promise<Result> {
    try {
      return await work;
    } catch (cause) {
      this.observer.signal?.throwIfAborted();
      throw new ServiceError(`${this.name} failed: ${(cause as Error).message}`, { cause });
    }
  }
}

/**
 * Distributes a run's tasks to `querist worker` processes. The output equals that of a single-threaded run.
 *
 * @example
 * await generateToFile(graph, 'questions.jsonl', { count: 1_000_000, crew: onQueue('redis://localhost:6379') });
 */
export function onQueue(url: string): NonNullable<RunOptions['crew']> {
  const name = getQueueName(url);
  return async (config, observer) => {
    const redis = await connect(url, {
      commandTimeout: COMMAND_TIMEOUT_MS,
      retryStrategy: (attempt) => (attempt > RECONNECTS.maxCount ? null : RECONNECTS.waitMs),
    });
    const queue = new (loadQueue().Queue)<JobData>(QUEUE, { connection: redis, prefix: KEY_PREFIX });
    // The command that fails reports it.
    queue.on('error', () => {});
    const executor = new QueueExecutor(name, redis, queue, observer);
    await executor.publishRun(config).catch(async (error) => {
      await executor.close();
      throw error;
    });
    return executor;
  };
}
