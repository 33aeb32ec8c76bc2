import { type Exporter, renderQuestions } from '../exporter.ts';
import { type Cell, createTableColumns, joinCell } from '../table.ts';

/**
 * A spreadsheet may skip leading blanks, and may take the full-width signs for the plain ones.
 * A label's own leading apostrophe gets another, so that the guard can be taken off again.
 */
const FORMULA = /^'*(?:[\t\r]|\s*[-=+@－＝＋＠])/;
const NEGATIVE_NUMBER = /^-\d[\d,]*(?:\.\d+)?(?:e[-+]?\d+)?$/i;

const COLUMNS = createTableColumns([
  ['choices', ({ choices = [] }) => joinCell(choices.map(({ label }) => label))],
]).concat([
  ['cypher', ({ cypher = '' }) => cypher],
  ['sql', ({ sql = '' }) => sql],
  ['passages', ({ passages = [] }) => joinCell(passages)],
  ['answerable', ({ answers }) => String(answers.length > 0)],
  ['correction', ({ correction = '' }) => correction],
  ['variant_of', ({ variantOf = '' }) => variantOf],
]);

function formatField(cell: Cell): string {
  if (typeof cell === 'number') return String(cell);
  const text = FORMULA.test(cell) && !NEGATIVE_NUMBER.test(cell) ? `'${cell}` : cell;
  return /[",;\t\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

export const formatCsvRow = (cells: readonly Cell[]): string => `${cells.map(formatField).join(',')}\r\n`;

export const exporter: Exporter = async function* (batches, { continued, headerLine }) {
  const headings = headerLine?.split(',');
  const columns = COLUMNS.filter(([heading]) => headings?.includes(heading) ?? true);
  if (!continued) yield `${COLUMNS.map(([heading]) => heading).join(',')}\r\n`;
  yield* renderQuestions(batches, (question) => formatCsvRow(columns.map(([, cell]) => cell(question))));
};
