// Every thread, including the main thread, claims a round's tasks from one atomic counter. This balances the load, and
// a worker that is still starting does not block the round.
import { availableParallelism, freemem } from 'node:os';
import { Worker } from 'node:worker_threads';
import { resolvePackagePath, type Settings, stopWorker } from '../common/index.ts';
import { type SharedGraph, shareGraph } from '../graph/index.ts';
import type { ProfileOptions } from '../schema/index.ts';
import type { QuestionGenerator, Task, TaskResult } from './generator.ts';
import { usesModel } from './neural-rewriter.ts';
import type { WorkerConfig } from './run.ts';
import { type CompletedTasks, runTaskLoop } from './task-loop.ts';

export interface WorkerData {
  graph: SharedGraph;
  profileOptions: ProfileOptions;
  settings: Settings;
}

export interface RoundMessage {
  tasks: Task[];
  /** The index of the next unclaimed task. */
  cursor: Int32Array;
}

/** Each thread's JIT and cache warm-up costs about as much as generating this many questions. */
const QUESTIONS_PER_THREAD = { plain: 25_000, neural: 2500 };
/** Below this count the JIT compiler and the garbage collector occupy one core, so a non-neural run leaves it free. */
const LONG_RUN_QUESTION_COUNT = 300_000;
/** The graph is shared, but each thread has a profile and caches of its own. */
const THREAD_BYTES = { fixed: 300 * 2 ** 20, perTriple: 30 };

export function chooseThreadCount({ graph, settings }: WorkerConfig): number {
  const availableBytes = Math.min(freemem(), process.constrainedMemory() || Infinity);
  const memoryBoundCount = availableBytes / (THREAD_BYTES.fixed + THREAD_BYTES.perTriple * graph.tripleCount);
  const isNeural = usesModel(settings);
  const usefulCount = settings.count / QUESTIONS_PER_THREAD[isNeural ? 'neural' : 'plain'];
  const coreCount = availableParallelism() - (isNeural || settings.count >= LONG_RUN_QUESTION_COUNT ? 0 : 1);
  return Math.max(1, Math.floor(Math.min(coreCount, usefulCount, memoryBoundCount)));
}

export class ThreadPool {
  private readonly workers: Worker[];
  private onResults: (completed: CompletedTasks) => void = () => {};
  private onSettled: () => void = () => {};
  private failure?: Error;

  constructor({ graph, profileOptions, settings }: WorkerConfig, threadCount: number) {
    const workerData: WorkerData = { graph: shareGraph(graph), profileOptions, settings };
    this.workers = Array.from({ length: threadCount - 1 }, () => {
      const worker = new Worker(resolvePackagePath('dist/generate/worker.js'), { workerData, execArgv: [] });
      worker.on('message', (completed: CompletedTasks) => this.onResults(completed));
      worker.on('error', (error: Error) => {
        this.failure = error;
        this.onSettled();
      });
      // An abandoned run must not keep the process alive.
      worker.unref();
      return worker;
    });
  }

  start(tasks: Task[], generator: QuestionGenerator, signal?: AbortSignal): () => Promise<TaskResult[]> {
    const results = new Array<TaskResult>(tasks.length);
    let pendingCount = tasks.length;
    this.onResults = (completed) => {
      for (const [index, result] of completed) results[index] = result;
      pendingCount -= completed.length;
      if (!pendingCount) this.onSettled();
    };
    const cursor = new Int32Array(new SharedArrayBuffer(4));
    for (const worker of this.workers) worker.postMessage({ tasks, cursor } satisfies RoundMessage);
    return async () => {
      for await (const completed of runTaskLoop(generator, tasks, () => Atomics.add(cursor, 0, 1))) {
        signal?.throwIfAborted();
        this.onResults(completed);
      }
      if (pendingCount && !this.failure) await this.waitForWorkers();
      if (this.failure) throw this.failure;
      return results;
    };
  }

  async close(): Promise<void> {
    await Promise.all(this.workers.map(stopWorker));
  }

  private async waitForWorkers(): Promise<void> {
    for (const worker of this.workers) worker.ref();
    await new Promise<void>((resolve) => {
      this.onSettled = resolve;
    });
    for (const worker of this.workers) worker.unref();
  }
}
