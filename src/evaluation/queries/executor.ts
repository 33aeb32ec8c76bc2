// Runs queries in a child process: neither SQLite nor Oxigraph can be interrupted, but a process can be killed.
import { type ChildProcess, fork } from 'node:child_process';
import { InputError, resolvePackagePath } from '../../common/index.ts';
import type { ReadOptions } from '../../graph/index.ts';
import type { QueryResult } from '../grade.ts';
import type { QueryText } from './extract.ts';

export interface ExecutorOptions {
  /** For one query. Default 10 s. */
  timeoutMs?: number;
  /** How to read the data as a graph. */
  readOptions?: Omit<ReadOptions, 'onProgress' | 'signal'>;
}

export interface ExecutorRequest extends QueryText {
  paths: string[];
  readOptions: ExecutorOptions['readOptions'];
}

/** `started` follows loading the data, which the timeout does not cover. */
export type ExecutorMessage = { started: true } | { inputError: string } | QueryResult;

const DEFAULT_TIMEOUT_MS = 10_000;

/**
 * Runs SPARQL on a graph's files and SQL on a SQLite database, read-only and without network access.
 *
 * @example
 * using executor = new QueryExecutor(['shop.sqlite']);
 * const report = await grade(questions, replies, { executor });
 */
export class QueryExecutor implements Disposable {
  private child?: ChildProcess;
  private queue: Promise<unknown> = Promise.resolve();
  private readonly paths: string[];
  private readonly options: ExecutorOptions;

  constructor(paths: string[], options: ExecutorOptions = {}) {
    if (paths.includes('-')) throw new InputError('Queries need the data in files, not on standard input.');
    if (options.timeoutMs !== undefined && !(options.timeoutMs > 0))
      throw new InputError(`The query timeout must be positive, but is ${options.timeoutMs} ms.`);
    this.paths = paths;
    this.options = options;
  }

  /** The result rows, or why the query failed. Queries run one at a time. */
  execute(query: QueryText): Promise<QueryResult> {
    const result = this.queue.then(() => this.send(query));
    this.queue = result.catch(() => undefined);
    return result;
  }

  [Symbol.dispose](): void {
    this.child?.kill('SIGKILL');
    this.child = undefined;
  }

  private async send(query: QueryText): Promise<QueryResult> {
    const { timeoutMs = DEFAULT_TIMEOUT_MS, readOptions } = this.options;
    this.child ??= fork(resolvePackagePath('dist/evaluation/queries/process.js'), {
      execArgv: [],
      stdio: ['ignore', 'ignore', 'ignore', 'ipc'],
    });
    const { child } = this;
    const { promise, resolve, reject } = Promise.withResolvers<QueryResult>();
    let timer: NodeJS.Timeout | undefined;
    const abandon = (error: string): void => {
      this[Symbol.dispose]();
      resolve({ error });
    };
    child.on('message', (message: ExecutorMessage) => {
      if ('inputError' in message) reject(new InputError(message.inputError));
      else if (!('started' in message)) resolve(message);
      else timer = setTimeout(abandon, timeoutMs, `the query exceeded the timeout of ${timeoutMs / 1000} s`);
    });
    child.on('exit', () => {
      if (timer) abandon('the query engine ran out of memory');
      else reject(new Error(`The query process ended while it loaded ${this.paths.join(', ')}.`));
    });
    child.send({ ...query, paths: this.paths, readOptions } satisfies ExecutorRequest);
    try {
      return await promise;
    } finally {
      clearTimeout(timer);
      child.removeAllListeners('message').removeAllListeners('exit');
    }
  }
}
