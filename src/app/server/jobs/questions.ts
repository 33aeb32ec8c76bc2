import {
  InputError,
  type Labelled,
  type Question,
  type Settings,
  TooFewQuestionsError,
} from '../../../common/index.ts';
import { type ExportOptions, exportQuestions, type Format, readQuestions } from '../../../export/index.ts';
import { findReplacement, generateLines, redrawDistractor, reword } from '../../../generate/index.ts';
import { applyDecision, type Review } from '../decision.ts';
import { LIMITS } from '../limits.ts';
import type { Shortfall } from '../schemas.ts';
import { createCorruptFileError } from '../store.ts';
import { type GraphSource, loadProfile } from './graphs.ts';

export interface Batch {
  /** Each a question in JSON. */
  lines: string[];
  shortfall?: Shortfall;
}

const MAX_BATCH = 200;

export async function* generateBatches(input: { source: GraphSource; settings: Settings }): AsyncGenerator<Batch> {
  try {
    for await (const lines of generateLines(await loadProfile(input.source), { ...input.settings, threads: 1 }))
      for (let start = 0; start < lines.length; start += MAX_BATCH)
        yield { lines: lines.slice(start, start + MAX_BATCH) };
  } catch (error) {
    if (!(error instanceof TooFewQuestionsError)) throw error;
    yield { lines: [], shortfall: { found: error.found, wanted: error.wanted, reason: error.reason } };
  }
}

export async function findRewordings(input: {
  source: GraphSource;
  question: Question;
  complete: boolean;
}): Promise<string[]> {
  return reword(await loadProfile(input.source), input.question, { complete: input.complete });
}

export async function drawDistractor(input: {
  source: GraphSource;
  question: Question;
  rejectedLabels?: string[];
}): Promise<Labelled> {
  const distractor = await redrawDistractor(await loadProfile(input.source), input.question, input.rejectedLabels);
  if (!distractor) throw new InputError('The data has no other option that is surely wrong. Type one instead.');
  return distractor;
}

export async function drawReplacement(input: {
  source: GraphSource;
  set: SetSource;
  settings: Settings;
  question: Question;
}): Promise<Question> {
  const { source, set, settings, question } = input;
  const generated = await Array.fromAsync(readReviewedQuestions({ ...set, review: {} }), ({ id }) => id);
  const replacements = Object.values(set.review).flatMap(({ replacement, rejectedIds = [] }) =>
    replacement ? [replacement.id, ...rejectedIds] : rejectedIds,
  );
  const others = (await Array.fromAsync(readReviewedQuestions(set))).filter(({ id }) => id !== question.id);
  const exclude = [...generated, ...replacements];
  const replacement = await findReplacement(await loadProfile(source), question, others, { ...settings, exclude });
  if (!replacement) throw new InputError('The data has no other question that fits this set.');
  return replacement;
}

export interface SetSource {
  path: string;
  review: Review;
  /** Leaves out the questions not yet reviewed, as well as the dropped ones. */
  keptOnly?: boolean;
}

export async function* readReviewedQuestions({ path, review, keptOnly }: SetSource): AsyncGenerator<Question> {
  try {
    for await (const question of readQuestions(path)) {
      const decision = review[question.id];
      if (keptOnly ? decision?.status === 'kept' : decision?.status !== 'dropped')
        yield applyDecision(question, decision);
    }
  } catch (error) {
    // The reader's message contains the server's path.
    throw error instanceof InputError ? createCorruptFileError("The set's questions.jsonl") : error;
  }
}

export async function selectQuizQuestions(set: SetSource): Promise<Question[]> {
  const questions = (await Array.fromAsync(readReviewedQuestions(set))).filter(({ answers }) => answers.length > 0);
  if (!questions.length) throw new InputError('The set has no question that has an answer and is not dropped.');
  if (questions.length > LIMITS.quizSize)
    throw new InputError(`A quiz for pupils holds at most ${LIMITS.quizSize} questions. Generate a smaller set.`);
  return questions;
}

/** Buffers the file, so that a format's error never leaves the client with a part of it. */
export async function exportSet(input: {
  set: SetSource;
  format: Format;
  options: Pick<ExportOptions, 'title' | 'paper' | 'bothDirections'>;
}): Promise<{ file: Blob; notes: string[] }> {
  const notes: string[] = [];
  const options: ExportOptions = { ...input.options, onNote: (note) => notes.push(note) };
  const chunks = await Array.fromAsync(exportQuestions(readReviewedQuestions(input.set), input.format, options));
  return { file: new Blob(chunks as Uint8Array<ArrayBuffer>[]), notes };
}
