export { type ConvertOptions, convertQuestionSets, type Skipped } from './convert.ts';
export { type Evaluation, type EvaluationOptions, evaluate, readQuestionLines } from './evaluation.ts';
export { formatExample, getSubgraphKey, readExamples } from './examples.ts';
export { readFacts } from './facts.ts';
export { applyLevels } from './levels.ts';
export { type SplitOptions, type Splits, splitExamples } from './split.ts';
export { readSubgraphs, type SubgraphOptions } from './subgraphs.ts';
