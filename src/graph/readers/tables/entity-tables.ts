import { memoize } from '../../../common/index.ts';
import { computeUniqueness, isTimeColumn } from '../dependencies.ts';
import { findObservationLayout } from '../observations.ts';
import { type Reading, ROWS_PER_REPORT } from '../reading.ts';
import { computeDistinctRatio, formatExamples } from '../statistics.ts';
import { getContentWords, toLabel } from '../words.ts';
import type { Column } from './columns.ts';
import { identifyRows } from './identity.ts';
import { findLink, inferLinkRole, type Joins, joinTables, type Lookup } from './links.ts';
import { type ColumnLink, type ColumnMapping, createColumnMapper, getProperties } from './mappings.ts';
import { createObservationWriter } from './observation-triples.ts';
import { hasNames, isKeyFact } from './row-model.ts';
import type { Table } from './table.ts';

/** Below this ratio of distinct values, a key repeats by design and not by error. */
const MIN_UNIQUE_RATIO = 0.9;
const NULL_KEY = /^(?:0|-1)$/;
const EDGE_END = /^(?:to|target)\b|\d$/;
const RELATION_HEADER = /^(?:relation|relationship)(?: type)?$/;

/** Writes tables of entities, and the tables that link or observe them, as triples. */
export class EntityTables {
  private readonly joins: Joins;
  private readonly resolvers = memoize((lookup: Lookup) => memoize((value: string) => this.findEntity(lookup, value)));
  /** For each table that holds entities, the first segment of their IRIs and the remaining segments for each row. */
  private readonly paths = new Map<Table, { group: string; rows: string[][] }>();
  private readonly tables: Table[];
  private readonly reading: Reading;

  constructor(tables: Table[], reading: Reading) {
    this.tables = tables;
    this.reading = reading;
    this.joins = joinTables(tables);
    const entityTables = tables.filter((table) => !this.joins.owners.has(table));
    const groups = new Set<string>();
    for (const [index, table] of entityTables.entries()) {
      const preferred = (entityTables.length > 1 && table.noun) || 'row';
      const group = groups.has(preferred) ? `${preferred}-${index + 1}` : preferred;
      groups.add(group);
      this.paths.set(table, { group, rows: identifyRows(table) });
    }
  }

  addTriples(): void {
    for (const table of this.tables) {
      const owner = this.joins.owners.get(table);
      const skipped = owner ? this.addStatements(table, owner.column, owner.lookup) : this.addEntities(table);
      if (skipped.length === 0) continue;
      const rows = formatExamples(skipped.map((row) => table.origins[row].row));
      this.reading.builder.notes.push(`${table.sheet.label}: skipped rows with no name or key: row ${rows}.`);
    }
  }

  /** The one entity, in any table, with this name or key. */
  findRow(text: string): number | undefined {
    if (this.joins.lookups.length === 0 || /^\d+$/.test(text)) return undefined;
    const lookup = this.joins.lookups.find(({ findRows }) => findRows(text));
    return lookup && this.resolvers(lookup)(text);
  }

  private getEntity(table: Table, row: number): number | undefined {
    const paths = this.paths.get(table);
    return paths?.rows[row].length ? this.reading.minter.mintNode(paths.group, ...paths.rows[row]) : undefined;
  }

  /** A table with no noun still has a class, so that a lexicon can give it one. */
  private readonly getClass = memoize((table: Table): number => {
    const { minter } = this.reading;
    const { noun, title } = table;
    const type = noun ? minter.mintTerm('type', noun) : minter.mintTerm('type', 'row', this.paths.get(table)?.group);
    minter.declareTable(type, { title, hasNames: hasNames(table) });
    return type;
  });

  private addLabelAndType(entity: number, table: Table, name: string, key: string): void {
    const { minter } = this.reading;
    const { noun, naming, title } = table;
    // Among entities that have names, a key would be mistaken for one.
    if (name || (key && naming.length === 0 && !isKeyFact(table)))
      minter.addLabel(
        entity,
        name || (noun && (/\d/.test(key) || !hasNames(table)) ? `${title.endsWith(noun) ? title : noun} ${key}` : key),
      );
    minter.addType(entity, this.getClass(table));
  }

  /** A value with no row still denotes an entity of that class. A name that several entities share denotes none. */
  private findEntity({ table, by, findRows }: Lookup, value: string): number | undefined {
    const rows = findRows(value);
    const paths = this.paths.get(table);
    if (rows) {
      const isUnique = rows.every((row) => paths?.rows[row] === paths?.rows[rows[0]]);
      return isUnique ? this.getEntity(table, rows[0]) : undefined;
    }
    if (!value || NULL_KEY.test(value)) return undefined;
    const entity = this.reading.minter.mintNode(paths?.group ?? '', 'unlisted', value);
    this.addLabelAndType(entity, table, by === 'key' ? '' : value, value);
    return entity;
  }

  private findColumnLinks(table: Table, columns: Column[]): Map<Column, ColumnLink> {
    const links = new Map<Column, ColumnLink>();
    const linkedTables = new Set<Table>();
    for (const column of columns) {
      const lookup = column === table.key ? undefined : findLink(table, column, this.joins.lookups)?.lookup;
      // "ship name" beside "customer ID" is a copy of the customer's name, not a second link.
      if (!lookup || (linkedTables.has(lookup.table) && column.label.endsWith(' name'))) continue;
      linkedTables.add(lookup.table);
      const resolve = (item: string): number | undefined =>
        this.resolvers(lookup)(item) ??
        (NULL_KEY.test(item) ? undefined : this.reading.builder.literal({ value: item }));
      links.set(column, { label: this.getLinkLabel(table, column, lookup), resolve });
    }
    return links;
  }

