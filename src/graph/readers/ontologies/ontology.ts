// A read-only view of a graph as an ontology, and the writer of its inferences.
import { memoize } from '../../../common/index.ts';
import { BASE, type Graph, type GraphBuilder, OWL, RDF, RDFS, SKOS } from '../../store/index.ts';

/** A graph is an ontology if this share of the triples about its named nodes are about classes or concepts. */
const MIN_TERM_TRIPLE_SHARE = 0.25;
const TERM_CLASSES = [`${OWL}Class`, `${RDFS}Class`, `${SKOS}Concept`];
const HIERARCHY_PREDICATES = [`${RDFS}subClassOf`, `${SKOS}broader`, `${SKOS}narrower`];
const OBSOLETE_LABEL = /^(?:obsolete|deprecated)\b[ :_]|[([](?:obsolete|deprecated)[)\]]$/i;

export class Ontology {
  readonly graph: Graph;
  readonly builder: GraphBuilder;
  /** The named classes and concepts that are not obsolete. */
  readonly terms = new Set<number>();
  /** The id of a vocabulary IRI, or -1. */
  readonly findIri: (iri: string) => number;
  private termTripleCount = 0;

  constructor(graph: Graph, builder: GraphBuilder) {
    this.graph = graph;
    this.builder = builder;
    this.findIri = memoize((iri: string) => graph.terms.findIri(iri));
    const candidates = new Set([
      ...TERM_CLASSES.flatMap((iri) => this.getSubjects(`${RDF}type`, this.findIri(iri))),
      ...HIERARCHY_PREDICATES.flatMap((iri) => this.listPairs(iri).flat()),
    ]);
    for (const node of candidates) {
      if (!this.isNamed(node)) continue;
      this.termTripleCount += graph.forward.getDegree(node);
      if (!this.isObsolete(node)) this.terms.add(node);
    }
  }

  /** False for instance data that includes its schema. */
  isMostlyTerms(): boolean {
    const { terms, forward } = this.graph;
    let allowed = this.termTripleCount / MIN_TERM_TRIPLE_SHARE;
    for (let node = 0; node < terms.size && allowed > 0; node++) {
      if (forward.getDegree(node) > 0 && !this.isBlank(node)) allowed -= forward.getDegree(node);
    }
    return allowed > 0;
  }

  isBlank(node: number): boolean {
    return !this.graph.terms.isLiteral(node) && this.graph.terms.value(node).startsWith(`${BASE}blank/`);
  }

  /** False for a literal, a blank node, and a built-in class such as `owl:Thing`. */
  isNamed(node: number): boolean {
    const { terms } = this.graph;
    if (terms.isLiteral(node) || this.isBlank(node)) return false;
    return ![OWL, RDF, RDFS, SKOS].some((namespace) => terms.value(node).startsWith(namespace));
  }

  isObsolete(node: number): boolean {
    const { terms } = this.graph;
    return (
      this.hasType(node, `${OWL}DeprecatedClass`) ||
      this.getObjects(node, `${OWL}deprecated`).some((value) => /^(?:true|1)$/i.test(terms.value(value))) ||
      this.getObjects(node, `${RDFS}label`).some((label) => OBSOLETE_LABEL.test(terms.value(label)))
    );
  }

  hasType(node: number, classIri: string): boolean {
    return this.getObjects(node, `${RDF}type`).includes(this.findIri(classIri));
  }

  getObjects(subject: number, predicateIri: string): number[] {
    const predicate = this.findIri(predicateIri);
    return predicate < 0 ? [] : [...this.graph.forward.getNeighbors(subject, predicate)];
  }

  getSubjects(predicateIri: string, object: number): number[] {
    const predicate = this.findIri(predicateIri);
    return predicate < 0 || object < 0 ? [] : [...this.graph.backward.getNeighbors(object, predicate)];
  }

  /** The English and untagged literals. */
  getTexts(subject: number, predicateIri: string): string[] {
    const { terms } = this.graph;
    return this.getObjects(subject, predicateIri)
      .filter((object) => terms.isLiteral(object) && /^(?:en\b|$)/.test(terms.language(object)))
      .map((literal) => terms.value(literal));
  }

  listPairs(predicateIri: string): [subject: number, object: number][] {
    const predicate = this.findIri(predicateIri);
    const { offsets, predicates, targets } = this.graph.forward;
    const pairs: [number, number][] = [];
    for (let edge = 0, subject = 0; predicate >= 0 && edge < predicates.length; edge++) {
      if (predicates[edge] !== predicate) continue;
      while (offsets[subject + 1] <= edge) subject++;
      pairs.push([subject, targets[edge]]);
    }
    return pairs;
  }

  /** Attributes the inferences that follow to the source of the first triple about `node`. */
  private setSourceNode(node: number): void {
    const { forward, backward } = this.graph;
    const [outgoing, incoming] = [forward.offsets[node], backward.offsets[node]];
    this.builder.setSource(
      forward.getDegree(node) > 0
        ? this.graph.getSource(node, forward.predicates[outgoing], forward.targets[outgoing])
        : this.graph.getSource(backward.targets[incoming], backward.predicates[incoming], node),
    );
  }

  addInference(subject: number, predicateIri: string, object: number): void {
    this.setSourceNode(subject);
    this.builder.addIds(subject, this.builder.iri(predicateIri), object);
  }
}
