import { Dictionary, type GraphBuilder, mintIri, RDF, RDFS, type TableDeclaration } from '../store/index.ts';

/** A predicate and its value, as ids. */
export type Property = [predicate: number, value: number];

/** Turns what tables and property graphs hold into ordinary, labelled RDF. */
export class Minter {
  private readonly known = new Map<string, number>();
  private readonly statements = new Dictionary();
  readonly builder: GraphBuilder;

  constructor(builder: GraphBuilder) {
    this.builder = builder;
  }

  /** Spaces and underscores give the same IRI, as they give the same label. */
  mintNode(...segments: string[]): number {
    return this.builder.iri(mintIri(...segments.map((segment) => segment.replaceAll(' ', '_'))));
  }

  addLabel(node: number, value: string): void {
    this.builder.addIds(node, this.getVocabularyTerm(`${RDFS}label`), this.builder.literal({ value }));
  }

  /** A relation leads to an entity, and a property to a literal. `name` sets apart two that share a label. */
  mintTerm(kind: 'relation' | 'property' | 'type', label: string, name = label.toLowerCase()): number {
    let id = this.known.get(`${kind} ${name}`);
    if (id === undefined) {
      id = this.mintNode(kind, name);
      this.known.set(`${kind} ${name}`, id);
      this.addLabel(id, label);
    }
    return id;
  }

  addType(node: number, type: number): void {
    this.builder.addIds(node, this.getVocabularyTerm(`${RDF}type`), type);
  }

  addProperties(node: number, properties: Property[]): void {
    for (const [predicate, value] of properties) this.builder.addIds(node, predicate, value);
  }

  /** An edge with properties is also a node with no label, which names both its ends. */
  addEdge(subject: number, predicate: number, object: number, properties: Property[]): void {
    if (properties.length === 0) {
      this.builder.addIds(subject, predicate, object);
      return;
    }
    // Named after its content, so that a repeated row is one edge.
    const content = [subject, predicate, object, ...properties.flat()].join();
    const node = this.mintNode('edge', String(this.statements.intern(content) + 1));
    this.addStatement(node, subject, predicate, object);
    this.addProperties(node, properties);
  }

  /** Adds a triple, and makes `node` its reification. */
  addStatement(node: number, subject: number, predicate: number, object: number): void {
    this.builder.addIds(subject, predicate, object);
    this.addProperties(node, [
      [this.getVocabularyTerm(`${RDF}subject`), subject],
      [this.getVocabularyTerm(`${RDF}predicate`), predicate],
      [this.getVocabularyTerm(`${RDF}object`), object],
    ]);
  }

  /** Records that the members of the class `type` are a table's rows. The first declaration of a class is kept. */
  declareTable(type: number, declaration: Omit<TableDeclaration, 'type' | 'key'>, key?: number[]): void {
    const { tables, terms } = this.builder;
    const iri = terms.getText(type);
    if (tables.some((table) => table.type === iri)) return;
    tables.push({ ...declaration, type: iri, key: key?.map((predicate) => terms.getText(predicate)) });
  }

  private getVocabularyTerm(iri: string): number {
    if (!this.known.has(iri)) this.known.set(iri, this.builder.iri(iri));
    return this.known.get(iri) as number;
  }
}
