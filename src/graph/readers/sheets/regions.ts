// Splits a sheet that holds several tables, side by side or stacked, into one sheet for each.
import { computeShare, InputError } from '../../../common/index.ts';
import { checkCells, MAX_SHEET_TABLES, MAX_TABLE_CELLS } from '../limits.ts';
import type { Reading, Sheet } from '../reading.ts';
import { computeDistinctRatio } from '../statistics.ts';
import { isUpperCase } from '../words.ts';
import { computeFieldShare, isAttributeName, isFieldName } from './field-names.ts';
import { findHeader, type Header } from './header.ts';
import {
  CONTEXT_ROWS,
  contrastsInType,
  contrastsInVocabulary,
  countFilled,
  getSoleText,
  hasOnlyLabels,
  isValue,
  readRows,
  SAMPLE_ROWS,
  type SheetRow,
} from './rows.ts';

/** How far a sheet with blank rows is searched for a second table. */
const MAX_SEARCHED_CELLS = 2_000_000;
/** The rows in which a region's header is looked for. */
const HEADER_WINDOW = 3 * CONTEXT_ROWS;
const MIN_NAME_DISTINCTNESS = 0.9;
const METADATA_KEY =
  /^(?:(?:data )?source|author|title|subject|class|teacher|school|report|version|units?|date|(?:last )?(?:updated|modified)|(?:created|exported|generated|prepared|printed)(?: \w+)?):?$/i;

/** Its non-empty rows. */
type Region = SheetRow[];
/** The start and the exclusive end of adjacent columns. */
type ColumnRange = [start: number, end: number];

function sliceColumns(region: Region, [start, end]: ColumnRange): Region {
  return region
    .map(({ cells, raw, row }) => ({ cells: cells.slice(start, end), raw: raw.slice(start, end), row }))
    .filter(({ cells }) => cells.some(Boolean));
}

function findRegionHeader(region: Region, start = 0): Header | undefined {
  return findHeader(region.slice(start, start + HEADER_WINDOW));
}

function getLabels(header: Header | undefined): string[] {
  return header?.parts.map((labels) => labels.join(' ').toLowerCase()).filter(Boolean) ?? [];
}

/** Whether `right` is a table of its own, and not further columns of `left` after a spacer column. */
function isSeparateTable(left: Region, right: Region): boolean {
  const [leftHeader, rightHeader] = [findRegionHeader(left), findRegionHeader(right)];
  if (!leftHeader || !rightHeader) return false;
  const [leftBody, rightBody] = [left.slice(leftHeader.lastIndex + 1), right.slice(rightHeader.lastIndex + 1)];
  if (leftBody.length === 0 || rightBody.length === 0) return false;
  const [leftLabel, rightLabel] = [getLabels(leftHeader)[0], getLabels(rightHeader)[0]];
  if (leftLabel === rightLabel) return true;
  if (left[leftHeader.lastIndex].row !== right[rightHeader.lastIndex].row) return true;
  const leftRows = new Set(leftBody.map(({ row }) => row));
  if (rightBody.some(({ row }) => !leftRows.has(row))) return true;
  const holdsNames = (column: number): boolean => {
    const names = rightBody.map(({ cells }) => cells[column] ?? '');
    return (
      computeShare(names, (name) => name && !isValue(name)) > 0.5 &&
      computeDistinctRatio(names) >= MIN_NAME_DISTINCTNESS
    );
  };
  const isShorter =
    rightBody.length < leftBody.length && rightBody.every(({ row }, index) => row === leftBody[index].row);
  if (isShorter || (leftHeader.title && rightHeader.title)) return holdsNames(0) || holdsNames(1);
  return rightBody.length === leftBody.length && holdsNames(0) && !isAttributeName(rightLabel ?? '');
}

/** "word, meaning, word, meaning" is one table in two blocks. */
function findRepeatedBlocks(region: Region): ColumnRange[] | undefined {
  const labels = findRegionHeader(region)?.parts.map((parts) => parts.join(' ')) ?? [];
  const period = labels.indexOf(labels[0], 1);
  if (
    period < 2 ||
    labels.length % period !== 0 ||
    !labels.every((label, index) => label && label === labels[index % period])
  )
    return;
  if (!hasOnlyLabels(labels)) return undefined;
  return Array.from({ length: labels.length / period }, (_, index) => [index * period, (index + 1) * period]);
}

function splitSideBySide(region: Region): Region[] {
  const isUsed: boolean[] = [];
  for (const { cells } of region) for (const [column, text] of cells.entries()) isUsed[column] ||= text !== '';
  const blocks: ColumnRange[] = [];
  for (const [column, used] of isUsed.entries()) {
    if (used && isUsed[column - 1]) blocks[blocks.length - 1][1]++;
    else if (used) blocks.push([column, column + 1]);
  }
  const ranges = blocks.slice(0, 1).map((block): ColumnRange => [...block]);
  let [previous] = blocks;
  for (const block of blocks.slice(1)) {
    const isWide = block[1] - block[0] > 1;
    const current = ranges[ranges.length - 1];
    if (isWide && isSeparateTable(sliceColumns(region, previous), sliceColumns(region, block))) {
      ranges.push([...block]);
      previous = block;
    } else {
      current[1] = block[1];
      if (previous[1] - previous[0] < 2) previous = block;
    }
  }
  const found = ranges.length > 1 ? ranges : findRepeatedBlocks(region);
  return found?.map((range) => sliceColumns(region, range)) ?? [region];
}

function getExtent(cells: string[]): string {
  return `${cells.findIndex(Boolean)}-${cells.findLastIndex(Boolean)}`;
}

