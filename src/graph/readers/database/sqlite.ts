import { existsSync } from 'node:fs';
import { DatabaseSync } from 'node:sqlite';
import { pathToFileURL } from 'node:url';
import { InputError } from '../../../common/index.ts';
import { MAX_DATABASE_TABLES } from '../limits.ts';
import type { Reading } from '../reading.ts';
import { readWholeBytes, type Source } from '../source.ts';
import { formatExamples } from '../statistics.ts';
import { readCatalog } from './catalog.ts';
import { DatabaseMapper } from './mapping.ts';
import { loadTable } from './tables.ts';
import { addDatabaseTriples } from './triples.ts';

/** The header's write and read versions: 1 for a rollback journal, 2 for a write-ahead log. */
const FORMAT_VERSION_BYTES = { start: 18, end: 20 };

async function openDatabase(source: Source): Promise<DatabaseSync> {
  const { path } = source;
  if (path) {
    // `immutable` keeps SQLite from creating log files beside the database, but would ignore a log that exists.
    const hasLog = existsSync(`${path}-wal`) || existsSync(`${path}-journal`);
    return new DatabaseSync(hasLog ? path : new URL('?immutable=1', pathToFileURL(path)), { readOnly: true });
  }
  const bytes = await readWholeBytes(source);
  // A database in memory cannot have a write-ahead log.
  bytes.subarray(FORMAT_VERSION_BYTES.start, FORMAT_VERSION_BYTES.end).fill(1);
  const database = new DatabaseSync(':memory:');
  database.deserialize(bytes);
  return database;
}

async function addDatabase(source: Source, reading: Reading): Promise<void> {
  const { builder, report } = reading;
  const { label } = source;
  if (builder.sqlMapping) throw new InputError(`${label}: only one database can be read in a run.`);
  using database = await openDatabase(source);
  database.exec('PRAGMA trusted_schema = OFF; PRAGMA cell_size_check = ON');
  const catalog = readCatalog(database, (tableCount) => {
    if (tableCount > MAX_DATABASE_TABLES)
      throw new InputError(`${label}: it has over ${MAX_DATABASE_TABLES} tables and views, which is the limit.`);
  });
  if (catalog.unreadNames.length > 0)
    builder.notes.push(`${label}: skipped views and virtual tables: ${formatExamples(catalog.unreadNames)}.`);
  const size = database
    .prepare('SELECT page_count * page_size AS bytes FROM pragma_page_count, pragma_page_size')
    .get();
  const context = { label, byteCount: Number(size?.bytes), textLength: 0, cellCount: 0, report };
  const tables = catalog.tables.map((table) => loadTable(database, table, context));
  const mapper = new DatabaseMapper(tables.filter(({ rowCount }) => rowCount > 0));
  addDatabaseTriples(database, mapper, source.name, reading);
  builder.tables.push(...mapper.classes.map(({ declaration }) => declaration));
  builder.sqlMapping = {
    nodes: mapper.classes.map(({ mapping }) => mapping),
    predicates: Object.fromEntries(mapper.predicates.map(({ iri, mapping }) => [iri, mapping])),
  };
}

/** Reads the tables of a SQLite file, which is never written to. */
export async function readSqlite(source: Source, reading: Reading): Promise<void> {
  try {
    await addDatabase(source, reading);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'ERR_SQLITE_ERROR') throw error;
    throw new InputError(`${source.label}: SQLite cannot read it: ${(error as Error).message}.`);
  }
}
