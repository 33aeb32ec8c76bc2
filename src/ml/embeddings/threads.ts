// Lock-free parallel descent (Hogwild, Recht et al. 2011): threads take numbered batches from one counter and update
// the same vectors. One thread repeats exactly; several differ a little from run to run.
import { once } from 'node:events';
import { setImmediate } from 'node:timers/promises';
import { Worker } from 'node:worker_threads';
import * as z from 'zod';
import { type OnProgress, resolvePackagePath } from '../../common/index.ts';
import { createSkipGramStep } from './skip-gram-step.ts';
import { createTransEStep } from './transe-step.ts';
import { createSharedIntegers } from './workspace.ts';

export const threadsSchema = z.int().min(1).max(256).default(1);

const STEPS = { 'skip-gram': createSkipGramStep, transe: createTransEStep };
type TrainerKind = keyof typeof STEPS;
type Job<K extends TrainerKind> = Parameters<(typeof STEPS)[K]>[0];

export interface WorkerTask {
  kind: TrainerKind;
  job: Job<TrainerKind>;
  thread: number;
  nextBatch: Int32Array;
}

/** Trains until no batch is left. */
export async function runBatches({ kind, job, thread, nextBatch }: WorkerTask, onProgress?: OnProgress): Promise<void> {
  const step = STEPS[kind](job as never, thread);
  for (let batch = Atomics.add(nextBatch, 0, 1); batch < job.batches; batch = Atomics.add(nextBatch, 0, 1)) {
    step(batch);
    onProgress?.('Training batches', batch + 1, job.batches);
    await setImmediate();
  }
}

/** The calling thread is one of the threads. */
export async function trainOnThreads<K extends TrainerKind>(
  kind: K,
  job: Job<K>,
  threads: number,
  onProgress?: OnProgress,
): Promise<void> {
  const nextBatch = createSharedIntegers(1);
  const tasks = Array.from({ length: Math.min(threads, job.batches) }, (_, thread) => ({
    kind,
    job,
    thread,
    nextBatch,
  }));
  const workers = tasks
    .slice(1)
    .map((workerData) => new Worker(resolvePackagePath('dist/ml/embeddings/worker.js'), { workerData, execArgv: [] }));
  try {
    await Promise.all([...workers.map((worker) => once(worker, 'exit')), runBatches(tasks[0], onProgress)]);
  } finally {
    Atomics.store(nextBatch, 0, job.batches);
  }
}
