// Builds the graph by evaluating a database's mapping, so that the mapping is true of the graph by construction.
import type { DatabaseSync, SQLOutputValue } from 'node:sqlite';
import { encodeSegment, XSD } from '../../store/index.ts';
import { type Reading, ROWS_PER_REPORT } from '../reading.ts';
import { quoteIdentifier } from './catalog.ts';
import { formatStoredValue } from './columns.ts';
import type { ClassPlan, DatabaseMapper, PredicatePlan } from './mapping.ts';
import type { DatabaseTable } from './tables.ts';

/** Two result columns, and what to do with their values in a row where neither is null. */
interface Projection {
  columns: [subject: string, object: string];
  write(subjectKey: string, object: SQLOutputValue): void;
}

/** SQLite returns at most 2,000 columns. */
const MAX_PROJECTIONS = 1000;

export function addDatabaseTriples(
  database: DatabaseSync,
  mapper: DatabaseMapper,
  fileName: string,
  reading: Reading,
): void {
  const { builder, minter } = reading;
  const { classes, predicates } = mapper;
  const mintNode = (nodes: number, key: SQLOutputValue): number =>
    builder.iri(classes[nodes].mapping.prefix + encodeSegment(String(key)));
  const mintTerm = (iri: string, label: string): number => {
    const term = builder.iri(iri);
    minter.addLabel(term, label);
    return term;
  };
  const projectClass = ({ noun, mapping }: ClassPlan, index: number): Projection[] => {
    const type = mintTerm(mapping.type, noun);
    const key = `quote(${mapping.key})`;
    const members: Projection = {
      columns: [key, mapping.key],
      write: (node) => minter.addType(mintNode(index, node), type),
    };
    const write: Projection['write'] = (node, label) => minter.addLabel(mintNode(index, node), String(label));
    return mapping.label ? [members, { columns: [key, mapping.label], write }] : [members];
  };
  const projectPredicate = ({ iri, label, mapping, datatype }: PredicatePlan): Projection => {
    const { subject, object, conditions, subjectNodes, objectNodes } = mapping;
    const predicate = mintTerm(iri, label);
    const value = objectNodes === undefined ? object : `quote(${object})`;
    const toTerm = (stored: SQLOutputValue): number =>
      objectNodes === undefined
        ? builder.literal({ value: formatStoredValue(stored), datatype: XSD + datatype })
        : mintNode(objectNodes, stored);
    return {
      columns: [
        `quote(${subject})`,
        conditions.length > 0 ? `CASE WHEN ${conditions.join(' AND ')} THEN ${value} END` : value,
      ],
      write: (node, stored) => builder.addIds(mintNode(subjectNodes, node), predicate, toTerm(stored)),
    };
  };

  const projections = new Map<DatabaseTable, Projection[]>();
  for (const [index, plan] of classes.entries())
    projections.getOrInsert(plan.table, []).push(...projectClass(plan, index));
  for (const plan of predicates) projections.getOrInsert(plan.table, []).push(projectPredicate(plan));
  for (const [{ name }, all] of projections) {
    for (let start = 0; start < all.length; start += MAX_PROJECTIONS) {
      const batch = all.slice(start, start + MAX_PROJECTIONS);
      const columns = batch.flatMap((projection) => projection.columns);
      const statement = database.prepare(`SELECT ${columns.join(', ')} FROM ${quoteIdentifier(name)} NOT INDEXED`);
      statement.setReturnArrays(true);
      statement.setReadBigInts(true);
      let rowNumber = 0;
      for (const row of statement.iterate() as Iterable<unknown> as Iterable<SQLOutputValue[]>) {
        if (rowNumber++ % ROWS_PER_REPORT === 0) reading.report();
        builder.setSource(`${fileName}, ${name}`, rowNumber);
        for (const [index, { write }] of batch.entries()) {
          if (row[2 * index + 1] !== null) write(String(row[2 * index]), row[2 * index + 1]);
        }
      }
    }
  }
}
