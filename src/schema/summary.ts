// Builds the annotators' input. Its size and cost depend on the schema, not on the number of facts.
import { getLocalName } from '../common/english/index.ts';
import { computeShare, findMode } from '../common/index.ts';
import type { ClassSummary, PredicateSummary, SchemaSummary } from './annotator.ts';
import type { SchemaCatalog } from './catalog.ts';
import { holdsAddresses, holdsSecrets, REDACTED, redactValue } from './redaction.ts';
import { forEachPredicate, holdsForShare, type PredicateStatistics, sampleEvenly } from './statistics.ts';

const SAMPLE_COUNT = 5;
const VALUE_COUNT = 12;
/** A predicate with no more distinct objects than this lists them all. */
const MAX_ENUMERATED_VALUES = 30;
/** Classes listed besides the tables and the classes at predicates' ends. */
const EXTRA_CLASS_COUNT = 40;
const SAMPLED_MEMBERS = 200;
const MIN_TABLE_SHARE = 0.98;

function listValues({ objects, sample }: PredicateStatistics): number[] {
  const byFrequency = [...Map.groupBy(sample.objects, (object) => object).values()]
    .sort((a, b) => b.length - a.length)
    .map(([object]) => object);
  return objects.length <= MAX_ENUMERATED_VALUES
    ? [...new Set([...byFrequency, ...objects])]
    : byFrequency.slice(0, VALUE_COUNT);
}

function computeRange(texts: string[]): PredicateSummary['range'] {
  const numbers = texts.map((text) => Number(text.replaceAll(',', '') || Number.NaN)).filter(Number.isFinite);
  if (!numbers.length) return undefined;
  return { min: Math.min(...numbers), max: Math.max(...numbers), areIntegers: numbers.every(Number.isInteger) };
}

class SummaryBuilder {
  readonly classIds: Set<number>;
  private readonly catalog: SchemaCatalog;
  private readonly tableIds: number[];
  private readonly withheldIds = new Set<number>();
  private readonly predicates: Map<number, PredicateStatistics>;

  constructor(catalog: SchemaCatalog) {
    const { graph, statistics, labels } = catalog;
    this.catalog = catalog;
    this.tableIds = graph.tables.map(({ type }) => graph.terms.findIri(type)).filter((id) => id >= 0);
    this.classIds = new Set(this.tableIds);
    this.predicates = new Map(statistics.map((predicate) => [predicate.id, predicate]));
    for (const predicate of statistics) {
      const label = labels.getTermLabel(predicate.id) ?? '';
      const values = predicate.sample.objects.slice(0, VALUE_COUNT).map((id) => graph.terms.value(id));
      const isAddress = holdsAddresses(label);
      if (isAddress || holdsSecrets(label, values) || holdsSecrets(getLocalName(predicate.iri), values))
        this.withheldIds.add(predicate.id);
    }
  }

  /** A node may take its name from a withheld value. */
  private showTerm(term: number): string {
    const { graph, labels } = this.catalog;
    let isWithheld = false;
    if (graph.terms.isLiteral(term)) return redactValue(graph.terms.value(term));
    const name = labels.getLabel(term) ?? '';
    for (const id of this.withheldIds) {
      isWithheld ||= graph.backward.count(term, id) > 0;
      isWithheld ||= graph.forward.getNeighbors(term, id).some((value) => graph.terms.value(value) === name);
    }
    return isWithheld ? REDACTED : redactValue(name);
  }

  private findClass(nodes: number[]): string | undefined {
    const { graph, types, typePredicate } = this.catalog;
    const id =
      types.findDominantType(nodes)?.id ??
      this.tableIds.find((table) =>
        holdsForShare(MIN_TABLE_SHARE, nodes, (node) => graph.forward.has(node, typePredicate, table)),
      );
    if (id === undefined) return undefined;
    this.classIds.add(id);
    return graph.terms.value(id);
  }

