// Finds a table's header among its first rows: below any titles and metadata, and over one or several rows.
import { findMode, holdsForMost } from '../../../common/index.ts';
import { getCellText, isNumber, isYear } from '../values/index.ts';
import { computeFieldShare } from './field-names.ts';
import {
  CONTEXT_ROWS,
  contrastsInType,
  contrastsInVocabulary,
  countFilled,
  getSoleText,
  hasOnlyLabels,
  type SheetRow,
} from './rows.ts';

/** The share of a usual row's filled cells that the header must have. */
const MIN_HEADER_FILL = 0.75;
const MAX_HEADER_ROWS = 4;

export interface Header {
  /** Indexes of its first and last rows. */
  firstIndex: number;
  lastIndex: number;
  /** For each column, its labels from the top row down. */
  parts: string[][];
  /** The nearest row above it that has only one text. */
  title?: string;
}

function getContext(rows: SheetRow[], index: number): SheetRow[] {
  return rows.slice(index + 1, index + 1 + CONTEXT_ROWS);
}

/** "Class:,7B,Teacher:,Ms Patel". */
function isMetadataRow({ cells }: SheetRow): boolean {
  const [key, value = ''] = cells.filter(Boolean);
  return key.endsWith(':') && !value.endsWith(':');
}

/** Whether the row's separators are the commas of a sentence. */
function isProse({ raw }: SheetRow): boolean {
  const continuations = raw.slice(1).map(getCellText).filter(Boolean);
  return continuations.length > 0 && continuations.every((text) => text.startsWith(' '));
}

/** A title that fills as many cells as the table does, told by the header below it. */
function isWideTitle(rows: SheetRow[], index: number): boolean {
  const [row, next] = [rows[index], rows[index + 1]];
  const body = getContext(rows, index + 1);
  if (body.length === 0 || countFilled(next.cells) < 2) return false;
  const texts = row.cells.filter(Boolean);
  const fieldShare = computeFieldShare(texts);
  const isSentence = isProse(row) && !isProse(next);
  const isSetApart = next.row > row.row + 1 || row.cells.length !== next.cells.length;
  const hasTitleText = texts.some((text) => /[\d:]/.test(text) || text.split(' ').length > 2);
  // A further line of the preamble may come before the header.
  if (!hasOnlyLabels(next.cells) || isMetadataRow(next)) {
    return isSentence && fieldShare < 1 && texts[0].includes(' ') && isMetadataRow(next);
  }
  if (isSentence && fieldShare < 1 && texts[0].split(' ').length > 2) return true;
  if (!isSentence && !isSetApart && !hasTitleText) return false;
  const nextShare = computeFieldShare(next.cells);
  if (nextShare > fieldShare && contrastsInVocabulary(next.cells, body)) return true;
  const hasCapitals = ({ cells }: SheetRow): boolean => /^\p{Lu}/u.test(cells[0]);
  const contrastsInCase = !hasCapitals(next) && [row, ...body].every(hasCapitals);
  const isLessLikeHeader =
    nextShare > fieldShare || (fieldShare < 1 && (isSentence || contrastsInCase || !hasOnlyLabels(texts)));
  return isLessLikeHeader && next.cells[0] !== '' && contrastsInType(next.cells, body);
}

function findFirstTableRow(rows: SheetRow[]): number {
  const counts = rows.map(({ cells }) => countFilled(cells)).filter((count) => count > 1);
  const usualCount = counts.sort((a, b) => a - b)[counts.length >> 1];
  const width = findMode(rows.map(({ cells }) => cells.length));
  const isFilled = ({ cells }: SheetRow): boolean => {
    const count = countFilled(cells);
    const isComment = cells[0].startsWith('# ') && cells.length !== width;
    // A data frame's index column has no header.
    return count > 1 && count + Number(cells[0] === '') >= MIN_HEADER_FILL * usualCount && !isComment;
  };
  // In a form, every row starts with a label and a colon.
  const isForm = rows.length > 0 && isMetadataRow(rows[rows.length - 1]) && holdsForMost(rows, isMetadataRow);
  const isPreamble = (row: SheetRow, index: number): boolean =>
    (isMetadataRow(row) && !isForm) || (!spansNextRow(rows, index) && isWideTitle(rows, index));
  const index = rows.findIndex((row, rowIndex) => isFilled(row) && !isPreamble(row, rowIndex));
  return index >= 0 ? index : rows.findIndex(isFilled);
}

