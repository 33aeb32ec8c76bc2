// Converts SPARQL result terms to graph terms, and IRIs to SPARQL.

import type { Row, SparqlTerm } from '../../common/sparql/index.ts';
import { canonicalizeLiteral, type Literal, XSD } from '../../graph/index.ts';

/** A string is an IRI. Undefined is a term that no later query could refer to, or a malformed one. */
export type Term = string | Required<Literal> | undefined;

/** A store's own settings, which it may keep among its users' data. */
const STORE_METADATA_IRI = /^http:\/\/www\.(openlinksw\.com\/|w3\.org\/ns\/sparql-service-description#|bigdata\.com\/)/;

export function isMetadataIri(term: Term): boolean {
  return typeof term === 'string' && STORE_METADATA_IRI.test(term);
}

const IRI_PART = String.raw`(?:[^\p{Cc} <>"{}|^\x60\\\[\]%#]|%[\da-f]{2})*`;
const SAFE_IRI = new RegExp(String.raw`^[a-z][a-z\d+.-]*:${IRI_PART}(?:#${IRI_PART})?$`, 'iu');

/** Whether `text` is valid in a SPARQL IRIREF, and unchanged by the local store's normalization. */
export function isSafeIri(text: string): boolean {
  return SAFE_IRI.test(text);
}

export function toIri(term: SparqlTerm | undefined): string | undefined {
  return term?.type === 'uri' && isSafeIri(term.value) ? term.value : undefined;
}

/** Virtuoso gives 16 digits, which turns 9.95 into 9.949999999999999. */
function roundDouble(digits: string): string {
  const rounded = Number(Number(digits).toPrecision(15));
  return Number(rounded.toPrecision(16)) === Number(digits) ? String(rounded) : digits;
}

export function toTerm(row: Row, variable: string): Term {
  const term = row[variable];
  if (!term?.type.endsWith('literal')) return toIri(term);
  const { datatype, 'xml:lang': language } = term;
  const digits = row.digits?.value;
  const isRounded = digits && digits !== term.value && (datatype === `${XSD}double` || datatype === `${XSD}float`);
  const literal = canonicalizeLiteral({ value: isRounded ? roundDouble(digits) : term.value, datatype, language });
  const isIllFormed =
    literal.datatype === `${XSD}string` && (language || (datatype ?? `${XSD}string`) !== `${XSD}string`);
  return isIllFormed ? undefined : literal;
}

export function getTermText(term: Term): string | undefined {
  return typeof term === 'object' ? term.value : term;
}

export function formatIriList(iris: string[], separator = ' '): string {
  return iris.map((iri) => `<${iri}>`).join(separator);
}
