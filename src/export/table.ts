import type { Question } from '../common/index.ts';
import { getChoices } from '../common/index.ts';
import { getNumericAnswer, toLetter } from './answers.ts';

export type Cell = string | number;
export type Column = [heading: string, cell: (question: Question) => Cell];

/** Several values in one cell. */
export function joinCell(values: string[]): string {
  return values.length === 1 ? values[0] : values.map((value) => value.replaceAll('|', '\\|')).join(' | ');
}

function getAnswerCell({ answers, lang }: Question): Cell {
  const quantity = answers.length === 1 ? getNumericAnswer(answers[0], lang) : undefined;
  return quantity && !quantity.unit ? quantity.number : joinCell(answers.map(({ label }) => label));
}

function getCorrectCell(question: Question): Cell {
  const options = getChoices(question);
  return options ? toLetter(options.correctIndex) : '';
}

/** The columns of CSV and xlsx, which differ only in how they lay out the choices. */
export function createTableColumns(choices: Column[]): Column[] {
  return [
    ['id', ({ id }) => id],
    ['question', ({ question }) => question],
    ['answers', getAnswerCell],
    ['aliases', ({ answers }) => joinCell(answers.flatMap(({ aliases }) => aliases ?? []))],
    ...choices,
    ['correct', getCorrectCell],
    ['level', ({ difficulty }) => difficulty.level],
    ['score', ({ difficulty }) => difficulty.score],
    ['hops', ({ hops }) => hops],
    ['shape', ({ shape }) => shape],
    ['explanation', ({ explanation }) => explanation],
    ['sources', ({ sources }) => joinCell([...new Set(sources)])],
    ['sparql', ({ sparql }) => sparql],
  ];
}
