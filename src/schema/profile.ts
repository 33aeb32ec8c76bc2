// A graph together with its resolved lexicon: everything that generation needs to know about a source.
import { getLocalName, isPlural } from '../common/english/index.ts';
import { computeShare, memoizeById, type TableEntry } from '../common/index.ts';
import { type Graph, RDF } from '../graph/index.ts';
import type { ProfileOptions, SchemaAnnotation } from './annotation.ts';
import type { Resolved } from './annotator.ts';
import { ClassAxioms } from './axioms.ts';
import { normalizeKey, type SchemaCatalog } from './catalog.ts';
import { findInversePredicates } from './inverses.ts';
import { Kinds } from './kinds.ts';
import type { Labels } from './labels.ts';
import { Names } from './names.ts';
import { createPhrasing } from './phrasing/index.ts';
import { type DirectedPredicate, Predicate } from './predicate.ts';
import { isAuthored, type LexiconResolver, type ResolvedPredicate } from './resolve.ts';
import { Rows } from './rows/index.ts';
import { resolveSemantics } from './semantics.ts';
import { findSkipCause } from './skipping.ts';
import { forEachPredicate, holdsForShare, type PredicateStatistics, sampleEvenly } from './statistics.ts';
import { Types } from './types.ts';
import { Values } from './values.ts';

const MIN_MEDIATOR_SHARE = 0.9;
const MEDIATOR_SAMPLE_SIZE = 40;
/** Names are judged as a whole on this many entities, and nouns on fewer, as they cost more. */
const NAME_SAMPLE_SIZE = 600;
const NOUN_SAMPLE_SIZE = 100;
const MIN_SHARE_WITH_NOUNS = 0.35;

export class Profile {
  readonly graph: Graph;
  /** Plain JSON that gives the same profile again. The caller's annotators are replaced by their layers. */
  readonly options: Pick<ProfileOptions, 'lang' | 'lexicon' | 'annotations' | 'isSample'>;
  /** The same with every annotator's layer, so that a worker runs none. */
  readonly resolvedOptions: Profile['options'];
  readonly annotation: SchemaAnnotation;
  readonly catalog: SchemaCatalog;
  readonly labels: Labels;
  readonly types: Types;
  readonly kinds: Kinds;
  readonly names: Names;
  readonly axioms: ClassAxioms;
  readonly rows: Rows;
  /** Every predicate, skipped or not. */
  readonly predicates: Predicate[];
  /** Both directions of each predicate that is not skipped. */
  readonly directedPredicates: DirectedPredicate[];
  readonly deprecatedNodes: Set<number>;
  /** The predicates that tie facts about an edge to its two ends, if the graph has such facts. */
  readonly statementParts?: { subject: Predicate; predicate: Predicate; object: Predicate };
  /** Most entities have a noun, so a question that lacks one is vaguer than it need be. */
  readonly hasNouns: boolean;
  /** The directed predicates that lead from a node. */
  readonly getDirectedPredicates: (node: number) => DirectedPredicate[];
  private readonly resolver: LexiconResolver;
  private readonly predicatesById: Map<number, Predicate>;

  constructor(annotation: SchemaAnnotation) {
    const { catalog, deprecatedNodes } = annotation;
    const { graph, statistics } = catalog;
    const { lang, lexicon, isSample } = annotation.options;
    this.graph = graph;
    this.annotation = annotation;
    this.catalog = catalog;
    this.axioms = new ClassAxioms(graph, statistics);
    this.options = { lang, lexicon, isSample, annotations: annotation.listCustomLayers() };
    this.resolvedOptions = { ...this.options, annotations: annotation.layers };
    this.deprecatedNodes = deprecatedNodes;
    this.resolver = annotation.createResolver();
    const entries = statistics.map(({ iri }) => this.resolver.resolvePredicate(iri));
    this.labels = catalog.labels.withNamingPredicates(
      statistics.filter((predicate, index) => this.isStatedName(predicate, entries[index])),
    );
    this.types = new Types(graph, statistics, this.labels, (iri) => this.resolver.resolveClass(iri));
    this.predicates = statistics.map((predicate, index) => this.createPredicate(predicate, entries[index]));
    this.predicatesById = new Map(this.predicates.map((predicate) => [predicate.statistics.id, predicate]));
    const [subject, predicate, object] = ['subject', 'predicate', 'object'].map((part) =>
      this.getPredicate(graph.terms.findIri(RDF + part)),
    );
    this.statementParts = subject && predicate && object && { subject, predicate, object };
    this.rows = new Rows(this);
    for (const predicate of this.predicates) this.rewordPeriodCount(predicate);
    findInversePredicates(graph, this.predicates, this.types);
    this.directedPredicates = this.predicates
      .filter(({ skipReason }) => !skipReason)
      .flatMap(({ forward, backward }) => [forward, backward]);
    this.getDirectedPredicates = memoizeById(graph.terms.size, (node) => this.findDirectedPredicates(node));
    for (const directed of this.predicates.flatMap(({ forward, backward }) => [forward, backward])) {
      const targets = directed.reachesLiterals ? [] : sampleEvenly(directed.reversed.sources, MEDIATOR_SAMPLE_SIZE);
      directed.reachesMediators = holdsForShare(MIN_MEDIATOR_SHARE, targets, (node) => this.isMediator(node));
    }
    this.kinds = new Kinds(graph, this.labels, this.types, this.getDirectedPredicates, this.rows);
    const sampleSize = Math.ceil(NAME_SAMPLE_SIZE / (this.directedPredicates.length || 1));
    const sample = [
      ...new Set(this.directedPredicates.flatMap(({ sources }) => sampleEvenly(sources, sampleSize))),
    ].filter((node) => !graph.terms.isLiteral(node));
    this.names = new Names(this, sample);
    this.hasNouns =
      computeShare(sampleEvenly(sample, NOUN_SAMPLE_SIZE), (node) => this.kinds.getNoun(node)) > MIN_SHARE_WITH_NOUNS;
  }

