import { toFoldedWords } from '../../common/english/index.ts';
import { LEVELS, type Question } from '../../common/index.ts';
import { type Similarity, sampleDistractors, toLabelled } from '../distractors/index.ts';
import type { Rejection } from '../validation/index.ts';
import { type Conversion, formatListQuestion } from './conversion.ts';

/** The options are every answer, and distractors that keep guarantee 5. */
export function buildSelectAll({
  instance,
  question,
  builder,
  instructions,
  optionCount,
}: Conversion): Question | Rejection {
  const { id, answers, difficulty } = question;
  if (answers.length < 2) return 'other-type';
  const random = builder.createRandom(id);
  const distractors = sampleDistractors(instance, {
    count: optionCount - answers.length,
    similarity: LEVELS.indexOf(difficulty.level) as Similarity,
    random,
    questionWords: toFoldedWords(question.question),
  });
  if (!distractors) return 'no-distractors';
  const options = random.shuffle([...answers, ...distractors.map(({ answer }) => answer)].map(toLabelled));
  return {
    ...question,
    question: formatListQuestion(`${question.question} ${instructions.selectAll}`, options),
    options,
  };
}
