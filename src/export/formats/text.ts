import type { Question } from '../../common/index.ts';
import { getLetteredChoices } from '../../common/index.ts';
import { formatModelAnswer, toLetter, toSingleLine } from '../answers.ts';
import { type Exporter, renderQuestions } from '../exporter.ts';

function entry(question: Question, index: number): string {
  const { difficulty, hops } = question;
  const options = getLetteredChoices(question)?.labels ?? [];
  const lines = [
    question.question,
    ...options.map((label, position) => `${toLetter(position)}. ${label}`),
    `Answer: ${formatModelAnswer(question)} (${difficulty.level}, ${hops} ${hops === 1 ? 'hop' : 'hops'})`,
  ];
  // Control characters in a label could steer the terminal.
  const shown = lines.map((line) => toSingleLine(line).replace(/\p{Cc}/gu, '\ufffd'));
  const number = `${index + 1}. `;
  return `${index ? '\n' : ''}${number}${shown.join(`\n${' '.repeat(number.length)}`)}\n`;
}

export const exporter: Exporter = (batches) => renderQuestions(batches, entry);
