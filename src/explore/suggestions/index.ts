export { createLogSource } from './log.ts';
export { openSource } from './open.ts';
export { readQueries } from './query-file.ts';
export type { SourceOptions, SuggestionSource } from './types.ts';
export { STOP_WORDS, tokenizeQuery } from './words.ts';
