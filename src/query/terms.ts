// Conversions between the terms of a query and the ids and magnitudes of a graph.
import { memoizeWeakly } from '../common/index.ts';
import { RDF, type Terms, XSD } from '../graph/index.ts';
import type { Binding, Operand, Term } from './tree.ts';

export interface LiteralParts {
  value: string;
  datatype: string;
  language: string;
}

const NUMERIC_TYPES = new Set(['integer', 'decimal', 'double', 'float'].map((name) => XSD + name));
const DATE = `${XSD}date`;
const DATE_TIME = `${XSD}dateTime`;

export function resolveOperand(operand: Operand, bindings: readonly Binding[]): Term {
  return typeof operand === 'string' ? operand : bindings[operand.parameter].term;
}

/** `term` is a quoted literal or a bare number. */
export function splitLiteral(term: Term): LiteralParts {
  if (!term.startsWith('"'))
    return { value: term, datatype: XSD + (term.includes('.') ? 'decimal' : 'integer'), language: '' };
  const end = term.lastIndexOf('"') + 1;
  const value: string = JSON.parse(term.slice(0, end));
  if (term[end] === '@') return { value, datatype: `${RDF}langString`, language: term.slice(end + 1) };
  return { value, datatype: end < term.length ? term.slice(end + 3, -1) : `${XSD}string`, language: '' };
}

/** -1 if the graph lacks the term. */
export function findTerm(terms: Terms, term: Term): number {
  if (term.startsWith('<')) return terms.findIri(term.slice(1, -1));
  const literal = splitLiteral(term);
  return terms.findLiteral(literal.value, literal);
}

export function isNumericType(datatype: string): boolean {
  return NUMERIC_TYPES.has(datatype);
}

/** SPARQL 1.1 leaves the order of `gYear` and `gYearMonth` to the engine. Oxigraph orders each type. */
export function isPartialDateType(datatype: string): boolean {
  return datatype.startsWith(`${XSD}gYear`);
}

/** A number that orders literals as SPARQL does: the number itself, or milliseconds since 1970. Otherwise NaN. */
export function computeMagnitude(value: string, datatype: string): number {
  if (isNumericType(datatype)) return Number(value);
  const [, year, month = 1] = (isPartialDateType(datatype) && /^(-?\d+)(?:-(\d\d))?$/.exec(value)) || [];
  if (year) return new Date(0).setUTCFullYear(Number(year), Number(month) - 1);
  const isOrdered = datatype === DATE_TIME || (datatype === DATE && value.length === 'YYYY-MM-DD'.length);
  return isOrdered ? Date.parse(value.replace(/(T[\d:.]+)$/, '$1Z')) : Number.NaN;
}

/** `computeMagnitude` by term id, cached for each graph. */
export const getMagnitudeReader: (terms: Terms) => (id: number) => number = memoizeWeakly((terms: Terms) => {
  // Untouched pages cost no memory. 0 marks an empty slot, so a true 0 is computed again.
  const cache = new Float64Array(terms.size);
  return (id: number): number => {
    if (cache[id] === 0) cache[id] = computeMagnitude(terms.value(id), terms.datatype(id));
    return cache[id];
  };
});
