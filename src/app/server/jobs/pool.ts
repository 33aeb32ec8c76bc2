// Heavy work runs in worker threads, one job to a thread. A job is a generator that the main thread pulls from, so it
// runs no faster than its client reads. To stop a job is to end its thread, which no loop can outlast.
import { on } from 'node:events';
import { Worker } from 'node:worker_threads';
import { resolvePackagePath, setMostRecent, stopWorker } from '../../../common/index.ts';
import { HttpError } from '../http-error.ts';
import { formatMegabytes, LIMITS } from '../limits.ts';
import type { AnnotationMessage } from './graphs.ts';
import type { Reply, Tasks } from './worker.ts';

type Name = keyof Tasks;
type Input<N extends Name> = Parameters<Tasks[N]>[0];
type Output<N extends Name> =
  ReturnType<Tasks[N]> extends AsyncIterable<infer Piece> ? Piece : Awaited<ReturnType<Tasks[N]>>;

/** Idle threads remember their graph's profile, so the next job starts at once. */
const MAX_IDLE = 2;
const MAX_CACHED_ANNOTATIONS = 16;

function toJobError(error: unknown): unknown {
  if ((error as NodeJS.ErrnoException).code !== 'ERR_WORKER_OUT_OF_MEMORY') return error;
  return new HttpError(
    413,
    `The job needs over ${formatMegabytes(LIMITS.jobMemoryBytes)} of memory, which is the limit.`,
  );
}

export class WorkerPool {
  readonly #idle = new Set<Worker>();
  readonly #running = new Map<AbortController, Name>();
  readonly #annotations = new Map<string, AnnotationMessage['annotations']>();
  #closed = false;

  get running(): number {
    return this.#running.size;
  }

  #start(): Worker {
    const worker = new Worker(resolvePackagePath('dist/app/server/jobs/worker.js'), {
      execArgv: [],
      resourceLimits: { maxOldGenerationSizeMb: LIMITS.jobMemoryBytes / 2 ** 20 },
    });
    // A job hears of its thread's end as an error, however that came about.
    return worker
      .on('error', () => this.#idle.delete(worker))
      .on('exit', (code) => worker.emit('error', new Error(`A thread ended with status ${code}.`)));
  }

  /** Leaves a spare behind, so that a short job need not wait for a thread to start beside a long one. */
  #acquireWorker(): Worker {
    const worker = [...this.#idle].pop() ?? this.#start();
    this.#idle.delete(worker);
    if (!this.#idle.size) this.#idle.add(this.#start());
    return worker;
  }

  #releaseWorker(worker: Worker): void {
    this.#idle.add(worker);
    for (const extra of [...this.#idle].slice(0, this.#closed ? undefined : -MAX_IDLE)) {
      this.#idle.delete(extra);
      void stopWorker(extra);
    }
  }

  #admit(name: Name): AbortController {
    const exploring = [...this.#running.values()].filter((other) => other === 'explore').length;
    if (name === 'explore' && exploring >= LIMITS.explorations) {
      throw new HttpError(429, 'An exploration is running already. Try again when it has ended.');
    }
    if (this.#closed || this.running >= LIMITS.jobs) {
      throw new HttpError(429, `${LIMITS.jobs} jobs are running, which is the limit. Try again shortly.`);
    }
    const job = new AbortController();
    this.#running.set(job, name);
    return job;
  }

  /** An `input` that is a function is called only once the job is admitted, so that a refused upload is never read. */
  async *stream<N extends Name>(
    name: N,
    input: Input<N> | (() => Promise<Input<N>>),
    signal?: AbortSignal,
  ): AsyncGenerator<Output<N>> {
    signal?.throwIfAborted();
    const job = this.#admit(name);
    let worker: Worker | undefined;
    let stall: NodeJS.Timeout | undefined;
    const stop = (): void => job.abort(signal?.reason);
    job.signal.addEventListener('abort', () => {
      clearTimeout(stall);
      signal?.removeEventListener('abort', stop);
      this.#running.delete(job);
      if (worker) void stopWorker(worker);
    });
    signal?.addEventListener('abort', stop);
    try {
      const given = typeof input === 'function' ? await input() : input;
      job.signal.throwIfAborted();
      worker = this.#acquireWorker();
      worker.postMessage({ name, input: given, annotations: this.#annotations });
      for await (const [reply] of on(worker, 'message', { signal: job.signal }) as AsyncIterable<[Reply]>) {
        if ('annotations' in reply) {
          setMostRecent(this.#annotations, reply.key, reply.annotations, MAX_CACHED_ANNOTATIONS);
          continue;
        }
        if ('piece' in reply) {
          const giveUp = (): void => job.abort(new HttpError(408, 'The client stopped reading.'));
          stall = setTimeout(giveUp, LIMITS.stallSeconds * 1000);
          yield reply.piece as Output<N>;
          clearTimeout(stall);
          worker?.postMessage('more');
          continue;
        }
        job.signal.throwIfAborted();
        this.#releaseWorker(worker);
        worker = undefined;
        if (reply.httpError) throw new HttpError(reply.httpError.status, reply.httpError.message);
        if (reply.fault) throw reply.fault;
        return;
      }
    } catch (error) {
      throw job.signal.aborted ? job.signal.reason : toJobError(error);
    } finally {
      job.abort();
    }
  }

  /** For a task that has one result. */
  async run<N extends Name>(
    name: N,
    input: Input<N> | (() => Promise<Input<N>>),
    signal?: AbortSignal,
  ): Promise<Output<N>> {
    let result: Output<N> | undefined;
    for await (const piece of this.stream(name, input, signal)) result = piece;
    return result as Output<N>;
  }

  async close(): Promise<void> {
    this.#closed = true;
    for (const job of this.#running.keys()) job.abort(new HttpError(409, 'The server is stopping.'));
    await Promise.all([...this.#idle].map(stopWorker));
  }
}
