import * as z from 'zod';
import { InputError } from './errors.ts';
import { LEVELS, QUESTION_TYPES, SHAPES, VARIANTS } from './question.ts';

const MAX_COUNT = 10_000_000;
const MAX_HOPS = 4;
export const MAX_CHOICES = 10;
const PRESETS = ['rag', 'quiz'] as const;
export type Preset = (typeof PRESETS)[number];

const names = z.array(z.string().min(1)).min(1);

/** The one description of a run's options, for the library, the command line and the HTTP API. */
export const generateOptionsSchema = z.strictObject({
  count: z.int().min(1).max(MAX_COUNT).default(20).describe('how many questions'),
  seed: z.int().default(1).describe('the same graph, options and seed give the same questions'),
  hops: z.array(z.int().min(1).max(MAX_HOPS)).min(1).optional().describe('numbers of hops to allow'),
  shapes: z.array(z.enum(SHAPES)).min(1).optional().describe('shapes to allow'),
  preset: z
    .enum(PRESETS)
    .optional()
    .describe('a mix of shapes: every kind, for testing a system, or those that suit pupils'),
  predicates: names.optional().describe('use only these predicates, by label or IRI'),
  types: names.optional().describe('ask only for answers of these types'),
  topics: names
    .optional()
    .describe('ask only questions that name one of these entities or values, or a member of these classes'),
  where: z
    .array(z.string().regex(/^[^=]+=./s, 'expected COLUMN=VALUE'))
    .min(1)
    .optional()
    .describe('ask only about the rows or entities that have this value'),
  cover: z.boolean().default(false).describe('ask about every row before any twice'),
  difficulty: z
    .union([
      z.enum(LEVELS),
      z.array(z.enum(LEVELS)).min(1),
      z
        .partialRecord(z.enum(LEVELS), z.number().positive())
        .refine((shares) => Object.keys(shares).length > 0, 'name at least one level'),
    ])
    .optional()
    .describe('one level, several in equal shares, or a share for each'),
  paired: z
    .boolean()
    .default(false)
    .describe('ask for each answer at two levels: by a name, then by a description that fits only it'),
  variants: z.array(z.enum(VARIANTS)).min(1).optional().describe('follow each question by these rewordings of it'),
  questionType: z.enum(QUESTION_TYPES).optional().describe('write every question as this type'),
  choices: z.int().min(2).max(MAX_CHOICES).optional().describe('make multiple choice, with this many options'),
  maxAnswers: z.int().min(1).max(1000).default(8).describe('the most answers that one question may have'),
  complete: z.boolean().default(false).describe('the graph lacks no facts, so counts need not say "in this data"'),
  writer: z.enum(['auto', 'grammar', 'template', 'neural']).default('auto').describe('what puts patterns into words'),
});

export type GenerateOptions = z.input<typeof generateOptionsSchema>;

/** Where one system fails, as a linear model over named features. */
export interface FailureModel {
  weights: Record<string, number>;
  /** A question is hard for the system if its log-odds of failure reach this. */
  minScore: number;
}

/** `model` is a path and `failureModel` is fitted, so the schema, which also serves HTTP, leaves them out. */
export type Settings = z.output<typeof generateOptionsSchema> & { model?: string; failureModel?: FailureModel };

/** Checks options and fills in their defaults. */
export function parseOptions<Schema extends z.ZodType>(schema: Schema, options: unknown): z.output<Schema> {
  const result = schema.safeParse(options);
  if (result.success) return result.data;
  const { path, message } = result.error.issues[0];
  throw new InputError(path.length ? `Option ${String(path[0])}: ${message}` : message);
}
