// Property graphs as tables: an exporter's CSV, or a plain list of nodes with a list of edges.

import { lemmatizePresent, PREPOSITIONS } from '../../../common/english/index.ts';
import { computeShare } from '../../../common/index.ts';
import { UNNAMED_RELATION } from '../../store/index.ts';
import {
  type Cell,
  type Element,
  type ElementProperty,
  type Reading,
  ROWS_PER_REPORT,
  type Sheet,
} from '../reading.ts';
import { createLineError } from '../source.ts';
import { computeDistinctRatio } from '../statistics.ts';
import { addRelationColumn } from '../tables/edge-names.ts';
import type { Grid } from '../tables/grid.ts';
import type { TripleLayout } from '../tables/layout.ts';
import { cleanText, getCellText, parseBracketedItems } from '../values/index.ts';
import { getContentWords, toHeaderKey } from '../words.ts';
import { type Field, isExportHeader, parseHeader, type Role } from './csv-header.ts';
import { resolveTimeZone } from './zoned-time.ts';

/** A table holds nodes if this share of its ids are ends of edges. */
const MIN_LINKED_NODES = 0.3;
const MAX_HEADER_ROW = 100;

/** Visits a table's data rows. The cells of an export are not cleaned, so that their stored values are known. */
type RowIterator = (visit: (cells: Cell[], row: number) => void) => void;

const RAGGED_ROW_MESSAGE = 'it has too many or too few cells. Quote any that holds the separator.';
const ACTIONS: Record<string, Element['action']> = { U: 'update', UPDATE: 'update', D: 'delete', DELETE: 'delete' };

function iterateGrid(grid: Grid): RowIterator {
  return (visit) =>
    grid.forEachRow(true, (cells, row, isRagged) => {
      if (isRagged) throw createLineError(grid.sheet, row, RAGGED_ROW_MESSAGE);
      visit(cells, row);
    });
}

/** Returns the export's own header, if it has one, and its rows. A grid would drop empty columns and clean the cells. */
function openExport(sheet: Sheet, { report }: Reading): { header?: string[]; iterate(width: number): RowIterator } {
  let header: string[] | undefined;
  let headerRow = 0;
  sheet.forEachRow((cells, row) => {
    const names = cells.map((cell) => cleanText(getCellText(cell)));
    if (isExportHeader(names)) [header, headerRow] = [names, row];
    return !header && row < MAX_HEADER_ROW;
  });
  const iterate =
    (width: number): RowIterator =>
    (visit) =>
      sheet.forEachRow((cells, row) => {
        if (row % ROWS_PER_REPORT === 0) report();
        if ((header && row <= headerRow) || cells.every((cell) => !cell.length)) return true;
        const isRagged = cells.length < width || cells.slice(width).some((cell) => cell.length);
        if (sheet.separator && isRagged) throw createLineError(sheet, row, RAGGED_ROW_MESSAGE);
        visit(cells, row);
        return true;
      });
  return { header, iterate };
}

/** neo4j-admin's `--array-delimiter` is not recorded in the file. */
function detectArrayDelimiter({ sample }: Grid): string {
  const hasCharacter = (character: string): boolean =>
    sample.some((cells) => cells.some((cell) => cell.includes(character) && !cell.includes(`${character} `)));
  return !hasCharacter(';') && hasCharacter('|') ? '|' : ';';
}

function parseProperty(cell: Cell, field: Field, splitItems: (text: string) => string[]): ElementProperty {
  const { declared, isList, isText, timeZone } = field;
  const clean = (text: string): string => resolveTimeZone(cleanText(text), timeZone);
  if (Array.isArray(cell)) return { cell, declared };
  const bracketed = parseBracketedItems(cleanText(cell));
  // Unless the column is a list, the database holds the brackets as text.
  if (bracketed) return { cell: bracketed, declared, isOpaque: isText };
  const stored = isList ? splitItems(cell) : cell;
  return { cell: Array.isArray(stored) ? stored.map(clean) : clean(stored), declared, stored, isText };
}

