// The type of a question's answers and choices. No Node module is imported, since the matcher bundles this file.
import { InputError } from './errors.ts';
import { getLiteralKind } from './literals.ts';
import type { Answer, Question } from './question.ts';

export interface Choices {
  labels: string[];
  /** The index of the one correct choice. */
  correctIndex: number;
}

type ChoiceFields = Pick<Question, 'id' | 'answers' | 'choices'>;

export function isDate({ datatype = '' }: Answer): boolean {
  return getLiteralKind(datatype) === 'time';
}

export function isNumber({ datatype = '' }: Answer): boolean {
  return getLiteralKind(datatype) === 'number' || datatype.endsWith('XMLSchema#gYear');
}

/** The answer of a yes/no question; undefined for any other. */
export function getBooleanAnswer({ answers }: Pick<Question, 'answers'>): boolean | undefined {
  const isBoolean = answers.length === 1 && answers[0].datatype?.endsWith('XMLSchema#boolean');
  return isBoolean ? answers[0].value === 'true' : undefined;
}

/** The indices of the choices that are answers. A valid question has exactly one. */
export function getCorrectChoices({ choices = [], answers }: ChoiceFields): number[] {
  return choices.flatMap((choice, index) => (answers.some(({ value }) => value === choice.value) ? [index] : []));
}

export function getChoices(question: ChoiceFields): Choices | undefined {
  if (!question.choices) return undefined;
  const indices = getCorrectChoices(question);
  if (indices.length !== 1)
    throw new InputError(`Question ${question.id} has ${indices.length} right choices; it needs one.`);
  return { labels: question.choices.map(({ label }) => label), correctIndex: indices[0] };
}

/** The choices, except those of a yes/no question, which are not listed with letters. */
export function getLetteredChoices(question: ChoiceFields): Choices | undefined {
  return getBooleanAnswer(question) === undefined ? getChoices(question) : undefined;
}

/** Whether a reply must give the answers in their order. */
export function hasOrderedAnswers({ type }: Pick<Question, 'type'>): boolean {
  return type === 'matching' || type === 'ordering';
}
