import * as z from 'zod';
import { InputError, LEVELS, parseJsonLine } from '../../common/index.ts';
import type { Entry } from './sample.ts';

const MAX_QUESTION_LENGTH = 2000;

const label = z.union([z.string(), z.object({ label: z.string() }).transform((answer) => answer.label)]);
const level = z.enum(LEVELS);
const recordSchema = z.object({
  id: z.union([z.string(), z.number()]).optional(),
  question: z.string().trim().min(1).max(MAX_QUESTION_LENGTH),
  facts: z.array(z.tuple([z.string(), z.string(), z.string()])).optional(),
  answers: z.array(label).optional(),
  difficulty: z.union([level, z.object({ level }).transform((difficulty) => difficulty.level)]).optional(),
});

/** Takes a question as Querist writes it, or any record with a `question`. Without an id, `position` is its key. */
export function toEntry(record: unknown, position: number, location: string): Entry {
  const { data, error } = recordSchema.safeParse(record);
  if (error) throw new InputError(`${location}: ${error.issues[0].path.join('.')}: ${error.issues[0].message}`);
  const { id = position, question, facts, answers, difficulty } = data;
  return { key: String(id), question, facts: facts?.length ? facts : undefined, answers, level: difficulty };
}

/** Reads a system's output: JSON Lines, or one question a line. Blank lines count, so that files stay aligned. */
export function parseEntries(text: string, name: string): Entry[] {
  if (text.includes('\0') || text.includes('\ufffd'))
    throw new InputError(`${name}: this is not UTF-8 text. Save it as UTF-8.`);
  const isJson = /^\s*(?:\{|\[\s*[{"])/.test(text);
  return text.split(/\r\n?|\n/).flatMap((raw, index) => {
    const [line, location] = [raw.trim(), `${name}, line ${index + 1}`];
    return line ? [toEntry(isJson ? parseJsonLine(line, location) : { question: line }, index, location)] : [];
  });
}
