// Repairs a row that has too many or too few cells. Each way to fit it to the columns is scored against the well-formed rows,
// and a cell is kept only where all the best ways agree on it.
import { computeShare, createNullTest } from '../../../common/index.ts';
import { computeDistinctRatio } from '../statistics.ts';
import { cleanText, isDate, isNumber } from '../values/index.ts';

/** A row that is further than this from the table's width is not tried. */
const MAX_SURPLUS = 8;
/** A column whose values repeat this much holds a closed set, such as countries or relations. */
const MAX_CLOSED_RATIO = 0.5;
const GROUPED_DIGITS = /^\W?\d{1,3}(?:,\d{3})+(?:\.\d+)?$/;
const [LIKELY, POSSIBLE, UNLIKELY] = [1, 0, -1];

/** For each column its text, or nothing where that cannot be told. */
export type RepairedRow = (string | undefined)[];

interface Fit {
  score: number;
  cells: RepairedRow;
}

function getKind(text: string): string {
  if (isNumber(text)) return 'number';
  return isDate(text) ? 'date' : 'text';
}

function createColumnTest(rows: string[][], index: number): (text: string) => number {
  const getValues = (column: number): string[] => rows.map((cells) => cells[column] ?? '');
  const isNull = createNullTest(getValues(index));
  const values = getValues(index).filter((value) => !isNull(value));
  const seen = new Set(values);
  const kinds = new Set([...seen].map(getKind));
  // An empty cell at either end of a row is more likely a separator too many or too few.
  const isFullEnd = (index === 0 || index === rows[0].length - 1) && getValues(index).every(Boolean);
  const isClosed =
    !kinds.has('number') &&
    computeDistinctRatio(values) <= MAX_CLOSED_RATIO &&
    ![index - 1, index + 1].flatMap(getValues).some((value) => seen.has(value));
  return (text) => {
    if (text === '' && isFullEnd) return UNLIKELY;
    if (isNull(text)) return POSSIBLE;
    if (seen.has(text)) return isClosed ? LIKELY : POSSIBLE;
    return kinds.size === 0 || kinds.has(getKind(text)) ? POSSIBLE : UNLIKELY;
  };
}

function mergeBestFits(a: Fit | undefined, b: Fit): Fit {
  if (!a || a.score !== b.score) return a && a.score > b.score ? a : b;
  return { score: a.score, cells: a.cells.map((text, index) => (text === b.cells[index] ? text : undefined)) };
}

/** `wellFormedRows` holds the well-formed rows as the file has them. Without a `separator`, no two cells can have been one. */
export function createRowRepairer(
  wellFormedRows: string[][],
  separator?: string,
): (row: string[], width: number) => RepairedRow {
  const rows = wellFormedRows.map((cells) => cells.map(cleanText));
  const tests: ((text: string) => number)[] = [];
  // Where no cell starts with a space, one that does is the rest of a text such as "Paris, Texas".
  const isSpaceSignificant = computeShare(wellFormedRows, (cells) => cells.some((cell) => cell.startsWith(' '))) < 0.5;
  const isContinuation = (cell: string): boolean => isSpaceSignificant && /^ +\S/.test(cell);

  function fitCell(pieces: string[], index: number, isLast: boolean): Fit {
    const [first = '', ...rest] = pieces;
    if (isLast && rest.length > 0 && rest.every((piece) => !piece.trim())) {
      const { score, cells } = fitCell([first], index, false);
      return { score: score + UNLIKELY, cells };
    }
    const joined = pieces.join(separator);
    const wasOneCell = rest.length === 0 || (separator && (rest.every(isContinuation) || GROUPED_DIGITS.test(joined)));
    // One of the pieces may be a stray cell.
    if (!wasOneCell) return { score: UNLIKELY * (rest.length + Number(isContinuation(first))), cells: [undefined] };
    tests[index] ??= createColumnTest(rows, index);
    const text = cleanText(joined);
    const score = tests[index](text) + (isContinuation(first) ? UNLIKELY : 0);
    return { score, cells: [score >= POSSIBLE || text === '' ? text : undefined] };
  }

  return (row, width) => {
    const surplus = Math.abs(row.length - width);
    if (surplus > MAX_SURPLUS || wellFormedRows.length === 0) return Array(width).fill(undefined);
    const direction = Math.sign(row.length - width);
    // By how much of the surplus they have used up: the best fit of the columns so far.
    let fits: Fit[] = [{ score: 0, cells: [] }];
    for (let index = 0; index < width; index++) {
      const next: Fit[] = [];
      for (const [used, { score, cells }] of fits.entries()) {
        const start = index + direction * used;
        for (let now = used; now <= (direction > 0 ? surplus : Math.min(surplus, used + 1)); now++) {
          const cell = fitCell(row.slice(start, index + 1 + direction * now), index, index === width - 1);
          next[now] = mergeBestFits(next[now], { score: score + cell.score, cells: [...cells, ...cell.cells] });
        }
      }
      fits = next;
    }
    const { cells } = fits[surplus];
    // A short row that would have to shift is more often a summary, or half of a broken line, than one that lost a cell.
    const shifts = direction < 0 && row.some((cell, index) => cleanText(cell) !== cells[index]);
    return shifts ? cells.map((text) => (text === '' ? text : undefined)) : cells;
  };
}
