import { createNullTest } from '../../../common/index.ts';
import type { Field } from '../naming.ts';
import type { Cell } from '../reading.ts';
import { createListSplitter, getCellText } from '../values/index.ts';
import { isUpperCase, toLabel } from '../words.ts';

export interface Column extends Field {
  /** Each row's cell as one text; empty for a placeholder. */
  cells: string[];
  /** Each row's values: none for a placeholder, several for a list. */
  items: string[][];
  /** A ragged row may have a value here that could not be read. */
  hasGaps?: boolean;
}

export function createColumnLabels(header: string[]): string[] {
  const ignoresCase = header.every(isUpperCase);
  // "Unnamed: 0" is what pandas calls a column that had no header.
  return header.map((name) => (/^unnamed: \d+$/i.test(name) ? '' : toLabel(name, ignoresCase)));
}

export function toColumn(label: string, raw: Cell[]): Column {
  const hasLists = raw.some(Array.isArray);
  const isNull = createNullTest(hasLists ? raw.flat() : (raw as string[]));
  // Equal cells share one entry, so each text is tested and split once.
  const entriesByText = new Map<string, { text: string; items: string[] }>();
  const createEntry = (text: string): { text: string; items: string[] } => ({
    text: isNull(text) ? '' : text,
    items: [],
  });
  const entries = raw.map((cell) => entriesByText.getOrInsertComputed(getCellText(cell), createEntry));
  const stated = [...entriesByText.values()].filter(({ text }) => text);
  const split = createListSplitter(
    label,
    stated.map(({ text }) => text),
  );
  const isStated = (item: string): boolean => item !== '' && !isNull(item);
  for (const entry of stated) {
    const items = split(entry.text);
    entry.items = items.length === 1 && items[0] === entry.text ? items : items.filter(isStated);
  }
  const cells = entries.map(({ text }) => text);
  const items = raw.map((cell, row) => (Array.isArray(cell) ? cell.filter(isStated) : entries[row].items));
  return { label, cells, values: cells.filter(Boolean), items };
}
