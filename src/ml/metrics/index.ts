export { bleu4, gleu, rougeL, type Score, type ScoreOptions, type Scores, scoreAll } from './evaluate.ts';
export { tokenize } from './segments.ts';
