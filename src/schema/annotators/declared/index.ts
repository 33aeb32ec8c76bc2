// The layer of what a source declares: OWL's property characteristics, the vocabulary of OWL, OBO and SKOS, and the
// predicates that readers derive. It reads axioms that a schema summary omits, so it takes the catalog.
import { getLocalName } from '../../../common/english/index.ts';
import { computeShare, type PredicateEntry } from '../../../common/index.ts';
import {
  BASE,
  createDerivedIri,
  type Graph,
  OBO,
  OBO_IN_OWL,
  OWL,
  parseDerivedIri,
  RDFS,
  SKOS,
  UNNAMED_RELATION,
  XSD,
} from '../../../graph/index.ts';
import type { AnnotationLayer } from '../../annotator.ts';
import type { SchemaCatalog } from '../../catalog.ts';
import { createMembershipTest } from '../../classes.ts';
import type { PredicateStatistics } from '../../statistics.ts';
import { createDerivedEntry, createSkippedEntry } from './derived.ts';

const CONNECTION_ENTRY: PredicateEntry = {
  label: 'connected to',
  says: ['#X# is connected to #Y#'],
  subject: 'node',
  object: 'node',
  symmetric: true,
};
const TRANSITIVE_PREDICATES = [`${RDFS}subClassOf`, `${SKOS}broader`, `${SKOS}narrower`];
/** In an ontology, these vocabularies describe the file and its editing. */
const EDITORIAL_NAMESPACES = [
  RDFS,
  OWL,
  XSD,
  SKOS,
  OBO_IN_OWL,
  `${OBO}IAO_`,
  `${OBO}OMO_`,
  'http://www.w3.org/2008/05/skos-xl#',
  'http://purl.org/dc/',
  'http://purl.org/pav/',
  'http://purl.org/vocab/vann/',
  'http://creativecommons.org/ns#',
  'http://www.w3.org/2003/06/sw-vocab-status/',
];
/** A column that locates or groups the entries of a glossary. */
const GLOSSARY_GROUPING =
  /\b(?:unit|chapter|lesson|week|module|section|topic|category|group|set|deck|level|letter|tags?|source|page|references?|examples?|related|see also|type|pos|speech|difficulty|domain|subject|no|number)\b/i;
/** A column that does so in any table, if its values are numbers. */
const COURSE_GROUPING = /^(?:unit|chapter|lesson)(?: (?:no|number))?$/i;
const GROUPING_REASON = 'it only groups rows: select by it with --where';

/** Wordings for the hierarchy of an ontology. Each term's direct parents have a derived predicate. */
const HIERARCHY_ENTRIES: Record<string, PredicateEntry> = {
  [`${RDFS}subClassOf`]: createHierarchyEntry('is a kind of', 'Which #N# is classified as a kind of "#Y#"?'),
  [`${SKOS}broader`]: createHierarchyEntry('falls under', 'Which #N# falls under "#Y#"?'),
};

function createHierarchyEntry(verbPhrase: string, reverse: string): PredicateEntry {
  return {
    label: verbPhrase,
    role: 'clue',
    transitive: true,
    forms: { statement: `"#X#" ${verbPhrase} "#Y#"`, reverse },
    excludedUses: ['forward', 'yes-no', 'ordering'],
  };
}

function hasType(graph: Graph, node: number, classIri: string): boolean {
  return createMembershipTest(graph, classIri)(node);
}

function findCharacteristics(graph: Graph, { id, iri }: PredicateStatistics): PredicateEntry | undefined {
  const inverseOf = graph.terms.findIri(`${OWL}inverseOf`);
  const [inverse] = [...graph.forward.getNeighbors(id, inverseOf), ...graph.backward.getNeighbors(id, inverseOf)];
  const entry: PredicateEntry = {
    symmetric: hasType(graph, id, `${OWL}SymmetricProperty`) || inverse === id || undefined,
    transitive: hasType(graph, id, `${OWL}TransitiveProperty`) || TRANSITIVE_PREDICATES.includes(iri) || undefined,
    inverse: inverse === undefined ? undefined : graph.terms.value(inverse),
  };
  return Object.values(entry).some(Boolean) ? entry : undefined;
}

