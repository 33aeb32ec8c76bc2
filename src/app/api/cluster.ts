// `querist/cluster`: one run on many machines.
export { onQueue, type WorkerOptions, work } from '../../generate/cluster/index.ts';
