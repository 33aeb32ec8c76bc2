import type { OnProgress } from '../../common/index.ts';

/** A file's or a folder's path, `-` for standard input, or a file's content with its name. */
export type GraphInput = string | { name: string; content: string | Uint8Array };

export const GRAPH_FORMATS = [
  'turtle',
  'trig',
  'ntriples',
  'nquads',
  'rdfxml',
  'jsonld',
  'csv',
  'tsv',
  'xlsx',
  'ods',
  'parquet',
  'json',
  'graphml',
  'obo',
  'sqlite',
] as const;

export type GraphFormat = (typeof GRAPH_FORMATS)[number];

export interface ReadOptions {
  /** By default, told from each file's name and first bytes. */
  format?: GraphFormat;
  /** Whether a table's row is one fact or one thing. By default, told from its header and cells. */
  rows?: 'triples' | 'entities';
  /** The one-based row of a table's header, in every sheet and delimited file. By default, told from the cells. */
  headerRow?: number;
  /** The sheets to read from each workbook, by name or one-based position. By default, all. */
  sheet?: string | string[];
  /** A table's character set. By default, told from its bytes. */
  encoding?: string;
  /** Settles dates such as 01/02/2024 where nothing in the table does. */
  dateOrder?: 'dmy' | 'mdy';
  /** Settles numbers such as 1,234 and 1.234. */
  decimalMark?: '.' | ',';
  /** The separator of list items and labels in a property graph's CSV. By default `;`, or `|` if only that occurs. */
  arrayDelimiter?: string;
  /** The quotation character of a delimited file. By default `"`, or `'` in a neo4j-admin file that uses only that. */
  quote?: string;
  /** The name for edges that have none, such as `is twinned with`. */
  relation?: string;
  /** Lets a JSON-LD file fetch the contexts that it names. */
  remoteContexts?: boolean;
  onProgress?: OnProgress;
  signal?: AbortSignal;
}