function getLetterCase(cells: string[]): string {
  const text = cells.join('');
  if (isUpperCase(text)) return 'upper';
  return text === text.toLowerCase() ? 'lower' : 'mixed';
}

/** Whether `cells`, which follow a blank row or a title, head `below` and do not continue `above`. */
function isNewHeader(cells: string[], header: string[], above: Region, below: Region): boolean {
  if (contrastsInType(cells, below) || contrastsInVocabulary(cells, [...above, ...below])) return true;
  if (cells.find(Boolean) === header.find(Boolean)) return true;
  const isUniform = (rows: Region, model: string[]): boolean =>
    rows.length > 1 && rows.every((row) => getExtent(row.cells) === getExtent(model));
  if (getExtent(cells) !== getExtent(header) && isUniform(above, header) && isUniform(below, cells)) return true;
  const letterCase = getLetterCase(cells);
  const isDistinctive = [...above, ...below].every((row) => getLetterCase(row.cells) !== letterCase);
  return letterCase !== 'mixed' && letterCase === getLetterCase(header) && isDistinctive;
}

/** The index at which the table after the one at `start` begins, with its title; the region's length if none does. */
function findNextTable(region: Region, start: number): number {
  const header = findRegionHeader(region, start);
  if (!header) return region.length;
  const headerCells = region[start + header.firstIndex].cells;
  const bodyStart = start + header.lastIndex + 1;
  for (let index = bodyStart + 1; index < region.length - 1; index++) {
    const { cells, row } = region[index];
    const title = countFilled(region[index - 1].cells) === 1 ? getSoleText(region[index - 1]) : undefined;
    const isSetApart = row > region[index - 1].row + 1 || title !== undefined;
    if ((!isSetApart && !isFieldName(cells.find(Boolean) ?? '')) || countFilled(cells) < 2 || !hasOnlyLabels(cells))
      continue;
    const tableStart = title !== undefined && index - 1 > bodyStart ? index - 1 : index;
    if (cells.every((text, column) => text === (headerCells[column] ?? ''))) {
      if (title && header.title && title !== header.title) return tableStart;
      continue;
    }
    const above = region.slice(Math.max(bodyStart, tableStart - CONTEXT_ROWS), tableStart);
    const following = region.slice(index + 1, index + 1 + CONTEXT_ROWS);
    const gapIndex = following.findIndex((next, offset) => offset > 0 && next.row > following[offset - 1].row + 1);
    const below = gapIndex > 1 ? following.slice(0, gapIndex) : following;
    if (!below.some((next) => countFilled(next.cells) > 1)) continue;
    const isHeader = isSetApart
      ? isNewHeader(cells, headerCells, above, below)
      : computeFieldShare(cells) === 1 &&
        contrastsInVocabulary(cells, above) &&
        contrastsInVocabulary(cells, below) &&
        (contrastsInType(cells, below) || region.length <= HEADER_WINDOW);
    if (isHeader) return tableStart;
  }
  return region.length;
}

function splitStacked(region: Region): Region[] {
  const regions: Region[] = [];
  for (let start = 0; start < region.length;) {
    const end = findNextTable(region, start);
    regions.push(region.slice(start, end));
    start = end;
  }
  return regions;
}

function splitRegion(region: Region): Region[] {
  const regions = splitSideBySide(region).flatMap(splitStacked);
  return regions.length > 1 ? regions.flatMap(splitSideBySide) : regions;
}

function isMetadata(region: Region): boolean {
  return region.every(({ cells }) => countFilled(cells) === 1 || METADATA_KEY.test(cells[0]));
}

function createRegionSheets(sheet: Sheet, regions: Region[]): Sheet[] {
  const headers = regions.map((region) => findRegionHeader(region));
  return regions.map((region, index) => {
    const title = headers[index]?.title;
    // The sheet's name describes its first table, and those that continue it.
    const names = getLabels(headers[index]).join() === getLabels(headers[0]).join() ? sheet.names : [''];
    return {
      ...sheet,
      label: regions.length > 1 ? `${sheet.label}, table ${index + 1}` : sheet.label,
      names: title && regions.length > 1 ? [title, ...names] : names,
      parent: sheet,
      endsAbruptly: sheet.endsAbruptly && index === regions.length - 1,
      forEachRow: (visit) => void region.every(({ raw, row }) => visit(raw, row)),
    };
  });
}

/** Returns `sheet` itself if it holds one table, or if its header row is known. */
export function splitSheet(sheet: Sheet, { options, builder }: Reading): Sheet[] {
  if (sheet.hasHeader || options.headerRow !== undefined) return [sheet];
  let isComplete = true;
  const sample = readRows(sheet, (rowCount, cellCount) => {
    isComplete = rowCount < SAMPLE_ROWS || (sheet.hasBlankRows === true && cellCount < MAX_SEARCHED_CELLS);
    return isComplete;
  });
  let regions = splitRegion(sample);
  if (regions.length < 2) return [sheet];
  if (!isComplete) {
    const rows = readRows(sheet, (_, cellCount) => {
      checkCells(sheet.label, cellCount, MAX_TABLE_CELLS);
      return true;
    });
    regions = splitRegion(rows);
  }
  if (regions.length > MAX_SHEET_TABLES) {
    throw new InputError(
      `${sheet.label}: it holds over ${MAX_SHEET_TABLES} tables, which is the limit. If it is one table, pass --header-row.`,
    );
  }
  if (isMetadata(regions[0])) {
    builder.notes.push(`${sheet.label}: skipped the metadata above row ${regions[1][0].row}.`);
    regions.shift();
  }
  if (regions.length > 1) {
    builder.notes.push(`${sheet.label}: read as ${regions.length} tables. If it is one table, pass --header-row.`);
  }
  return createRegionSheets(sheet, regions);
}