  getPredicate(id: number): Predicate | undefined {
    return this.predicatesById.get(id);
  }

  /** The predicates that an IRI, its last part or a label stands for. */
  findPredicates(key: string): Predicate[] {
    const iris = this.catalog.predicateKeys.findIris(key);
    if (iris.length) return iris.flatMap((iri) => this.getPredicate(this.graph.terms.findIri(iri)) ?? []);
    return this.predicates.filter(({ phrasing }) => normalizeKey(phrasing.label) === normalizeKey(key));
  }

  /** The lexicon's entry for the table whose rows are the members of a class. Any field may be absent. */
  getTable(classId: number): Resolved<TableEntry> {
    return this.resolver.resolveTable(this.graph.terms.value(classId));
  }

  /** How many facts a node takes part in. */
  getDegree(node: number): number {
    return this.graph.forward.getDegree(node) + this.graph.backward.getDegree(node);
  }

  private isMediator(node: number): boolean {
    const hasName = this.labels.getLabel(node) || this.rows.getClass(node);
    return this.graph.forward.getDegree(node) > 0 && this.getDegree(node) >= 2 && !hasName;
  }

  /** The user gave a literal-valued predicate the role `name`, so its values name their subjects. */
  private isStatedName(predicate: PredicateStatistics, { role, provenance }: ResolvedPredicate): boolean {
    return role === 'name' && provenance.role?.source === 'user' && this.catalog.getValueKind(predicate) === 'text';
  }

  private createPredicate(statistics: PredicateStatistics, entry: ResolvedPredicate): Predicate {
    const { graph, labels, catalog } = this;
    const { id, iri, sample } = statistics;
    const storedKind = catalog.getValueKind(statistics);
    const sourceLabel = labels.getTermLabel(id);
    const phrasing = createPhrasing(entry, storedKind, sourceLabel || getLocalName(iri));
    const semantics = resolveSemantics(entry, storedKind);
    const isForeign = (literal: number): boolean => labels.getLanguageRank(literal) === Infinity;
    const inexactLiterals = this.annotation.wikibaseValues.inexactLiterals.get(id);
    const values = new Values(graph.terms, {
      entry,
      phrasing,
      semantics,
      sample: sample.objects,
      isForeign,
      inexactLiterals,
    });
    const predicate = new Predicate(graph, { statistics, entry, phrasing, semantics, values });
    const skipped = findSkipCause(entry, this.annotation.metadataReasons.get(iri), !!sourceLabel);
    if (skipped) predicate.skip(skipped.cause, skipped.reason);
    return predicate;
  }

  /** A guessed verb suits the table's noun and not a month: "the number of passengers in May", where a flight "carries" them. */
  private rewordPeriodCount({ entry, phrasing, semantics, statistics }: Predicate): void {
    const isGuessedCount = semantics.valueType === 'count' && !isAuthored(entry.wording?.source);
    if (!isGuessedCount || !this.rows.getClass(statistics.subjects[0])?.isPeriod || !isPlural(phrasing.label)) return;
    const noun = `number of ${phrasing.label.replace(/^number of /, '')}`;
    const reworded = {
      ...entry,
      label: noun,
      noun,
      says: [`#Y# is the ${noun} of #X#`],
      forms: undefined,
      adjectives: undefined,
    };
    Object.assign(phrasing, createPhrasing(reworded, 'number', noun));
  }

  private findDirectedPredicates(node: number): DirectedPredicate[] {
    const found: DirectedPredicate[] = [];
    for (const direction of ['forward', 'backward'] as const) {
      forEachPredicate(this.graph[direction], node, (id) => {
        const predicate = this.predicatesById.get(id);
        if (predicate && !predicate.skipReason) found.push(predicate[direction]);
      });
    }
    return found;
  }
}