/** Where no column gives labels or types, the file's name does, as it would on the importer's command line. */
function addElements(grid: Grid, fields: Field[], iterateRows: RowIterator, { nodes, edges, options }: Reading): void {
  const columns = Object.groupBy(fields.keys(), (index): Role | 'property' => fields[index].role ?? 'property');
  const { id: ids = [], labels = [], from = [], to = [], type: types = [], action: actions = [] } = columns;
  const words = getContentWords(grid.sheet.names[0]).join(' ');
  const group = fields[ids[0]]?.label ?? fields[ids[0]]?.group?.replace(/[-_ ]?id$/i, '');
  const delimiter = options.arrayDelimiter || detectArrayDelimiter(grid);
  const separator = new RegExp(`(?<!\\\\)${RegExp.escape(delimiter)}`);
  const splitItems = (text: string): string[] =>
    text.split(separator).map((item) => item.replaceAll(`\\${delimiter}`, delimiter));
  iterateRows((cells, row) => {
    const getTexts = (indices: number[]): string[] =>
      indices.map((index) => cleanText(getCellText(cells[index]))).filter(Boolean);
    const getNames = (indices: number[] = []): string[] =>
      indices
        .flatMap((index) => cells[index] ?? [])
        .flatMap(splitItems)
        .flatMap((text) => text.split(':'))
        .map(cleanText)
        .filter(Boolean);
    const formatId = (indices: number[], parts = getTexts(indices)): string =>
      [fields[indices[0]].group ?? [], parts].flat().join('.');
    const properties: Element['properties'] = new Map();
    for (const [index, field] of fields.entries())
      if (field.key && cells[index]?.length) properties.set(field.key, parseProperty(cells[index], field, splitItems));
    const action = ACTIONS[getTexts(actions)[0]?.toUpperCase()];
    const element = {
      properties,
      source: grid.sheet.source,
      row,
      ...(action && { action, removedKeys: getNames(columns.removedKeys) }),
    };
    if (getTexts(from).length > 0 && getTexts(to).length > 0) {
      const defaultType = types.length + labels.length > 0 ? '' : words.toUpperCase().replaceAll(' ', '_');
      const [type = defaultType] = getTexts([...types, ...labels]);
      edges.push({ ...element, from: formatId(from), to: formatId(to), type });
    } else if (getTexts(ids).length > 0) {
      nodes.push({
        ...element,
        id: formatId(ids),
        concatenatedId: ids.length > 1 ? formatId(ids, [getTexts(ids).join('')]) : undefined,
        labels: labels.length > 0 || action ? getNames(labels) : [group ?? words].filter(Boolean),
        removedLabels: action && getNames(columns.removedLabels),
      });
    }
  });
}

/** Reads the tables that have an exporter's header, and returns the rest. */
export function takeGraphExports(grids: Grid[], reading: Reading): Grid[] {
  const getStem = ({ sheet }: Grid): string => toHeaderKey(sheet.names[0].replace(/header|part|data|\d+/gi, ''));
  // neo4j-admin lets a header be a file of its own.
  const headerGrids = grids.filter(({ sample }) => sample.length === 1 && isExportHeader(sample[0]));
  return grids.filter((grid) => {
    const headerGrid = isExportHeader(grid.sample[0])
      ? grid
      : headerGrids.find((other) => getStem(other) === getStem(grid));
    if (!headerGrid) return true;
    const fields = parseHeader(openExport(headerGrid.sheet, reading).header ?? headerGrid.sample[0]);
    addElements(grid, fields, openExport(grid.sheet, reading).iterate(fields.length), reading);
    return false;
  });
}

function parseNodeFields([header, ...rows]: string[][]): Field[] {
  return header.map((key, at) => {
    const name = toHeaderKey(key);
    if (name === 'id') return { key: '', role: 'id' };
    // Gephi's "label" is a node's name; Neo4j's is its kind.
    const isKind =
      /^(?:type|labels|kind|nodetype)$/.test(name) ||
      (name === 'label' && computeDistinctRatio(rows.map((cells) => cells[at])) <= 0.5);
    return isKind ? { key: '', role: 'labels' } : { key };
  });
}

/** "follows" and "acted_in_edges" name a relation. "marvel-edges" names a data set. */
function namesRelation(fileName: string): boolean {
  const words = getContentWords(fileName);
  if (words.length === 0 || !/edge|link|network|graph/i.test(fileName)) return words.length > 0;
  return (
    lemmatizePresent(words[0]) !== undefined || words[0].endsWith('ed') || PREPOSITIONS.has(words[words.length - 1])
  );
}

/** Reads a plain list of edges together with the list of nodes whose ids it uses, and returns the other tables. */
export function takeEdgeLists<Entry extends { grid: Grid; layout?: TripleLayout }>(
  entries: Entry[],
  reading: Reading,
): Entry[] {
  const taken = new Set<Entry>();
  const edgeLists = entries.filter(({ layout }) => layout?.hasHeader);
  const ends = new Set(
    edgeLists.flatMap(({ grid, layout }) =>
      grid.sample.slice(1).flatMap((cells) => (layout ? [cells[layout.subject], cells[layout.object]] : [])),
    ),
  );
  for (const entry of entries) {
    const [header, ...rows] = entry.grid.sample;
    const id = header.map(toHeaderKey).indexOf('id');
    const isCalledNodes = /node|vert/i.test(entry.grid.sheet.names[0]) && ends.size > 0;
    if (
      entry.layout ||
      id < 0 ||
      !(isCalledNodes || computeShare(rows, (cells) => ends.has(cells[id])) > MIN_LINKED_NODES)
    )
      continue;
    addElements(entry.grid, parseNodeFields(entry.grid.sample), iterateGrid(entry.grid), reading);
    taken.add(entry);
  }
  for (const entry of taken.size > 0 ? edgeLists : []) {
    const stated = { grid: entry.grid, layout: entry.layout as TripleLayout };
    const isUnnamed = stated.layout.relation < 0 && !namesRelation(entry.grid.sheet.names[0]);
    const { grid, layout } = isUnnamed ? addRelationColumn(stated.grid, stated.layout, UNNAMED_RELATION) : stated;
    const { subject, relation, object } = layout;
    const roles: Record<number, Role> = { [subject]: 'from', [relation]: 'type', [object]: 'to' };
    const fields = grid.sample[0].map(
      (key, at): Field => (roles[at] || /^(?:id|type|key)$/i.test(key) ? { key: '', role: roles[at] } : { key }),
    );
    addElements(grid, fields, iterateGrid(grid), reading);
    taken.add(entry);
  }
  return entries.filter((entry) => !taken.has(entry));
}
