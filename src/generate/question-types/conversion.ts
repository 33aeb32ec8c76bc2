import type { Labelled, Question } from '../../common/index.ts';
import type { QueryInstance } from '../instances/index.ts';
import type { QuestionBuilder } from '../question-builder.ts';
import type { Sampler } from '../sampling/index.ts';
import type { Instructions } from './instructions.ts';

/** A proved question, and what is needed to derive one of another type from it. */
export interface Conversion {
  instance: QueryInstance;
  question: Question;
  builder: QuestionBuilder;
  sampler: Sampler;
  /** The stratum that `instance` was drawn from. */
  stratum: number;
  instructions: Instructions;
  optionCount: number;
}

/** The stem, then the prompts and options on lines of their own, so that the text is complete without the other fields. */
export function formatListQuestion(stem: string, options: Labelled[], prompts: string[] = []): string {
  const lines = [
    stem,
    ...prompts.map((prompt, index) => `${index + 1}. ${prompt}`),
    options.map(({ label }) => label).join('; '),
  ];
  return lines.map((line) => line.replace(/[\r\n]+/g, ' ')).join('\n');
}
