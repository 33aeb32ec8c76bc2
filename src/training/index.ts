export type { Settings } from '../ml/model/index.ts';
export { listVectorKeys } from './initialization.ts';
export { labelLevels } from './label-levels.ts';
export { PRESETS } from './presets.ts';
export { readSplits } from './splits.ts';
export { type TrainOptions, type TrainResult, train } from './train.ts';
