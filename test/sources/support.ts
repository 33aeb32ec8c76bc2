import { expect } from 'vitest';
import { createChecker, generateUpTo } from '../support/graphs.ts';

/** Every question of a graph, checked against Oxigraph, by its text. */
export async function askAll(graph, options = {}) {
  const questions = await generateUpTo(graph, { complete: true, ...options });
  expect(createChecker(graph).findViolations(questions)).toEqual([]);
  return new Map(questions.map((record) => [record.question, record]));
}

export const listLabels = (items) => items.map(({ label }) => label).sort();

export const toAnswerTable = (questions) =>
  Object.fromEntries([...questions].map(([text, { answers }]) => [text, listLabels(answers).join('; ')]));