function findOntologyEntry(graph: Graph, { id, iri, sample }: PredicateStatistics): PredicateEntry | undefined {
  if (Object.hasOwn(HIERARCHY_ENTRIES, iri)) return HIERARCHY_ENTRIES[iri];
  if (iri === `${SKOS}narrower`) return createSkippedEntry('its facts are asked through "falls under"');
  const isEditorial =
    EDITORIAL_NAMESPACES.some((namespace) => iri.startsWith(namespace)) ||
    hasType(graph, id, `${OWL}AnnotationProperty`) ||
    sample.subjects.every(
      (node) => hasType(graph, node, `${OWL}Ontology`) || hasType(graph, node, `${SKOS}ConceptScheme`),
    );
  return isEditorial ? createSkippedEntry('it holds axioms, names or editorial metadata') : undefined;
}

function isGroupingColumn({ graph, labels }: SchemaCatalog, { id, iri, sample }: PredicateStatistics): boolean {
  if (!iri.startsWith(`${BASE}property/`)) return false;
  const { terms, forward } = graph;
  const label = labels.getTermLabel(id) ?? getLocalName(iri);
  if (COURSE_GROUPING.test(label) && sample.objects.every((value) => /^\D{0,10}\d+$/.test(terms.value(value))))
    return true;
  const entryClass = createDerivedIri('Entry');
  if (computeShare(sample.subjects, (node) => hasType(graph, node, entryClass)) < 0.5) return false;
  // The other columns of a word list or a question sheet describe a row, not either of its cells.
  const [node] = sample.subjects;
  const isPair = forward.predicates
    .subarray(forward.offsets[node], forward.offsets[node + 1])
    .some((predicate) => /^(?:translates|answersQuestion)$/.test(parseDerivedIri(terms.value(predicate))?.kind ?? ''));
  return isPair || GLOSSARY_GROUPING.test(label);
}

export function createDeclaredLayer(catalog: SchemaCatalog, userLayers: AnnotationLayer[]): AnnotationLayer {
  const { graph } = catalog;
  const termClass = createDerivedIri('Term');
  const isOntology = graph.terms.findIri(termClass) >= 0;
  const findEntry = (statistics: PredicateStatistics): PredicateEntry | undefined => {
    const derived = parseDerivedIri(statistics.iri);
    if (derived) return createDerivedEntry(catalog, statistics, derived.kind, derived.parameter);
    const { iri } = statistics;
    if (iri === `${BASE}relation/${UNNAMED_RELATION}` && !userLayers.some(({ predicates }) => predicates?.[iri])) {
      // An undirected edge states a connection and no more. A directed one needs a verb to say which end is which.
      const { id, sample } = statistics;
      const isUndirected = sample.subjects.every((node, index) => graph.forward.has(sample.objects[index], id, node));
      return isUndirected
        ? CONNECTION_ENTRY
        : createSkippedEntry('it has no name: give it one with --relation or in a lexicon');
    }
    if (isGroupingColumn(catalog, statistics)) return createSkippedEntry(GROUPING_REASON);
    return (isOntology && findOntologyEntry(graph, statistics)) || findCharacteristics(graph, statistics);
  };
  const entries = catalog.statistics.flatMap((statistics) => {
    const entry = findEntry(statistics);
    return entry ? [[statistics.iri, entry]] : [];
  });
  const termClasses = isOntology ? [termClass, `${OWL}Class`, `${RDFS}Class`, `${SKOS}Concept`] : [];
  return {
    name: 'declared',
    source: 'declared',
    lang: 'en',
    predicates: Object.fromEntries(entries),
    types: Object.fromEntries(termClasses.map((iri) => [iri, { noun: 'term' }])),
  };
}
