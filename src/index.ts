// `querist`: graphs in, questions out. The other entry points are in api/.
export {
  type Answer,
  type Difficulty,
  type Fact,
  type GenerateOptions,
  InputError,
  type Labelled,
  type Level,
  type Lexicon,
  type OnProgress,
  type Passage,
  type Question,
  ServiceError,
  type Shape,
  type Subgraph,
  TooFewQuestionsError,
} from './common/index.ts';
export {
  type FileOptions,
  type GraphSource,
  generate,
  generateToFile,
  listPassages,
  type RunOptions,
  type Source,
  type Verification,
  verify,
} from './generate/index.ts';
export { formatLlmPrompt, type GraphReport, inferredLexicon, inspect } from './generate/inspect/index.ts';
export { type Graph, type GraphInput, type ReadOptions, readGraph, toNTriples } from './graph/index.ts';
export { type SubgraphOptions, wordSubgraph } from './language/index.ts';
export {
  type Annotations,
  createLlmAnnotator,
  type Profile,
  type ProfileOptions,
  profileGraph,
  profileGraphAsync,
  readLexicon,
  type SchemaAnnotator,
  type SchemaSummary,
} from './schema/index.ts';
