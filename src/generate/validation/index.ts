export { isStatedQuestion, leaksAnswer, leaksInMentions, leaksInText, mayLeakAnswer } from './answer-leaks.ts';
export { addRejections, REJECTIONS, type Rejection, type RejectionCounts } from './rejections.ts';
export { checkAnswers, checkCompleteness, checkJoins, type ValidationOptions, validateInstance } from './validate.ts';
