// The interfaces of a run. In each round the planner creates tasks, an executor runs them, and the selection accepts
// candidates. Only the executor differs between one thread, a thread pool, a queue and an endpoint.
import type { OnProgress, Settings } from '../common/index.ts';
import type { Graph } from '../graph/index.ts';
import type { Profile, ProfileOptions } from '../schema/index.ts';
import type { GradedQuestion } from './difficulty/index.ts';
import type { Task, TaskResult } from './generator.ts';
import type { IdSet } from './id-set.ts';
import type { RoundsState } from './rounds.ts';

/** Runs tasks, in this process or remotely. */
export interface TaskExecutor {
  /** Dispatches `tasks` to the workers. The returned function may run some itself, and resolves to the results in order. */
  start(tasks: Task[]): () => Promise<TaskResult[]>;
  close?(): Promise<void>;
}

/** The inputs from which every worker builds an identical QuestionGenerator. */
export interface WorkerConfig {
  graph: Graph;
  profileOptions: ProfileOptions;
  settings: Settings;
}

/** Run parameters outside `GenerateOptions`. `lang` and `lexicon` override those of a profile. */
export interface RunOptions extends Omit<ProfileOptions, 'isSample'> {
  /** For the neural writer: the directory of a model fine-tuned from the shipped one. */
  model?: string;
  /** A system's graded replies, from `listVerdicts`. The run has new questions like those that it failed on. */
  hardFor?: GradedQuestion[];
  /** The ids of questions to omit from the run. */
  exclude?: Iterable<string>;
  /** The default depends on the count, the cores and the free memory. The output does not depend on it. */
  threads?: number;
  /** Creates a remote executor: see `onQueue` in `querist/cluster`. */
  crew?: (config: WorkerConfig, observer: RunObserver) => Promise<TaskExecutor>;
  signal?: AbortSignal;
  onProgress?: OnProgress;
}

export type RunObserver = Pick<RunOptions, 'signal' | 'onProgress'>;

export interface RunContext extends Omit<RunOptions, 'exclude'> {
  settings: Settings;
  excluded: IdSet;
  /** Only in a checkpointed run: a directory for its temporary files, deleted on completion. */
  checkpointDirectory?: string;
  /** Only in a checkpointed run: the stored checkpoints, in order. */
  savedCheckpoints?: AsyncIterable<Checkpoint>;
}

/** A delta: with all earlier checkpoints, it restores the state at the end of its round. */
export interface Checkpoint extends RoundsState {
  /** The keys of the candidates first seen in its round, as a Base64-encoded Float64Array. */
  keys: string;
}

export interface Round {
  /** One JSON-serialized question each. */
  lines: string[];
  /** Only in a checkpointed run that can resume after this round. */
  checkpoint?: Checkpoint;
}

/** A value of `?answer`, as a question stores it. */
export interface Value {
  value: string;
  label?: string;
}

/** A graph in memory or on a server. */
export interface GraphSource {
  /** Throws TooFewQuestionsError if `settings.count` cannot be reached. */
  rounds(context: RunContext): AsyncGenerator<Round>;
  /** The answers to each query. Undefined for a query whose complete result is unavailable. */
  solve(queries: string[], signal?: AbortSignal): Promise<(Value[] | undefined)[]>;
  /** A hash that changes whenever the generated questions could. */
  fingerprint(): string;
}

export type Source = Graph | Profile | GraphSource;
