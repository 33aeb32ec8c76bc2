// The part of a server's graph that has been fetched. A node is either described, with every fact that it is the
// subject of, or is a bare IRI. So the sample is wrong only by what it lacks, and lacks nothing that a described node says.

import { type SparqlClient, selectInBatches } from '../../common/sparql/index.ts';
import { type Graph, GraphBuilder } from '../../graph/index.ts';
import { formatIriList, isMetadataIri, type Term, toIri, toTerm } from './terms.ts';
import { ValueNodes } from './wikibase.ts';

export interface StatedFact {
  predicate: string;
  object: Term;
}

export interface Snapshot {
  graph: Graph;
  isDescribed(iri: string): boolean;
}

/** A batch of nodes is sized to give about this many rows. */
const ROWS_PER_BATCH = 1200;
const NODES_PER_BATCH = { first: 10, max: 200 };
const DIRECT_CLAIM = 'http://wikiba.se/ontology#directClaim';
/** A predicate's description uses further predicates. */
const VOCABULARY_DEPTH = 2;

export class Sample {
  tripleCount = 0;
  private readonly nodes = new Map<string, { order: number; facts: StatedFact[] }>();
  private readonly tried = new Set<string>();
  private readonly predicates = new Set<string>();
  private newPredicates: string[] = [];
  private hasEnglish = false;
  private readonly client: SparqlClient;
  private readonly valueNodes: ValueNodes;
  private readonly lang: string | undefined;
  private readonly onGrowth: () => void;

  constructor(client: SparqlClient, lang: string | undefined, onGrowth: () => void) {
    this.client = client;
    this.valueNodes = new ValueNodes(client);
    this.lang = lang;
    this.onGrowth = onGrowth;
  }

  /** Undefined if the node is not described. */
  getFacts(iri: string): StatedFact[] | undefined {
    return this.nodes.get(iri)?.facts;
  }

  async describe(iris: Iterable<string>): Promise<void> {
    const pending = [...new Set(iris)].filter((iri) => !this.tried.has(iri));
    for (const iri of pending) this.tried.add(iri);
    while (pending.length) {
      const batchSize = this.tripleCount
        ? (ROWS_PER_BATCH * this.nodes.size) / this.tripleCount
        : NODES_PER_BATCH.first;
      const batch = pending.splice(0, Math.ceil(Math.min(NODES_PER_BATCH.max, batchSize)));
      const answered = await selectInBatches(this.client, batch, batch.length, (nodes) => ({
        where: `VALUES ?s { ${formatIriList(nodes)} } ?s ?p ?o ${this.buildLanguageFilter()}`,
        variables: ['s', 'p', 'o'],
        numeric: 'o',
        mayBeStale: true,
      }));
      for (const { items, rows } of answered) {
        for (const iri of items) this.nodes.set(iri, { order: this.nodes.size, facts: [] });
        for (const row of rows) this.add(row.s?.value ?? '', toIri(row.p), toTerm(row, 'o'));
      }
      this.onGrowth();
      const units = await this.valueNodes.fetchForClaims(batch.map((iri) => [iri, this.getFacts(iri) ?? []]));
      await this.describe(units);
    }
  }

  /** Fetches the labels of the predicates seen so far, wherever the graph keeps them. */
  async describePredicates(): Promise<void> {
    for (let depth = 0; depth < VOCABULARY_DEPTH; depth++) {
      const predicates = this.newPredicates.splice(0);
      const properties = await selectInBatches(this.client, predicates, NODES_PER_BATCH.max, (batch) => ({
        where: `VALUES ?p { ${formatIriList(batch)} } ?s <${DIRECT_CLAIM}> ?p`,
        variables: ['s'],
        mayBeStale: true,
      }));
      await this.describe([
        ...predicates,
        ...properties.flatMap(({ rows }) => rows.flatMap(({ s }) => toIri(s) ?? [])),
      ]);
    }
  }

  createSnapshot(source: string): Snapshot {
    const builder = new GraphBuilder();
    builder.startFile(source);
    let unnamed = 0;
    for (const [subject, { facts }] of this.nodes) {
      for (const { predicate, object } of facts) {
        if (object !== undefined) builder.add(subject, predicate, object);
        else builder.addIds(builder.iri(subject), builder.iri(predicate), builder.blankNode(String(unnamed++)));
      }
    }
    this.valueNodes.addTo(builder);
    const { size } = this.nodes;
    return { graph: builder.build(), isDescribed: (iri) => (this.nodes.get(iri)?.order ?? size) < size };
  }

  private add(subject: string, predicate: string | undefined, object: Term): void {
    if (!predicate || isMetadataIri(predicate)) return;
    this.nodes.get(subject)?.facts.push({ predicate, object });
    this.tripleCount++;
    this.hasEnglish ||= typeof object === 'object' && object.language === 'en';
    if (!this.predicates.has(predicate)) this.newPredicates.push(predicate);
    this.predicates.add(predicate);
  }

  /** A large graph may label each thing in hundreds of languages. Predicates are worded from English in any case. */
  private buildLanguageFilter(): string {
    if (!this.lang && !this.hasEnglish) return '';
    const languages = new Set([this.lang ?? 'en', 'en', 'mul']);
    const tests = [...languages].map((tag) => `LANGMATCHES(LANG(?o), ${JSON.stringify(tag)})`);
    return `FILTER(!isLiteral(?o) || LANG(?o) = "" || ${tests.join(' || ')})`;
  }
}
