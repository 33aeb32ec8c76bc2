// The parser takes 100 ms to load, so it has an entry of its own.
export { type ParsedQuery, parseSparql } from './parse.ts';
