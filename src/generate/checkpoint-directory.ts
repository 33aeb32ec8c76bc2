// An unfinished run is stored in a directory beside its output. `questions` holds the bytes written so far. `journal`
// holds a header and one line per round, with a checksum of that round's bytes and checkpoint. Both are append-only, so
// after any failure the run resumes from the last complete line whose checksum matches.
import { createReadStream, createWriteStream, existsSync } from 'node:fs';
import { appendFile, open, readdir, rename, rm, truncate, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { pipeline } from 'node:stream/promises';
import { crc32 } from 'node:zlib';
import { InputError } from '../common/index.ts';
import { LOCK_FILES, lockDirectory } from './directory-lock.ts';
import type { Checkpoint } from './run.ts';

export const CHECKPOINT_VERSION = 3;
const DATA_FILES = ['journal', 'questions', 'output', 'replies'];

/** The values that must be equal for a run to resume, keyed by their name in error messages. */
export type RunIdentity = Record<string, unknown>;

export interface JournalHeader {
  version: number;
  identity: RunIdentity;
}

interface JournalEntry {
  bytes: number;
  checksum: number;
  checkpoint: Checkpoint;
}

function tryParseJson<Value>(line: string): Value | undefined {
  try {
    return JSON.parse(line);
  } catch {
    return undefined;
  }
}

function computeChecksum(bytes: Buffer, checkpoint: Checkpoint): number {
  return crc32(JSON.stringify(checkpoint), crc32(bytes));
}

function serializeHeader(identity: RunIdentity): string {
  return `${JSON.stringify({ version: CHECKPOINT_VERSION, identity } satisfies JournalHeader)}\n`;
}

function serializeEntry(bytes: Buffer, checkpoint: Checkpoint): string {
  const entry: JournalEntry = { bytes: bytes.length, checksum: computeChecksum(bytes, checkpoint), checkpoint };
  return `${JSON.stringify(entry)}\n`;
}

async function* readLines(path: string): AsyncGenerator<string> {
  const input = createReadStream(path);
  try {
    yield* createInterface({ input });
  } finally {
    input.destroy();
  }
}

/** Undefined if the file is missing or empty. */
async function readFirstLine(path: string): Promise<string | undefined> {
  const lines = readLines(path);
  const first = await lines.next().catch(() => undefined);
  await lines.return(undefined);
  return first?.value;
}

export class CheckpointDirectory implements Disposable {
  readonly path: string;
  readonly questionsFile: string;
  /** Temporary file for content that is renamed once it is complete. */
  readonly outputFile: string;
  /** The valid length of `questionsFile`. */
  byteCount = 0;
  /** The number of questions that the checkpoints cover. */
  savedQuestionCount = 0;
  private readonly journalFile: string;
  private readonly lock: Disposable;

  private constructor(path: string, lock: Disposable) {
    this.path = path;
    this.lock = lock;
    this.questionsFile = join(path, 'questions');
    this.outputFile = join(path, 'output');
    this.journalFile = join(path, 'journal');
  }

  /** Creates the directory if necessary, and locks it until disposal. */
  static async open(path: string, mode: number): Promise<CheckpointDirectory> {
    const names = await readdir(path).catch((error) => (error.code === 'ENOENT' ? [] : Promise.reject(error)));
    if (names.some((name) => !DATA_FILES.includes(name) && !LOCK_FILES.includes(name)))
      throw new InputError(`${path}: the run needs this directory, but it holds other files. Name another output.`);
    return new CheckpointDirectory(path, await lockDirectory(path, mode));
  }

  [Symbol.dispose](): void {
    this.lock[Symbol.dispose]();
  }

  get hasCachedReplies(): boolean {
    return existsSync(join(this.path, 'replies'));
  }

  /** Deletes the stored run. The empty directory is removed on disposal. */
  async clear(): Promise<void> {
    for (const name of DATA_FILES) await rm(join(this.path, name), { recursive: true, force: true });
  }

  /** Undefined if no run is stored. */
  async readHeader(): Promise<JournalHeader | undefined> {
    const header = tryParseJson<JournalHeader>((await readFirstLine(this.journalFile)) ?? '');
    return header?.identity ? header : undefined;
  }

  readFirstOutputLine(): Promise<string | undefined> {
    return readFirstLine(this.questionsFile);
  }

  /** Replaces any stored run with an empty one. */
  async startRun(identity: RunIdentity): Promise<void> {
    await this.clear();
    await writeFile(this.journalFile, serializeHeader(identity));
  }

  /** Rewrites a version 2 journal atomically. Its planner state describes another sampler, so it is dropped. */
  async migrateJournal(identity: RunIdentity): Promise<void> {
    const entries = this.readValidEntries();
    async function* serializeJournal(): AsyncGenerator<string> {
      yield serializeHeader(identity);
      for await (const { bytes, checkpoint } of entries)
        yield serializeEntry(bytes, { ...checkpoint, planner: undefined });
    }
    await pipeline(serializeJournal(), createWriteStream(this.outputFile, { flush: true }));
    await rename(this.outputFile, this.journalFile);
  }

  /** Yields the valid checkpoints in order, then truncates the journal after the last. */
  async *readCheckpoints(): AsyncGenerator<Checkpoint> {
    let journalLength = Buffer.byteLength(JSON.stringify(await this.readHeader()));
    for await (const { bytes, checkpoint, line } of this.readValidEntries()) {
      this.byteCount += bytes.length;
      this.savedQuestionCount = checkpoint.taken;
      journalLength += 1 + Buffer.byteLength(line);
      yield checkpoint;
    }
    // The last valid line may lack its line feed.
    await truncate(this.journalFile, journalLength);
    await appendFile(this.journalFile, '\n');
  }

  async appendRound(bytes: Buffer, checkpoint?: Checkpoint): Promise<void> {
    {
      await using questions = await open(this.questionsFile, 'a');
      await questions.truncate(this.byteCount);
      await questions.appendFile(bytes);
    }
    this.byteCount += bytes.length;
    if (!checkpoint) return;
    await appendFile(this.journalFile, serializeEntry(bytes, checkpoint));
    this.savedQuestionCount = checkpoint.taken;
  }

  private async *readValidEntries(): AsyncGenerator<{ bytes: Buffer; checkpoint: Checkpoint; line: string }> {
    await using questions = await open(this.questionsFile, 'a+');
    const { size } = await questions.stat();
    const lines = readLines(this.journalFile);
    await lines.next();
    let offset = 0;
    for await (const line of lines) {
      const entry = tryParseJson<JournalEntry>(line);
      if (!entry?.checkpoint || !Number.isInteger(entry.bytes) || entry.bytes < 0 || entry.bytes > size) return;
      const { buffer } = await questions.read(Buffer.alloc(entry.bytes), 0, entry.bytes, offset);
      if (computeChecksum(buffer, entry.checkpoint) !== entry.checksum) return;
      offset += entry.bytes;
      yield { bytes: buffer, checkpoint: entry.checkpoint, line };
    }
  }
}
