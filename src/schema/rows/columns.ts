// The columns that can take part in a row's name, and the search for a key among them.
import { type Noun, toNoun } from '../../common/english/index.ts';
import { computeShare } from '../../common/index.ts';
import { extendKey, type Graph, haveSameDomain, isTimeColumn } from '../../graph/index.ts';
import type { Predicate } from '../predicate.ts';
import { sampleEvenly } from '../statistics.ts';

/** A predicate whose subjects are a table's rows, with its values in a sample of them. */
export interface RowColumn {
  predicate: Predicate;
  label: string;
  /** A link's term id, or a literal's text with any time of day removed. Empty unless the row has exactly one value. Not read for `other`. */
  cells: string[];
  kind: 'link' | 'date' | 'period' | 'text' | 'other';
  /** What its values are. */
  noun?: Noun;
  /** Its values are events, such as races or orders, rather than parties to one. */
  isOccasion: boolean;
}

/** One of two sides, as opposed to an outcome such as "winner", which is worth asking for. */
const SIDE = /\b(?:home|away|visitor|origin|from|white)\b|1$/;
const MIN_FILL = 0.9;
/** A shorter description that leaves some rows unnamed is better than a longer one. */
const SUFFICIENT_UNIQUENESS = 0.8;
const MIN_UNIQUENESS = 0.5;
const MAX_KEY_COLUMNS = 4;
const MAX_CANDIDATES = 10;

export function readCell({ terms }: Graph, predicate: Predicate, row: number): string {
  const values = predicate.forward.getTargets(row);
  if (values.length !== 1) return '';
  if (!terms.isLiteral(values[0])) return String(values[0]);
  const text = terms.value(values[0]);
  return predicate.phrasing.values === 'time' ? text.replace(/T\d\d:.*/, '') : text;
}

/** The editions of a series: "XLVII". */
export function holdsNumerals(cells: string[]): boolean {
  return computeShare(cells, (cell) => /^[IVXLC]+$/.test(cell)) >= MIN_FILL;
}

export function holdsTimesOfDay(cells: string[]): boolean {
  return computeShare(cells, (cell) => /^(?:[01]?\d|2[0-3]):[0-5]\d(?::\d\d)?$/.test(cell)) >= MIN_FILL;
}

function inferColumnKind({ phrasing: { label, values }, semantics }: Predicate, cells: string[]): RowColumn['kind'] {
  if (values === 'entity') return 'link';
  const areDays = computeShare(cells.filter(Boolean), (cell) => /^\d{4}-\d\d-\d\d/.test(cell)) >= MIN_FILL;
  if (areDays || (values === 'text' && /\bdate\b/.test(label))) return 'date';
  if (
    values === 'time' ||
    (/\b(?:time|hora|heure|uhrzeit)\b/.test(label) && holdsTimesOfDay(cells)) ||
    (values !== 'boolean' && isTimeColumn({ label, cells }))
  )
    return 'period';
  return values === 'text' && (semantics.valueType !== 'code' || holdsNumerals(cells)) ? 'text' : 'other';
}

/** `target` describes the class that a link leads to, if it is known. */
export function createRowColumn(
  graph: Graph,
  predicate: Predicate,
  rows: number[],
  target: { noun?: Noun; isEvent: boolean },
): RowColumn {
  const { label, nouns } = predicate.phrasing;
  const readCells = (selected: number[]): string[] => selected.map((row) => readCell(graph, predicate, row));
  const kind = inferColumnKind(predicate, readCells(sampleEvenly(rows)));
  const noun = target.noun ?? nouns.object ?? toNoun(label.replace(/ (?:name|title)$/, ''));
  const isOccasion = target.isEvent || noun.category === 'event';
  return { predicate, label, kind, noun, isOccasion, cells: kind === 'other' ? [] : readCells(rows) };
}

export function isTime({ kind }: RowColumn): boolean {
  return kind === 'date' || kind === 'period';
}

/** Two columns that name parties of one kind, such as a home team and an away team. */
export function findPeers(columns: RowColumn[]): [RowColumn, RowColumn] | undefined {
  const parties = columns.filter((column) => !isTime(column));
  for (const [index, first] of parties.entries()) {
    const second = parties.slice(index + 1).find(({ cells }) => haveSameDomain(first.cells, cells));
    if (second) return [first, second];
  }
  return undefined;
}

/** Those that nearly every row has, and that a reader can be shown. */
export function listCandidates(columns: RowColumn[]): RowColumn[] {
  return columns.filter(({ predicate: { skipCause }, kind, cells }) => {
    const isExcluded = skipCause === 'lexicon' || (skipCause === 'metadata' && kind !== 'date');
    return kind !== 'other' && !isExcluded && computeShare(cells, Boolean) >= MIN_FILL;
  });
}

/** The fewest columns that identify most rows. Links and times are preferred to text. Empty if there are none. */
export function findRowKey(columns: RowColumn[]): RowColumn[] {
  const available = listCandidates(columns);
  // A time of day identifies a row only together with its date.
  const date = available.find(({ kind }) => kind === 'date');
  const isClock = ({ cells }: RowColumn): boolean => holdsTimesOfDay(cells);
  const candidates = available.filter((column) => date || !isClock(column));
  const select = (test: (column: RowColumn) => boolean): RowColumn[] =>
    candidates.filter(test).slice(0, MAX_CANDIDATES);
  // An annotator's roles break ties.
  const isMarked = ({ predicate }: RowColumn): number => Number(/name|qualifier/.test(predicate.semantics.role));
  const structural = [...select(({ kind }) => kind === 'link'), ...select(isTime)].sort(
    (a, b) => isMarked(b) - isMarked(a),
  );
  let { columns: key, uniqueness } = extendKey([], structural, MAX_KEY_COLUMNS - 1);
  if (uniqueness < SUFFICIENT_UNIQUENESS || key.length === 1) {
    const texts = select(({ kind }) => kind === 'text').sort((a, b) => isMarked(b) - isMarked(a));
    const rest = extendKey(
      key.map(({ cells }) => cells),
      texts,
      uniqueness < SUFFICIENT_UNIQUENESS ? MAX_KEY_COLUMNS - key.length : 1,
    );
    [key, uniqueness] = [[...key, ...rest.columns], rest.uniqueness];
  }
  if (uniqueness < MIN_UNIQUENESS) return [];
  // The greedy search may have taken a column that later ones made redundant.
  for (const column of key.length > 2 ? key : []) {
    const others = key.filter((other) => other !== column);
    if (
      extendKey(
        others.map(({ cells }) => cells),
        [column],
        1,
      ).columns.length === 0
    )
      key = others;
  }
  if (date && key.some(isClock)) key.push(date);
  // One party of a match, or its date, identifies it only by accident.
  const peers = findPeers(candidates.slice(0, MAX_CANDIDATES));
  const hasPeer = peers?.some((peer) => key.includes(peer) || SIDE.test(peer.label));
  return columns.filter((column) => key.includes(column) || (hasPeer && peers?.includes(column)));
}
