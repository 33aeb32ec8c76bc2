export { getWikidataLabel } from './built-in/wikidata.ts';
export type { Usage, ValueKind } from './entry.ts';
export { CURATED_CONFIDENCE, createPhrasing, type End, extractRelationalNoun, type Phrasing } from './phrasing.ts';
