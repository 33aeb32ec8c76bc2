// The number columns of a frame, and the statistics that an aggregate row may state of them.
import { computeShare, isNullMarker, memoize } from '../../../common/index.ts';
import { findDecimalMark, getCellText, isNumber, isYear, parseNumber } from '../values/index.ts';
import { type Frame, type FrameColumn, sampleTexts } from './frame.ts';

const MAX_MEASURES = 12;
const MIN_NUMBER_SHARE = 0.6;
const IDENTIFIER_HEADER = /^$|^#$|(?:^|[^a-z])(?:id|code|rank|year|no\.?)$/i;

export type Statistic = 'sum' | 'mean' | 'median' | 'min' | 'max' | 'count';

export interface Measure {
  column: FrameColumn;
  /** NaN for a cell that holds no number. */
  getValue(row: number): number;
}

export function isNumberColumn(column: FrameColumn): boolean {
  const texts = sampleTexts(column, 30).filter((text) => !isNullMarker(text));
  return computeShare(texts, isNumber) >= MIN_NUMBER_SHARE;
}

/** The first columns of quantities, without those of ids and years. */
export function findMeasures({ columns, sheet }: Frame): Measure[] {
  const isQuantity = (column: FrameColumn): boolean =>
    !IDENTIFIER_HEADER.test(column.header) && isNumberColumn(column) && !sampleTexts(column, 30).every(isYear);
  return columns
    .values()
    .filter(isQuantity)
    .take(MAX_MEASURES)
    .map((column) => {
      const mark = findDecimalMark(sampleTexts(column)) ?? (sheet.separator === ';' ? ',' : '.');
      const parse = (text: string): number => Number(/^\d{1,15}$/.test(text) ? text : parseNumber(text, mark)?.value);
      const getValues = memoize(() => Float64Array.from(column.cells, (cell) => parse(getCellText(cell))));
      return { column, getValue: (row: number) => getValues(undefined)[row] };
    })
    .toArray();
}

/** Of the numbers that `measure` has in `rows`. */
export function computeStatistics({ getValue }: Measure, rows: number[]): Record<Statistic, number> {
  const values = Float64Array.from(rows, getValue)
    .filter((value) => !Number.isNaN(value))
    .sort();
  const { length: count } = values;
  const sum = values.reduce((total, value) => total + value, 0);
  const median = (values[(count - 1) >> 1] + values[count >> 1]) / 2;
  return { sum, mean: sum / count, median, min: values[0], max: values[count - 1], count };
}

/** Whether `stated` is `computed` after rounding, to within the share `tolerance` of it. */
export function isRoundedFrom(stated: number, computed: number, tolerance: number): boolean {
  const decimalCount = String(stated).split('.')[1]?.length ?? 0;
  return (
    stated !== 0 && Math.abs(stated - computed) <= Math.max(0.5001 * 10 ** -decimalCount, tolerance * Math.abs(stated))
  );
}
