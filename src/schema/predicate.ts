import { type Adjacency, type DerivedPredicate, type Graph, parseDerivedIri } from '../graph/index.ts';
import { estimateInterest, type Interest } from './interest.ts';
import type { End, Phrasing } from './phrasing/index.ts';
import type { ResolvedPredicate } from './resolve.ts';
import type { PredicateSemantics } from './semantics.ts';
import type { SkipCause } from './skipping.ts';
import { isSingleValued, type PredicateStatistics } from './statistics.ts';
import type { Values } from './values.ts';

/** Facts for each node that has any. */
const MIN_MULTI_VALUED_RATIO = 2.2;

type PredicateParts = Pick<Predicate, 'statistics' | 'entry' | 'phrasing' | 'semantics' | 'values'>;

/** A predicate, and all that the profile has found out about it. */
export class Predicate {
  /** From subjects to objects. */
  readonly forward: DirectedPredicate;
  readonly backward: DirectedPredicate;
  /** Why it is not asked about. */
  skipReason?: string;
  skipCause?: SkipCause;
  symmetric: boolean;
  /** The source states more of its facts, in rows that could not be read. */
  readonly hasGaps: boolean;
  /** Predicates that state the same facts the other way round. */
  readonly inverses: Predicate[] = [];
  readonly statistics: PredicateStatistics;
  /** Its lexicon entry, with the source and confidence of each field. */
  readonly entry: ResolvedPredicate;
  readonly phrasing: Phrasing;
  readonly semantics: PredicateSemantics;
  readonly values: Values;
  readonly interest: Interest;
  /** Set if a reader derived it from the source. */
  readonly derivedKind?: DerivedPredicate;

  constructor(graph: Graph, { statistics, entry, phrasing, semantics, values }: PredicateParts) {
    this.statistics = statistics;
    this.phrasing = phrasing;
    this.semantics = semantics;
    this.entry = entry;
    this.values = values;
    this.interest = estimateInterest(this, graph.terms);
    this.derivedKind = parseDerivedIri(statistics.iri)?.kind;
    this.forward = new DirectedPredicate(this, true, graph.forward, statistics.subjects);
    this.backward = new DirectedPredicate(this, false, graph.backward, statistics.objects);
    this.forward.reversed = this.backward;
    this.backward.reversed = this.forward;
    this.symmetric = phrasing.symmetric;
    this.hasGaps = graph.data.details.gaps?.includes(statistics.id) ?? false;
  }

  skip(cause: SkipCause, reason: string): void {
    this.skipCause = cause;
    this.skipReason = reason;
  }
}

/** A predicate in one direction. */
export class DirectedPredicate {
  /** Directed predicates that mean the same, so that what they reach must be among this one's answers. */
  readonly synonyms: DirectedPredicate[] = [];
  /** Directed predicates that word the same facts better. Where one of them reaches the same nodes or more, it asks the question. */
  readonly preferredSynonyms: DirectedPredicate[] = [];
  /** It leads to unnamed nodes that only hold other facts together. */
  reachesMediators = false;
  /** It nearly always leads to one node. */
  readonly isSingleValued: boolean;
  /** It usually leads to several, so where it leads to one, the graph probably lacks the rest. */
  readonly isMultiValued: boolean;
  /** The end of the fact that it leads to. */
  readonly end: End;
  readonly predicateId: number;
  readonly reachesLiterals: boolean;
  /** The same predicate, the other way. */
  reversed: DirectedPredicate = this;
  readonly predicate: Predicate;
  readonly isForward: boolean;
  readonly edges: Adjacency;
  /** The nodes that it can be taken from, sorted. */
  readonly sources: Uint32Array;

  constructor(predicate: Predicate, isForward: boolean, edges: Adjacency, sources: Uint32Array) {
    this.predicate = predicate;
    this.isForward = isForward;
    this.edges = edges;
    this.sources = sources;
    const { cardinality, hasOpenInverse } = predicate.semantics;
    const { factCount } = predicate.statistics;
    const statedCount = cardinality?.split('-to-')[isForward ? 1 : 0];
    const hasManyTargets = (!isForward && hasOpenInverse) || factCount > MIN_MULTI_VALUED_RATIO * sources.length;
    this.isSingleValued = statedCount ? statedCount === 'one' : isSingleValued(factCount, sources.length);
    this.isMultiValued = statedCount ? statedCount === 'many' : hasManyTargets;
    this.end = isForward ? 'object' : 'subject';
    this.predicateId = predicate.statistics.id;
    this.reachesLiterals = isForward && predicate.phrasing.values !== 'entity';
  }

  getTargets(node: number): Uint32Array {
    return this.edges.getNeighbors(node, this.predicateId);
  }

  /** As `getTargets(node).length`, without making the list. */
  countTargets(node: number): number {
    return this.edges.count(node, this.predicateId);
  }

  hasTarget(node: number, target: number): boolean {
    return this.edges.has(node, this.predicateId, target);
  }
}
