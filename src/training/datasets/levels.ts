import Papa from 'papaparse';
import { type Example, InputError, LEVELS, readText } from '../../common/index.ts';

const isLevel = (text = ''): boolean => LEVELS.some((level) => level === text.toLowerCase());

/**
 * Sets each example's level, in place, from a table of example id and level, and returns the examples.
 * An example that the table lacks keeps the level it had.
 */
export async function applyLevels(examples: Example[], path: string): Promise<Example[]> {
  const text = (await readText(path)).replace(/\r\n?/g, '\n');
  const lastRow = text.split('\n').findLast((line) => /easy|medium|hard/i.test(line)) ?? '';
  const delimiter = ['\t', ';', ',', '|'].find((mark) => lastRow.includes(mark)) ?? ' ';
  const ids = new Set(examples.map(({ id }) => id));
  const levels = new Map<string, string>();
  for (const [row, rawCells] of Papa.parse<string[]>(text, { delimiter }).data.entries()) {
    const cells = rawCells.map((cell) => cell.trim()).filter(Boolean);
    const [id, level = ''] = isLevel(cells[0]) ? cells.toReversed() : cells;
    if (isLevel(level)) levels.set(id, level.toLowerCase());
    // Other rows above the first level are a title or a header.
    else if (ids.has(id) || (id && levels.size)) {
      throw new InputError(`${path}:${row + 1}: "${level}" is not a level. Use one of ${LEVELS.join(', ')}.`);
    }
  }
  if (examples.length && !examples.some(({ id }) => levels.has(id))) {
    throw new InputError(
      `${path}: no row has the id of an example. Each row must be a qId and ${LEVELS.join(' or ')}.`,
    );
  }
  for (const example of examples) if (levels.has(example.id)) example.level = levels.get(example.id);
  return examples;
}
