export { buildChoices, listStatedChoices, positionCorrectChoice, toLabelled } from './choices.ts';
export { areNearDuplicates, createFalseNegativeTest, isMisspelling } from './false-negatives.ts';
export { type Similarity, sampleDistractors } from './sample.ts';
