// Gives each row the group that a sheet states once: in a cell above blank cells, or in a heading row.
import { computeShare, holdsForMost, memoize } from '../../../common/index.ts';
import { computeDistinctRatio } from '../statistics.ts';
import { getCellText, isNumber, isYear } from '../values/index.ts';
import { isUpperCase, singularizePhrase, toLabel } from '../words.ts';
import { type Frame, type FrameColumn, getTexts, skipRows } from './frame.ts';
import { isNumberColumn } from './measures.ts';

/** Headers of columns that group rows, in any position. */
const GROUP_HEADER =
  /(?:^| )(?:group|category|class|type|family|order|phylum|kingdom|region|province|county|state|country|continent|district|borough|department|division|league|team|section|unit|chapter|lesson|topic|theme|week|term|season|year|dynasty|house|era|period|genre)$/;
/** Headers of columns in which a blank cell means that there is no value. */
const OPTIONAL_HEADER =
  /(?:^| )(?:note|comment|remark|nickname|alias|prefix|honorific|flag|award|prize|medal|badge|status|id|code|key|email|phone|url|image|photo)$/;
/** A group's first cell is filled, so with groups of two or more rows, half of the cells are blank. */
const MIN_BLANK_SHARE = { leading: 0.25, other: 0.4 };
/** The share of groups that must have several rows. Blank cells at random follow about half of the values. */
const MIN_RUN_SHARE = { leading: 0.34, other: 0.75 };
const MIN_DENSE_FILL = 0.9;

function computeFill({ cells }: FrameColumn): number {
  return computeShare(cells, (cell) => cell !== '');
}

/** `isLeading` tells that only group columns and row numbers precede `column`; `isNested`, that a group column does. */
function isGroupColumn(column: FrameColumn, isLeading: boolean, isNested: boolean): boolean {
  const blankShare = 1 - computeFill(column);
  if (blankShare === 0) return false;
  const label = singularizePhrase(toLabel(column.header, true).toLowerCase());
  const isGroupHeader = GROUP_HEADER.test(label);
  if (OPTIONAL_HEADER.test(label) || (!isLeading && !isGroupHeader)) return false;
  const texts = getTexts(column);
  const names = texts.filter(Boolean);
  if (names.length === 0 || (!isGroupHeader && holdsForMost(names, (name) => isNumber(name) && !isYear(name))))
    return false;
  if ((!isNested && !texts[0]) || (!isLeading && /^\d{4}/.test(texts[0]))) return false;
  // A value that is written twice shows that blank cells do not repeat it.
  const isWrittenOnce = isNested
    ? names.every((name, index) => name !== names[index - 1])
    : computeDistinctRatio(names) === 1;
  const runCount = texts.filter((text, row) => text && texts[row + 1] === '').length;
  if (!isWrittenOnce || blankShare < MIN_BLANK_SHARE[isLeading ? 'leading' : 'other']) return false;
  return (
    runCount >= Math.max(2, MIN_RUN_SHARE[isLeading ? 'leading' : 'other'] * names.length) ||
    (isLeading && (isGroupHeader || isNested) && runCount > 0)
  );
}

/** A new value in a `parent` column ends the group. */
function fillColumn({ cells }: FrameColumn, parents: boolean[][]): void {
  for (let row = 1; row < cells.length; row++) {
    if (cells[row] === '' && !parents.some((isFilled) => isFilled[row])) cells[row] = cells[row - 1];
  }
}

