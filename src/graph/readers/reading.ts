import type { GraphBuilder, StoredValue } from '../store/index.ts';
import type { Minter } from './minting.ts';
import type { ReadOptions } from './options.ts';
import type { Source } from './source.ts';

/** A reader that does not read a file as it goes calls `report` this often. */
export const ROWS_PER_REPORT = 1024;

/** A cell's text, or the items of a list in a format that has lists. */
export type Cell = string | string[];

/** A grid of cells from any tabular format, not yet understood. */
export interface Sheet {
  /** What messages call it. */
  label: string;
  /** What `Graph.sourceOf` calls it. */
  source: string;
  /** Its own names, the most telling first: the sheet's, then the file's. */
  names: string[];
  /** The first row is known to be the header. */
  hasHeader?: boolean;
  /** What parts its cells, in a text file. */
  separator?: string;
  /** The sheet that it is one region of. */
  parent?: Sheet;
  /** An empty row lies between two others, so that a second table may follow the first. */
  hasBlankRows?: boolean;
  /** Its text stops with no line break. */
  endsAbruptly?: boolean;
  /** Visits each row with its number in the file, for as long as `visit` returns true. */
  forEachRow(visit: (cells: Cell[], row: number) => boolean): void;
}

/** What a format says that a value is. */
export type Declared = 'text' | 'number' | 'boolean';

export interface ElementProperty {
  cell: Cell;
  declared?: Declared;
  /** The value in the source, with one item for each of the cell's. By default, `cell`. */
  stored?: StoredValue | StoredValue[];
  /** The database holds it as a string, whatever it spells. */
  isText?: boolean;
  /** As in `PropertyStorage`. */
  path?: string[];
  isOpaque?: boolean;
}

export interface Element {
  properties: Map<string, ElementProperty>;
  /** The row changes the element of another row. */
  action?: 'update' | 'delete';
  removedKeys?: string[];
  source: string;
  row?: number;
}

export interface PropertyNode extends Element {
  id: string;
  /** A composite id as one column of an edge gives it. */
  concatenatedId?: string;
  labels: string[];
  removedLabels?: string[];
}

export interface PropertyEdge extends Element {
  from: string;
  to: string;
  /** Empty if it has none. */
  type: string;
  isUndirected?: boolean;
}

/** One call of `readGraph`. RDF goes straight to the builder; the rest waits until every file is in, to be joined. */
export interface Reading {
  builder: GraphBuilder;
  minter: Minter;
  options: ReadOptions;
  /** Shows progress, and throws if the caller has aborted. */
  report(): void;
  sheets: Sheet[];
  nodes: PropertyNode[];
  edges: PropertyEdge[];
}

export type Reader = (source: Source, reading: Reading) => Promise<void>;