  private mapColumns(table: Table, columns: Column[], links = this.findColumnLinks(table, columns)): ColumnMapping[] {
    const mapColumn = createColumnMapper(table, this.reading);
    return columns.map((column) => mapColumn(column, links.get(column)));
  }

  private getLinkLabel(table: Table, column: Column, { table: target }: Lookup): string {
    const role = inferLinkRole(column.label);
    if (target.noun && role === `${target.noun}id`) return target.noun;
    // In "follows.csv", with "user1" and "user2", the file's name is the relation.
    const isEnd = EDGE_END.test(role) && this.joins.owners.has(table);
    return (isEnd && getContentWords(table.sheet.names[0]).join(' ')) || role;
  }

  /** Calls `write` for each row that has an entity, and returns the other rows. */
  private writeRows(
    { origins }: Table,
    getEntity: (row: number) => number | undefined,
    write: (entity: number, row: number) => void,
  ): number[] {
    return [...origins.keys()].filter((row) => {
      if (row % ROWS_PER_REPORT === 0) this.reading.report();
      this.reading.builder.setSource(origins[row].source, origins[row].row);
      const entity = getEntity(row);
      if (entity !== undefined) write(entity, row);
      return entity === undefined;
    });
  }

  /** Returns the rows that were skipped. */
  private addEntities(table: Table): number[] {
    const { key, naming, names, columns, layout } = table;
    const { minter } = this.reading;
    const facts = columns.filter((column) => (column === key ? isKeyFact(table) : !naming.includes(column)));
    const links = this.findColumnLinks(table, facts);
    if (key?.label === 'ID' && naming.length === 0 && facts.length === 2 && links.size === 2)
      return this.addStatements(table, facts[0], findLink(table, facts[0], this.joins.lookups)?.lookup as Lookup);
    const writeEntities = (write: (entity: number, row: number) => void): number[] =>
      this.writeRows(
        table,
        (row) => this.getEntity(table, row),
        (entity, row) => {
          this.addLabelAndType(entity, table, names[row], key?.cells[row] ?? '');
          write(entity, row);
        },
      );
    // Ratings by user: the key denotes an entity, but each row is a statement about it.
    const own = this.joins.lookups.find((lookup) => lookup.table === table);
    if (key && own && naming.length === 0 && facts.length > 1 && computeDistinctRatio(key.values) < MIN_UNIQUE_RATIO) {
      writeEntities(() => undefined);
      return this.addStatements(table, key, own);
    }
    if (!layout) {
      const mappings = this.mapColumns(table, facts, links);
      return writeEntities((entity, row) => minter.addProperties(entity, getProperties(mappings, row)));
    }
    const observed = {
      table,
      layout: { ...layout, entityColumns: [...facts.filter((column) => column === key), ...layout.entityColumns] },
      group: this.paths.get(table)?.group ?? '',
      entityLabel: table.noun ?? 'name',
      entityCells: key?.cells ?? names,
      findColumnLink: (column: Column) => links.get(column),
    };
    return writeEntities(createObservationWriter(observed, this.reading));
  }

  /** A table about entities that another holds: more of their properties, observations of them, or edges from them. */
  private addStatements(table: Table, owner: Column, lookup: Lookup): number[] {
    const { builder, minter } = this.reading;
    const relation = table.columns.find(({ label }) => RELATION_HEADER.test(label));
    const rest = table.columns.filter((column) => column !== owner && column !== relation && column.label !== 'ID');
    const links = this.findColumnLinks(table, rest);
    const getOwner = (row: number): number | undefined => this.resolvers(lookup)(owner.cells[row]);
    const [link] = links.keys();
    const areEdges = relation || (link && computeUniqueness([owner.cells, link.cells]) >= MIN_UNIQUE_RATIO);
    const layout = areEdges ? undefined : findObservationLayout(owner.cells, rest, (column) => links.has(column));
    if (layout?.qualifiers.some(isTimeColumn)) {
      const observed = {
        table,
        layout,
        group: `${table.title || 'row'}-${this.tables.indexOf(table) + 1}`,
        entityLabel: inferLinkRole(owner.label),
        entityCells: owner.cells,
        findColumnLink: (column: Column) => links.get(column),
      };
      return this.writeRows(table, getOwner, createObservationWriter(observed, this.reading));
    }
    const mappings = this.mapColumns(table, rest, links);
    const hasOneRowPerEntity = computeDistinctRatio(owner.values) === 1 && !relation;
    const main = hasOneRowPerEntity ? undefined : (mappings.find(({ isLink }) => isLink) ?? mappings[0]);
    const others = mappings.filter((mapping) => mapping !== main);
    const hasGaps = table.columns.some((column) => column.hasGaps);
    return this.writeRows(table, getOwner, (entity, row) => {
      const properties = getProperties(others, row);
      if (!main) minter.addProperties(entity, properties);
      const name = relation?.cells[row];
      for (const [own, object] of getProperties(main ? [main] : [], row)) {
        const predicate = name ? minter.mintTerm('relation', toLabel(name, true)) : own;
        if (hasGaps) builder.predicatesWithGaps.add(predicate);
        minter.addEdge(entity, predicate, object, properties);
      }
    });
  }
}
