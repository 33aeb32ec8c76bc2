// The content of a question on paper, which the HTML and Word formats lay out.
import { getBooleanAnswer, getLetteredChoices, type Question } from '../common/index.ts';
import { formatAllAnswers, toLetter } from './answers.ts';
import { createTask, formatStem } from './task.ts';
import { getTranslation } from './translations.ts';

export interface PrintedQuestion {
  stem: string;
  /** Listed with letters. */
  options: string[];
  /** Each has a blank for the letter of an option. */
  prompts: string[];
  /** A line under the stem. */
  hint?: string;
  hasBlank: boolean;
  /** In the answer key: the letter of the correct option, the answer, and its aliases and level. */
  letter?: string;
  answer: string;
  notes: string;
  explanation: string;
}

export function createPrintedQuestion(question: Question): PrintedQuestion {
  const { answers, difficulty, explanation, lang } = question;
  const translation = getTranslation(lang);
  const level = translation[difficulty.level];
  const shared = { stem: formatStem(question), explanation, options: [], prompts: [], hasBlank: false, notes: level };
  const task = question.options && createTask(question);
  if (task?.kind === 'multiple' || task?.kind === 'match') {
    const { stem, labels: options, correctIndices } = task;
    const prompts = task.kind === 'match' ? task.prompts : [];
    const indices = prompts.length ? correctIndices : correctIndices.toSorted((a, b) => a - b);
    const answer = indices.map((index) => options[index]).join('; ');
    return { ...shared, stem, options, prompts, letter: indices.map(toLetter).join(', '), answer };
  }
  const choices = getLetteredChoices(question);
  if (choices) {
    const { labels, correctIndex } = choices;
    return { ...shared, options: labels, letter: toLetter(correctIndex), answer: labels[correctIndex] };
  }
  const answer = formatAllAnswers(question);
  if (getBooleanAnswer(question) !== undefined)
    return {
      ...shared,
      answer,
      hint: question.choices?.map(({ label }) => label).join(' / ') ?? `${translation.yes} / ${translation.no}`,
    };
  const aliases = answers.flatMap((each) => each.aliases ?? []);
  return {
    ...shared,
    answer,
    hasBlank: true,
    hint: answers.length > 1 ? translation.answerCount(answers.length) : undefined,
    notes: aliases.length ? `${translation.also} ${aliases.join('; ')} · ${level}` : level,
  };
}
