/** The query uses something that the source does not hold, or that the target language cannot express. */
export class UnsupportedQueryError extends Error {}

export function requireValue<Value>(value: Value | undefined): Value {
  if (value === undefined) throw new UnsupportedQueryError();
  return value;
}
