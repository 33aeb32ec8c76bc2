export { listPassageIds } from './assignment.ts';
export { findReifiedEdge, type StoredFact, writeEdgeProperty, writeFactSentence } from './facts.ts';
export { createPassageLookup, listPassages } from './passages.ts';
