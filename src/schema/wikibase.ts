// The dates and quantities of a Wikibase graph. A direct claim stores the year 1450 as 1 January 1450, and both 166 cm
// and 1.89 m as bare numbers, so a literal is used only as far as its value nodes allow.
import pluralize from 'pluralize';
import { findMode, getLiteralKind, type PredicateEntry } from '../common/index.ts';
import { createValueNodeReader, type Graph, getStatementPredicates, type ValueNode } from '../graph/index.ts';
import type { AnnotationLayer } from './annotator.ts';
import type { SchemaCatalog } from './catalog.ts';
import type { PredicateStatistics } from './statistics.ts';

/** Literals that cannot be compared with the predicate's others, each with its year or month if it may be an answer. */
export type InexactLiterals = Map<number, string | undefined>;

/** The value nodes of each literal. A fact that has none adds an empty one. */
type ValueNodeIndex = Map<number, ValueNode[]>;

interface Analysis {
  entry: PredicateEntry;
  inexactLiterals: InexactLiterals;
}

const PRECISION = { year: 9, month: 10, day: 11 };
/** Earlier dates are usually Julian, and the RDF holds them converted to a day that no reader would give. */
const FIRST_GREGORIAN_YEAR = 1583;
const WIKIDATA_ENTITY = 'http://www.wikidata.org/entity/';
const JULIAN_CALENDAR = `${WIKIDATA_ENTITY}Q1985786`;
const DIMENSIONLESS = `${WIKIDATA_ENTITY}Q199`;
/** For dumps that omit the units' own labels. */
const UNIT_LABELS = new Map(
  Object.entries({
    Q11573: 'meter',
    Q174728: 'centimeter',
    Q828224: 'kilometer',
    Q3710: 'foot',
    Q712226: 'square kilometer',
    Q11570: 'kilogram',
    Q11574: 'second',
    Q7727: 'minute',
  }).map(([id, label]) => [WIKIDATA_ENTITY + id, label]),
);
const DIMENSIONLESS_LABEL = /\b(number|count|population|employees|attendance)\b/i;
/** `p:`, `ps:`, `psv:`, `pq:`, `pr:`, `wdtn:` and the like. */
const STATEMENT_PREDICATE =
  /\/prop\/((statement|qualifier|reference)\/(value(-normalized)?\/)?|direct-normalized\/)?P\d+$/;

function indexValueNodes(graph: Graph, { id, iri, subjects }: PredicateStatistics): ValueNodeIndex | undefined {
  const predicates = getStatementPredicates(iri);
  if (!predicates) return undefined;
  const readValueNodes = createValueNodeReader(graph, predicates);
  const index: ValueNodeIndex = new Map();
  for (const subject of subjects) {
    for (const literal of graph.forward.getNeighbors(subject, id)) {
      if (!graph.terms.isLiteral(literal)) continue;
      const nodes = readValueNodes(subject, literal);
      index.getOrInsert(literal, []).push(...(nodes.length ? nodes : [{}]));
    }
  }
  return index;
}

/** The precision to which a timestamp is certainly the date that a reader knows; 0 if there is none. */
function getReliablePrecision({ terms }: Graph, timestamp: string, { precision, calendar }: ValueNode): number {
  // Wikibase pads an unknown month or day with 01.
  const apparentPrecision = timestamp.includes('-01-01T') ? 0 : PRECISION[timestamp.includes('-01T') ? 'month' : 'day'];
  const isJulian =
    calendar === undefined
      ? Number.parseInt(timestamp, 10) < (precision === undefined ? FIRST_GREGORIAN_YEAR : 1)
      : terms.value(calendar) === JULIAN_CALENDAR;
  const isConverted = isJulian && (precision ?? PRECISION.day) >= PRECISION.day;
  return isConverted ? 0 : (precision ?? apparentPrecision);
}

