// What the API answers with. The schemas describe it in OpenAPI, and the page shares the types.
import * as z from 'zod';
import { LEVELS, type Question, SHAPES } from '../../common/index.ts';
import { CRITERIA } from '../../evaluation/rating/index.ts';
import type { ExploredQuestion, QuestionGroup } from '../../explore/index.ts';
import type { GraphReport } from '../../generate/inspect/index.ts';
import type { Review } from './decision.ts';
import type { LIMITS } from './limits.ts';

const strings = z.array(z.string());
const stored = { id: z.string(), created: z.iso.datetime() };
const labelled = z.looseObject({ value: z.string(), label: z.string() });
const facts = z.array(strings.length(3)).describe('subject, predicate and object, by their labels');

export const errorSchema = z.object({ error: z.string().describe('the cause, and how to correct it') });

export const statusSchema = z.object({
  version: z.string(),
  token: z.string().describe('what a client must send once a quiz or a study is shared'),
  jobs: z.int().describe('how many are running'),
  limits: z.record(z.string(), z.number()),
  writers: strings,
  formats: z.array(z.object({ id: z.string(), extension: z.string(), description: z.string() })),
  sources: z.array(z.object({ id: z.string(), name: z.string() })).describe('what an exploration may search'),
});
export type ServerStatus = z.infer<typeof statusSchema> & { limits: typeof LIMITS };

export const readOptionsSchema = z.strictObject({
  rows: z.enum(['triples', 'entities']).optional().describe("what a table's rows are"),
  headerRow: z.coerce.number().int().min(1).optional().describe("the row that holds a table's header, from 1"),
  sheet: z.string().max(200).optional().describe('the one sheet of a workbook to read, by name or position'),
  encoding: z.string().max(40).optional().describe("a table's character set"),
  dateOrder: z.enum(['dmy', 'mdy']).optional().describe('how to read 01/02/2024'),
  decimalMark: z.enum(['.', ',']).optional().describe('how to read 1,234 and 1.234'),
  relation: z.string().max(200).optional().describe('the name for edges that have none'),
});

export const graphSchema = z.object({
  ...stored,
  name: z.string(),
  readOptions: readOptionsSchema.optional().describe('those of an upload'),
  origin: z.enum(['operator', 'example', 'upload']),
});
export type GraphInfo = z.infer<typeof graphSchema>;

export const graphDetailSchema = graphSchema.extend({
  report: z.looseObject({ triples: z.int(), notes: strings }).describe('as from `querist inspect --json`'),
  changed: strings.describe('the predicates whose wording was changed here, by IRI'),
  lang: z.string().optional().describe('the language that was chosen for questions'),
  hasLexicon: z.boolean().describe('a lexicon was uploaded'),
  hasReply: z.boolean().describe("a chat model's reply was uploaded"),
});
export type GraphDetail = Omit<z.infer<typeof graphDetailSchema>, 'report'> & { report: GraphReport };

const questionSchema = z.looseObject({
  id: z.string(),
  question: z.string(),
  answers: z.array(labelled),
  mentions: z.array(labelled),
  choices: z.array(labelled).optional(),
  facts,
  explanation: z.string(),
  sparql: z.string(),
  shape: z.enum(SHAPES),
  hops: z.int(),
  difficulty: z.object({ level: z.enum(LEVELS), score: z.number(), reasons: strings.optional() }),
  writer: z.string(),
});

const shortfallSchema = z
  .object({ found: z.int(), wanted: z.int(), reason: z.string() })
  .describe('present if fewer questions exist than were asked for');
export type Shortfall = z.infer<typeof shortfallSchema>;

export const generatedSchema = z.object({
  questions: z.array(questionSchema),
  shortfall: shortfallSchema.optional(),
  error: z.string().optional().describe('present if the run failed after its first question'),
});

export const questionLineSchema = z.union([questionSchema, z.object({ shortfall: shortfallSchema }), errorSchema]);
export type QuestionLine = Question | { shortfall: Shortfall };

