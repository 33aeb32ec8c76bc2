export { onQueue } from './coordinator.ts';
export { type WorkerOptions, work } from './worker.ts';
