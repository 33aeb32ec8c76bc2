// The layout of Kahoot's spreadsheet template: headers in row 8, and questions from row 9.
import type { Question } from '../../common/index.ts';
import { toSingleLine } from '../answers.ts';
import { DEFAULT_TITLE, type Exporter } from '../exporter.ts';
import { KAHOOT_LIMITS } from '../platform-limits.ts';
import { checkFormat } from '../registry.ts';
import { createTask } from '../task.ts';
import { createTextCell, type SheetCell, writeWorkbook } from '../workbook.ts';

const { questionLength, choiceLength, choiceCount } = KAHOOT_LIMITS;
const HEADER_ROW_INDEX = 7;
const TIME_LIMIT_SECONDS = 30;
const COLUMN_INDICES = [...Array(choiceCount).keys()];
const HEADERS = [
  '',
  `Question - max ${questionLength} characters`,
  ...COLUMN_INDICES.map((index) => `Answer ${index + 1} - max ${choiceLength} characters`),
  'Time limit (sec) – 5, 10, 20, 30, 60, 90, 120, or 240 secs',
  'Correct answer(s) - choose at least one',
];

function createRow(question: Question, index: number): SheetCell[] {
  const task = createTask(question);
  if (task.kind !== 'pick') throw new TypeError(`Question ${question.id} has no choices.`);
  // With too many choices, the correct one takes the column that its index gives, so that columns stay balanced.
  const correctIndex = task.correctIndex % choiceCount;
  const labels = task.labels.toSpliced(task.correctIndex, 1).toSpliced(correctIndex, 0, task.labels[task.correctIndex]);
  const texts = [task.stem, ...COLUMN_INDICES.map((column) => labels[column] ?? '')];
  return [index + 1, ...texts.map(toSingleLine).map(createTextCell), TIME_LIMIT_SECONDS, correctIndex + 1];
}

export const exporter: Exporter = async function* (batches, { title = DEFAULT_TITLE }) {
  const questions: Question[] = [];
  for await (const batch of batches) checkFormat('kahoot', questions.push(...batch));
  const preamble = Array.from({ length: HEADER_ROW_INDEX }, (_, row) => [null, createTextCell(row === 1 ? title : '')]);
  const rows = [...preamble, HEADERS.map(createTextCell), ...questions.map(createRow)];
  yield await writeWorkbook(rows, [5, 70, ...COLUMN_INDICES.map(() => 28), 14, 14]);
};
