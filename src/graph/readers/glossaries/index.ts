import type { Reading } from '../reading.ts';
import type { Grid } from '../tables/grid.ts';
import { readQuestionSheet } from './question-sheets.ts';
import { readGlossary } from './terms.ts';
import { readWordList } from './word-lists.ts';

const READERS = [readQuestionSheet, readWordList, readGlossary];

/** Reads the question sheets, word lists and glossaries among `grids`, and returns the others. */
export function takeGlossaries(grids: Grid[], reading: Reading): Grid[] {
  if (reading.options.rows) return grids;
  return grids.filter((grid) => !READERS.some((read) => read(grid, reading, grids.length === 1)));
}
