import { type Answer, hasOrderedAnswers, type Labelled, type Question } from '../common/index.ts';
import { toGraphSource } from './memory-source.ts';
import { prepareSource } from './prepare-source.ts';
import type { RunOptions, Source, Value } from './run.ts';

export interface Verification {
  id: string;
  question: string;
  /** `unchecked`: the query would not run, or its whole answer could not be had. */
  status: 'same' | 'changed' | 'unchecked';
  /** Answers that the graph has now and the question lacks. */
  added: Labelled[];
  /** The question's answers that the graph no longer gives. */
  removed: Labelled[];
}

const BATCH_SIZE = 200;

function compareAnswers({ id, question, answers, type }: Question, found: Value[] | undefined): Verification {
  if (!found) return { id, question, status: 'unchecked', added: [], removed: [] };
  // A renamed entity has changed too, since a reply is graded by its name.
  const isSame = (stored: Answer, current: Value): boolean =>
    stored.value === current.value &&
    (!current.label || stored.datatype !== undefined || stored.label === current.label);
  const toLabelled = ({ value, label = value }: Value): Labelled => ({ value, label });
  const added = found.filter((current) => !answers.some((stored) => isSame(stored, current))).map(toLabelled);
  const removed = answers.filter((stored) => !found.some((current) => isSame(stored, current))).map(toLabelled);
  const isReordered = hasOrderedAnswers({ type }) && found.some(({ value }, index) => value !== answers[index]?.value);
  return { id, question, status: added.length || removed.length || isReordered ? 'changed' : 'same', added, removed };
}

/**
 * Runs each question's SPARQL on today's graph, and says whether its answers still hold.
 *
 * @example
 * for await (const { status, question } of verify(await readGraph('films.ttl'), readQuestions('set.jsonl')))
 *   if (status === 'changed') console.log(question);
 */
export async function* verify(
  source: Source,
  questions: Iterable<Question> | AsyncIterable<Question>,
  options: Pick<RunOptions, 'lang' | 'lexicon' | 'annotators' | 'signal' | 'onProgress'> = {},
): AsyncGenerator<Verification> {
  const graph = toGraphSource(await prepareSource(source, options));
  const pending: Question[] = [];
  let checked = 0;
  const check = async (): Promise<Verification[]> => {
    options.signal?.throwIfAborted();
    const batch = pending.splice(0);
    const found = await graph.solve(
      batch.map(({ sparql }) => sparql),
      options.signal,
    );
    checked += batch.length;
    options.onProgress?.('Questions checked', checked);
    return batch.map((question, index) => compareAnswers(question, found[index]));
  };
  for await (const question of questions) if (pending.push(question) === BATCH_SIZE) yield* await check();
  if (pending.length) yield* await check();
}
