// `querist/training`: training, running and scoring models.
export type { Example, Subgraph } from '../../common/index.ts';
export { readVectors, type Vectors } from '../../ml/embeddings/index.ts';
export {
  type Likelihood,
  type Prompt,
  ThreadedQuestionModel as QuestionModel,
  type Wording,
  type WordingOptions,
} from '../../ml/model/index.ts';
export type { RuntimeOptions } from '../../ml/nn/index.ts';
export { type Evaluation, type EvaluationOptions, evaluate, readExamples } from '../../training/datasets/index.ts';
export {
  labelLevels,
  readSplits,
  type Settings,
  type TrainOptions,
  type TrainResult,
  train,
} from '../../training/index.ts';
