import { identifierToWords, isKnown, isProper, type Noun, toNoun } from '../common/english/index.ts';
import { type ClassEntry, memoize, memoizeById } from '../common/index.ts';
import { type Graph, RDF } from '../graph/index.ts';
import type { Labels } from './labels.ts';
import { holdsForShare, type PredicateStatistics } from './statistics.ts';

/** A class that the graph states, and that has a usable noun. */
export interface StatedType {
  id: number;
  /** The predicate that states it. */
  predicateId: number;
  noun: Noun;
  /** Whether its members' names take the definite article, if the lexicon says. */
  article?: boolean;
  members: Uint32Array;
}

/** Classes that anything belongs to, codes, and a wiki's own pages. */
const GENERIC_CLASS =
  /^(thing|resource|entity|named individual|individual|node|agent|item|object|statement|row|record|vertex|spatial thing|\D*\d.*|wikimedia .*)$/i;
const PREFERRED_NOUNS = new Map([
  ['human', 'person'],
  ['staff', 'staff member'],
  ['personnel', 'staff member'],
  ['hardware', 'hardware item'],
  ['equipment', 'equipment item'],
  ['software', 'software product'],
  ['sovereign state', 'country'],
  ['creative work', 'work'],
  ['populated place', 'place'],
  ['organisation', 'organization'],
  ['music group', 'band'],
  ['music album', 'album'],
  ['music recording', 'recording'],
]);
/** A longer label is a definition, not a noun. */
const MAX_WORDS = 4;
const MIN_DOMINANT_SHARE = 0.98;
/** A type that nearly all have is sure to be among those of the first few. */
const CANDIDATE_NODES = 10;

export class Types {
  readonly predicates: number[];
  /** A node's types, the most specific first. */
  readonly getTypes: (node: number) => StatedType[];
  private readonly typeLookups: ((type: number) => StatedType | undefined)[];
  private readonly graph: Graph;
  private readonly statistics: PredicateStatistics[];
  private readonly labels: Labels;
  private readonly getEntry?: (iri: string) => ClassEntry;

  constructor(graph: Graph, statistics: PredicateStatistics[], labels: Labels, getEntry?: (iri: string) => ClassEntry) {
    this.graph = graph;
    this.statistics = statistics;
    this.labels = labels;
    this.getEntry = getEntry;
    this.predicates = statistics
      .filter(
        ({ id, iri }) =>
          iri === `${RDF}type` || /^instance ?of$/i.test(identifierToWords(labels.getTermLabel(id) ?? '')),
      )
      .map(({ id }) => id);
    this.typeLookups = this.predicates.map((predicate) => memoize((type: number) => this.createType(type, predicate)));
    this.getTypes = memoizeById(graph.terms.size, (node) => this.findTypes(node));
  }

  private findTypes(node: number): StatedType[] {
    const types: StatedType[] = [];
    for (const [index, predicate] of this.predicates.entries()) {
      for (const id of this.graph.forward.getNeighbors(node, predicate)) {
        const type = this.typeLookups[index](id);
        if (type) types.push(type);
      }
    }
    // A list that has grown keeps spare room, and these are remembered by the hundred thousand.
    return types.toSorted((a, b) => a.members.length - b.members.length);
  }

  private createType(id: number, predicate: number): StatedType | undefined {
    const { terms, backward } = this.graph;
    const words = this.getClassLabel(id);
    const { noun: chosen, article } = this.getEntry?.(terms.value(id)) ?? {};
    if (!chosen && (!words || GENERIC_CLASS.test(words) || words.split(' ').length > MAX_WORDS)) return undefined;
    const noun = toNoun(chosen ?? PREFERRED_NOUNS.get(words as string) ?? (words as string));
    return { id, predicateId: predicate, noun, article, members: backward.getNeighbors(id, predicate) };
  }

  getClassLabel(id: number): string | undefined {
    const { terms } = this.graph;
    const label = terms.isLiteral(id) ? terms.value(id) : this.labels.getTermLabel(id);
    // A capital that only starts a label, as in "Private-sector body", is not kept.
    const lowerCompound = (word: string): string =>
      word.split('-').every((part) => isKnown(part) && !isProper(part)) ? word.toLowerCase() : word;
    return (
      label &&
      identifierToWords(label.replace(/ \([^()]*\)$/, '').replace(/^\p{Lu}\p{Ll}+(?:-\p{Ll}+)+/u, lowerCompound))
    );
  }

  /** Every class, with or without a usable noun. */
  listClassIds(): number[] {
    return [
      ...new Set(this.statistics.flatMap(({ id, objects }) => (this.predicates.includes(id) ? [...objects] : []))),
    ];
  }

  private findTypePredicate(id: number): number {
    return this.predicates.findIndex((predicate) => this.graph.backward.count(id, predicate));
  }

  getMembers(id: number): Uint32Array {
    return this.graph.backward.getNeighbors(id, this.predicates[this.findTypePredicate(id)] ?? -1);
  }

  /** Undefined if the class has no usable noun. */
  getType(id: number): StatedType | undefined {
    return this.typeLookups[this.findTypePredicate(id)]?.(id);
  }

  listTypes(): StatedType[] {
    return this.predicates.flatMap((predicate, index) =>
      [...(this.statistics.find(({ id }) => id === predicate)?.objects ?? [])].flatMap(
        (type) => this.typeLookups[index](type) ?? [],
      ),
    );
  }

  /** The types that every one of the nodes has. */
  getSharedTypes(nodes: ArrayLike<number>): StatedType[] {
    let types = this.predicates.length ? this.getTypes(nodes[0]) : [];
    for (let i = 1; i < nodes.length && types.length; i++) {
      const own = this.getTypes(nodes[i]);
      types = types.filter((type) => own.includes(type));
    }
    return types;
  }

  /** The type that nearly all of a sample have. */
  findDominantType(sample: number[]): StatedType | undefined {
    const candidates = new Set(sample.slice(0, CANDIDATE_NODES).flatMap((node) => this.getTypes(node)));
    return [...candidates].find((type) =>
      holdsForShare(MIN_DOMINANT_SHARE, sample, (node) => this.getTypes(node).includes(type)),
    );
  }
}
