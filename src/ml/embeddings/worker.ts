import { workerData } from 'node:worker_threads';
import { runBatches } from './threads.ts';

await runBatches(workerData);
