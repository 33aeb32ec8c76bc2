// How a property is stored in the source database, where that differs from the cleaned literals in the graph.
import { type Literal, type PropertyStorage, type StoredValue, XSD } from '../../store/index.ts';
import type { ElementProperty } from '../reading.ts';

/** Beyond this, the values are not listed in a query or in a saved index. */
const MAX_IRREGULAR_VALUES = 1000;

/** Whether Cypher reads `stored` as `literal`, after any conversion to the literal's type. */
function isRegular(stored: StoredValue, { value, datatype }: Literal, isText: boolean): boolean {
  if (typeof stored !== 'string') return true;
  switch (datatype?.slice(XSD.length)) {
    case 'integer':
    case 'decimal':
    case 'double':
      return /^-?\d[\d.e+-]*$/i.test(stored) && Number(stored) === Number(value);
    case 'boolean':
      return stored.toLowerCase() === value;
    case 'date':
      // date() accepts a datetime value, but not its text.
      return isText ? stored === value : stored.startsWith(value);
    case 'dateTime':
      return stored.startsWith(value.slice(0, 'YYYY-MM-DDThh:mm'.length));
    default:
      return stored === value;
  }
}

/** `toLiteral` returns undefined for a cell that states no usable value. Undefined if the graph matches the source. */
export function describeStorage(
  properties: ElementProperty[],
  toLiteral: (cell: string) => Literal | undefined,
): PropertyStorage | undefined {
  const spellings = new Map<string | null, Set<StoredValue>>();
  const irregularValues = new Set<string | null>();
  const literals = new Map<string, Literal | undefined>();
  let textDatatype: string | undefined;
  for (const { cell, stored = cell, isText = false } of properties) {
    const storedItems = [stored].flat();
    for (const [index, item] of [cell].flat().entries()) {
      const literal = literals.getOrInsertComputed(item, toLiteral);
      const value = literal?.value ?? null;
      spellings.getOrInsertComputed(value, () => new Set()).add(storedItems[index]);
      const isIrregular = !literal || !isRegular(storedItems[index], literal, isText);
      if (isIrregular) irregularValues.add(value);
      if (isText || isIrregular) textDatatype ??= literal?.datatype;
    }
  }
  const path = properties.find((property) => property.path)?.path;
  if (irregularValues.size > MAX_IRREGULAR_VALUES || properties.some(({ isOpaque }) => isOpaque))
    return { isOpaque: true };
  if (!path && !textDatatype && !irregularValues.size) return undefined;
  const irregular = [...irregularValues].map((value) => ({ value, stored: [...(spellings.get(value) ?? [])] }));
  return { path, textDatatype, irregular };
}
