export { Adjacency } from './adjacency.ts';
export { createView, IntegerList, toBytes } from './arrays.ts';
export { GraphBuilder, type KnownKind, type RdfQuad, type RdfTerm } from './builder.ts';
export {
  createDerivedIri,
  type DerivedClass,
  type DerivedPredicate,
  parseDerivedIri,
  UNNAMED_RELATION,
} from './derived.ts';
export { areBytesEqual, Dictionary, hashBytes } from './dictionary.ts';
export {
  type CypherNames,
  computeGraphFingerprint,
  Graph,
  type PropertyStorage,
  restoreSharedGraph,
  type SharedGraph,
  type StoredValue,
  shareGraph,
} from './graph.ts';
export { encodeSegment, isPlainIri, mintIri, normalizeIri } from './iris.ts';
export {
  canonicalizeDecimal,
  canonicalizeLiteral,
  findShortestFloat,
  formatPlainNumber,
  type Literal,
} from './literals.ts';
export { termToNTriples, toNTriples } from './n-triples.ts';
export { INDEX_MAGIC, openIndex, saveIndex } from './saved-index.ts';
export {
  formatSqlString,
  type SqlMapping,
  type SqlNodeMapping,
  type SqlPredicateMapping,
  type TableDeclaration,
  type TableReport,
} from './tables.ts';
export { formatIsoDate } from './temporal-literals.ts';
export { IRI_TAG, Terms } from './terms.ts';
export * from './vocabulary.ts';
