export { extractDefinition, maskDefinition } from './definitions.ts';
export { findName, MAX_CLUE_LENGTH, removeLeadingName, splitSentences, toQuotable } from './sentences.ts';
