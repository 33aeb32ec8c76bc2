import { on } from 'node:events';
import { type MessagePort, parentPort, workerData } from 'node:worker_threads';
import { restoreSharedGraph } from '../graph/index.ts';
import { profileGraph } from '../schema/index.ts';
import { QuestionGenerator } from './generator.ts';
import { runTaskLoop } from './task-loop.ts';
import type { RoundMessage, WorkerData } from './threads.ts';

const port = parentPort as MessagePort;
const { graph, profileOptions, settings } = workerData as WorkerData;
const generator = new QuestionGenerator(profileGraph(restoreSharedGraph(graph), profileOptions), settings);

for await (const [message] of on(port, 'message')) {
  const { tasks, cursor } = message as RoundMessage;
  for await (const completed of runTaskLoop(generator, tasks, () => Atomics.add(cursor, 0, 1)))
    port.postMessage(completed);
}
