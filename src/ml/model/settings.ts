import * as z from 'zod';

const createCountSchema = (maximum: number): z.ZodNumber => z.int().min(1).max(maximum);
const share = z.number().min(0).lt(1);

/** The architecture. Fine-tuning cannot change these. */
export const architectureSchema = z.object({
  /** `triples`: the paper's vector for each triple. `words`: the folded pattern's words. `draft`: the grammar's wording. */
  source: z.enum(['triples', 'words', 'draft']),
  answerEncoding: z.boolean(),
  width: createCountSchema(2048).min(8),
  heads: createCountSchema(64),
  feedForward: createCountSchema(8192),
  encoderLayers: createCountSchema(24),
  decoderLayers: createCountSchema(24),
  /** Of a subject, predicate or object within a triple's vector; at most a third of `width` is used. */
  entityWidth: createCountSchema(2048),
});

export const searchSchema = z.object({
  beam: createCountSchema(100),
  /** Above 0, this many questions are sampled instead of a beam search, and the consensus one is returned. */
  samples: z.int().min(0).max(2000),
  /** Above 1, longer samples win more often. Training fits it on dev. */
  lengthFactor: z.number().positive().optional(),
});

const learningSchema = z.object({
  epochs: createCountSchema(10_000),
  batchSize: createCountSchema(4096),
  /** `noam` falls with the step's square root, and `learningRate` is its factor; `linear` falls from it to zero. */
  schedule: z.enum(['noam', 'linear']),
  learningRate: z.number().positive(),
  warmupSteps: createCountSchema(1e6),
  beta2: share,
  weightDecay: share,
  dropout: share,
  /** How often a name's word, a predicate's identity or an earlier word of the question is hidden. */
  wordDropout: share,
  labelSmoothing: share,
  /** The model is a running average of the weights over about this share of the steps so far; 0 for none. */
  averaging: share,
  /** Rarer words, entities and predicates are unknown to the model. */
  minCount: createCountSchema(1e6),
  /** Which epoch's weights are kept: those with the lowest dev perplexity, or the last. */
  keep: z.enum(['perplexity', 'last']),
});

export const settingsSchema = z
  .strictObject({ ...architectureSchema.shape, ...searchSchema.shape, ...learningSchema.shape })
  .refine(({ width, heads }) => width % heads === 0, { path: ['width'], error: 'must be a multiple of heads' });

export type Settings = z.infer<typeof settingsSchema>;
export type SearchSettings = z.infer<typeof searchSchema>;
