export {
  addConstraint,
  buildJoin,
  type Constraint,
  constrainByMention,
  createPartialSet,
  type PartialSet,
} from './partial-set.ts';
export { isMeasure } from './predicate-tests.ts';
export { estimateQuestionQuality } from './quality.ts';
export { Sampler } from './sampler.ts';
export { isInScope, type Scope } from './scope.ts';
export { FALLBACK_START } from './strata.ts';
export { measureMembers } from './strategies/groups.ts';
export { MIN_RELATIVE_DIFFERENCE } from './strategies/rankings.ts';