  summarizePredicate(predicate: PredicateStatistics): PredicateSummary {
    const { graph, labels, predicateKeys } = this.catalog;
    const { id, iri, factCount } = predicate;
    const { subjects, objects } = predicate.sample;
    const valueKind = this.catalog.getValueKind(predicate);
    const literals = objects.filter((object) => graph.terms.isLiteral(object));
    const isWithheld = this.withheldIds.has(id);
    const description = labels.getDescription(id);
    const values = isWithheld ? [] : listValues(predicate).map((object) => this.showTerm(object));
    const isEntity = valueKind === 'entity';
    return {
      iri,
      key: predicateKeys.getShortestKey(iri),
      label: labels.getTermLabel(id) ?? '',
      description: description && redactValue(description),
      valueKind,
      datatype: findMode(literals.map((literal) => graph.terms.datatype(literal))),
      subjectClass: this.findClass(subjects),
      objectClass: isEntity ? this.findClass(objects) : undefined,
      factCount,
      subjectCount: predicate.subjects.length,
      objectCount: predicate.objects.length,
      chainedShare: isEntity ? computeShare(objects, (object) => graph.forward.count(object, id)) : 0,
      isWithheld,
      range:
        valueKind === 'number' && !isWithheld
          ? computeRange([...values, ...literals.map((literal) => this.showTerm(literal))])
          : undefined,
      values,
      samples: sampleEvenly([...subjects.keys()], isWithheld ? 0 : SAMPLE_COUNT).map((index) => ({
        subject: this.showTerm(subjects[index]),
        object: this.showTerm(objects[index]),
      })),
    };
  }

  summarizeClass(id: number): ClassSummary {
    const { graph, types, classKeys } = this.catalog;
    const iri = graph.terms.value(id);
    const members = types.getMembers(id);
    const found = new Set<number>();
    for (const member of sampleEvenly(members, SAMPLED_MEMBERS))
      forEachPredicate(graph.forward, member, (predicate) => found.add(predicate));
    const predicateIds = [...found].filter((other) => !types.predicates.includes(other)).sort((a, b) => a - b);
    const getIri = (predicate: number): string => (this.predicates.get(predicate) as PredicateStatistics).iri;
    const showValues = (member: number): Record<string, string> =>
      Object.fromEntries(
        predicateIds.flatMap((predicate) => {
          const [value] = this.withheldIds.has(predicate) ? [] : graph.forward.getNeighbors(member, predicate);
          return value === undefined ? [] : [[getIri(predicate), this.showTerm(value)]];
        }),
      );
    const source = members.length ? graph.getSource(members[0], this.catalog.typePredicate, id) : '';
    const table = graph.tables.find(({ type }) => type === iri);
    return {
      iri,
      key: classKeys.getShortestKey(iri),
      label: types.getClassLabel(id) ?? '',
      noun: types.getType(id)?.noun.singular,
      source: redactValue(source.replace(/, row \d+$/, '')) || undefined,
      isTable: table !== undefined,
      table: table && { title: table.title, hasNames: table.hasNames, rowKind: table.rowKind, key: table.key },
      memberCount: members.length,
      predicates: predicateIds.map(getIri),
      samples: sampleEvenly(members, SAMPLE_COUNT).map((member) => ({
        name: this.showTerm(member),
        values: showValues(member),
      })),
    };
  }
}

/** `predicates` are those to annotate. */
export function summarizeSchema(
  catalog: SchemaCatalog,
  predicates: PredicateStatistics[],
  lang: string,
): SchemaSummary {
  const builder = new SummaryBuilder(catalog);
  const summaries = predicates.map((predicate) => builder.summarizePredicate(predicate));
  const included = new Set(predicates.map(({ iri }) => iri));
  const { types } = catalog;
  const largest = types
    .listClassIds()
    .toSorted((a, b) => types.getMembers(b).length - types.getMembers(a).length)
    .slice(0, EXTRA_CLASS_COUNT)
    .filter((id) => types.getType(id));
  const classes = [...new Set([...builder.classIds, ...largest])]
    .map((id) => builder.summarizeClass(id))
    .map(({ predicates: iris, samples, ...summary }) => ({
      ...summary,
      predicates: iris.filter((iri) => included.has(iri)),
      samples: samples.map(({ name, values }) => ({
        name,
        values: Object.fromEntries(Object.entries(values).filter(([iri]) => included.has(iri))),
      })),
    }));
  return { lang, classes, predicates: summaries };
}
