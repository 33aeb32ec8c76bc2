// The predicates and classes that readers derive from a source. Their meaning is in their IRIs, so the output of
// `convert` gives the same questions as the source. docs/reference/inputs.md describes them.
import { mintIri } from './iris.ts';
import { BASE } from './vocabulary.ts';

const DERIVED_PREDICATES = [
  'directSuperclass',
  'directBroader',
  'definedAs',
  'maskedDefinedAs',
  'means',
  'soleSynonym',
  'some',
  'impliedSome',
  'only',
  'value',
  'describedAs',
  'subjectOfClause',
  'linkedTo',
  'relationship',
  'translates',
  'answersQuestion',
  'wrongOption',
] as const;

export type DerivedPredicate = (typeof DERIVED_PREDICATES)[number];
/** `Term`: of an ontology. `Entry`: of a glossary, word list or quiz. `Link`: a described pair of entities. */
export type DerivedClass = 'Term' | 'Entry' | 'Link';

const PREFIX = `${BASE}derived/`;

/** The relation of the edges in a source that names none. */
export const UNNAMED_RELATION = 'edge';

/** `parameter` is a property's IRI, a noun or a language, depending on `kind`. */
export function createDerivedIri(kind: DerivedPredicate | DerivedClass, parameter = ''): string {
  return parameter ? mintIri('derived', parameter, kind) : mintIri('derived', kind);
}

/** Returns undefined unless `iri` is a derived predicate. */
export function parseDerivedIri(iri: string): { kind: DerivedPredicate; parameter: string } | undefined {
  if (!iri.startsWith(PREFIX)) return undefined;
  const [last, encoded = ''] = iri.slice(PREFIX.length).split('/').reverse();
  const kind = DERIVED_PREDICATES.find((name) => name === last);
  const parameter = encoded.replace(/(?:%[\da-f]{2})+/gi, (bytes) =>
    Buffer.from(bytes.replaceAll('%', ''), 'hex').toString(),
  );
  return kind && { kind, parameter };
}
