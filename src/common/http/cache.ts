import { createHash } from 'node:crypto';
import { mkdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import * as z from 'zod';
import { getCacheDirectory, toFileError, writeAtomically } from '../index.ts';
import type { ServiceReply } from './types.ts';

const CACHE_VERSION = 1;

const entrySchema = z.object({
  version: z.literal(CACHE_VERSION),
  savedAt: z.number(),
  status: z.int(),
  headers: z.array(z.tuple([z.string(), z.string()])),
  text: z.string(),
});

/** The default directory for cached responses. */
export function getDefaultCacheDirectory(): string {
  return join(getCacheDirectory(), 'replies');
}

/** One file per response, written atomically, so that a crash or a second process cannot leave a partial entry. */
export class ReplyCache {
  private readonly directory: string;
  private readonly maxAgeMs: number;

  constructor(directory: string, maxAgeMs: number) {
    this.directory = directory;
    this.maxAgeMs = maxAgeMs;
  }

  /** A missing, stale, corrupt or unknown entry is a cache miss. */
  async get(key: string): Promise<ServiceReply | undefined> {
    try {
      const { savedAt, status, headers, text } = entrySchema.parse(
        JSON.parse(await readFile(this.getPath(key), 'utf8')),
      );
      if (Date.now() - savedAt > this.maxAgeMs) return undefined;
      return { status, headers: new Headers(headers), text, cutOff: false };
    } catch {
      return undefined;
    }
  }

  async set(key: string, { status, headers, text }: ServiceReply): Promise<void> {
    await mkdir(this.directory, { recursive: true, mode: 0o700 }).catch((error: unknown) => {
      throw toFileError(this.directory, error);
    });
    const storedHeaders = [...headers].filter(([name]) => name !== 'set-cookie');
    const entry = { version: CACHE_VERSION, savedAt: Date.now(), status, headers: storedHeaders, text };
    await writeAtomically(this.getPath(key), [JSON.stringify(entry)]);
  }

  private getPath(key: string): string {
    return join(this.directory, `${createHash('sha256').update(key).digest('hex')}.json`);
  }
}
