import { InputError } from '../../../common/index.ts';
import { isObject, type JsonObject } from '../json.ts';
import { checkCells, MAX_COLUMNS, MAX_SHEET_CELLS } from '../limits.ts';
import type { Cell, Sheet } from '../reading.ts';
import type { Source } from '../source.ts';
import { toCell } from '../values/index.ts';

/** Many cells may share one long text, which the file holds once. */
function measureText(value: unknown): number {
  if (Array.isArray(value)) return value.reduce((sum: number, item) => sum + measureText(item), 0);
  return typeof value === 'string' ? value.length : 0;
}

/** `part` is the name of one sheet or list among several in the file. */
function getSheetNames(source: Source, part: string | undefined): Pick<Sheet, 'label' | 'source' | 'names'> {
  const suffix = part === undefined ? '' : `, ${part}`;
  return {
    label: source.label + suffix,
    source: source.name + suffix,
    names: part === undefined ? [source.stem] : [part, source.stem],
  };
}

export function createSheet(source: Source, part: string | undefined, rows: unknown[][]): Sheet {
  source.expandBy(measureText(rows));
  return {
    ...getSheetNames(source, part),
    hasBlankRows: rows.some((cells) => cells.every((cell) => cell === '')),
    forEachRow: (visit) => void rows.every((cells, index) => visit(cells.map(toCell), index + 1)),
  };
}

function getDisplayName(value: unknown): unknown {
  return isObject(value) ? (value.name ?? value.title ?? value.label ?? value.id) : value;
}

/** `{address: {city}}` gives the column "address city". A nested thing with a name stands for itself by that name. */
export function flatten(record: JsonObject, prefix = '', values = new Map<string, unknown>()): Map<string, unknown> {
  for (const [key, value] of Object.entries(record)) {
    if (!isObject(value)) values.set(prefix + key, Array.isArray(value) ? value.map(getDisplayName) : value);
    else if (typeof value.name !== 'string') flatten(value, `${prefix}${key}.`, values);
    else {
      const { name, ...rest } = value;
      values.set(prefix + key, name);
      flatten(rest, `${prefix}${key}.`, values);
    }
  }
  return values;
}

/** Records as a table, numbered from 1. A row is made only while it is visited. */
export function createRecordSheet(source: Source, part: string | undefined, records: JsonObject[]): Sheet {
  const keys = new Set<string>();
  for (const record of records) {
    for (const [key, value] of flatten(record)) {
      keys.add(key);
      source.expandBy(measureText(value));
    }
    if (keys.size > MAX_COLUMNS) {
      throw new InputError(
        `${source.label}: its records have over ${MAX_COLUMNS} different fields, which is the limit.`,
      );
    }
  }
  checkCells(source.label, records.length * keys.size, MAX_SHEET_CELLS);
  const header = [...keys];
  const createRow = (values: Map<string, unknown>): Cell[] => header.map((key) => toCell(values.get(key)));
  return {
    ...getSheetNames(source, part),
    hasHeader: true,
    forEachRow: (visit) =>
      void (
        visit(header.map(toCell), 0) && records.every((record, index) => visit(createRow(flatten(record)), index + 1))
      ),
  };
}
