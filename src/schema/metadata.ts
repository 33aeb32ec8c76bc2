// Predicates that the graph's structure or the shape of their values rules out, whatever their labels say.
import { fold, getLocalName } from '../common/english/index.ts';
import { computeShare, holdsForMost, isNullMarker, memoize } from '../common/index.ts';
import { type Graph, OWL, RDF, RDFS, ROLE_PREDICATES } from '../graph/index.ts';
import type { SchemaCatalog } from './catalog.ts';
import { type PredicateStatistics, sampleEvenly } from './statistics.ts';
import { MAX_ANSWER_LENGTH } from './values.ts';

export const SKIP_REASONS = {
  types: 'it gives types',
  names: 'it gives names',
  schema: 'it belongs to the schema',
  descriptions: 'it gives descriptions',
  longValues: 'its values are too long to be answers',
} as const;

const SCHEMA_NAMESPACES = [
  OWL,
  RDF,
  RDFS,
  'http://www.w3.org/ns/prov#',
  'http://rdfs.org/ns/void#',
  'http://www.w3.org/ns/shacl#',
  'http://wikiba.se/ontology#',
];
/** The few predicates of those namespaces that state facts. */
const FACT_PREDICATES = new Set([`${RDF}value`, `${RDFS}subClassOf`, `${RDFS}subPropertyOf`]);
const VALUE_PATTERNS: [RegExp, string][] = [
  [/^(https?:\/\/|www\.|mailto:)|\.(jpe?g|png|gif|svg|pdf|html?)$/i, 'its values are links'],
  [/^(0x[0-9a-f]{8,}|[0-9a-f-]{24,}|#[0-9a-f]{6})$/i, 'its values are codes for machines'],
  [/^[[{<].*[\]}>]$/s, 'its values are markup or lists of data'],
  [/T\d\d:\d\d:\d\d\.\d*[1-9]/, 'its values are time stamps of the record'],
];
const CODE_SUFFIX = /(?:iso\d?)?(?:code|cd|abbr|abbrev|abbreviation|iso\d?)$/;
/** The share of values that occur in their subject's name, as first names do. */
const MIN_NAME_PART_SHARE = 0.8;
const MAX_NUMBERS_PER_SUBJECT = 1.3;
/** Fewer subjects may share one value by chance. */
const MIN_CONSTANT_SUBJECTS = 20;
const META_CLASS = /^http:\/\/www\.w3\.org\/.*#(Class|Ontology|Restriction|\w*Property)$/;
const SAMPLED_SUBJECTS = 40;
/** A predicate is schematic if this share of its subjects are classes or properties. */
const MIN_SCHEMA_SUBJECT_SHARE = 0.8;
/** A graph is itself about its schema if this share of its facts are schematic. */
const MIN_SCHEMA_FACT_SHARE = 0.6;

/** The links and the role of a qualified relation, which the reader has restated as a direct triple. */
function isQualifiedRelationPart({ terms, forward }: Graph, { iri, sample }: PredicateStatistics): boolean {
  const objectPredicate = terms.findIri(`${RDF}object`);
  if (objectPredicate < 0) return false;
  const roleIds = ROLE_PREDICATES.map((role) => terms.findIri(role));
  const isRestated = (node: number): boolean =>
    forward.count(node, objectPredicate) > 0 && roleIds.some((id) => forward.count(node, id) > 0);
  return sample.subjects.every((subject, index) => {
    const object = sample.objects[index];
    const isEndOrRole = ROLE_PREDICATES.includes(iri) || forward.has(subject, objectPredicate, object);
    return isRestated(object) || (isEndOrRole && isRestated(subject));
  });
}

/** A code that stands beside the value it abbreviates, as `country_cd` does beside `country`. */
function isCodeForSibling({ graph, labels, statistics }: SchemaCatalog, { id, sample }: PredicateStatistics): boolean {
  const toKey = (predicate: number): string =>
    (labels.getTermLabel(predicate) ?? '').toLowerCase().replace(/[ _-]/g, '');
  const key = toKey(id);
  const stem = key.replace(CODE_SUFFIX, '');
  if (!stem || stem === key) return false;
  return statistics.some(
    (other) => toKey(other.id) === stem && holdsForMost(sample.subjects, (node) => graph.forward.count(node, other.id)),
  );
}

function findStructuralReason(catalog: SchemaCatalog, predicate: PredicateStatistics): string | undefined {
  const { graph, labels, types } = catalog;
  const { id, iri, sample, factCount } = predicate;
  if (types.predicates.includes(id)) return SKIP_REASONS.types;
  if (labels.naming.includes(predicate) && !/title$/i.test(iri)) return SKIP_REASONS.names;
  if (!FACT_PREDICATES.has(iri) && SCHEMA_NAMESPACES.some((namespace) => iri.startsWith(namespace)))
    return SKIP_REASONS.schema;
  if (isQualifiedRelationPart(graph, predicate)) return 'its facts are asked as direct relations';
  if (labels.aliasing.includes(predicate)) return 'it gives aliases';
  const facts = sample.objects.flatMap((object, index) =>
    graph.terms.isLiteral(object) ? { subject: sample.subjects[index], text: graph.terms.value(object) } : [],
  );
  const isNamePart = ({ subject, text }: (typeof facts)[number]): boolean =>
    text.length > 1 && fold(labels.getLabel(subject) ?? '').includes(fold(text));
  if (computeShare(facts, isNamePart) >= MIN_NAME_PART_SHARE) return SKIP_REASONS.names;
  const namesClass = (index: number): boolean => {
    const object = sample.objects[index];
    const text = fold(graph.terms.isLiteral(object) ? graph.terms.value(object) : (labels.getLabel(object) ?? ''));
    return types.getTypes(sample.subjects[index]).some(({ noun }) => fold(noun.singular) === text);
  };
  if (computeShare([...sample.objects.keys()], namesClass) >= MIN_NAME_PART_SHARE)
    return 'it repeats the class of its subjects';
  if (labels.describing.includes(predicate)) return SKIP_REASONS.descriptions;

  const valueKind = catalog.getValueKind(predicate);
  if (valueKind !== 'entity') {
    const match = VALUE_PATTERNS.find(([pattern]) => holdsForMost(facts, ({ text }) => pattern.test(text)));
    if (match) return match[1];
    if (isCodeForSibling(catalog, predicate)) return 'it is a code for another value';
    if (holdsForMost(facts, ({ text }) => text.length > MAX_ANSWER_LENGTH)) return SKIP_REASONS.longValues;
    if (facts.every(({ text }) => isNullMarker(text.trim()))) return 'its values are placeholders';
    if (valueKind === 'number' && factCount > MAX_NUMBERS_PER_SUBJECT * predicate.subjects.length)
      return 'its values are lists of numbers';
  }
  const isConstant = predicate.objects.length === 1 && predicate.subjects.length >= MIN_CONSTANT_SUBJECTS;
  return isConstant && valueKind !== 'boolean' ? 'it has the same value everywhere' : undefined;
}

/** Facts about classes and properties are asked about only in a graph that has little else. */
function findSchemaPredicates(
  { graph: { terms, forward, backward }, typePredicate }: SchemaCatalog,
  candidates: PredicateStatistics[],
): PredicateStatistics[] {
  const isMetaClass = memoize((type: number): boolean => META_CLASS.test(terms.value(type)));
  const isSchemaNode = (node: number): boolean =>
    forward.getNeighbors(node, typePredicate).some(isMetaClass) || backward.count(node, typePredicate) > 0;
  const schematic = candidates.filter(
    ({ iri, subjects }) =>
      /#sub(Class|Property)Of$/.test(iri) ||
      computeShare(sampleEvenly(subjects, SAMPLED_SUBJECTS), isSchemaNode) > MIN_SCHEMA_SUBJECT_SHARE,
  );
  const countFacts = (predicates: PredicateStatistics[]): number =>
    predicates.reduce((sum, { factCount }) => sum + factCount, 0);
  return countFacts(schematic) < MIN_SCHEMA_FACT_SHARE * countFacts(candidates) ? schematic : [];
}

/** The reason for each such predicate, by IRI. It does not depend on the lexicon, so one entry cannot affect another. */
export function findMetadataPredicates(catalog: SchemaCatalog, deprecatedNodes: Set<number>): Map<string, string> {
  const reasons = new Map<string, string>();
  for (const predicate of catalog.statistics) {
    const reason = deprecatedNodes.has(predicate.id) ? 'it is deprecated' : findStructuralReason(catalog, predicate);
    if (reason) reasons.set(predicate.iri, reason);
  }
  const candidates = catalog.statistics.filter(({ iri }) => !reasons.has(iri));
  for (const { iri } of findSchemaPredicates(catalog, candidates)) reasons.set(iri, SKIP_REASONS.schema);
  return reasons;
}

/** Nodes marked as withdrawn. */
export function findDeprecatedNodes({ terms, forward }: Graph, statistics: PredicateStatistics[]): Set<number> {
  const markers = statistics.filter(({ iri }) => /^(is_?)?(deprecated|revoked|obsolete)$/i.test(getLocalName(iri)));
  return new Set(
    markers.flatMap(({ id, subjects }) =>
      [...subjects].filter((node) =>
        forward.getNeighbors(node, id).some((value) => !/^(false|0|no|)$/i.test(terms.value(value))),
      ),
    ),
  );
}