export const setSchema = z.object({
  ...stored,
  title: z.string(),
  graph: z.string(),
  options: z.looseObject({ count: z.int(), seed: z.int(), complete: z.boolean(), writer: z.string() }),
  size: z.int().describe('less than the count if the run was stopped or fell short'),
  shortfall: shortfallSchema.optional(),
});
export type SetInfo = z.infer<typeof setSchema>;

export const decisionSchema = z.object({
  status: z.enum(['kept', 'dropped', 'open']).optional(),
  wording: z.string().optional(),
  edited: z.boolean().optional(),
  rewordings: strings.optional(),
  wasKept: z.boolean().optional().describe('it was kept before it was dropped'),
  choices: z.array(labelled).optional(),
  hasEditedChoices: z.boolean().optional(),
  rejectedLabels: strings.optional(),
  replacement: questionSchema.optional(),
  rejectedIds: strings.optional(),
});
export const setDetailSchema = setSchema.extend({ review: z.record(z.string(), decisionSchema) });
export type SetDetail = SetInfo & { review: Review };

export const studySchema = z.object({
  ...stored,
  title: z.string(),
  systems: strings,
  criteria: z.array(z.enum(CRITERIA)),
  items: z.int(),
  paired: z.boolean().describe('every system is judged on the same inputs'),
});
export type StudyInfo = z.infer<typeof studySchema>;

export const studyDetailSchema = studySchema.extend({
  raters: z.array(z.object({ name: z.string(), rated: z.int() })),
  figures: z.array(
    z.object({
      criterion: z.enum(CRITERIA),
      system: z.string().nullable().describe('null for all systems together'),
      ratings: z.int(),
      mean: z.number().nullable().describe('from 0 to 1 for a yes/no criterion, else from 1 to 4'),
      agreement: z.number().nullable().describe('the percentage of pairs of raters who agree'),
      alpha: z.number().nullable().describe("Krippendorff's alpha; null where it is undefined"),
    }),
  ),
});
export type StudyDetail = z.infer<typeof studyDetailSchema>;

export const scoresSchema = z.partialRecord(z.enum(CRITERIA), z.int());

export const ballotSchema = z.object({
  scales: z.array(
    z.looseObject({
      criterion: z.enum(CRITERIA),
      prompt: z.string(),
      points: z.array(z.object({ score: z.int(), label: z.string() })),
    }),
  ),
  items: z.array(
    z.object({
      id: z.int(),
      question: z.string(),
      facts: facts.optional(),
      answers: strings.optional(),
      level: z.enum(LEVELS).optional(),
    }),
  ),
  scores: z.record(z.string(), scoresSchema).describe("this rater's scores so far, by item"),
});
export type BlindBallot = z.infer<typeof ballotSchema>;

const thresholds = z.object({ relevance: z.number(), fluency: z.number() });

export const explorationSchema = z.object({
  ...stored,
  title: z.string(),
  searches: z.int(),
  thresholds: thresholds
    .extend({ unlinkedRelevance: z.number(), placeRelevance: z.number().optional() })
    .describe('the calibrated ones'),
  chosen: thresholds.partial().describe('those that the user set'),
  warning: z.string().optional().describe('why the search ended early, or missed some questions'),
});
export type ExplorationInfo = z.infer<typeof explorationSchema>;

export const explorationDetailSchema = explorationSchema.extend({
  questions: z.array(z.looseObject({ question: z.string() })).describe('as from `querist explore`, kept or not'),
  groups: z
    .array(z.looseObject({ question: z.string(), count: z.int(), status: z.enum(['gap', 'answered', 'off-topic']) }))
    .describe('every question that was asked, grouped with its paraphrases, the most asked first'),
});
export type ExplorationDetail = ExplorationInfo & { questions: ExploredQuestion[]; groups: QuestionGroup[] };

const progressSchema = z.object({ stage: z.string(), done: z.int(), total: z.int().optional() });
export type Progress = z.infer<typeof progressSchema>;

export const explorationLineSchema = z.union([
  z.object({ progress: progressSchema }),
  z.object({ exploration: explorationSchema }),
  errorSchema,
]);
export type ExplorationLine = { progress: Progress } | { exploration: ExplorationInfo };
