import { computeShare, holdsForMost } from '../../../common/index.ts';
import { isPlural } from '../words.ts';
import { createConjunctionSplitter } from './conjunctions.ts';
import { isDate } from './dates.ts';
import { isNumber } from './numbers.ts';

export type Splitter = (cell: string) => string[];

const PROSE_HEADER = /\b(?:notes?|comments?|remarks?|details|description|summary|address|coordinates|lyrics)$/;
/** A string in either kind of quotes, or a bare number or truth value, and the comma after it. */
const BRACKETED_ITEM = /\s*(?:"((?:[^"\\]|\\.)*)"|'((?:[^'\\]|\\.)*)'|(-?[\d.]+|true|false))\s*(?:,|$)/gy;
const MAX_LIST_LENGTH = 100_000;
/** Longer pieces are clauses, not items. */
const ITEMS = { maxWords: 7, minShortShare: 0.9 };
/** Where this share of cells are numbers or dates, the commas are theirs. */
const MOSTLY_VALUES = 0.8;
/** What follows a comma within one name or sentence, and the share of such pieces that rules a list out. */
const CONTINUATION = /^(?:(?:or|but|with) |(?:Jr|Sr|Inc|Ltd|The)\.?$)/;
const MAX_CONTINUATIONS = 0.1;
const COMMA = /,(?!\d{3}\b|[^()]{1,60}\))/;
const BULLET = /^(?:[-–•*·]|\d{1,2}[.)]) /;

/** The items of `["a", "b"]`, `['a', 'b']` or `[1, 2]`. */
export function parseBracketedItems(cell: string): string[] | undefined {
  if (!cell.startsWith('[') || !cell.endsWith(']') || cell.length > MAX_LIST_LENGTH) return undefined;
  const inside = cell.slice(1, -1).trim();
  const items = [...inside.matchAll(BRACKETED_ITEM)];
  if (items.map(([text]) => text).join('') !== inside) return undefined;
  const unescaped = (_all: string, code: string): string =>
    code.length > 1 ? String.fromCharCode(Number.parseInt(code.slice(1), 16)) : code.replace(/[nrt]/, ' ');
  return items.map(([, double, single, bare]) => (double ?? single ?? bare).replace(/\\(u[\da-f]{4}|.)/gi, unescaped));
}

function createSplitter(separator: RegExp): Splitter {
  return (cell) => cell.split(separator).map((item) => item.trim());
}

function areShort(items: string[]): boolean {
  return computeShare(items, (item) => item.split(' ').length <= ITEMS.maxWords) >= ITEMS.minShortShare;
}

function hasPluralHeader(label: string): boolean {
  const words = label.split(' ');
  return (
    /\(s\)$/.test(label) ||
    isPlural(words.at(-1) ?? '') ||
    (words.length === 2 && isPlural(words[0]) && /(?:ed|en)$/.test(words[1]))
  );
}

function splitLines(cell: string): string[] {
  const lines = cell.split('\n').map((line) => line.trim().replace(BULLET, '').replace(/[,;]$/, ''));
  return lines.filter(Boolean);
}

/** A line break parts values, unless it only wraps one: "United\nKingdom". */
function areLineLists(label: string, cells: string[]): boolean {
  const multiLine = cells.filter((cell) => cell.includes('\n'));
  if (multiLine.length === 0 || !areShort(multiLine.flatMap(splitLines))) return false;
  if (multiLine.some((cell) => BULLET.test(cell))) return true;
  // A name over its date, its coordinates or a remark in parentheses is one value.
  const areAlike = (lines: string[]): boolean =>
    new Set(lines.map((line) => /^\W?\d/.test(line))).size === 1 && !lines.some((line) => line.startsWith('('));
  const lists = multiLine.map(splitLines);
  if (computeShare(lists, areAlike) < ITEMS.minShortShare) return false;
  if (hasPluralHeader(label) || lists.some((lines) => lines.length > 2)) return true;
  const firstItems = new Set(cells.map((cell) => splitLines(cell)[0]));
  return computeShare(lists, (lines) => lines.slice(1).some((line) => firstItems.has(line))) >= 0.5;
}

/** "Action, Comedy" is a list where its items also come alone or in other places. "Paris, Texas" is not. */
function areCommaLists(label: string, cells: string[], lists: string[][]): boolean {
  const isValue = (cell: string): unknown => isNumber(cell) || isDate(cell);
  if (computeShare(cells, isValue) > MOSTLY_VALUES) return false;
  const later = lists.flatMap((list) => list.slice(1));
  if (computeShare(later, (item) => CONTINUATION.test(item)) > MAX_CONTINUATIONS) return false;
  // "New York, New York" is no evidence.
  const firstItems = new Set(lists.flatMap(([first, second]) => (first === second ? [] : first)));
  if (computeShare([...new Set(later)], (item) => firstItems.has(item)) >= 0.5) return true;
  // A column of "Surname, Given" has exactly one comma in every cell.
  return hasPluralHeader(label) && lists.some((list) => list.length !== 2);
}

/** Finds how a column writes multiValued values in one cell, if it does. */
export function createListSplitter(label: string, cells: string[], { commas = true } = {}): Splitter {
  if (holdsForMost(cells, parseBracketedItems)) return (cell) => parseBracketedItems(cell) ?? [cell];
  if (PROSE_HEADER.test(label) || !cells.some((cell) => /[,;|&\n]| and /.test(cell))) return (cell) => [cell];
  if (areLineLists(label, cells)) {
    const splitLine = createListSplitter(label, [...new Set(cells.flatMap(splitLines))], { commas });
    return (cell) => splitLines(cell).flatMap((line) => splitLine(line));
  }
  // Not the semicolon of "&amp;", nor the comma of "1,000".
  for (const separator of [/(?<!&#?\w{1,8});/, /\|/, ...(commas ? [COMMA] : [])]) {
    if (!cells.some((cell) => separator.test(cell) && !cell.includes('://'))) continue;
    const split = createSplitter(separator);
    if (!areShort(cells.flatMap(split))) continue;
    if (separator !== COMMA) return split;
    const splitAll = createConjunctionSplitter(cells, split);
    const hasConjunctionLists =
      holdsForMost(cells, (cell) => /^[^,]+,.* and /.test(cell.slice(0, 200))) && !/name|title/.test(label);
    const isListColumn =
      areCommaLists(label, cells, cells.map(split)) ||
      ((hasConjunctionLists || hasPluralHeader(label)) && areCommaLists(label, cells, cells.map(splitAll)));
    if (isListColumn) return splitAll;
  }
  const keepWhole: Splitter = (cell) => [cell];
  return commas && hasPluralHeader(label) ? createConjunctionSplitter(cells, keepWhole) : keepWhole;
}
