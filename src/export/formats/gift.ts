import type { Question } from '../../common/index.ts';
import { listTags, toSingleLine } from '../answers.ts';
import { type Exporter, renderQuestions } from '../exporter.ts';
import { createTask, escapeCategory, escapeWildcards, formatPlainNumber, getOptionGrade, type Task } from '../task.ts';

/** Moodle's importer turns `&&058;` and the like into other characters, and has no escape for them. */
const PLACEHOLDER = /&(?=&\d{3})/g;

function escapeGift(text: string): string {
  return text
    .replace(/[\\~=#{}:]/g, '\\$&')
    .replace(/\r\n?|\n/g, '\\n')
    .replace(PLACEHOLDER, '&\u2060');
}

/** A marker of our own stops a label's start from being read as a weight or a format. */
function formatOption(label: string): string {
  return `${/^\s*[%[]/.test(label) ? '[plain]' : ''}${escapeGift(label)}`;
}

/** `->` would make the question a matching one. A wildcard inside it still accepts what the student types. */
function formatShortAnswer(label: string): string {
  return formatOption(escapeWildcards(label).replaceAll('->', '-*>').replace(PLACEHOLDER, '&*'));
}

function formatAnswerLines(task: Task): string[] {
  if (task.kind === 'pick')
    return task.labels.map((label, index) => `${index === task.correctIndex ? '=' : '~'}${formatOption(label)}`);
  if (task.kind === 'multiple')
    return task.labels.map((label, index) => `~%${getOptionGrade(task.correctIndices, index)}%${formatOption(label)}`);
  if (task.kind === 'match') {
    const breakArrows = (text: string): string => text.replaceAll('->', '-\u2060>');
    const answers = task.correctIndices.map((index) => escapeGift(breakArrows(task.labels[index])));
    return task.prompts.map((prompt, index) => `=${formatOption(breakArrows(prompt))} -> ${answers[index]}`);
  }
  if (!task.numbers) return task.accepted.map((label) => `=${formatShortAnswer(label)}`);
  return task.numbers.map(({ number, tolerance }) => `=${formatPlainNumber(number)}:${formatPlainNumber(tolerance)}`);
}

function formatEntry(question: Question): string {
  const task = createTask(question);
  const lines = formatAnswerLines(task);
  if (question.explanation) lines.push(`####[plain]${escapeGift(question.explanation)}`);
  const tags = listTags(question).map((tag) => `[tag:${tag}]`);
  const id = /^[\w-]+$/.test(question.id) ? `[id:${question.id}] ` : '';
  const opening = task.kind === 'typed' && task.numbers ? '{#' : '{';
  return `// ${id}${tags.join(' ')}\n::${escapeGift(toSingleLine(question.question))}::[plain]${escapeGift(task.stem)}${opening}\n  ${lines.join('\n  ')}\n}\n\n`;
}

export const exporter: Exporter = async function* (batches, { title, continued }) {
  if (title && !continued) yield `$CATEGORY: ${escapeCategory(toSingleLine(title))}\n\n`;
  yield* renderQuestions(batches, formatEntry);
};
