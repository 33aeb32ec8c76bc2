// What a graph contains before any annotator has run: its predicates and classes, and the keys that identify them.
import { fold, getLocalName, identifierToWords } from '../common/english/index.ts';
import { type Graph, RDF } from '../graph/index.ts';
import type { ValueKind } from './annotator.ts';
import { Labels } from './labels.ts';
import { computeStatistics, type PredicateStatistics } from './statistics.ts';
import { Types } from './types.ts';
import { inferValueKind } from './values.ts';

/** An IRI as it is; any other key regardless of letter case and separators. */
export function normalizeKey(key: string): string {
  return /^\w+:\S/.test(key) ? key : fold(identifierToWords(key));
}

/** Finds terms by lexicon key: an IRI, its last part or a label. */
export class KeyIndex {
  private readonly iris = new Map<string, string[]>();

  constructor(terms: { iri: string; label?: string }[]) {
    for (const { iri, label } of terms) {
      const keys = new Set([iri, normalizeKey(getLocalName(iri)), normalizeKey(label ?? iri)]);
      for (const key of keys) this.iris.getOrInsert(key, []).push(iri);
    }
  }

  findIris(key: string): string[] {
    return this.iris.get(normalizeKey(key)) ?? this.iris.get(key) ?? [];
  }

  /** The IRI's last part, unless another term has that key too. */
  getShortestKey(iri: string): string {
    const name = getLocalName(iri);
    return name && this.findIris(name).length === 1 ? name : iri;
  }
}

export class SchemaCatalog {
  readonly graph: Graph;
  readonly statistics: PredicateStatistics[];
  readonly labels: Labels;
  readonly types: Types;
  readonly predicateKeys: KeyIndex;
  readonly typePredicate: number;
  private readonly valueKinds = new Map<PredicateStatistics, ValueKind>();
  private classIndex?: KeyIndex;

  constructor(graph: Graph, lang: string | undefined, entityNames: Record<string, string> = {}) {
    this.graph = graph;
    this.statistics = computeStatistics(graph);
    this.labels = new Labels(graph, this.statistics, lang, new Map(Object.entries(entityNames)));
    this.types = new Types(graph, this.statistics, this.labels);
    this.typePredicate = graph.terms.findIri(`${RDF}type`);
    this.predicateKeys = new KeyIndex(
      this.statistics.map(({ id, iri }) => ({ iri, label: this.labels.getTermLabel(id) })),
    );
  }

  /** Built on first use, since a graph can have many classes. */
  get classKeys(): KeyIndex {
    this.classIndex ??= new KeyIndex(
      this.types.listClassIds().map((id) => ({ iri: this.graph.terms.value(id), label: this.types.getClassLabel(id) })),
    );
    return this.classIndex;
  }

  getValueKind(predicate: PredicateStatistics): ValueKind {
    return this.valueKinds.getOrInsertComputed(predicate, () =>
      inferValueKind(this.graph.terms, predicate.sample.objects),
    );
  }
}
