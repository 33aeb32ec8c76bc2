// Reads the one table in a sheet: its header, its body without footnotes, and its ragged rows repaired.
import { computeShare, findMode, holdsForMost, InputError } from '../../../common/index.ts';
import { type Cell, type Reading, ROWS_PER_REPORT, type Sheet } from '../reading.ts';
import { findHeader, type Header } from '../sheets/header.ts';
import { TableLog } from '../sheets/log.ts';
import { cleanCells, countFilled, readRows, SAMPLE_ROWS, type SheetRow } from '../sheets/rows.ts';
import { formatExamples } from '../statistics.ts';
import { getCellText, isNumber } from '../values/index.ts';
import { createRowRepairer, type RepairedRow } from './ragged.ts';

/** How a comment, a credit, a footnote or a count of rows starts. */
const FOOTER =
  /^(?:[#*†‡§©¹²³]|```|[[(]\w{1,2}[\])] |\d{1,2}[.)]? \p{L}+ \p{L}|(?:sources?|notes?|generated|exported|printed|(?:last )?updated|data from|copyright)\b|\(?\d+ (?:rows|records))/iu;
const TOTAL = /^(?:grand )?(?:totals?|sum):?$/i;

/** A row with too many or too few cells that could not be repaired whole. */
export interface RaggedRow {
  /** The cells that are empty though the row may have a value there. */
  gaps: number[];
  written: Cell[];
}

export interface Grid {
  sheet: Sheet;
  log: TableLog;
  /** The table's first rows as text, header included. */
  sample: string[][];
  /** For each column, the labels that its header was joined from. */
  headerParts: string[][];
  /** Set once its rows are known not to be triples. */
  holdsEntities?: boolean;
  /** `hasHeader` leaves out the first row. */
  forEachRow(hasHeader: boolean, visit: (cells: Cell[], row: number, ragged?: RaggedRow) => void): void;
}

/** Some programs leave out a row's last empty cells. Tells such a row from one that lost a cell in the middle. */
function createShortRowTest(body: string[][], width: number): (cells: Cell[]) => boolean {
  const complete = body.filter((cells) => cells.length >= width);
  if (complete.some((cells) => cells[width - 1] === '')) return () => false;
  const columns = Array.from({ length: width }, (_, index) => {
    const values = complete.map((cells) => cells[index]).filter(Boolean);
    return { seen: new Set(values), numberShare: values.length > 0 ? computeShare(values, isNumber) : 0.5 };
  });
  return (cells) =>
    cells.map(getCellText).every((text, index) => {
      if (text === '' || columns[index].seen.has(text)) return true;
      return !columns[index + 1].seen.has(text) && columns[index].numberShare !== (isNumber(text) ? 0 : 1);
    });
}

function describeRaggedRows(label: string, width: number, repaired: number[], ambiguous: number[]): string[] {
  const formatStart = (rows: number[]): string =>
    `${label}: ${rows.length} ${rows.length > 1 ? 'rows do' : 'row does'} not have the table's ${width} cells`;
  return [
    repaired.length > 0 &&
      `${formatStart(repaired)}, but can be read in only one way. Repaired: row ${formatExamples(repaired)}.`,
    ambiguous.length > 0 &&
      `${formatStart(ambiguous)}, and what is unclear is skipped: row ${formatExamples(ambiguous)}. No question lists, counts or ranks ` +
        'things by what such a row may hold. Quote any cell that holds the separator.',
  ].filter((note) => note !== false);
}

function locateHeader(sheet: Sheet, rows: SheetRow[], headerRow?: number): Header | undefined {
  if (sheet.hasHeader) return rows[0] && { firstIndex: 0, lastIndex: 0, parts: rows[0].cells.map((text) => [text]) };
  if (headerRow === undefined || rows.length === 0) return findHeader(rows);
  const index = rows.findIndex(({ row }) => row === headerRow);
  if (index >= 0) return findHeader(rows, index);
  throw new InputError(`${sheet.label}: row ${headerRow} is empty or missing, so it cannot be the header row.`);
}

/** Undefined for a sheet that holds no table. */
export function findGrid(sheet: Sheet, { builder, report, options }: Reading): Grid | undefined {
  const top = readRows(sheet, (rowCount) => rowCount < SAMPLE_ROWS + (options.headerRow ?? 0));
  const found = locateHeader(sheet, top, options.headerRow);
  if (!found) return undefined;
  const { firstIndex, lastIndex, parts, title } = found;
  const headerRows = top.slice(firstIndex, lastIndex + 1);
  const [firstRow, lastHeaderRow] = [top[firstIndex].row, top[lastIndex].row];
  const source = sheet.source + sheet.label.slice((sheet.parent ?? sheet).label.length);
  const log = new TableLog(builder, { source, title, headerRows: headerRows.map(({ row }) => row) }, sheet.label);
  log.reportSkippedRows(
    'titles and notes above the header',
    top.slice(0, firstIndex).map(({ row }) => row),
  );

  const header = parts.map((labels) => labels.join(' '));
  const below = top.slice(lastIndex + 1).map(({ cells }) => cells);
  const rows = [header, ...below];
  const width = header.findLastIndex(Boolean) + 1;
  const usualLength = findMode(below.map((cells) => cells.length)) ?? 0;
  const endsEmpty = holdsForMost(rows, (cells) => cells.length === usualLength && cells.at(-1) === '');
  const maxLength = Math.max(header.length, endsEmpty ? usualLength : 0);
  const keptColumns = [...header.keys()].filter((index) =>
    rows.some((cells) => cells[index] && cells.length <= maxLength),
  );
  const isValidShortRow = createShortRowTest(below, width);
  const isWellFormed = (cells: Cell[]): boolean =>
    cells.length < width
      ? isValidShortRow(cells)
      : cells.length <= maxLength && (cells.length === header.length || !countFilled(cells.slice(header.length)));
  const isHeader = (cells: Cell[]): boolean =>
    headerRows.some((row) => row.cells.every((text, index) => text === (cells[index] ?? '')));
  const selectColumns = <C extends Cell>(cells: (C | undefined)[]): (C | '')[] =>
    keptColumns.map((index) => cells[index] ?? '');

  const body = top.slice(lastIndex + 1).filter(({ cells }) => isWellFormed(cells) && !isHeader(cells));
  const isSpaced = body.some(({ raw }) => getCellText(raw.at(-1)).startsWith(' '));
  // A heading, or a sentence with commas, states no fact.
  const isRemark = (raw: Cell[]): boolean =>
    countFilled(cleanCells(raw)) === 1 ||
    (raw.length < width && !isSpaced && raw.slice(1).every((cell) => getCellText(cell).startsWith(' ')));
  let repairer: ReturnType<typeof createRowRepairer> | undefined;
  const repairRow = (raw: Cell[]): RepairedRow => {
    repairer ??= createRowRepairer(
      body.map((row) => row.raw.map(getCellText)),
      sheet.separator,
    );
    return repairer(
      raw.map(getCellText),
      raw.length > maxLength ? maxLength : raw.length < width ? width : header.length,
    );
  };
  const sample = [header, ...body.map(({ cells }) => cells)].map(selectColumns);

  const forEachRow: Grid['forEachRow'] = (hasHeader, visit) => {
    const [repaired, ambiguous]: number[][] = [[], []];
    let [shortRowCount, rowCount] = [0, 0];
    let last: { raw: Cell[]; row: number } | undefined;
    // A row that may be a total or a footnote is held until a further row shows that the table continues.
    let pending: { raw: Cell[]; row: number }[] = [];
    const emitRow = (raw: Cell[], row: number, cells = cleanCells(raw)): void => {
      rowCount++;
      if (isWellFormed(cells)) visit(selectColumns(cells), row);
      else if (isRemark(raw)) ambiguous.push(row);
      else {
        const fitted = repairRow(raw);
        const gaps = keptColumns.flatMap((column, index) =>
          column < fitted.length && fitted[column] === undefined ? [index] : [],
        );
        (gaps.length > 0 ? ambiguous : repaired).push(row);
        visit(selectColumns(fitted), row, gaps.length > 0 ? { gaps, written: cells } : undefined);
      }
    };
    sheet.forEachRow((raw, row) => {
      if (row % ROWS_PER_REPORT === 0) report();
      const cells = cleanCells(raw);
      const lead = getCellText(cells.find((cell) => cell.length > 0));
      if (!lead || row < firstRow || (row > firstRow && row <= lastHeaderRow) || (hasHeader && isHeader(cells)))
        return true;
      const isPartialTotal = hasHeader && TOTAL.test(lead) && countFilled(cells) < keptColumns.length;
      // A sentence under a blank row, or under a footnote, is a footnote too.
      const isDetached = pending.length > 0 || (last !== undefined && row > last.row + 1 && lead.includes(' '));
      if (isPartialTotal || ((isDetached || FOOTER.test(lead)) && isRemark(raw))) {
        pending.push({ raw, row });
        return true;
      }
      if (pending.length > 0) {
        for (const held of pending) emitRow(held.raw, held.row);
        pending = [];
      }
      if (cells.length < width) shortRowCount++;
      emitRow(raw, row, cells);
      last = { raw, row };
      return true;
    });
    if (sheet.endsAbruptly && pending.length === 0 && shortRowCount === 1 && last && last.raw.length < width) {
      throw new InputError(`${sheet.label}, row ${last.row}: the last row lacks cells. Is the file cut off?`);
    }
    log.addSkippedRows(
      'totals or footnotes',
      pending.map(({ row }) => row),
    );
    log.reportSkippedRows('unclear cells in rows of the wrong length', ambiguous);
    log.setContent(hasHeader ? sample[0] : sample[0].map(() => ''), sample.slice(Number(hasHeader)), rowCount);
    if (!hasHeader) log.report.headerRows = [];
    builder.notes.push(...describeRaggedRows(sheet.label, width, repaired, ambiguous));
  };
  return { sheet, log, sample, headerParts: keptColumns.map((index) => parts[index]), forEachRow };
}
