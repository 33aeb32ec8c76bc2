// A set's questions are written once, as generated. The review is a separate file, so any change can be undone.
import { appendFile, readFile, stat, truncate } from 'node:fs/promises';
import type { Question } from '../../common/index.ts';
import { parseQuestion } from '../../export/index.ts';
import type { Decision, Review } from './decision.ts';
import { HttpError } from './http-error.ts';
import type { Batch, SetSource } from './jobs/questions.ts';
import type { SetInfo } from './schemas.ts';
import { createCorruptFileError, DocumentStore } from './store.ts';

const QUESTIONS_FILE = 'questions.jsonl';
const REVIEW_FILE = 'review.json';
const NEWLINE = 10;

export interface DecisionContext {
  set: SetSource & { info: SetInfo };
  generated: Question;
  decision: Decision;
}

export class Sets {
  readonly store: DocumentStore<SetInfo>;
  /** The size and modification time at which each set's file was last checked. */
  readonly #checkedVersions = new Map<string, string>();

  constructor(dataFolder: string) {
    this.store = new DocumentStore(dataFolder, 'sets');
  }

  /** Stores each batch before it yields it, so that a crash loses nothing that a client has seen. Readers wait. */
  async *recordBatches(info: SetInfo, batches: AsyncIterable<Batch>): AsyncGenerator<Batch> {
    const finished = Promise.withResolvers<void>();
    void this.store.runExclusive(info.id, () => finished.promise);
    try {
      for await (const batch of batches) {
        info.size += batch.lines.length;
        info.shortfall = batch.shortfall;
        if (info.size) {
          await appendFile(
            await this.store.preparePath(info.id, QUESTIONS_FILE),
            batch.lines.map((line) => `${line}\n`).join(''),
          );
          await this.store.put(info);
        }
        yield batch;
      }
    } finally {
      finished.resolve();
    }
  }

  /** Throws unless the file has `size` whole lines. Anything after them is a batch that a crash interrupted. */
  async #checkQuestionsFile({ id, size }: SetInfo, path: string): Promise<void> {
    const error = createCorruptFileError(`sets/${id}/${QUESTIONS_FILE}`);
    const stats = await stat(path).catch(() => Promise.reject(error));
    const version = `${stats.size} ${stats.mtimeMs}`;
    if (this.#checkedVersions.get(id) === version) return;
    const bytes = await readFile(path);
    let end = 0;
    for (let lineCount = 0; lineCount < size; lineCount++) {
      end = bytes.indexOf(NEWLINE, end) + 1;
      if (!end) throw error;
    }
    if (end < bytes.length) await truncate(path, end);
    this.#checkedVersions.set(id, version);
  }

  async #read(id: string): Promise<SetSource & { info: SetInfo }> {
    const info = await this.store.get(id);
    const path = this.store.path(id, QUESTIONS_FILE);
    await this.#checkQuestionsFile(info, path);
    return { info, review: (await this.store.read<Review>(id, REVIEW_FILE)) ?? {}, path };
  }

  open(id: string): Promise<SetSource & { info: SetInfo }> {
    return this.store.runExclusive(id, () => this.#read(id));
  }

  /** As generated. It searches the bytes, since parsing every line would hold up other requests. */
  async findQuestions({ path }: SetSource, ids: string[]): Promise<Question[]> {
    const bytes = await readFile(path);
    return ids.map((id) => {
      const offset = bytes.indexOf(`"id":${JSON.stringify(id)}`);
      if (offset < 0) throw new HttpError(404, 'The set has no such question.');
      const line = bytes.toString('utf8', bytes.lastIndexOf(NEWLINE, offset) + 1, bytes.indexOf(NEWLINE, offset));
      try {
        return parseQuestion(JSON.parse(line), id);
      } catch {
        throw createCorruptFileError(`The set's ${QUESTIONS_FILE}`);
      }
    });
  }

  /** No other change to the set runs until `update` has finished. */
  updateDecision(
    id: string,
    questionId: string,
    update: (context: DecisionContext) => Decision | Promise<Decision>,
  ): Promise<Decision> {
    return this.store.runExclusive(id, async () => {
      const set = await this.#read(id);
      const [generated] = await this.findQuestions(set, [questionId]);
      const decision = await update({ set, generated, decision: set.review[questionId] ?? {} });
      await this.store.write(id, REVIEW_FILE, { ...set.review, [questionId]: decision });
      return decision;
    });
  }
}
