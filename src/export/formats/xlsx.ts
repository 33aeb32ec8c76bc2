import { InputError, type Question } from '../../common/index.ts';
import { toLetter } from '../answers.ts';
import type { Exporter } from '../exporter.ts';
import { checkFormat } from '../registry.ts';
import { type Cell, type Column, createTableColumns } from '../table.ts';
import { createTextCell, type SheetCell, writeWorkbook } from '../workbook.ts';

const MAX_CELL_LENGTH = 32_767;
const WIDTHS: Record<string, number> = {
  question: 70,
  explanation: 70,
  correct: 8,
  level: 9,
  score: 8,
  hops: 6,
  shape: 13,
};

function createSheetCell(value: Cell, id: string): SheetCell {
  if (typeof value === 'number') return value;
  if (value.length > MAX_CELL_LENGTH) {
    throw new InputError(`Question ${id} needs a cell of more than 32,767 characters, which Excel forbids. Use CSV.`);
  }
  return createTextCell(value);
}

function createChoiceColumns(questions: Question[]): Column[] {
  const length = questions.reduce((most, { choices = [] }) => Math.max(most, choices.length), 0);
  return Array.from({ length }, (_, index) => [
    `choice ${toLetter(index)}`,
    ({ choices }) => choices?.[index]?.label ?? '',
  ]);
}

export const exporter: Exporter = async function* (batches) {
  const questions: Question[] = [];
  for await (const batch of batches) checkFormat('xlsx', questions.push(...batch));
  const columns = createTableColumns(createChoiceColumns(questions));
  const rows: SheetCell[][] = [
    columns.map(([value]) => ({ value, fontWeight: 'bold' })),
    ...questions.map((question) => columns.map(([, cell]) => createSheetCell(cell(question), question.id))),
  ];
  yield await writeWorkbook(
    rows,
    columns.map(([heading]) => WIDTHS[heading] ?? 22),
    1,
  );
};
