// What a run keeps in Redis: its descriptor, optionally its graph, BullMQ jobs of a few tasks each, and a list of results.
// Tasks are deterministic, so running one twice is harmless.
import { createRequire } from 'node:module';
import type { Redis, RedisOptions } from 'ioredis';
import { InputError, resolvePackagePath, ServiceError, type Settings } from '../../common/index.ts';
import type { ProfileOptions } from '../../schema/index.ts';
import type { Task, TaskResult } from '../index.ts';

export const QUEUE = 'querist';
/** A hash tag: Redis Cluster keeps all keys that contain it in one slot, as BullMQ's scripts require. */
export const KEY_PREFIX = '{querist}';
/** A run renews its keys every round, so only those of a killed run expire. */
export const KEY_TTL_SECONDS = 600;

export interface RunDescriptor {
  /** Querist's version, since another may generate other questions. */
  version: string;
  fingerprint: string;
  /** Of the user's own model, which each worker reads from its own disk. */
  model?: string;
  profileOptions: ProfileOptions;
  settings: Settings;
}

export interface JobData {
  run: string;
  tasks: Task[];
}

export type Outcome = { job: string; results: TaskResult[] } | { job: string; error: string };

export function getRedisKeys(run: string): Record<'descriptor' | 'graph' | 'results', string> {
  return {
    descriptor: `${KEY_PREFIX}:${run}:descriptor`,
    graph: `${KEY_PREFIX}:${run}:graph`,
    results: `${KEY_PREFIX}:${run}:results`,
  };
}

/** For messages, without credentials. */
export function getQueueName(url: string): string {
  if (!URL.canParse(url) || !/^rediss?:\/\/[^/]/.test(url))
    throw new InputError("A queue's address must be a URL such as redis://localhost:6379");
  return `The queue (${new URL(url).host})`;
}

/** BullMQ and ioredis, which scripts/bundle.ts bundles. */
export function loadQueue(): Pick<typeof import('bullmq'), 'Queue' | 'Worker'> & { Redis: typeof Redis } {
  return createRequire(import.meta.url)(resolvePackagePath('dist/queue/index.cjs'));
}

/** In a cluster, connects to the node that owns the slot of KEY_PREFIX. */
export async function connect(url: string, options: RedisOptions, isRedirected = false): Promise<Redis> {
  const name = getQueueName(url);
  const password = process.env.QUERIST_QUEUE_PASSWORD || undefined;
  const redis = new (loadQueue().Redis)(url, { ...options, password, lazyConnect: true });
  let cause: Error | undefined;
  redis.on('error', (error) => {
    cause = error;
  });
  try {
    await redis.connect();
    await redis.exists(KEY_PREFIX);
    return redis;
  } catch (error) {
    redis.disconnect();
    const [, host, port] = /^MOVED \d+ (\S*):(\d+)$/.exec((error as Error).message) ?? [];
    if (port && !isRedirected) {
      const slotOwner = Object.assign(new URL(url), { port }, host && { hostname: host });
      return connect(slotOwner.href, options, true);
    }
    const { message, code } = (cause ?? error) as NodeJS.ErrnoException;
    throw new ServiceError(`${name} cannot be reached: ${message || code}`);
  }
}
