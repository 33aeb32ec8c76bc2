import type { GrammarDraft, Subgraph } from '../../common/index.ts';
import type { Tensor } from '../nn/index.ts';
import type { Layers } from './layers.ts';
import type { Settings } from './settings.ts';
import type { VocabularyName } from './vocabulary.ts';

/** One input vector of the encoder. */
export interface SourceRow {
  /** One for each of the encoding's columns. */
  symbols: string[];
  /** The indices of the encoding's binary features that are set. */
  marks: number[];
  /** The token that the decoder writes by copying this row. */
  copy?: string;
  /** The columns that word dropout may hide. */
  optional?: number[];
}

/** A subgraph as the encoder sees it: a set of rows, never empty. */
export interface Source {
  rows: SourceRow[];
  /** The name behind each slot. */
  names: string[];
}

/** The only part that differs between model kinds: how a subgraph becomes vectors. */
export interface Encoding {
  columns: VocabularyName[];
  markCount: number;
  /** If so, the decoder may point at a row instead of writing a word. Pointing at the first row means "write". */
  copies: boolean;
  read(subgraph: Subgraph, settings: Settings, draft?: GrammarDraft): Source;
  /** `ids` are [sources] each, and `marks` is [sources, markCount]. Gives [sources, width]. */
  embed(layers: Layers, ids: Tensor[], marks: Tensor): Tensor;
}

export function compareText(a: string, b: string): number {
  return a < b ? -1 : Number(a > b);
}
