// Each document is a directory KIND/ID/ that holds about.json and the document's other files. Nothing is cached in
// memory, and a document exists once its about.json does.
import { randomBytes } from 'node:crypto';
import { mkdir, readdir, readFile, rm } from 'node:fs/promises';
import { dirname, join, resolve } from 'node:path';
import { isDiskFullError, writeAtomically } from '../../common/index.ts';
import { HttpError } from './http-error.ts';
import { LIMITS } from './limits.ts';

const VERSION = 1;
const ID = /^[\w-]{1,64}$/;
const METADATA_FILE = 'about.json';

export interface DocumentMetadata {
  id: string;
  created: string;
}

/** Too long to guess, since a study's id is what admits its raters. */
export function createDocumentMetadata(): DocumentMetadata {
  return { id: randomBytes(16).toString('hex'), created: new Date().toISOString() };
}

function ignoreMissing<Value>(pending: Promise<Value>): Promise<Value | undefined> {
  return pending.catch((error) => (error.code === 'ENOENT' ? undefined : Promise.reject(error)));
}

export function createCorruptFileError(name: string): HttpError {
  return new HttpError(409, `${name} in the data folder is damaged. Restore it, or remove its folder.`);
}

/** Stops the server from starting, so that an older release never changes a newer one's data. */
class NewerVersionError extends HttpError {}

function parseDocument(text: string, name: string): unknown {
  let document: { version?: unknown; content?: unknown } | null = null;
  try {
    document = JSON.parse(text);
  } catch {
    // Reported below, like any other file that has no version.
  }
  if (document?.version === VERSION && document.content instanceof Object) return document.content;
  if (typeof document?.version !== 'number' || document.version <= VERSION) throw createCorruptFileError(name);
  const versions = `has version ${document.version}, and this Querist reads ${VERSION}`;
  throw new NewerVersionError(409, `${name} in the data folder ${versions}. Upgrade Querist.`);
}

/** The documents of one kind. */
export class DocumentStore<Metadata extends DocumentMetadata> {
  readonly #directory: string;
  readonly #queues = new Map<string, Promise<unknown>>();
  readonly #reportedIds = new Set<string>();
  private readonly kind: string;

  constructor(dataFolder: string, kind: string) {
    this.kind = kind;
    this.#directory = resolve(dataFolder, kind);
  }

  #createNotFoundError(): HttpError {
    return new HttpError(404, `That is not among the stored ${this.kind}. It may have been deleted.`);
  }

  path(id: string, file = ''): string {
    if (!ID.test(id)) throw this.#createNotFoundError();
    return join(this.#directory, id, file);
  }

  /** Creates the file's directory, and returns its path. */
  async preparePath(id: string, file: string): Promise<string> {
    const path = this.path(id, file);
    await mkdir(dirname(path), { recursive: true, mode: 0o700 }).catch((error) => {
      if (isDiskFullError(error)) throw error;
      throw new HttpError(500, `The data folder cannot be written to (${error.code}). Name another with --data.`);
    });
    return path;
  }

  async read<Content>(id: string, file: string): Promise<Content | undefined> {
    const text = await ignoreMissing(readFile(this.path(id, file), 'utf8'));
    return text === undefined ? undefined : (parseDocument(text, `${this.kind}/${id}/${file}`) as Content);
  }

  async write(id: string, file: string, content: unknown): Promise<void> {
    await writeAtomically(await this.preparePath(id, file), [JSON.stringify({ version: VERSION, content })]);
  }

  async listFiles(id: string): Promise<string[]> {
    return (await ignoreMissing(readdir(this.path(id)))) ?? [];
  }

  async get(id: string): Promise<Metadata> {
    const metadata = await this.read<Metadata>(id, METADATA_FILE);
    if (!metadata) throw this.#createNotFoundError();
    if (metadata.id !== id || typeof metadata.created !== 'string')
      throw createCorruptFileError(`${this.kind}/${id}/${METADATA_FILE}`);
    return metadata;
  }

  put(metadata: Metadata): Promise<void> {
    return this.write(metadata.id, METADATA_FILE, metadata);
  }

  /** Newest first. A corrupt document is omitted, with one warning in the log. */
  async list(): Promise<Metadata[]> {
    const entries = (await ignoreMissing(readdir(this.#directory, { withFileTypes: true }))) ?? [];
    const ids = entries.filter((entry) => entry.isDirectory() && ID.test(entry.name)).map(({ name }) => name);
    const found = await Promise.all(ids.map((id) => this.get(id).catch((error) => this.#warnOnce(id, error))));
    return found.filter((metadata) => metadata !== undefined).sort((a, b) => b.created.localeCompare(a.created));
  }

  #warnOnce(id: string, error: Error & { status?: number }): undefined {
    if (error instanceof NewerVersionError) throw error;
    if (error.status === 404 || this.#reportedIds.has(id)) return;
    this.#reportedIds.add(id);
    console.warn(error.message);
  }

  async checkCapacity(): Promise<void> {
    if ((await this.list()).length < LIMITS.stored) return;
    throw new HttpError(409, `${LIMITS.stored} ${this.kind} are stored, which is the limit. Delete some.`);
  }

  /** Calls `fill` to write a new document's files, and deletes them if it fails. */
  async create(fill: (stored: DocumentMetadata) => Promise<Metadata>): Promise<Metadata> {
    await this.checkCapacity();
    const stored = createDocumentMetadata();
    try {
      const metadata = await fill(stored);
      await this.put(metadata);
      return metadata;
    } catch (error) {
      await this.#removeDirectory(stored.id);
      throw error;
    }
  }

  remove(id: string): Promise<void> {
    return this.runExclusive(id, async () => {
      if (!(await this.listFiles(id)).includes(METADATA_FILE)) throw this.#createNotFoundError();
      await this.#removeDirectory(id);
    });
  }

  #removeDirectory(id: string): Promise<void> {
    return rm(this.path(id), { recursive: true, force: true });
  }

  /** Runs `work` after all earlier operations on the same document, so that no update is lost. */
  runExclusive<Result>(id: string, work: () => Promise<Result>): Promise<Result> {
    const result = (this.#queues.get(id) ?? Promise.resolve()).then(work);
    const tail: Promise<unknown> = result
      .catch(() => {})
      .then(() => this.#queues.get(id) === tail && this.#queues.delete(id));
    this.#queues.set(id, tail);
    return result;
  }

  async waitUntilIdle(): Promise<void> {
    await Promise.all(this.#queues.values());
  }
}
