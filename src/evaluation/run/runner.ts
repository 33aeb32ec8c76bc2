// Puts a set's questions to a system, and records each reply as it arrives.
import { appendFileSync, existsSync } from 'node:fs';
import {
  InputError,
  type OnProgress,
  parseJsonLine,
  parseOptions,
  type Question,
  readText,
  ServiceError,
  toFileError,
  writeAtomically,
} from '../../common/index.ts';
import { formatPrompt, type Questions } from '../../export/index.ts';
import { parseReply, type Reply } from '../replies.ts';
import { limitsSchema, type System } from './systems.ts';

export interface RunnerOptions {
  /** Questions in flight. Default 4. */
  concurrency?: number;
  signal?: AbortSignal;
  onProgress?: OnProgress;
}

/** A system that fails this often before its first reply is taken to be misconfigured. */
const MAX_INITIAL_ERRORS = 5;

function parseOutput(output: unknown): Reply {
  let value = typeof output === 'string' ? output.trim() : output;
  if (typeof value === 'string' && /^[{["]/.test(value)) {
    try {
      value = JSON.parse(value);
    } catch {
      // Prose may start with a bracket or a quotation mark.
    }
  }
  const isRecord = value instanceof Object && !Array.isArray(value) && !('head' in value);
  return parseReply(isRecord ? value : { answer: value });
}

async function askQuestion(question: Question, system: System, signal: AbortSignal): Promise<Reply> {
  const { id } = question;
  const startTime = performance.now();
  try {
    const { answer, isQuery, passages, error } = parseOutput(await system(formatPrompt(question), { id, signal }));
    return { id, answer, isQuery, passages, error, latencyMs: Math.round(performance.now() - startTime) };
  } catch (error) {
    signal.throwIfAborted();
    return { id, answer: '', error: (error as Error)?.message || String(error) };
  }
}

/**
 * Yields a reply for each question, in order of completion. A failure is a reply with `error`.
 *
 * @example
 * const report = await grade(questions, askQuestions(questions, (question) => myChain.invoke(question)));
 */
export async function* askQuestions(
  questions: Questions,
  system: System,
  options: RunnerOptions = {},
): AsyncGenerator<Reply> {
  const { concurrency } = parseOptions(limitsSchema, { concurrency: options.concurrency });
  const controller = new AbortController();
  const signal = AbortSignal.any([controller.signal, ...(options.signal ? [options.signal] : [])]);
  const pending = new Map<number, Promise<[index: number, reply: Reply]>>();
  let startedCount = 0;
  let hasSucceeded = false;
  const takeReply = async (): Promise<Reply> => {
    const [index, reply] = await Promise.race(pending.values());
    pending.delete(index);
    const doneCount = startedCount - pending.size;
    hasSucceeded ||= !reply.error;
    if (!hasSucceeded && doneCount === MAX_INITIAL_ERRORS)
      throw new ServiceError(`The system failed on the first ${doneCount} questions: ${reply.error}`);
    options.onProgress?.('Replies', doneCount, Array.isArray(questions) ? questions.length : undefined);
    return reply;
  };
  try {
    for await (const question of questions) {
      const index = startedCount++;
      const task = askQuestion(question, system, signal).then((reply): [number, Reply] => [index, reply]);
      // A rejection is reported by `takeReply`, unless the generator has already ended.
      task.catch(() => {});
      if (pending.set(index, task).size >= concurrency) yield await takeReply();
    }
    while (pending.size > 0) yield await takeReply();
  } finally {
    controller.abort();
  }
}

/** The lines of an earlier run that hold a reply, by question id. An interrupted last line is dropped. */
async function readCompletedLines(path: string): Promise<Map<string, string>> {
  const completed = new Map<string, string>();
  const lines = existsSync(path) ? (await readText(path)).split('\n') : [];
  for (const [index, line] of lines.entries()) {
    if (!line.trim() || (index === lines.length - 1 && line.startsWith('{') && !line.endsWith('}'))) continue;
    const location = `${path}, line ${index + 1}`;
    const record = parseJsonLine(line, location) as Reply | null;
    if (typeof record?.id !== 'string') throw new InputError(`${location}: expected a reply with an "id".`);
    if (!record.error) completed.set(record.id, `${line}\n`);
  }
  return completed;
}

/** Appends each reply to `path`. With `resume`, only questions that have no reply there are asked. Returns the errors. */
export async function runToFile(
  questions: Question[],
  system: System,
  path: string,
  { resume, ...options }: RunnerOptions & { resume?: boolean } = {},
): Promise<string[]> {
  const completed = resume ? await readCompletedLines(path) : new Map<string, string>();
  const remaining = questions.filter(({ id }) => !completed.has(id));
  const errors: string[] = [];
  // The file is replaced only at the first reply, so a mistyped command does not destroy an earlier run.
  let backlog: string[] | undefined = [...completed.values()];
  for await (const reply of askQuestions(remaining, system, options)) {
    const line = `${JSON.stringify(reply)}\n`;
    if (reply.error) errors.push(reply.error);
    if (backlog) {
      backlog.push(line);
      if (reply.error) continue;
      await writeAtomically(path, backlog);
      backlog = undefined;
      continue;
    }
    try {
      appendFileSync(path, line);
    } catch (error) {
      throw toFileError(path, error);
    }
  }
  return errors;
}
