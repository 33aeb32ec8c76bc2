// Expressions that read a property as the graph has it, from a database that stores it as the source file does.
import { type PropertyStorage, type StoredValue, XSD } from '../../graph/index.ts';

/** A longer CASE expression would make the query unreadable. */
const MAX_CASES = 24;
const CONVERSIONS = new Map(
  Object.entries({ integer: 'toInteger', decimal: 'toFloat', double: 'toFloat', boolean: 'toBoolean' }).map(
    ([type, name]) => [XSD + type, name],
  ),
);

export function formatStoredValue(value: StoredValue | null): string {
  return typeof value === 'string' ? `'${value.replace(/[\\']/g, '\\$&')}'` : String(value);
}

/** Every spelling that the database has for a literal's value. */
export function listStoredValues(storage: PropertyStorage | undefined, value: string): StoredValue[] | undefined {
  return storage?.irregular?.find((entry) => entry.value === value)?.stored;
}

/** Wraps `expression` so that it has the cleaned, typed value. Undefined if too many values are irregular. */
export function formatCleanedValue(expression: string, storage: PropertyStorage = {}): string | undefined {
  const { irregular = [], textDatatype = '' } = storage;
  const changes = irregular.flatMap(({ value, stored }) =>
    stored.filter((spelling) => spelling !== value).map((spelling) => ({ spelling, value })),
  );
  const isPadded = ({ spelling, value }: (typeof changes)[number]): boolean =>
    typeof spelling === 'string' && spelling.trim() === value;
  const isTrimmed = changes.length > MAX_CASES;
  const cases = (isTrimmed ? changes.filter((change) => !isPadded(change)) : changes).map(
    ({ spelling, value }) => `WHEN ${expression} = ${formatStoredValue(spelling)} THEN ${formatStoredValue(value)}`,
  );
  if (cases.length > MAX_CASES) return undefined;
  const fallback = isTrimmed ? `trim(${expression})` : expression;
  const cleaned = cases.length ? `CASE ${cases.join(' ')} ELSE ${fallback} END` : fallback;
  const conversion = CONVERSIONS.get(textDatatype);
  if (conversion) return `${conversion}(${cleaned})`;
  return cases.length ? `(${cleaned})` : cleaned;
}
