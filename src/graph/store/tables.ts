// What a graph retains of the tables that it was read from. It is plain JSON, and is stored in a saved index.
import type { RowKind } from '../../common/index.ts';

/** A class whose members are the rows of a table. */
export interface TableDeclaration {
  /** The class's IRI. */
  type: string;
  /** The name of the table, sheet or file, as words in the singular. May be empty. */
  title: string;
  /** False if a row has no label, or only one made from its id. */
  hasNames: boolean;
  /** Set where the reader's layout of the graph depends on it. */
  rowKind?: RowKind;
  /** IRIs of the predicates that identify a row, if the reader determined them. The observed entity is first. */
  key?: string[];
}

/** The nodes of one class. Every field but `type` and `prefix` is SQL. */
export interface SqlNodeMapping {
  /** The class's IRI. */
  type: string;
  /** A node's IRI is this prefix and its key as a percent-encoded SQL literal. */
  prefix: string;
  table: string;
  /** An expression that identifies a node. */
  key: string;
  /** Set where several rows may share a key. It excludes the rows whose key is null. */
  condition?: string;
  /** An expression whose value is the node's `rdfs:label`. */
  label?: string;
}

/** The facts of one predicate: one for each row of `table` that satisfies `conditions`. */
export interface SqlPredicateMapping {
  table: string;
  subject: string;
  object: string;
  conditions: string[];
  /** Indexes into `SqlMapping.nodes`. `objectNodes` is absent where the objects are literals. */
  subjectNodes: number;
  objectNodes?: number;
  /** No two rows of `table` have the same subject. */
  hasUniqueSubject: boolean;
  /** The greatest number of decimal places among the objects. */
  decimals?: number;
}

/** How a graph derives from a database, so that a query on the graph can be serialized to SQL. */
export interface SqlMapping {
  nodes: SqlNodeMapping[];
  /** By IRI. */
  predicates: Record<string, SqlPredicateMapping>;
}

export function formatSqlString(text: string): string {
  return `'${text.replaceAll("'", "''")}'`;
}

/** How one table of a sheet or delimited file was read. */
export interface TableReport {
  /** Its file, sheet and position on the sheet. */
  source: string;
  title?: string;
  /** One-based rows of the file. Empty if it has no header. */
  headerRows: number[];
  /** The headers after reshaping. */
  columns: string[];
  rowCount: number;
  /** Its first rows after reshaping. */
  preview: string[][];
  /** What was filled, dropped from cells or reshaped. */
  changes: string[];
  /** `rows` lists at most 100 of the `rowCount` rows. */
  skipped: { reason: string; rows: number[]; rowCount: number }[];
}
