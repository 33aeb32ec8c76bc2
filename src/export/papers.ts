// Paper B: the questions of paper A, each at another position and with its options in another order.
import { getLetteredChoices, hashText, type Labelled, type Question, Random } from '../common/index.ts';
import type { Batches } from './exporter.ts';

export const PAPERS = ['A', 'B'] as const;
export type Paper = (typeof PAPERS)[number];

/** Sattolo's algorithm, which leaves no item at its index. */
function derange<Item>(items: Item[], seedText: string): Item[] {
  const random = new Random(hashText(seedText));
  const result = [...items];
  for (let index = result.length - 1; index > 0; index--) {
    const other = random.below(index);
    [result[index], result[other]] = [result[other], result[index]];
  }
  return result;
}

/** A derangement, unless that is the solution, in which case its reverse. */
function derangeOptions({ id, answers }: Question, options: Labelled[]): Labelled[] {
  const deranged = derange(options, id);
  return deranged.every(({ value }, index) => value === answers[index]?.value) ? deranged.reverse() : deranged;
}

function derangeChoices(question: Question): Question {
  const { id, choices, options } = question;
  // The text lists the options too, so only the formats that lay them out from `options` show the new order.
  if (options) return { ...question, options: derangeOptions(question, options) };
  return choices && getLetteredChoices(question) ? { ...question, choices: derange(choices, id) } : question;
}

export async function* createPaperB(batches: Batches): Batches {
  const questions = (await Array.fromAsync(batches)).flat();
  if (questions.length) yield derange(questions, questions[0].id).map(derangeChoices);
}
