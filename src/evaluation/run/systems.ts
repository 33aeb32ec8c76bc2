// Adapters for the systems under test. Each applies its own timeout and retries.
import { type ChildProcess, spawn } from 'node:child_process';
import { resolve } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { pathToFileURL } from 'node:url';
import * as z from 'zod';
import { ChatClient, type ChatMessage, ServiceClient } from '../../common/http/index.ts';
import { InputError, parseOptions } from '../../common/index.ts';

/** Returns text, a list, or an object with `answer` and optionally `passages`. Text that is such JSON is parsed. */
export type System = (question: string, request: { id: string; signal?: AbortSignal }) => unknown;

export const limitsSchema = z.object({
  concurrency: z.int().min(1).max(256).default(4),
  /** For one attempt. */
  timeoutMs: z.number().positive().max(86_400_000).default(60_000),
  /** Attempts after the first. */
  retries: z.int().min(0).max(10).default(2),
});

export type SystemLimits = z.input<typeof limitsSchema>;

const BACKOFF_MS = 250;
const MAX_OUTPUT_LENGTH = 2 ** 24;
const MAX_STDERR_LENGTH = 300;

function withRetries(system: System, limits: SystemLimits): System {
  const { timeoutMs, retries } = parseOptions(limitsSchema, limits);
  return async (question, { id, signal: outerSignal }) => {
    for (let attempt = 0; ; attempt++) {
      const timeout = new AbortController();
      const timer = setTimeout(() => timeout.abort(new Error(`no reply within ${timeoutMs / 1000} s`)), timeoutMs);
      const signal = AbortSignal.any([timeout.signal, ...(outerSignal ? [outerSignal] : [])]);
      const aborted = Promise.withResolvers<never>();
      const onAbort = (): void => aborted.reject(signal.reason);
      signal.addEventListener('abort', onAbort);
      try {
        signal.throwIfAborted();
        return await Promise.race([system(question, { id, signal }), aborted.promise]);
      } catch (error) {
        if (attempt === retries || outerSignal?.aborted) throw error;
      } finally {
        clearTimeout(timer);
        signal.removeEventListener('abort', onAbort);
      }
      await sleep(BACKOFF_MS * 2 ** attempt, undefined, { signal: outerSignal });
    }
  };
}

/** Kills the shell and what it started. Windows has no process groups. */
function killProcessGroup(child: ChildProcess): void {
  try {
    if (process.platform === 'win32' || !child.pid) child.kill('SIGKILL');
    else process.kill(-child.pid, 'SIGKILL');
  } catch {
    // The group has already exited.
  }
}

function runCommand(command: string, input: string, id: string, signal?: AbortSignal): Promise<string> {
  const { promise, resolve, reject } = Promise.withResolvers<string>();
  const env = { ...process.env, QUERIST_QUESTION_ID: id };
  const child = spawn(command, { shell: true, detached: process.platform !== 'win32', env });
  const kill = (): void => killProcessGroup(child);
  let stdout = '';
  let stderr = '';
  signal?.addEventListener('abort', kill);
  child.stdout.setEncoding('utf8').on('data', (chunk: string) => {
    stdout += chunk;
    if (stdout.length <= MAX_OUTPUT_LENGTH) return;
    reject(new Error(`the command wrote more than ${MAX_OUTPUT_LENGTH} characters`));
    kill();
  });
  child.stderr.setEncoding('utf8').on('data', (chunk: string) => {
    stderr = (stderr + chunk).slice(-MAX_STDERR_LENGTH);
  });
  child.on('error', reject).on('close', (status, signalName) => {
    signal?.removeEventListener('abort', kill);
    if (status === 0) resolve(stdout);
    else
      reject(new Error(`the command ended with ${signalName ?? `status ${status}`}${stderr && `: ${stderr.trim()}`}`));
  });
  // A command that does not read its input closes the pipe early.
  child.stdin.on('error', () => {}).end(`${input}\n`);
  return promise;
}

/** Runs `command` in a shell for each question. The question is on standard input, never in the command line. */
export function createCommandSystem(command: string, limits: SystemLimits = {}): System {
  return withRetries((question, { id, signal }) => runCommand(command, question, id, signal), limits);
}

/** Calls the default export of a JavaScript module, which is loaded once. */
export async function loadModuleSystem(path: string, limits: SystemLimits = {}): Promise<System> {
  const module = await import(pathToFileURL(resolve(path)).href).catch((error: Error) => {
    throw new InputError(`${path}: the module did not load (${error.message})`, { cause: error });
  });
  if (typeof module.default !== 'function') throw new InputError(`${path}: the default export must be a function.`);
  return withRetries(module.default, limits);
}

/** POSTs `{"id", "question"}` as JSON. `key` is sent as a bearer token. */
export function createHttpSystem(url: string, { key, ...limits }: SystemLimits & { key?: string } = {}): System {
  const client = new ServiceClient({
    ...parseOptions(limitsSchema, limits),
    name: 'The system',
    secrets: [key],
    headers: key ? { authorization: `Bearer ${key}` } : {},
  });
  return async (question, { id, signal }) => (await client.request({ url, json: { id, question }, signal })).text;
}

/** Sends each question as a user message to an OpenAI-compatible server. */
export function createChatSystem(
  url: string,
  { model, key, systemPrompt, ...limits }: SystemLimits & { model?: string; key?: string; systemPrompt?: string } = {},
): System {
  const client = new ChatClient({ ...parseOptions(limitsSchema, limits), url, model, key });
  const preamble: ChatMessage[] = systemPrompt ? [{ role: 'system', content: systemPrompt }] : [];
  return (content, { signal }) => client.complete([...preamble, { role: 'user', content }], signal);
}
