// Writes the rows of a table in which an entity has several: each row is a node that links to the entity it observes.
import type { ObservationLayout } from '../observations.ts';
import type { Reading } from '../reading.ts';
import { findNounInHeader } from '../words.ts';
import type { Column } from './columns.ts';
import { type ColumnLink, createColumnMapper, getProperties } from './mappings.ts';
import type { Table } from './table.ts';

export interface ObservedTable {
  table: Table;
  layout: ObservationLayout<Column>;
  /** Distinguishes the IRIs of this table's rows from those of other tables. */
  group: string;
  /** The label of the predicate from a row to its entity. */
  entityLabel: string;
  /** The entity's name or key in each row. */
  entityCells: string[];
  findColumnLink(column: Column): ColumnLink | undefined;
}

/** Returns a function that writes one row about `entity`. */
export function createObservationWriter(
  { table, layout, group, entityLabel, entityCells, findColumnLink }: ObservedTable,
  reading: Reading,
): (entity: number, row: number) => void {
  const { builder, minter } = reading;
  const { related } = layout;
  const mapColumn = createColumnMapper(table, reading);
  const mapColumns = (columns: Column[]) => columns.map((column) => mapColumn(column, findColumnLink(column)));
  // The values of the related column become entities if other columns describe them.
  const promote = ({ label }: Column): ColumnLink => {
    const noun = findNounInHeader(label.replace(/ (?:name|title)$/, ''));
    const resolve = (name: string): number => {
      const node = minter.mintNode(group, label, name);
      minter.addLabel(node, name);
      if (noun) minter.addType(node, minter.mintTerm('type', noun));
      return node;
    };
    return { label: noun ?? label, resolve };
  };
  const getLink = (column: Column): ColumnLink | undefined =>
    findColumnLink(column) ?? (column === related?.column && related.columns.length > 0 ? promote(column) : undefined);
  const relation = related && mapColumn(related.column, getLink(related.column));
  const [entityMappings, relatedMappings, measures] = [
    layout.entityColumns,
    related?.columns ?? [],
    layout.measures,
  ].map(mapColumns);
  const addSharedFacts = (entity: number, row: number): void => {
    minter.addProperties(entity, getProperties(relation ? [relation, ...entityMappings] : entityMappings, row));
    for (const node of relation?.getObjects(row) ?? []) minter.addProperties(node, getProperties(relatedMappings, row));
  };
  if (related && measures.length === 0) return addSharedFacts;

  const scope = `${group} record`;
  const qualifiers = layout.qualifiers.map((column) => mapColumn(column, getLink(column), scope));
  const entityPredicate = minter.mintTerm('relation', entityLabel, `${scope} subject`);
  const type = table.eventNoun ? minter.mintTerm('type', table.eventNoun) : minter.mintTerm('type', 'record', scope);
  const key = [entityPredicate, ...qualifiers.map((qualifier) => qualifier.getPredicate())];
  minter.declareTable(
    type,
    { title: table.title, hasNames: false, rowKind: table.eventNoun ? 'event' : 'observation' },
    key,
  );
  if (table.columns.some(({ hasGaps }) => hasGaps)) builder.predicatesWithGaps.add(entityPredicate);
  // Rows that repeat a key get a node each, unless they are equal.
  const variants = new Map<string, Map<string, number>>();
  return (entity, row) => {
    addSharedFacts(entity, row);
    const properties = getProperties(measures, row);
    const path = [entityCells[row], ...layout.qualifiers.map(({ cells }) => cells[row])];
    const seen = variants.getOrInsertComputed(path.join('\0').replaceAll(' ', '_'), () => new Map());
    const variant = seen.getOrInsert([entity, ...properties].join(), seen.size + 1);
    const node = minter.mintNode(scope, ...path, ...(variant > 1 ? [String(variant)] : []));
    minter.addType(node, type);
    minter.addProperties(node, [[entityPredicate, entity], ...getProperties(qualifiers, row), ...properties]);
  };
}
