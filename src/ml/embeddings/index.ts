export { evaluateLinkPrediction } from './link-prediction.ts';
export { hasOpenKeTriples, readOpenKeTriples } from './openke.ts';
export { readVectors } from './read-vectors.ts';
export { type SkipGramOptions, trainSkipGram } from './skip-gram.ts';
export { type TransEOptions, trainTransE } from './transe.ts';
export { type Fact, holdOutValidation, indexFacts, type TripleSet } from './triples.ts';
export { detectVectorFormat, type VectorFormat, writeVectors } from './vector-files.ts';
export { averageWordVectors, toStoredKey, Vectors } from './vectors.ts';