function analyzeDates(graph: Graph, index: ValueNodeIndex): Analysis {
  const getPeriod = (timestamp: string, precision: number): string =>
    timestamp.slice(0, timestamp.indexOf('-', 1) + (precision === PRECISION.year ? 0 : '-MM'.length));
  const timestamps = [...index.keys()].map((literal) => graph.terms.value(literal));
  const periods = Map.groupBy(
    timestamps.flatMap((timestamp) => [getPeriod(timestamp, PRECISION.year), getPeriod(timestamp, PRECISION.month)]),
    (period) => period,
  );
  const inexactLiterals: InexactLiterals = new Map();
  for (const [literal, nodes] of index) {
    const timestamp = graph.terms.value(literal);
    const precision = nodes.reduce(
      (min, node) => Math.min(min, getReliablePrecision(graph, timestamp, node)),
      Infinity,
    );
    const year = Number.parseInt(timestamp, 10);
    if (precision >= PRECISION.day && year > 0) continue;
    const period = getPeriod(timestamp, precision);
    // A period that contains another of the predicate's dates would be a correct distractor for that date.
    const isUsable = precision >= PRECISION.year && periods.get(period)?.length === 1;
    // XSD 1.1 numbers 1 BC as year 0.
    const date = year > 0 ? period : String(year - 1);
    inexactLiterals.set(literal, isUsable && (year > 0 || precision === PRECISION.year) ? date : undefined);
  }
  // "Who was born in 1450?" would match only the literal for 1 January.
  return { inexactLiterals, entry: inexactLiterals.size ? { excludedUses: ['reverse', 'yes-no'] } : {} };
}

/** "kilometres per hour", "degrees Celsius", "square metres". */
function pluralizeUnit(label: string): string {
  const end = label.search(/ (per|of) |(?<=^degree) |$/);
  return /(hertz|percent|kelvin|horsepower)$/.test(label) ? label : pluralize(label.slice(0, end)) + label.slice(end);
}

function analyzeQuantities({ graph, labels }: SchemaCatalog, predicate: number, index: ValueNodeIndex): Analysis {
  const unit = findMode([...index.values()].flatMap((nodes) => nodes.flatMap((node) => node.unit ?? [])));
  const skipped: PredicateEntry = {
    role: 'skip',
    skipReason: 'its unit is unknown: Wikibase keeps it on statement nodes',
  };
  const inexactLiterals: InexactLiterals = new Map();
  if (unit === undefined)
    return { inexactLiterals, entry: DIMENSIONLESS_LABEL.test(labels.getTermLabel(predicate) ?? '') ? {} : skipped };
  for (const [literal, nodes] of index)
    if (nodes.some((node) => node.unit !== unit)) inexactLiterals.set(literal, undefined);
  const unitIri = graph.terms.value(unit);
  if (unitIri === DIMENSIONLESS) return { inexactLiterals, entry: {} };
  const label = UNIT_LABELS.get(unitIri) ?? labels.getLabel(unit);
  if (!label || /^Q\d+$/.test(label)) return { inexactLiterals, entry: skipped };
  // "Who is 1.8 meters tall?" would miss 180 centimeters.
  return {
    inexactLiterals,
    entry: { unit: pluralizeUnit(label), valueType: 'quantity', excludedUses: ['reverse', 'yes-no'] },
  };
}

export class WikibaseValues {
  readonly layer: AnnotationLayer;
  /** By predicate id. */
  readonly inexactLiterals: Map<number, InexactLiterals> = new Map();

  constructor(catalog: SchemaCatalog) {
    const { graph } = catalog;
    const predicates: Record<string, PredicateEntry> = {};
    for (const statistics of catalog.statistics) {
      const { id, iri, objects } = statistics;
      if (STATEMENT_PREDICATE.test(iri))
        predicates[iri] = { role: 'skip', skipReason: 'it belongs to statement nodes' };
      const literal = getStatementPredicates(iri) && objects.find((object) => graph.terms.isLiteral(object));
      if (literal === undefined) continue;
      const datatype = graph.terms.datatype(literal);
      const isDate = datatype.endsWith('#dateTime');
      const index = (isDate || getLiteralKind(datatype) === 'number') && indexValueNodes(graph, statistics);
      if (!index) continue;
      const { entry, inexactLiterals } = isDate ? analyzeDates(graph, index) : analyzeQuantities(catalog, id, index);
      predicates[iri] = entry;
      this.inexactLiterals.set(id, inexactLiterals);
    }
    this.layer = { name: 'wikibase', source: 'declared', predicates };
  }
}
