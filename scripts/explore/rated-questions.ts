import { join } from 'node:path';
import { readText } from '../../src/common/index.ts';

export interface RatedQuestion {
  question: string;
  /** The share of five raters who called it well formed. */
  rating: number;
}

/** A split of Faruqui and Das's query well-formedness data. */
export async function readRatedQuestions(data: string, split: string): Promise<RatedQuestion[]> {
  const lines = (await readText(join(data, `queries/wellformedness/${split}.tsv.gz`))).trim().split('\n');
  return lines.map((line) => line.split('\t')).map(([question, rating]) => ({ question, rating: Number(rating) }));
}
