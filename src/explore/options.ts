import * as z from 'zod';

const MAX_ITERATIONS = 1_000_000;
const MAX_SEEDS = 1_000_000;

export const expandOptionsSchema = z.strictObject({
  maxIterations: z.int().min(0).max(MAX_ITERATIONS).default(1000).describe('how many questions to search for'),
  order: z
    .enum(['breadth-first', 'best-first'])
    .default('breadth-first')
    .describe('search for the oldest question next, as the paper does, or for the most relevant'),
  concurrency: z.int().min(1).max(64).default(4).describe('searches under way at once; the result is the same'),
});

export const selectOptionsSchema = z.strictObject({
  minRelevance: z.number().min(-1).max(1).optional().describe('the least relevance to keep; calibrated if absent'),
  minUnlinkedRelevance: z
    .number()
    .min(-1)
    .max(1)
    .optional()
    .describe('the same for a question that names nothing in the graph; else minRelevance, or calibrated'),
  minFluency: z.number().max(1).optional().describe('the least fluency to keep; calibrated if absent'),
  top: z.int().min(1).optional().describe('keep only this many, in place of the calibrated thresholds'),
  rankBy: z.enum(['fluency', 'relevance', 'both']).default('both').describe('what decides the top questions'),
  foundOnly: z.boolean().default(false).describe('leave out the seeds that no source suggested'),
  filter: z.boolean().default(true).describe('false keeps everything that was found'),
  lang: z.string().min(1).default('en').describe('the language of the questions'),
});

export const seedOptionsSchema = z.strictObject({
  maxSeeds: z.int().min(1).max(MAX_SEEDS).default(500).describe('the most seeds to draw from a graph'),
  seed: z.int().default(1).describe('decides which facts give seeds, where there are too many'),
});

/** The one description of an exploration's options, for the library, the command line and the HTTP API. */
export const exploreOptionsSchema = z.strictObject({
  ...seedOptionsSchema.shape,
  ...expandOptionsSchema.shape,
  ...selectOptionsSchema.shape,
});

export type SeedOptions = z.input<typeof seedOptionsSchema>;
export type ExpandOptions = z.input<typeof expandOptionsSchema>;
export type SelectOptions = z.input<typeof selectOptionsSchema>;
export type ExploreOptions = z.input<typeof exploreOptionsSchema>;
