export { DifficultyEstimator } from './estimator.ts';
export { fitFailureModel, type GradedQuestion, isLikelyToFail, listPredicateLabels } from './failure-model.ts';
