import type { Declared } from '../reading.ts';

/** Sorts the type names of Neo4j, Gremlin, GraphML and JavaScript. Dates are told from their text. */
export function parseDeclaredType(type: string): Declared | undefined {
  if (/^(?:byte|short|int|integer|long|float|double|number)$/i.test(type)) return 'number';
  if (/^bool(?:ean)?$/i.test(type)) return 'boolean';
  return /^(?:string|char)$/i.test(type) ? 'text' : undefined;
}
