// A transposed table has an entity in each column and a field in each row.
import { computeShare, holdsForMost, isNullMarker } from '../../../common/index.ts';
import { checkCells, MAX_COLUMNS, MAX_TABLE_CELLS } from '../limits.ts';
import { computeDistinctRatio } from '../statistics.ts';
import { getCellText, isYear } from '../values/index.ts';
import { computeFieldShare, isAttributeName, isFieldName } from './field-names.ts';
import type { Frame } from './frame.ts';
import { isValue } from './rows.ts';

/** Headers that describe the column of field names, and not the entities. */
const FIELD_COLUMN_HEADER =
  /^(?:|(?:attribute|property|propertie|field|feature|characteristic|metric|measure|indicator|variable|statistic|spec|specification|fact|detail|parameter)s?)$/i;
const MAX_FIELDS = 200;

/** `sample` is the table's header and first rows. */
export function isTransposed([header, ...rows]: string[][]): boolean {
  const [corner, ...names] = header;
  const fields = rows.map(([field]) => field);
  if (names.length < 2 || rows.length < 2 || rows.length > MAX_FIELDS) return false;
  if (!fields.every((field) => field && !isValue(field)) || computeDistinctRatio(fields) < 1) return false;
  if (names.some((name) => !name || isYear(name)) || computeDistinctRatio(names) < 1) return false;
  if (computeFieldShare(names) >= 0.5) return false;
  const stated = rows
    .map((cells) => cells.slice(1).filter((text) => !isNullMarker(text)))
    .filter((cells) => cells.length > 1);
  const valueShares = stated.map((cells) => computeShare(cells, (text) => /^\W?\d/.test(text) || isValue(text)));
  // Each row of a transposed table has one type, as each column of another table has.
  if (valueShares.length < 2 || computeShare(valueShares, (share) => share < 0.2 || share > 0.8) < 0.8) return false;
  const textRows = stated.filter((cells, index) => valueShares[index] < 0.2 && new Set(cells).size > 1);
  const hasMixedColumns = textRows.length > 0 && valueShares.some((share) => share > 0.8);
  const attributeShare = computeShare(fields, isAttributeName);
  if (hasMixedColumns) return textRows.length >= stated.length / 4 || attributeShare >= 0.5;
  const isEntityRow = holdsForMost(names, (name) => /^\p{Lu}/u.test(name));
  if (FIELD_COLUMN_HEADER.test(corner)) return isEntityRow && computeShare(fields, isFieldName) > 0.5;
  // In a word list, "capital" and "area" are entries.
  return isEntityRow && attributeShare > 0.6 && isFieldName(corner) && !/word|term/i.test(corner);
}

export function transposeFrame(frame: Frame): void {
  const [fieldColumn, ...entityColumns] = frame.columns;
  checkCells(frame.sheet.label, fieldColumn.cells.length * MAX_COLUMNS, MAX_TABLE_CELLS);
  const nameHeader = FIELD_COLUMN_HEADER.test(fieldColumn.header) ? 'name' : fieldColumn.header;
  frame.columns = [
    { header: nameHeader, cells: entityColumns.map(({ header }) => header) },
    ...fieldColumn.cells.map((field, row) => ({
      header: getCellText(field),
      cells: entityColumns.map(({ cells }) => cells[row]),
    })),
  ];
  frame.rowNumbers = entityColumns.map(() => frame.log.report.headerRows[0]);
  frame.log.addChange('transposed the table, since its columns are entities. If they are not, pass --header-row');
}