export function fillDownGroups(frame: Frame): void {
  const { columns, log } = frame;
  if (!columns.some(({ cells }) => cells.includes(''))) return;
  const masks = new Map<FrameColumn, boolean[]>();
  const leadingMasks: boolean[][] = [];
  const filled: FrameColumn[] = [];
  const getFill = memoize(computeFill);
  let isLeading = true;
  for (const [index, column] of columns.entries()) {
    const isNested = isLeading && leadingMasks.length > 0;
    const hasMembers = (isLeading ? columns.slice(index + 1) : columns).some(
      (other) => getFill(other) > getFill(column),
    );
    const mask = isNested || (hasMembers && column.cells.includes('')) ? column.cells.map((cell) => cell !== '') : [];
    // A group's own attributes are written on its first row too.
    const isAttribute =
      isNested && leadingMasks[leadingMasks.length - 1].every((isFilled, row) => isFilled === mask[row]);
    if (hasMembers && (isAttribute || isGroupColumn(column, isLeading, isNested))) {
      masks.set(column, mask);
      fillColumn(column, isLeading ? leadingMasks.slice(-1) : []);
      if (isLeading) leadingMasks.push(mask.map((isFilled, row) => isFilled || Boolean(leadingMasks.at(-1)?.[row])));
      filled.push(column);
      log.addChange(`filled the blank cells under "${column.header}" with the value above`);
    } else
      isLeading &&= index === 0 && column.cells.every((cell, row) => Number(cell) === Number(column.cells[0]) + row);
  }
  if (filled.length === 0) return;
  const others = columns.filter((column) => !masks.has(column));
  const isHeading = (row: number): boolean => others.every(({ cells }) => cells[row] === '');
  skipRows(frame, new Set(frame.rowNumbers.keys().filter(isHeading)), 'rows that only name a group');
}

/** Exports of a merged range repeat its text in every column, those of numbers too. */
function findSpanningRows({ columns, rowNumbers }: Frame): Set<number> {
  const [first, ...others] = columns;
  const isSpanning = (row: number): boolean =>
    others.every(({ cells }) => cells[row] === first.cells[row]) && /\p{L}{2}/u.test(getCellText(first.cells[row]));
  const rows = others.length > 1 ? [...rowNumbers.keys()].filter(isSpanning) : [];
  return new Set(rows.length > 0 && others.some(isNumberColumn) ? rows : []);
}

export function skipSpanningRows(frame: Frame): void {
  skipRows(frame, findSpanningRows(frame), 'remarks that span all columns');
}

/** Turns rows that hold only the name of the section below them into a column. */
export function readSectionHeadings(frame: Frame): void {
  const { columns, rowNumbers } = frame;
  const [first, ...others] = columns;
  const spanningRows = findSpanningRows(frame);
  const isHeading = (row: number): boolean =>
    spanningRows.has(row) || (Boolean(first.cells[row]) && others.every(({ cells }) => cells[row] === ''));
  if (others.length === 0 || !isHeading(0)) return;
  const rows = [...rowNumbers.keys()];
  const headings = rows.filter(isHeading);
  const members = rows.filter((row) => !isHeading(row));
  const sizes = headings.map((row, index) => (headings[index + 1] ?? rows.length) - row - 1);
  const texts = getTexts(first);
  if (headings.length < 2 || sizes.includes(0) || members.length < 1.5 * headings.length) return;
  if (computeShare(members, (row) => texts[row]) < MIN_DENSE_FILL) return;
  const isSetApart = (row: number): boolean =>
    row === 0 ||
    spanningRows.has(row) ||
    texts[row].endsWith(':') ||
    isYear(texts[row]) ||
    rowNumbers[row] > rowNumbers[row - 1] + 1 ||
    (isUpperCase(texts[row]) && !isUpperCase(texts[row + 1]));
  // Otherwise they may be entities of which nothing is known.
  const denseColumns = others.filter(({ cells }) => members.every((row) => cells[row] !== ''));
  if (!headings.every(isSetApart) && (denseColumns.length < 2 || sizes.some((size) => size < 2))) return;
  let section = '';
  const cells = rows.map((row) => {
    if (isHeading(row)) section = getCellText(first.cells[row]).replace(/:$/, '');
    return section;
  });
  const header = headings.every((row) => isYear(cells[row])) ? 'year' : 'group';
  columns.push({ header, cells });
  skipRows(frame, new Set(headings), `section headings, which fill the column "${header}"`);
}
