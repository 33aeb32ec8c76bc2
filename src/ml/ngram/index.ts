export { type NgramOptions, trainNgram } from './kneser-ney.ts';
export type { NgramModel } from './model.ts';
export { readArpa } from './read-arpa.ts';
export { writeArpa } from './write-arpa.ts';
