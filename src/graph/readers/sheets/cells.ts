// Reads the conventions of cells that people type: ditto marks, note marks, ticks and units in a column of their own.
import { computeShare, holdsForMost, isNullMarker } from '../../../common/index.ts';
import { getCellText, isNumber, isUnit } from '../values/index.ts';
import { toHeaderKey, toLabel } from '../words.ts';
import { type Frame, type FrameColumn, getTexts, sampleTexts } from './frame.ts';

export const DITTO_SYMBOL = /^(?:-? ?(?:["“”„″〃]{1,2}|''|’’|,,) ?-?)$/;
const DITTO_WORD = /^(?:ditto|do\.|idem|ibid\.?|(?:same )?as above)$/i;
const MAX_DITTO_LENGTH = 13;
/** Below this share of a column, "Ditto" is a name. */
const MIN_DITTO_WORD_SHARE = 0.05;

/** A run of marks at the end of a cell or of a list's item. */
const NOTE_MARKS =
  /(?<=[^\s*†‡§]) ?(?:[*†‡§]{1,3}|\[(?:[1-9]\d{0,2}|[a-z]|(?:[Nn]ote|nb|[Nn]) ?\d{1,2}|citation needed)\]|[⁰¹²³⁴-⁹]{1,2}⁾?){1,6}(?=$|[,;\n]| and )/g;
const NUMBER_NOTE = /(?<=\d%?) ?\((?:[a-z]|est\.?|estimated?|provisional)\)$|(?<=\d{3}) ?\(\d\)$/i;
const MAY_HAVE_MARK = /[*†‡§\])⁰¹²³⁴-⁹]/;
/** What an exponent, a grade's star or an index follows: a unit, a variable or a power of ten. */
const OPERAND = /(?:^|[^\p{L}])(?:[kcmd]?m|ft|mi|in|yd|\p{L})$|[×x*] ?10$/u;

const TICK = /^(?:[✓✔☑☒✅√●•■]\ufe0f?)$/;
const CROSS = /^(?:[✗✘✕✖×❌☐○□]\ufe0f?)$/;
const LETTER_TICK = /^(?:x|y)$/i;

const UNIT_HEADER =
  /^(?:(.{1,80}) )?(?:units?|uom|measure|einheit|unité|unidad)(?: of (?:measure(?:ment)?|(.{1,80})))?$/;
const CURRENCY_HEADER = /^(?:(.+) )?(?:currency|ccy)(?: code)?$/;
const MONEY_HEADER =
  /\b(?:price|cost|amount|salary|pay|wage|fee|revenue|budget|value|total|balance|rent|profit|income)s?$/;

export function resolveDittoMarks({ columns, log }: Frame): void {
  const firstTextColumn = columns.find((column) => !holdsForMost(sampleTexts(column, 10), isNumber));
  for (const column of columns) {
    const { cells, header } = column;
    const findRows = (pattern: RegExp): number[] => {
      const rows: number[] = [];
      for (let row = 1; row < cells.length; row++) {
        const cell = cells[row];
        if (typeof cell === 'string' && cell && cell.length <= MAX_DITTO_LENGTH && pattern.test(cell)) rows.push(row);
      }
      return rows;
    };
    const [symbolRows, wordRows] = [findRows(DITTO_SYMBOL), findRows(DITTO_WORD)];
    if (symbolRows.length + wordRows.length === 0) continue;
    const others = getTexts(column).map((text) => (DITTO_SYMBOL.test(text) || DITTO_WORD.test(text) ? '' : text));
    // In a table of characters, a quotation mark is a value.
    if (!others[0] || others.some((text) => /^[^\p{L}\d?–—-]$/u.test(text))) continue;
    const isWordDitto =
      wordRows.length >= Math.max(MIN_DITTO_WORD_SHARE * cells.length, column === firstTextColumn ? 2 : 1) &&
      !others.some((text, row) => text && text === others[row - 1]);
    const rows = [...symbolRows, ...(isWordDitto ? wordRows : [])].sort((a, b) => a - b);
    for (const row of rows) cells[row] = cells[row - 1];
    if (rows.length > 0) log.addChange(`read ditto marks under "${header}" as the value above`);
  }
}

/** `isCommon` tells that most cells of the column have a mark; `plainTexts` are its cells. */
function removeMarks(text: string, isCommon: boolean, plainTexts: Set<string>): string {
  const unmarked = text.replace(NOTE_MARKS, (marks, offset: number) => {
    const before = text.slice(Math.max(0, offset - 12), offset);
    if (/^ ?[†‡]/.test(marks)) return '';
    if (!marks.includes('[')) return isCommon || OPERAND.test(before) || before.includes('*') ? marks : '';
    const isSubscript = /^[a-z_]\w*$/.test(before) && offset <= 12 && !plainTexts.has(before);
    return isSubscript && isCommon ? marks : '';
  });
  const number = unmarked.replace(NUMBER_NOTE, '');
  return !isCommon && isNumber(number) ? number : unmarked;
}

export function removeNoteMarks({ columns, log }: Frame): void {
  for (const column of columns) {
    column.header = removeMarks(column.header, false, new Set());
    if (!column.cells.some((cell) => typeof cell === 'string' && MAY_HAVE_MARK.test(cell))) continue;
    const texts = getTexts(column).filter(Boolean);
    const hasMark = (text: string): boolean =>
      MAY_HAVE_MARK.test(text) && (text.search(NOTE_MARKS) >= 0 || NUMBER_NOTE.test(text));
    const markedTexts = new Set(texts.filter(hasMark));
    if (markedTexts.size === 0) continue;
    const isCommon = texts.length > 2 && computeShare(texts, (text) => markedTexts.has(text)) > 0.6;
    const plainTexts = new Set(texts);
    let example: string | undefined;
    column.cells = column.cells.map((cell) => {
      if (typeof cell !== 'string' || !markedTexts.has(cell)) return cell;
      const text = removeMarks(cell, isCommon, plainTexts);
      if (text !== cell) example ??= cell;
      return text;
    });
    if (example) log.addChange(`dropped note marks under "${column.header}", as in "${example.slice(-40)}"`);
  }
}

export function readTicks({ columns, log }: Frame): void {
  const isMark = (text: string): boolean =>
    TICK.test(text) || CROSS.test(text) || LETTER_TICK.test(text) || /^[–—-]$/.test(text);
  for (const column of columns) {
    if (!sampleTexts(column, 3).every(isMark)) continue;
    const texts = new Set(getTexts(column));
    const marks = [...texts].filter(Boolean);
    if (marks.length === 0 || !marks.every(isMark)) continue;
    const hasTicks = marks.some((text) => TICK.test(text));
    const letters = new Set(marks.filter((text) => LETTER_TICK.test(text)).map((text) => text.toLowerCase()));
    // "x" beside "y" is a value, and so is an "x" in every row.
    if (!hasTicks && (letters.size !== 1 || [...texts].every((text) => LETTER_TICK.test(text)))) continue;
    const isTicked = (text: string): boolean => (hasTicks ? TICK.test(text) : LETTER_TICK.test(text));
    // Where crosses say no, an empty cell says nothing.
    const blank = marks.every(isTicked) ? 'no' : '';
    column.cells = column.cells.map((cell) => {
      if (cell === undefined) return cell;
      if (cell.length === 0) return blank;
      return isTicked(getCellText(cell)) ? 'yes' : 'no';
    });
    log.addChange(`read the ticks under "${column.header}" as yes and no`);
  }
}

/** The number columns that the unit or currency column at `index` qualifies. */
function findQuantityColumns(columns: FrameColumn[], index: number): FrameColumn[] {
  const getLabel = ({ header }: FrameColumn): string => toLabel(header, true).toLowerCase();
  const label = getLabel(columns[index]);
  const currency = CURRENCY_HEADER.exec(label);
  const match = currency ?? UNIT_HEADER.exec(label);
  if (!match && label) return [];
  const units = new Set(getTexts(columns[index]).filter((text) => !isNullMarker(text)));
  if (units.size < 2 || (!currency && !holdsForMost([...units], isUnit))) return [];
  const isNumeric = (column?: FrameColumn): boolean =>
    column !== undefined && holdsForMost(sampleTexts(column), isNumber);
  const quantity = match?.[1] ?? match?.[2];
  const named = columns.filter((column) => quantity && toHeaderKey(column.header) === toHeaderKey(quantity));
  if (named.some(isNumeric)) return named;
  // Other amounts may be in a currency that their header names.
  const isInRowCurrency = (column: FrameColumn, other: number): boolean =>
    MONEY_HEADER.test(getLabel(column)) &&
    (Math.abs(other - index) === 1 || getLabel(column).startsWith('local ')) &&
    !/dollar|euro|usd|eur\b|gbp/.test(getLabel(column));
  if (currency) return columns.filter((column, other) => isInRowCurrency(column, other) && isNumeric(column));
  const isQuantity = (column?: FrameColumn): boolean =>
    isNumeric(column) && !/\b(?:id|year|code)$/.test(getLabel(column as FrameColumn));
  return [columns[index - 1], columns[index + 1]].filter(isQuantity).slice(0, 1);
}

/** Appends each row's unit to its number. The column typer then converts them, or leaves them as text. */
export function attachUnits(frame: Frame): void {
  const { columns, log } = frame;
  for (const [index, unitColumn] of columns.entries()) {
    const quantities = findQuantityColumns(columns, index);
    const units = quantities.length > 0 ? getTexts(unitColumn) : [];
    for (const column of quantities) {
      column.cells = column.cells.map((cell, row) =>
        typeof cell === 'string' && isNumber(cell) && !isNullMarker(units[row]) ? `${cell} ${units[row]}` : cell,
      );
      log.addChange(`read "${column.header}" in the units under "${unitColumn.header}"`);
    }
    if (quantities.length > 0 && !/currency/i.test(unitColumn.header)) {
      frame.columns = frame.columns.filter((column) => column !== unitColumn);
    }
  }
}

/** Numbers the second and later columns that have one header and different cells. */
export function renameDuplicateHeaders({ columns, log }: Frame): void {
  const groups = Map.groupBy(columns, ({ header }) => toLabel(header, true).toLowerCase());
  for (const [label, [first, ...duplicates]] of groups) {
    const texts = label && duplicates.length > 0 ? getTexts(first) : [];
    const differing = duplicates.filter(({ cells }) => texts.some((text, row) => text !== getCellText(cells[row])));
    let number = 1;
    for (const column of differing) {
      do number++;
      while (groups.has(`${label} ${number}`));
      column.header = column.header.replace(/(?: ?\([^()]*\))?$/, (unit) => ` ${number}${unit}`);
      log.addChange(`read a further column headed "${first.header}" as "${column.header}"`);
    }
  }
}
