import { PassThrough } from 'node:stream';
import { InputError, type OnProgress } from '../../../common/index.ts';
import type {
  ExploredQuestion,
  ExploreOptions,
  GroupStatus,
  SourceOptions,
  Thresholds,
} from '../../../explore/index.ts';
import type { TableFormat } from '../../../export/index.ts';
import type { ExplorationDetail, ExplorationInfo, Progress } from '../schemas.ts';
import { type GraphSource, loadProfile } from './graphs.ts';

const PROGRESS_MS = 100;

export interface ExploreJob {
  graph: GraphSource;
  /** As `--search` takes it. */
  source: string;
  /** What messages call a log, in place of its path. */
  logName?: string;
  sourceOptions: SourceOptions;
  seeds?: string[];
  options: ExploreOptions;
}

export type Explored = Pick<ExplorationInfo, 'searches' | 'thresholds' | 'warning'> & { questions: ExploredQuestion[] };

async function runExploration(job: ExploreJob, onProgress: OnProgress): Promise<Explored> {
  const library = await import('../../../explore/index.ts');
  const { graph, source, logName, seeds, options } = job;
  const opened = await library.openSource(source, job.sourceOptions).catch((error: Error) => {
    throw logName ? new InputError(error.message.replaceAll(source.slice('log:'.length), logName)) : error;
  });
  const input = { profile: await loadProfile(graph), sources: [opened], seeds, onProgress };
  const { questions, searches, thresholds, stoppedBy, failures } = await library.explore(input, options);
  if (stoppedBy && !searches) throw stoppedBy;
  const failed = failures.length
    ? `${failures.length} of the searches failed: ${failures[0].error.message}`
    : undefined;
  return { questions, searches, thresholds, warning: stoppedBy?.message ?? failed };
}

export async function* explore(job: ExploreJob): AsyncGenerator<{ progress: Progress } | Explored> {
  const events = new PassThrough({ objectMode: true });
  let nextReportTime = 0;
  const onProgress: OnProgress = (stage, done, total) => {
    if (performance.now() < nextReportTime) return;
    nextReportTime = performance.now() + PROGRESS_MS;
    events.write({ progress: { stage, done, total } });
  };
  runExploration(job, onProgress).then(
    (result) => events.end(result),
    (error) => events.destroy(error),
  );
  yield* events;
}

export interface StoredExploration {
  questions: ExploredQuestion[];
  thresholds: Thresholds;
  chosen: Partial<Thresholds>;
}

export async function selectExplored(
  stored: StoredExploration,
): Promise<Pick<ExplorationDetail, 'questions' | 'groups'>> {
  const { groupQuestions, select } = await import('../../../explore/index.ts');
  const { thresholds, chosen } = stored;
  const questions = select(stored.questions, thresholds, {
    minRelevance: chosen.relevance,
    minFluency: chosen.fluency,
  });
  return { questions, groups: groupQuestions(questions) };
}

/** The kept questions as JSON Lines, or the report as a spreadsheet. */
export async function exportExplored(
  input: StoredExploration & { format: 'jsonl' | TableFormat; status?: GroupStatus },
): Promise<Blob> {
  const { encodeReport, sortByCount } = await import('../../../explore/index.ts');
  const { questions } = await selectExplored(input);
  if (input.format !== 'jsonl') return new Blob([await encodeReport(questions, input.format, input.status)]);
  return new Blob(
    sortByCount(questions.filter(({ rejected }) => !rejected)).map((record) => `${JSON.stringify(record)}\n`),
  );
}
