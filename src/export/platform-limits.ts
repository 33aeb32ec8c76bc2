// Finds the questions that a platform cannot hold as they are, and reports them.
import { getBooleanAnswer, InputError, type Question } from '../common/index.ts';
import { toSingleLine } from './answers.ts';
import type { Batches, ExportOptions } from './exporter.ts';
import type { Format } from './registry.ts';

export const KAHOOT_LIMITS = { questionLength: 120, choiceLength: 75, choiceCount: 4 } as const;
const MAX_LISTED_QUESTIONS = 20;

interface Limit {
  reason: string;
  isExceeded(question: Question): boolean;
  /** What the exporter does to such a question. Without it, the question is omitted. */
  adjustment?: string;
}

const NO_ANSWER: Limit = {
  reason: 'a quiz cannot mark a question that has no answer',
  isExceeded: ({ answers }) => answers.length === 0,
};

const { questionLength, choiceLength, choiceCount } = KAHOOT_LIMITS;

const LIMITS: Partial<Record<Format, Limit[]>> = {
  moodle: [NO_ANSWER],
  gift: [NO_ANSWER],
  qti: [NO_ANSWER],
  canvas: [NO_ANSWER],
  kahoot: [
    NO_ANSWER,
    {
      reason: 'Kahoot imports only questions with options of which one is picked',
      isExceeded: (question) => !question.choices && getBooleanAnswer(question) === undefined,
    },
    {
      reason: `Kahoot allows ${questionLength} characters in a question`,
      isExceeded: ({ question }) => toSingleLine(question).length > questionLength,
    },
    {
      reason: `Kahoot allows ${choiceLength} characters in an option`,
      isExceeded: ({ choices = [] }) => choices.some(({ label }) => toSingleLine(label).length > choiceLength),
    },
    {
      reason: `Kahoot allows ${choiceCount} options`,
      isExceeded: ({ choices = [] }) => choices.length > choiceCount,
      adjustment: 'Removed wrong options from',
    },
  ],
};

function formatNote({ reason, adjustment = 'Left out' }: Limit, references: string[]): string {
  const remainder = references.length - MAX_LISTED_QUESTIONS;
  const listed = references.slice(0, MAX_LISTED_QUESTIONS).join(', ') + (remainder > 0 ? ` and ${remainder} more` : '');
  return `${adjustment} ${references.length === 1 ? 'question' : 'questions'} ${listed}, because ${reason}.`;
}

/** The batches without the questions that `format` omits. With no `onNote` to report it to, an omission is an error. */
export async function* applyPlatformLimits(batches: Batches, format: Format, options: ExportOptions): Batches {
  const { onNote, continued } = options;
  const limits = LIMITS[format];
  if (!limits) return yield* batches;
  const affected = new Map<Limit, string[]>();
  let [position, keptCount] = [0, 0];
  const isKept = (question: Question): boolean => {
    position++;
    const limit = limits.find(({ isExceeded }) => isExceeded(question));
    if (!limit) return true;
    // The position in a continued file is unknown.
    affected.getOrInsert(limit, []).push(continued ? question.id : String(position));
    if (!onNote && !limit.adjustment) throw new InputError(`Question ${question.id}: ${limit.reason}.`);
    return limit.adjustment !== undefined;
  };
  for await (const batch of batches) {
    const kept = batch.filter(isKept);
    keptCount += kept.length;
    if (kept.length) yield kept;
  }
  if (position > 0 && keptCount === 0 && !continued)
    throw new InputError(`No question can be exported, because ${[...affected.keys()][0].reason}.`);
  for (const [limit, references] of affected) onNote?.(formatNote(limit, references));
}