/** Whether the row at `index` has labels that each stand over several labels of the next row. */
function spansNextRow(rows: SheetRow[], index: number): boolean {
  const [upperRow, lowerRow] = [rows[index], rows[index + 1]];
  if (!upperRow || lowerRow?.row !== upperRow.row + 1 || isProse(upperRow) || isMetadataRow(upperRow)) return false;
  const [upper, lower] = [upperRow.cells, lowerRow.cells];
  const start = lower.findIndex((text, column) => text || upper[column]);
  const isSpanned = (column: number): boolean =>
    Boolean(upper[column - 1] && lower[column - 1] && lower[column]) &&
    (!upper[column] || upper[column] === upper[column - 1]);
  if (!upper.some((text, column) => text && column > start) || !lower.some((_, column) => isSpanned(column)))
    return false;
  if (!hasOnlyLabels(upper) || !hasOnlyLabels(lower)) return false;

  const [upperLabels, lowerLabels] = [upper.filter(Boolean), lower.filter(Boolean)];
  const hasRepeats = (labels: string[]): boolean => new Set(labels).size < labels.length;
  const hasStub = !lower[start] || lower[start] === upper[start];
  const needsUpperRow = hasStub || hasRepeats(lowerLabels) || lowerLabels.some(isYear);
  const isGroupRow = !getSoleText(upperRow) && (hasRepeats(upperLabels) || !upper[start]);
  const isMergedGroup = hasRepeats(upperLabels) && upperLabels.length < lowerLabels.length;
  if (!needsUpperRow && !isGroupRow && !isMergedGroup) return false;
  // A third header row may lie between this one and the body.
  const body = getContext(rows, index + 1);
  const isUnderStub =
    hasStub && upper[start] !== '' && body.every(({ cells }) => cells[start] && cells[start] !== upper[start]);
  return (
    contrastsInType(lower, body) ||
    contrastsInType(lower, body.slice(1)) ||
    contrastsInVocabulary(lower, body) ||
    (body.length > 0 && isUnderStub && hasRepeats(lowerLabels))
  );
}

/** A row under the header with words where the rows below have numbers, and no name of its own, gives units. */
function isUnitsRow(rows: SheetRow[], index: number): boolean {
  const body = rows.slice(index + 1);
  const units = rows[index]?.cells;
  if (body.length < 2 || !/^(?:|units?)$/i.test(units[0]) || units.some(isNumber)) return false;
  const columns = units.flatMap((unit, column) => (column > 0 && unit ? [column] : []));
  return holdsForMost(columns, (column) => holdsForMost(body, ({ cells }) => isNumber(cells[column] ?? '')));
}

function collectParts(headerRows: string[][]): string[][] {
  const width = Math.max(...headerRows.map((cells) => cells.length));
  const parts: string[][] = Array.from({ length: width }, () => []);
  for (const [level, cells] of headerRows.entries()) {
    const lower = headerRows[level + 1];
    let spanning = '';
    for (const [column, labels] of parts.entries()) {
      const label = cells[column] || (lower?.[column] || headerRows.at(-1)?.[column] ? spanning : '');
      if (label && label !== labels.at(-1)) labels.push(label);
      spanning = lower?.[column] && lower[column] !== label ? label : '';
    }
  }
  // "Personal details" over "name" would hide the column that names the rows.
  return parts.map((labels) =>
    /^(?:(?:full|first|last) )?name$/i.test(labels.at(-1) ?? '') && labels === parts[0] ? labels.slice(-1) : labels,
  );
}

/** `declaredIndex` is the index of the header's first row, if that is known. Undefined if `rows` hold no table. */
export function findHeader(rows: SheetRow[], declaredIndex?: number): Header | undefined {
  let firstIndex = declaredIndex ?? findFirstTableRow(rows);
  if (!rows[firstIndex]) return undefined;
  let lastIndex = firstIndex;
  const canGrow = (): boolean => lastIndex - firstIndex + 1 < MAX_HEADER_ROWS;
  while (canGrow() && spansNextRow(rows, lastIndex)) lastIndex++;
  while (declaredIndex === undefined && canGrow() && spansNextRow(rows, firstIndex - 1)) firstIndex--;
  const parts = collectParts(rows.slice(firstIndex, lastIndex + 1).map(({ cells }) => cells));
  if (isUnitsRow(rows, lastIndex + 1)) {
    for (const [column, unit] of rows[++lastIndex].cells.entries()) {
      if (!/^(?:|-|units?)$/i.test(unit)) parts[column]?.push(`(${unit.replace(/^[([]|[)\]]$/g, '')})`);
    }
  }
  return { firstIndex, lastIndex, parts, title: rows.slice(0, firstIndex).map(getSoleText).findLast(Boolean) };
}
