export { Drafter, type Task, type TaskResult } from './drafter.js';
export { generate } from './generate.js';
export { IdSet } from './id-set.js';
export { fingerprintOf } from './memory-source.js';
export { Rounds } from './rounds.js';
export type * from './run.js';
export { runTasks } from './shift.js';
export { type FileOptions, generateToFile } from './to-file.js';
export { type Verification, verify } from './verify.js';
