export { Answerer } from './answers/answerer.ts';
export { classifyDomains, readLabelledTexts } from './domains.ts';
export { expand } from './expand.ts';
export { type Exploration, type ExploreInput, explore } from './explore.ts';
export { createNgramScorer } from './fluency.ts';
export {
  findGaps,
  type Gap,
  GROUP_STATUSES,
  type GroupStatus,
  groupQuestions,
  type QuestionGroup,
  sortByCount,
  sumCounts,
} from './gaps.ts';
export { loadEmbedder, loadFluency, loadModels, type ModelChoice, type Models } from './models.ts';
export * from './options.ts';
export * from './record.ts';
export { encodeQuestions, encodeReport } from './report.ts';
export { createScorer } from './score.ts';
export { generateSeeds, type Seed } from './seeds.ts';
export { computeThresholds, select, type Thresholds } from './select.ts';
export {
  createLogSource,
  openSource,
  readQueries,
  type SourceOptions,
  type SuggestionSource,
} from './suggestions/index.ts';
