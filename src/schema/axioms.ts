// What an ontology's axioms say about a wrong option or a "no".
import { memoize } from '../common/index.ts';
import { createDerivedIri, type Graph, OWL, RDF, RDFS } from '../graph/index.ts';
import type { PredicateStatistics } from './statistics.ts';

/** Bounds the cost of one lookup in a large or cyclic structure. */
const MAX_VISITED_NODES = 1000;
const MAX_PARENTS = 5;
const DIRECT_BROADER = createDerivedIri('directBroader');
const DIRECT_SUPERCLASS = createDerivedIri('directSuperclass');

export class ClassAxioms {
  private readonly graph: Graph;
  private readonly findIri: (iri: string) => number;
  private readonly statistics: PredicateStatistics[];
  private definedClasses?: Set<number>;

  constructor(graph: Graph, statistics: PredicateStatistics[]) {
    this.statistics = statistics;
    this.graph = graph;
    this.findIri = memoize((iri: string) => graph.terms.findIri(iri));
  }

  /** The terms that share a direct parent with `node`. */
  listSiblings(node: number): number[] {
    const siblings = [DIRECT_SUPERCLASS, DIRECT_BROADER].flatMap((iri) =>
      this.follow(this.follow([node], iri, 'forward').slice(0, MAX_PARENTS), iri, 'backward'),
    );
    return [...new Set(siblings)].filter((other) => other !== node);
  }

  /** The classes that share a direct superclass with `node` and are stated to be disjoint with it. */
  listDisjointSiblings(node: number): number[] {
    const parents = this.follow([node], DIRECT_SUPERCLASS, 'forward');
    if (parents.length === 0) return [];
    const cells = this.collectClosure(this.follow([node], `${RDF}first`, 'backward'), `${RDF}rest`, 'backward');
    const heads = cells.filter((cell) =>
      ['members', 'disjointUnionOf'].some((name) => this.follow([cell], OWL + name, 'backward').length > 0),
    );
    const disjoint = new Set([
      ...this.follow([node], `${OWL}disjointWith`, 'forward'),
      ...this.follow([node], `${OWL}disjointWith`, 'backward'),
      ...this.follow(this.collectClosure(heads, `${RDF}rest`, 'forward'), `${RDF}first`, 'forward'),
    ]);
    const isSibling = (other: number): boolean =>
      this.follow([other], DIRECT_SUPERCLASS, 'forward').some((parent) => parents.includes(parent));
    return [...disjoint].filter((other) => other !== node && isSibling(other));
  }

  /** Whether a reasoner could place further classes under `node`, as it or a subclass has a sufficient condition. */
  isDefinedClass(node: number): boolean {
    this.definedClasses ??= this.collectDefinedClasses();
    return this.definedClasses.has(node);
  }

  private collectDefinedClasses(): Set<number> {
    const definitions = this.statistics.filter(({ iri }) =>
      [`${OWL}equivalentClass`, `${OWL}intersectionOf`].includes(iri),
    );
    const classes = new Set(definitions.flatMap(({ subjects }) => [...subjects]));
    for (const node of classes)
      for (const parent of this.follow([node], `${RDFS}subClassOf`, 'forward')) classes.add(parent);
    return classes;
  }

  private follow(nodes: number[], predicateIri: string, direction: 'forward' | 'backward'): number[] {
    const predicate = this.findIri(predicateIri);
    return nodes.flatMap((node) => [
      ...this.graph[direction].getNeighbors(node, predicate).subarray(0, MAX_VISITED_NODES),
    ]);
  }

  /** `starts` and the nodes that they reach. */
  private collectClosure(starts: number[], predicateIri: string, direction: 'forward' | 'backward'): number[] {
    const reached = new Set(starts);
    for (const node of reached) {
      if (reached.size >= MAX_VISITED_NODES) break;
      for (const next of this.follow([node], predicateIri, direction)) reached.add(next);
    }
    return [...reached];
  }
}
