// A question as a player sees it, and the marking of a player's reply.
import { getChoices, type Question } from '../../common/index.ts';
import { isAcceptable } from '../../common/matcher/index.ts';
import { createTask, type Task } from '../../export/index.ts';
import type { AttemptItem } from './quiz-schemas.ts';

/** It holds nothing that tells the answer. */
export function createItem(question: Question, index: number): AttemptItem {
  const task = createTask(question);
  return {
    index,
    question: task.stem,
    lang: question.lang,
    options: task.kind === 'typed' ? undefined : task.labels,
    isMultiple: task.kind === 'multiple' || undefined,
    prompts: task.kind === 'match' ? task.prompts : undefined,
  };
}

function listCorrectLabels(question: Question, task: Task): string[] {
  if (task.kind === 'typed') return question.answers.map(({ label }) => label);
  return (task.kind === 'pick' ? [task.correctIndex] : task.correctIndices).map((index) => task.labels[index]);
}

export function createFeedback(question: Question, isRight: boolean): AttemptItem['feedback'] {
  return { isRight, answers: listCorrectLabels(question, createTask(question)), explanation: question.explanation };
}

/** A choice's text is compared exactly, since the matcher would read a choice such as "B" as a letter. */
export function markReply(question: Question, reply: string): boolean {
  const choices = getChoices(question);
  const index = choices?.labels.findIndex((label) => label.trim() === reply) ?? -1;
  return index < 0 ? reply !== '' && isAcceptable(question, reply) : index === choices?.correctIndex;
}
