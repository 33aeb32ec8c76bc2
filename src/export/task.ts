// A question as a quiz platform marks it.
import {
  type Choices,
  getBooleanAnswer,
  getChoices,
  hasOrderedAnswers,
  InputError,
  type Labelled,
  type Question,
} from '../common/index.ts';
import { isAcceptable } from '../common/matcher/index.ts';
import { getNumericAnswer, listSpellings, type NumericAnswer, toSingleLine } from './answers.ts';
import { getTranslation } from './translations.ts';

export type Task = { stem: string } & (
  | ({ kind: 'pick' } & Choices)
  | { kind: 'multiple'; labels: string[]; correctIndices: number[] }
  /** `correctIndices` has the index of a label for each prompt. An ordering's prompts are its positions. */
  | { kind: 'match'; prompts: string[]; labels: string[]; correctIndices: number[] }
  | { kind: 'typed'; accepted: string[]; numbers?: NumericAnswer[] }
);

/** `text`, and the forms of it that a keyboard gives and `grade` accepts. Platforms compare characters exactly. */
function listKeyboardSpellings(question: Question, text: string): string[] {
  if (/^[\0-\x7f]*$/.test(text)) return [text];
  const plain = text
    .replace(/[‘’ʻʼ]/g, "'")
    .replace(/[“”]/g, '"')
    .replace(/[‐‑–—−]/g, '-');
  const unaccented = plain
    .normalize('NFD')
    .replace(/(?<=[a-z])\p{M}+/giu, '')
    .normalize();
  return unaccented !== plain && isAcceptable(question, unaccented) ? [text, plain, unaccented] : [text, plain];
}

/** Undefined unless every answer is a number. */
function getNumericAnswers({ answers, lang }: Question): NumericAnswer[] | undefined {
  const numbers = answers.flatMap((answer) => getNumericAnswer(answer, lang) ?? []);
  return numbers.length > 0 && numbers.length === answers.length ? numbers : undefined;
}

/** The question, with the unit and precision of a numeric answer after `hints`. */
export function formatStem(question: Question, hints: string[] = []): string {
  const translation = getTranslation(question.lang);
  const numbers = question.choices ? [] : (getNumericAnswers(question) ?? []);
  const allHints = [...hints];
  if (numbers[0]?.unit) allHints.push(translation.unit(numbers[0].unit));
  if (numbers.some(({ tolerance }) => tolerance > 0))
    allHints.push(translation.precision(Math.max(...numbers.map(({ decimalCount }) => decimalCount))));
  return allHints.length ? `${question.question} (${allHints.join(' ')})` : question.question;
}

function createListTask(question: Question, options: Labelled[]): Task {
  const { answers, prompts = answers.map((_, index) => String(index + 1)) } = question;
  const list = {
    stem: question.question.split('\n', 1)[0],
    labels: options.map(({ label }) => toSingleLine(label)),
    correctIndices: answers.map(({ value }) => options.findIndex((option) => option.value === value)),
  };
  return hasOrderedAnswers(question) ? { kind: 'match', prompts, ...list } : { kind: 'multiple', ...list };
}

export function createTask(question: Question): Task {
  const { answers, lang } = question;
  if (question.options) return createListTask(question, question.options);
  const { yes, no, giveOneAnswer } = getTranslation(lang);
  const truth = getBooleanAnswer(question);
  const choices =
    getChoices(question) ?? (truth === undefined ? undefined : { labels: [yes, no], correctIndex: truth ? 0 : 1 });
  if (choices) return { kind: 'pick', stem: question.question, ...choices };
  if (answers.length === 0)
    throw new InputError(`Question ${question.id} has no answer, so a quiz cannot mark it. Generate other shapes.`);
  const spellings = answers.flatMap((answer) => listSpellings(answer, lang));
  return {
    kind: 'typed',
    stem: formatStem(question, answers.length > 1 ? [giveOneAnswer] : []),
    accepted: [...new Set(spellings.flatMap((text) => listKeyboardSpellings(question, text)))],
    numbers: getNumericAnswers(question),
  };
}

/** In a Moodle short answer, a bare asterisk matches anything. */
export function escapeWildcards(text: string): string {
  return text.replaceAll('*', '\\*');
}

/** In a Moodle category, a single slash starts a subcategory. */
export function escapeCategory(title: string): string {
  return title.replaceAll('/', '//');
}

/** The percentage for one option of a multiple-answer question, as Moodle's list of grades has it. */
export function getOptionGrade(correctIndices: number[], index: number): number {
  return correctIndices.includes(index) ? Number((100 / correctIndices.length).toFixed(5)) : -100;
}

/** Without an exponent, which GIFT and Canvas do not read. */
export function formatPlainNumber(value: number): string {
  return value.toLocaleString('en', { useGrouping: false, maximumSignificantDigits: 16 });
}
