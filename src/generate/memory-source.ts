import { createHash } from 'node:crypto';
import { setImmediate } from 'node:timers/promises';
import { computeGraphFingerprint, type Graph } from '../graph/index.ts';
import type { Profile } from '../schema/index.ts';
import { QuestionGenerator } from './generator.ts';
import type { MemorySolver } from './memory-solver.ts';
import { Rounds } from './rounds.ts';
import type { GraphSource, Round, RunContext, TaskExecutor, Value, WorkerConfig } from './run.ts';
import { isResumable } from './selection.ts';
import { chooseThreadCount, ThreadPool } from './threads.ts';

/** Covers where each triple came from as well, since questions cite that. */
export function computeFingerprint(graph: Graph): string {
  const { origins, originNames } = graph.data.arrays;
  const hash = createHash('sha256').update(computeGraphFingerprint(graph));
  for (const array of [originNames.text, origins.names, origins.rows, origins.ofEdge]) hash.update(array);
  return hash.digest('hex');
}

/** A graph that this process holds. */
class MemorySource implements GraphSource {
  private solver?: MemorySolver;
  private readonly profile: Profile;

  constructor(profile: Profile) {
    this.profile = profile;
  }

  fingerprint(): string {
    return computeFingerprint(this.profile.graph);
  }

  async solve(queries: string[]): Promise<(Value[] | undefined)[]> {
    const { MemorySolver } = await import('./memory-solver.ts');
    this.solver ??= new MemorySolver(this.profile);
    return queries.map((query) => this.solver?.solve(query));
  }

  async *rounds(context: RunContext): AsyncGenerator<Round> {
    const { settings, signal, onProgress, savedCheckpoints } = context;
    const { graph, resolvedOptions: profileOptions } = this.profile;
    const workerConfig: WorkerConfig = { graph, profileOptions, settings };
    const threads = new ThreadPool(
      workerConfig,
      context.crew ? 1 : (context.threads ?? chooseThreadCount(workerConfig)),
    );
    let executor: TaskExecutor | undefined;
    try {
      const generator = new QuestionGenerator(this.profile, settings);
      const rounds = new Rounds(context, generator.sampler);
      if (savedCheckpoints && isResumable(settings)) await rounds.resume(savedCheckpoints);
      executor = (await context.crew?.(workerConfig, { signal, onProgress })) ?? {
        start: (tasks) => threads.start(tasks, generator, signal),
      };

      let tasks = rounds.planTasks();
      let finish = executor.start(tasks);
      while (!rounds.selection.isFull) {
        const lines = tasks.length ? rounds.takeResults(tasks, await finish()) : rounds.relaxSelection();
        const checkpoint = rounds.createCheckpoint();
        // The executor runs the next round while the caller writes this one.
        tasks = rounds.planTasks();
        finish = executor.start(tasks);
        yield { lines, checkpoint };
        onProgress?.('Questions', rounds.selection.takenCount, settings.count);
        await setImmediate();
        signal?.throwIfAborted();
      }
    } finally {
      await Promise.all([threads.close(), executor?.close?.()]);
    }
  }
}

export function toGraphSource(source: Profile | GraphSource): GraphSource {
  return 'rounds' in source ? source : new MemorySource(source);
}
