export { toNameKey } from './homonyms.ts';
export { getTargetNoun } from './kinds.ts';
export { extractIriLabel } from './labels.ts';
export { lexiconSchema, parseLexicon, readLexicon } from './lexicon-file.ts';
export { CUE_LENGTH, type EntityMention, type Names } from './names.ts';
export type { DirectedPredicate, Predicate } from './predicate.ts';
export { type Profile, type ProfileOptions, profileGraph } from './profile.ts';
export { forEachPredicate, sampleEvenly } from './statistics.ts';
export type { StatedType } from './types.ts';
