// The two query engines, each restricted to reading the data.
import { constants, DatabaseSync } from 'node:sqlite';
import type { Term } from 'oxigraph';
import { InputError } from '../../common/index.ts';
import type { ReadOptions } from '../../graph/index.ts';

export type Engine = (query: string) => string[][];

/** A question has at most 1,000 answers; the rest allows for repeated rows. */
const MAX_ROWS = 100_000;
const MAX_SQLITE_HEAP_BYTES = 2 ** 30;
/** Oxigraph takes about 700 bytes a triple, and WebAssembly has 4 GB. */
const MAX_TRIPLES = 4_000_000;
const { SQLITE_SELECT, SQLITE_READ, SQLITE_FUNCTION, SQLITE_RECURSIVE, SQLITE_OK, SQLITE_DENY } = constants;
const READ_ACTIONS = new Set([SQLITE_SELECT, SQLITE_READ, SQLITE_FUNCTION, SQLITE_RECURSIVE]);

function collectRows<Row>(rows: Iterable<Row>, toCells: (row: Row) => string[]): string[][] {
  const result: string[][] = [];
  for (const row of rows) if (result.push(toCells(row)) > MAX_ROWS) throw new Error(`more than ${MAX_ROWS} rows`);
  return result;
}

/** The authorizer denies every action but reading, so ATTACH, PRAGMA and VACUUM INTO fail too. */
export function openSqlEngine(paths: string[]): Engine {
  let database: DatabaseSync;
  try {
    if (paths.length > 1) throw new Error('there are several files');
    database = new DatabaseSync(paths[0], {
      readOnly: true,
      readBigInts: true,
      returnArrays: true,
      enableDoubleQuotedStringLiterals: true,
    });
    database.exec(
      `PRAGMA hard_heap_limit = ${MAX_SQLITE_HEAP_BYTES}; PRAGMA temp_store = MEMORY; SELECT 1 FROM sqlite_schema`,
    );
  } catch (error) {
    throw new InputError(`${paths.join(', ')}: a reply in SQL needs one SQLite database (${(error as Error).message})`);
  }
  database.setAuthorizer((action) => (READ_ACTIONS.has(action) ? SQLITE_OK : SQLITE_DENY));
  return (query) =>
    collectRows(database.prepare(query).iterate(), (row) => Object.values(row).map((cell) => String(cell ?? '')));
}

/** Oxigraph's WebAssembly build has no HTTP client, so SERVICE fails; `query` does not parse updates. */
export async function openSparqlEngine(paths: string[], options?: ReadOptions): Promise<Engine> {
  const [{ Store }, { readGraph, toNTriples }] = await Promise.all([
    import('oxigraph'),
    import('../../graph/index.ts'),
  ]);
  const graph = await readGraph(paths, options);
  if (graph.tripleCount > MAX_TRIPLES)
    throw new InputError(
      `Replies in SPARQL run on at most ${MAX_TRIPLES} triples, but the graph has ${graph.tripleCount}.`,
    );
  const store = new Store();
  store.load(toNTriples(graph), { format: 'application/n-triples', lenient: true });
  return (query) => {
    const result = store.query(query);
    if (typeof result === 'boolean') return [[String(result)]];
    return collectRows(result as Iterable<unknown>, (row) => {
      if (!(row instanceof Map)) throw new Error('expected a SELECT or ASK query');
      return Array.from(row.values(), (term: Term) => term.value);
    });
  };
}
