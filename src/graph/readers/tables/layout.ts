// Tells a table of facts (subject, relation, object) from a table of entities.

import { computeShare, findMode, holdsForMost, InputError } from '../../../common/index.ts';
import type { ReadOptions } from '../options.ts';
import { computeFieldShare } from '../sheets/field-names.ts';
import { computeDistinctRatio } from '../statistics.ts';
import { isNumber } from '../values/index.ts';
import { toHeaderKey } from '../words.ts';
import type { Grid } from './grid.ts';

export interface TripleLayout {
  hasHeader: boolean;
  subject: number;
  /** -1 if the edges have no names. */
  relation: number;
  object: number;
}

const SUFFIX = '(?:id|name|label|node|entity)?$';
const SUBJECT = new RegExp(`^(?:subject|subj|s|head|h|source|src|from|start|(?:entity|node|e)[1a])${SUFFIX}`);
const OBJECT = new RegExp(`^(?:object|obj|o|tail|t|target|dst|dest|to|end|(?:entity|node|e)[2b])${SUFFIX}`);
const RELATION =
  /^(?:predicate|pred|p|relation|relationship|rel|r|edge|property|attribute|verb)(?:name|label|type|id)?$/;
const WEAK_RELATION = /^(?:label|type|link|interaction|kind)$/;
const EDGE_MEASURE = /^(?:weight|value|id|key|type|label|time|timestamp)$/;
/** Ends as a header does: "Name", "product_id", "firstName". */
const HEADER_WORD = /(?:^|[\s_])(?:[Nn]ame|NAME|[Tt]itle|TITLE|[Ii]d|ID)$|\p{Ll}(?:Name|ID|Id)$/u;
/** "bornIn", "/film/genre", "born_in", "BORN_IN", "ex:born", "has part" or "part of". */
const RELATION_NAME = /^\p{Ll}+\p{Lu}|^[_/]|^[\p{Ll}_]+_\p{Ll}+$|^[A-Z]+_[A-Z_]+$|:|^(?:is|has) | (?:of|by|in|to)$/u;
/** Below this ratio of distinct values, a column repeats its values. */
const MAX_REPEATING_RATIO = 0.9;
/** Shares of rows whose object is also a subject: enough to show a graph, and enough more to show which column it is in. */
const MIN_OVERLAP = 0.1;
const MIN_OVERLAP_MARGIN = 0.2;
/** A fact and two remarks on it, such as its time and its source. */
const MAX_FACT_CELLS = 5;

export function createUnnamedEdgesError(label: string): InputError {
  return new InputError(
    `${label}: its edges have no relation names, so no question can be worded. Pass --relation with a name such as "cites", or add a column called "relation".`,
  );
}

function getTextStyle(text: string): string {
  // Years are common as headers, over numbers that are not years.
  if (isNumber(text)) return /^(?:1[89]|20)\d\d$/.test(text) ? 'year' : 'number';
  return /^\p{Lu}/u.test(text) ? 'capital' : 'other';
}

function getColumn(rows: string[][], index: number): string[] {
  return rows.map((cells) => cells[index]);
}

/** The share of one column's values that are also in another. */
function computeOverlap(rows: string[][], index: number, other: number): number {
  const values = new Set(getColumn(rows, other));
  return computeShare(rows, (cells) => values.has(cells[index]));
}

/** Facts name an entity more than once. */
function isConnected(rows: string[][], subject: number, object: number): boolean {
  return (
    computeDistinctRatio(getColumn(rows, subject)) < MAX_REPEATING_RATIO || computeOverlap(rows, object, subject) > 0
  );
}

function inferFromHeader([header, ...rows]: string[][]): TripleLayout | undefined {
  const names = header.map(toHeaderKey);
  const find = (pattern: RegExp): number => names.findIndex((name) => pattern.test(name));
  const [subject, object] = [find(SUBJECT), find(OBJECT)];
  const named = find(RELATION);
  if (named >= 0 && header.length === 3 && (subject < 0 || object < 0)) {
    const [first, second] = [0, 1, 2].filter((index) => index !== named);
    const isTriples = named > 0 && (names[second] === 'value' || isConnected(rows, first, second));
    return isTriples ? { hasHeader: true, subject: first, relation: named, object: second } : undefined;
  }
  if (subject < 0 || object < 0) return undefined;
  if (named >= 0) return { hasHeader: true, subject, relation: named, object };
  // Flights have a "from" and a "to", and events a "start" and an "end", but something else comes first.
  if (names.slice(0, Math.min(subject, object)).some((name) => name && !EDGE_MEASURE.test(name))) return undefined;
  if (names.includes('name') || names.includes('title')) return undefined;
  // Gephi's "type" says only whether an edge is directed.
  const relation = names.findIndex(
    (name, index) => WEAK_RELATION.test(name) && rows.some((cells) => !/^(?:(?:un)?directed|)$/i.test(cells[index])),
  );
  const isBetween = header.length === 3 && subject === 0 && object === 2 && !EDGE_MEASURE.test(names[1]);
  return { hasHeader: true, subject, relation: isBetween ? 1 : relation, object };
}

