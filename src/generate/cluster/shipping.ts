// Sends a graph to the workers through Redis, as a saved index.
import { createReadStream } from 'node:fs';
import { appendFile, mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Redis } from 'ioredis';
import { type Graph, readGraph, saveIndex } from '../../graph/index.ts';
import { KEY_TTL_SECONDS } from './protocol.ts';

/** Redis holds it all in memory. Workers open a larger graph from a copy of their own. */
export const MAX_SHIPPED_TRIPLES = 5_000_000;
const CHUNK_BYTES = 2 ** 22;

async function withTemporaryFile<Result>(use: (path: string) => Promise<Result>): Promise<Result> {
  const directory = await mkdtemp(join(tmpdir(), 'querist-'));
  try {
    return await use(join(directory, 'graph.qidx'));
  } finally {
    await rm(directory, { recursive: true, force: true });
  }
}

export function sendGraph(redis: Redis, key: string, graph: Graph): Promise<void> {
  return withTemporaryFile(async (path) => {
    await saveIndex(graph, path);
    for await (const chunk of createReadStream(path, { highWaterMark: CHUNK_BYTES })) {
      await redis.rpush(key, chunk);
      await redis.expire(key, KEY_TTL_SECONDS);
    }
  });
}

/** Undefined if the run sent no graph. */
export async function receiveGraph(redis: Redis, key: string): Promise<Graph | undefined> {
  const chunkCount = await redis.llen(key);
  if (!chunkCount) return undefined;
  return withTemporaryFile(async (path) => {
    for (let index = 0; index < chunkCount; index++)
      await appendFile(path, (await redis.lindexBuffer(key, index)) ?? '');
    return readGraph(path);
  });
}
