import { Adjacency, buildAdjacency } from './adjacency.ts';
import { copyToShared, createSharedIntegers, IntegerList } from './arrays.ts';
import { Dictionary } from './dictionary.ts';
import { type CypherNames, Graph, type OriginData } from './graph.ts';
import { mintIri, normalizeIri } from './iris.ts';
import { canonicalizeLiteral, getCanonicalDatatype, type Literal } from './literals.ts';
import type { SqlMapping, TableDeclaration, TableReport } from './tables.ts';
import { IRI_TAG, type TermKind } from './terms.ts';
import { XSD } from './vocabulary.ts';

/** The part of an RDF/JS term that is read. */
export interface RdfTerm {
  termType: string;
  value: string;
  datatype?: { value: string };
  language?: string;
}

export interface RdfQuad {
  subject: RdfTerm;
  predicate: RdfTerm;
  object: RdfTerm;
  graph?: RdfTerm;
}

/** How the literals of one datatype or language are stored in the term dictionary. */
export interface KnownKind {
  tag: number;
  /** Any text is stored as it is written. */
  isVerbatim: boolean;
}

const NODE_TYPES = new Set(['NamedNode', 'BlankNode']);
const STRING = `${XSD}string`;

/**
 * Collects triples and indexes them.
 *
 * @example
 * const builder = new GraphBuilder();
 * builder.add('http://example.org/Norway', 'http://example.org/capital', 'http://example.org/Oslo');
 * builder.add('http://example.org/Oslo', `${RDFS}label`, { value: 'Oslo', language: 'en' });
 * const graph = builder.build();
 */
export class GraphBuilder {
  readonly notes: string[] = [];
  /** The predicates for which the source has facts that could not be read. */
  readonly predicatesWithGaps: Set<number> = new Set();
  /** Set by the readers of property graphs. */
  cypherNames?: CypherNames;
  /** Filled by the readers of tables and databases. */
  readonly tables: TableDeclaration[] = [];
  readonly tableReports: TableReport[] = [];
  sqlMapping?: SqlMapping;
  /** Holds only valid IRIs and canonical literals. */
  readonly terms: Dictionary = new Dictionary();

  private readonly kinds: TermKind[] = [{ datatype: '', language: '' }];
  /** By language or by datatype: only the latter holds a colon. */
  private readonly kindTags = new Map<string, number>();
  private readonly subjects = new IntegerList();
  private readonly predicates = new IntegerList();
  private readonly objects = new IntegerList();

  private readonly originNames = new Dictionary();
  private readonly origins = { names: new IntegerList(), rows: new IntegerList(), starts: new IntegerList() };
  private sourceName = '';
  private sourceNameId = this.originNames.intern('');
  private sourceRow = 0;
  private sourceChanged = true;

  private fileName = '';
  private fileNumber = 0;
  private blankLabels = new Dictionary();
  private illFormed = { count: 0, example: '' };
  private unstorable = 0;

  /** Includes duplicates. */
  get tripleCount(): number {
    return this.subjects.length;
  }

  /** Starts a new scope for blank nodes. */
  startFile(name: string): void {
    this.fileName = name;
    this.fileNumber++;
    this.blankLabels = new Dictionary();
    this.setSource(name);
  }

  /** Sets the origin of subsequent triples. */
  setSource(name: string, row = 0): void {
    if (name === this.sourceName && row === this.sourceRow) return;
    if (name !== this.sourceName) this.sourceNameId = this.originNames.intern(name);
    this.sourceName = name;
    this.sourceRow = row;
    this.sourceChanged = true;
  }

  /** The triples that follow are in this named graph, or else in the file's default graph. */
  setGraph(iri: string | undefined): void {
    this.setSource(iri ?? this.fileName);
  }

  iri(text: string): number {
    return this.terms.intern(normalizeIri(text), IRI_TAG);
  }

  /** Numbered in order of appearance, since parsers generate labels from their own counters. */
  blankNode(label: string): number {
    return this.iri(mintIri('blank', `${this.fileNumber}-${this.blankLabels.intern(label)}`));
  }