function startsWithData([first, ...rows]: string[][]): boolean {
  if (first.every(isNumber) || first.some((text) => text.includes('://'))) return true;
  if (HEADER_WORD.test(first[0])) return false;
  if (first.length > 3 && !first.some(isNumber) && computeFieldShare(first) >= 0.5) return false;
  const styles = first.map(getTextStyle);
  const matchesBodyStyle = styles.every((own, index) => own === findMode(getColumn(rows, index).map(getTextStyle)));
  if (matchesBodyStyle && first.some(isNumber)) return true;
  if (first.length < 3) return false;
  const recurs = (index: number, ...columns: number[]): boolean =>
    rows.some((cells) => columns.some((other) => cells[other].toLowerCase() === first[index].toLowerCase()));
  const [relationRecurs, endRecurs] = [recurs(1, 1), recurs(0, 0, 2) || recurs(2, 0, 2)];
  if (first.length > 3) return relationRecurs && endRecurs;
  if (relationRecurs || endRecurs) return true;
  return styles[2] === 'number' || (styles[0] === 'capital' && styles[1] === 'other' && (matchesBodyStyle || !rows[0]));
}

function inferFromCells(sample: string[][], isForced: boolean, hasHeader: boolean): TripleLayout | undefined {
  const isData = !hasHeader && startsWithData(sample);
  const [first] = sample;
  if (first.length === 2 && isData) return { hasHeader: false, subject: 0, relation: -1, object: 1 };
  if (first.length !== 3 && !((isForced || isData) && first.length > 3)) return undefined;
  const rows = isData ? sample : sample.slice(1);
  const [secondRatio, thirdRatio] = [1, 2].map((index) => computeDistinctRatio(getColumn(rows, index)));
  // In a sparse graph few objects are subjects, but relation names still repeat, and start in lower case.
  const endsInRelationName =
    isData &&
    thirdRatio < secondRatio / 2 &&
    holdsForMost(rows, (cells) => getTextStyle(cells[1]) === 'capital' && /^\p{Ll}/u.test(cells[2]));
  const relationIsLast =
    endsInRelationName ||
    (computeOverlap(rows, 1, 0) > computeOverlap(rows, 2, 0) + MIN_OVERLAP_MARGIN && thirdRatio < secondRatio);
  const [relation, object] = relationIsLast ? [2, 1] : [1, 2];
  const relations = getColumn(rows, relation);
  if (holdsForMost(relations, isNumber)) {
    return isData && (relationIsLast || first.every(isNumber))
      ? { hasHeader: false, subject: 0, relation: -1, object }
      : undefined;
  }
  const connected = isConnected(rows, 0, object);
  const joinsNames = (cells: string[]): boolean =>
    [0, relation, object].map((index) => getTextStyle(cells[index])).join() === 'capital,other,capital';
  const readsAsRelations =
    holdsForMost(relations, (text) => RELATION_NAME.test(text)) ||
    (holdsForMost(rows, joinsNames) && computeOverlap(rows, object, 0) > MIN_OVERLAP);
  const isTriples = isData
    ? connected ||
      readsAsRelations ||
      (first.length === 3 && holdsForMost(relations, (text) => getTextStyle(text) === 'other'))
    : connected &&
      readsAsRelations &&
      !HEADER_WORD.test(first[0]) &&
      computeDistinctRatio(relations) < MAX_REPEATING_RATIO;
  const isTooWide =
    first.length > MAX_FACT_CELLS || (first.length > 3 && !readsAsRelations && computeOverlap(rows, object, 0) === 0);
  if ((!isTriples || isTooWide) && !isForced) return undefined;
  return { hasHeader: hasHeader || (!isData && !RELATION_NAME.test(first[relation])), subject: 0, relation, object };
}

/** Whether the grid has a header, and a row for each entity or observation. */
export function holdsEntityRows({ sample, sheet }: Grid, { rows, headerRow }: ReadOptions): boolean {
  if (rows !== undefined) return rows === 'entities';
  if (inferFromHeader(sample) ?? inferFromCells(sample, false, headerRow !== undefined)) return false;
  return sheet.hasHeader || headerRow !== undefined || sample.length < 2 || !startsWithData(sample);
}

/** Undefined for a table with one row an entity. */
export function inferTripleLayout(
  { sample, sheet, holdsEntities }: Grid,
  { rows, headerRow, relation }: ReadOptions,
): TripleLayout | undefined {
  if (rows === 'entities' || holdsEntities) return undefined;
  const layout = inferFromHeader(sample) ?? inferFromCells(sample, rows === 'triples', headerRow !== undefined);
  if (layout) return { ...layout, hasHeader: layout.hasHeader || Boolean(sheet.hasHeader) };
  if (rows === 'triples' && relation) return { hasHeader: true, subject: 0, relation: -1, object: 1 };
  if (rows === 'triples') throw createUnnamedEdgesError(sheet.label);
  if (sheet.hasHeader || sample.length < 2 || !startsWithData(sample)) return undefined;
  throw new InputError(
    `${sheet.label}: the first row ("${sample[0].join(', ').slice(0, 80)}") looks like data, not a header. Add a row that names the columns, or pass --header-row if it has one.`,
  );
}
