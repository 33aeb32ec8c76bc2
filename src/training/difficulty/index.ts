export {
  applyScale,
  fitScale,
  type LevelOptions,
  type Measurement,
  type Measurers,
  measure,
  type Rating,
  rateCorpus,
  type Scale,
} from './estimator.ts';
export { offlineMeasurers } from './gazetteer.ts';
export { collectItemEntities, entitiesOfGraph, itemOfExample, toRatingItem } from './inputs.ts';
export { mediaWikiCounter, type OnlineOptions, spotlightLinker, tagmeLinker } from './online.ts';
export { type RateOptions, rateQuestions } from './questions.ts';
export type { EntityLinker, EntityRecord, HitCounter, Link, RatingItem } from './types.ts';
