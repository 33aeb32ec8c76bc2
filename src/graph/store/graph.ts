import { createHash } from 'node:crypto';
import { memoize } from '../../common/index.ts';
import { Adjacency, type AdjacencyData } from './adjacency.ts';
import { Dictionary, type DictionaryData } from './dictionary.ts';
import type { SqlMapping, TableDeclaration, TableReport } from './tables.ts';
import { type TermKind, Terms } from './terms.ts';

export type StoredValue = string | number | boolean;

/** How a database stores a property whose literals in the graph are cleaned or converted. */
export interface PropertyStorage {
  /** The keys that lead to it, if it is a component of another property, as a point's `latitude` is. */
  path?: string[];
  /** The datatype of its literals, if the database holds them as strings. */
  textDatatype?: string;
  /** The stored spellings of each value that has an irregular one. A null `value` is one that the graph omits. */
  irregular?: { value: string | null; stored: StoredValue[] }[];
  /** No query can reproduce its values. */
  isOpaque?: boolean;
}

/** What the source property graph calls each type and predicate, by IRI. */
export interface CypherNames {
  labels: Record<string, string>;
  relationships: Record<string, string>;
  properties: Record<string, { key: string; isList: boolean; storage?: PropertyStorage }>;
}

/** An origin is a run of triples from one source: a name in `originNames`, and a row or 0. */
export interface OriginData {
  names: Uint32Array;
  rows: Uint32Array;
  /** The origin of each forward edge. Empty where there is only one. */
  ofEdge: Uint32Array;
}

/** A whole graph as plain data over shared memory. Posting it to a worker thread copies none of its arrays. */
export interface SharedGraph {
  arrays: {
    terms: DictionaryData;
    forward: AdjacencyData;
    backward: AdjacencyData;
    origins: OriginData;
    originNames: DictionaryData;
  };
  /** `gaps` lists the predicates of which the source states facts that could not be read. */
  details: {
    kinds: TermKind[];
    notes: string[];
    cypherNames?: CypherNames;
    gaps?: number[];
    tables?: TableDeclaration[];
    tableReports?: TableReport[];
    sqlMapping?: SqlMapping;
  };
}

/** An immutable set of triples, indexed by subject and by object. */
export class Graph {
  readonly terms: Terms;
  readonly forward: Adjacency;
  /** Literals have backward edges too. */
  readonly backward: Adjacency;
  readonly tripleCount: number;
  /** What was skipped or changed in reading, and why. */
  readonly notes: string[];
  readonly isPropertyGraph: boolean;
  readonly cypherNames?: CypherNames;
  readonly tables: TableDeclaration[];
  /** How each table of a sheet or delimited file was read. */
  readonly tableReports: TableReport[];
  /** Set if the graph was read from a database. */
  readonly sqlMapping?: SqlMapping;
  private readonly originName: (id: number) => string;
  readonly data: SharedGraph;

  constructor(data: SharedGraph) {
    this.data = data;
    const { arrays, details } = data;
    this.terms = new Terms(arrays.terms, details.kinds);
    this.forward = new Adjacency(arrays.forward);
    this.backward = new Adjacency(arrays.backward);
    this.tripleCount = arrays.forward.targets.length;
    this.notes = details.notes;
    this.cypherNames = details.cypherNames;
    this.tables = details.tables ?? [];
    this.tableReports = details.tableReports ?? [];
    this.sqlMapping = details.sqlMapping;
    this.isPropertyGraph = details.cypherNames !== undefined;
    const originNames = new Dictionary(arrays.originNames);
    this.originName = memoize((id) => originNames.getText(id));
  }

  /** Where a triple was first stated: a file's name, "file, row 12", or a named graph. Empty if it is not there. */
  getSource(subject: number, predicate: number, object: number): string {
    const { names, rows, ofEdge } = this.data.arrays.origins;
    const edge = this.forward.indexOf(subject, predicate, object);
    if (edge < 0 || names.length === 0) return '';
    const origin = ofEdge.length > 0 ? ofEdge[edge] : 0;
    const name = this.originName(names[origin]);
    return rows[origin] > 0 ? `${name}, row ${rows[origin]}` : name;
  }
}

export function shareGraph(graph: Graph): SharedGraph {
  return graph.data;
}

export function restoreSharedGraph(data: SharedGraph): Graph {
  return new Graph(data);
}

/** Node's hashes and file calls take under 2 GB at once. */
export function* sliceBytes({ buffer, byteOffset, byteLength }: ArrayBufferView): Iterable<Uint8Array> {
  const step = 2 ** 26;
  for (let at = 0; at < byteLength; at += step) {
    yield new Uint8Array(buffer, byteOffset + at, Math.min(step, byteLength - at));
  }
}

/** Equal for graphs with the same triples under the same ids, whatever their files are called. */
export function computeGraphFingerprint({ data: { arrays, details } }: Graph): string {
  // `storage` affects no answer, and checkpoints of version 2 were fingerprinted without it.
  const json = JSON.stringify([details.kinds, details.cypherNames, details.gaps ?? []], (key, value) =>
    key === 'storage' ? undefined : value,
  );
  const hash = createHash('sha256').update(json);
  const { terms, forward } = arrays;
  for (const array of [terms.text, terms.starts, terms.tags, forward.offsets, forward.predicates, forward.targets]) {
    for (const slice of sliceBytes(array)) hash.update(slice);
  }
  return hash.digest('hex');
}