  literal(given: Literal): number {
    const { value, datatype, language } = canonicalizeLiteral(given);
    if (datatype === STRING && (given.language || (given.datatype ?? STRING) !== STRING)) {
      this.illFormed.count++;
      this.illFormed.example ||= `"${value.slice(0, 40)}" as ${given.language || given.datatype}`;
    }
    return this.terms.intern(value, this.kindTags.get(language || datatype) ?? this.registerKind(datatype, language));
  }

  /** Undefined until `literal` has stored a literal of this kind. */
  findKind({ datatype = STRING, language }: Omit<Literal, 'value'>): KnownKind | undefined {
    const canonical = getCanonicalDatatype(datatype);
    const tag = this.kindTags.get(language?.toLowerCase() ?? canonical ?? datatype);
    return tag === undefined ? undefined : { tag, isVerbatim: canonical === undefined };
  }

  addIds(subject: number, predicate: number, object: number): void {
    if (this.sourceChanged) {
      this.origins.names.push(this.sourceNameId);
      this.origins.rows.push(this.sourceRow);
      this.origins.starts.push(this.tripleCount);
      this.sourceChanged = false;
    }
    this.subjects.push(subject);
    this.predicates.push(predicate);
    this.objects.push(object);
  }

  /** A string is an IRI. */
  add(subject: string, predicate: string, object: string | Literal): void {
    this.addIds(
      this.iri(subject),
      this.iri(predicate),
      typeof object === 'string' ? this.iri(object) : this.literal(object),
    );
  }

  addQuad({ subject, predicate, object, graph }: RdfQuad): void {
    const hasPlainObject = object.termType === 'Literal' || NODE_TYPES.has(object.termType);
    if (!NODE_TYPES.has(subject.termType) || !NODE_TYPES.has(predicate.termType) || !hasPlainObject) {
      this.unstorable++;
      return;
    }
    this.setGraph(graph?.termType === 'NamedNode' ? graph.value : undefined);
    this.addIds(this.internTerm(subject), this.internTerm(predicate), this.internTerm(object));
  }

  build(): Graph {
    const [subjects, predicates, objects] = [this.subjects.view(), this.predicates.view(), this.objects.view()];
    const forward = buildAdjacency(this.terms.size, subjects, predicates, objects);
    const notes = [...this.notes];
    const { count, example } = this.illFormed;
    if (count > 0) notes.push(`Literals that do not fit their type, read as text: ${count}, such as ${example}.`);
    if (this.unstorable > 0) notes.push(`Statements about quoted triples or variables, skipped: ${this.unstorable}.`);
    return new Graph({
      arrays: {
        terms: this.terms.toShared(),
        forward,
        backward: buildAdjacency(this.terms.size, objects, predicates, subjects),
        origins: this.indexOrigins(new Adjacency(forward)),
        originNames: this.originNames.toShared(),
      },
      details: {
        kinds: [...this.kinds],
        notes,
        cypherNames: this.cypherNames,
        gaps: [...this.predicatesWithGaps],
        tables: [...this.tables],
        tableReports: [...this.tableReports],
        sqlMapping: this.sqlMapping,
      },
    });
  }

  private internTerm({ termType, value, datatype, language }: RdfTerm): number {
    if (termType === 'NamedNode') return this.iri(value);
    return termType === 'BlankNode'
      ? this.blankNode(value)
      : this.literal({ value, datatype: datatype?.value, language });
  }

  private registerKind(given: string, language: string): number {
    const datatype = normalizeIri(given);
    const tag = this.kindTags.get(language || datatype) ?? this.kinds.push({ datatype, language }) - 1;
    this.kindTags.set(language || datatype, tag);
    return tag;
  }

  private indexOrigins(forward: Adjacency): OriginData {
    const { names, rows, starts } = this.origins;
    const ofEdge = createSharedIntegers(names.length > 1 ? forward.targets.length : 0);
    // Backwards, so that the first statement of a repeated triple wins.
    for (let at = this.tripleCount - 1, origin = names.length - 1; at >= 0 && ofEdge.length > 0; at--) {
      if (at < starts.items[origin]) origin--;
      ofEdge[forward.indexOf(this.subjects.items[at], this.predicates.items[at], this.objects.items[at])] = origin;
    }
    return { names: copyToShared(names.view()), rows: copyToShared(rows.view()), ofEdge };
  }
}
