import { setImmediate } from 'node:timers/promises';
import type { QuestionGenerator, Task, TaskResult } from './generator.ts';

export type CompletedTasks = [index: number, result: TaskResult][];

/** How long a thread generates before it yields its results and returns to the event loop. */
const TIME_SLICE_MS = 8;

/** Runs the tasks whose indices `claimNextIndex` returns, and yields their results once per time slice. */
export async function* runTaskLoop(
  generator: QuestionGenerator,
  tasks: Task[],
  claimNextIndex: () => number,
): AsyncGenerator<CompletedTasks> {
  let pending: Promise<CompletedTasks[number]>[] = [];
  let deadline = performance.now() + TIME_SLICE_MS;
  for (let index = claimNextIndex(); index < tasks.length; index = claimNextIndex()) {
    pending.push(generator.run(tasks[index]).then((result) => [index, result]));
    if (performance.now() < deadline) continue;
    yield await Promise.all(pending);
    await setImmediate();
    pending = [];
    deadline = performance.now() + TIME_SLICE_MS;
  }
  if (pending.length) yield await Promise.all(pending);
}

/** Runs every task on this thread. */
export async function runTasks(
  generator: QuestionGenerator,
  tasks: Task[],
  signal?: AbortSignal,
): Promise<TaskResult[]> {
  const results: TaskResult[] = [];
  let nextIndex = 0;
  for await (const completed of runTaskLoop(generator, tasks, () => nextIndex++)) {
    signal?.throwIfAborted();
    for (const [index, result] of completed) results[index] = result;
  }
  return results;
}
