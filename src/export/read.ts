import * as z from 'zod';
import {
  getCorrectChoices,
  InputError,
  LEVELS,
  MAX_CHOICES,
  QUESTION_TYPES,
  QUESTION_VERSION,
  type Question,
  readJsonLines,
  SHAPES,
} from '../common/index.ts';

const labelled = z.object({ value: z.string(), label: z.string().min(1) });
const strings = z.array(z.string());

const questionSchema = z.object({
  id: z.string().min(1),
  question: z.string().min(1),
  answers: z.array(
    labelled.extend({
      datatype: z.string().optional(),
      language: z.string().optional(),
      aliases: strings.optional(),
    }),
  ),
  answerable: z.boolean().optional(),
  correction: z.string().optional(),
  lang: z.string().optional(),
  mentions: z.array(labelled),
  choices: z.array(labelled).min(2).max(MAX_CHOICES).optional(),
  type: z.enum(QUESTION_TYPES).optional(),
  options: z.array(labelled).min(2).max(MAX_CHOICES).optional(),
  prompts: strings.optional(),
  facts: z.array(z.tuple([z.string(), z.string(), z.string()])),
  sources: strings.optional(),
  passages: strings.optional(),
  explanation: z.string().optional(),
  sparql: z.string(),
  cypher: z.string().optional(),
  sql: z.string().optional(),
  variantOf: z.string().optional(),
  shape: z.enum(SHAPES),
  hops: z.int().min(0).max(1000),
  difficulty: z.object({ level: z.enum(LEVELS), score: z.number().min(0).max(1), reasons: strings.optional() }),
  writer: z.string(),
  edited: z.boolean().optional(),
  version: z.literal(QUESTION_VERSION).optional(),
});

let compiledSchema: typeof questionSchema | undefined;

function getCompiledSchema(): typeof questionSchema {
  compiledSchema ??= z.compile(questionSchema);
  return compiledSchema;
}

/** Checks a stored question. `location` starts the error message. Fields that Querist does not know are kept. */
export function parseQuestion(value: unknown, location: string): Question {
  const version = (value as { version?: unknown } | null)?.version;
  if (typeof version === 'number' && version > QUESTION_VERSION) {
    throw new InputError(
      `${location}: the question has version ${version}, and this Querist reads ${QUESTION_VERSION}. Upgrade Querist.`,
    );
  }
  const issue = getCompiledSchema().safeParse(value).error?.issues[0];
  if (issue) {
    const field = issue.path.join('.') || 'the record';
    throw new InputError(`${location}: not a question as "querist generate" writes it (${field}: ${issue.message})`);
  }
  const question = { ...(value as Question) };
  question.sources ??= [];
  question.explanation ??= '';
  question.version = QUESTION_VERSION;
  if ((question.answers.length === 0) !== (question.answerable === false))
    throw new InputError(`${location}: answers must be empty if "answerable" is false, and only then`);
  const { answers, options, prompts } = question;
  if (options && answers.some(({ value }) => options.every((option) => option.value !== value)))
    throw new InputError(`${location}: every answer must be among "options"`);
  if (prompts && prompts.length !== answers.length) throw new InputError(`${location}: each prompt needs one answer`);
  const correctCount = question.choices ? getCorrectChoices(question).length : 1;
  if (correctCount !== 1) {
    throw new InputError(`${location}: exactly one choice must have the value of an answer, but ${correctCount} do`);
  }
  return question;
}

/** Streams a set saved as JSON Lines, gzipped or not; `-` is standard input. */
export async function* readQuestions(path: string): AsyncGenerator<Question> {
  for await (const { value, location } of readJsonLines(path)) yield parseQuestion(value, location);
}
