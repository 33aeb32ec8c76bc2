// A SQLite database that uses every kind of key and column that the reader handles.
import { DatabaseSync, type SQLInputValue } from 'node:sqlite';
import { mix, type Question } from '../../src/common/index.ts';

export function createDatabase(script: string) {
  const database = new DatabaseSync(':memory:', { enableForeignKeyConstraints: false });
  database.exec(script);
  return database;
}

const SCHEMA = `
  CREATE TABLE region (code TEXT PRIMARY KEY, name TEXT COLLATE NOCASE, parent_code TEXT REFERENCES region);
  CREATE TABLE ports (id INTEGER PRIMARY KEY, name TEXT, region_code TEXT REFERENCES region(code), depth REAL,
    berths TEXT, opened DATETIME, is_frozen BOOLEAN, "order" TEXT, chart BLOB);
  CREATE TABLE captain (fleet TEXT, number INTEGER, first_name TEXT, last_name TEXT, port_id INTEGER, age,
    PRIMARY KEY (fleet, number)) WITHOUT ROWID;
  CREATE TABLE captain_port (fleet TEXT, number INTEGER, visited_id INTEGER REFERENCES ports,
    FOREIGN KEY (fleet, number) REFERENCES captain);
  CREATE TABLE port_detail (port_id INTEGER PRIMARY KEY REFERENCES ports, cranes INTEGER);
  CREATE TABLE invoice (invoice_id INTEGER PRIMARY KEY, port_id INTEGER REFERENCES ports, issued DATE, total NUMERIC);
  CREATE TABLE census (island TEXT, sea TEXT, year INTEGER, population INTEGER);
  CREATE VIEW deep_ports AS SELECT * FROM ports WHERE depth > 10;`;
const PORTS = "Avon Brill Corve Dunmore Esk Fowey Garve Hythe Irvine Jura Kyle Corve O'Lorne Mull".split(' ');
const REGIONS = ['Northmark', 'Eastfold', 'Westmere', 'EASTFOLD', 'Lowland', 'Upland'];
const SURNAMES = 'Varn Reck Quell Fenn Ashe Dray Holt Marsh Noble Pike'.split(' ');

export function createHarborDatabase() {
  const database = createDatabase(SCHEMA);
  const insert = (table: string, ...values: SQLInputValue[]) =>
    database.prepare(`INSERT INTO ${table} VALUES (${values.map(() => '?')})`).run(...values);
  const pick = <Item>(index: number, seed: number, items: Item[]) => items[mix(index, seed) % items.length];
  const getCode = (index: number) => `R ${index}'`;
  for (const [index, name] of REGIONS.entries())
    insert('region', getCode(index), name, index ? getCode(index >> 1) : null);
  for (const [index, name] of PORTS.entries()) {
    const depth = pick(index, 1, [4.5, 7.25, 12, 12.1, -0.35, null, 'silted']);
    const berths = pick(index, 2, ['2', '11', '30', 'n/a']);
    const opened = `${1990 + (index % 4)}-0${1 + (index % 9)}-15 00:00:00`;
    const order = pick(index, 3, ['first', ' first', "it's last", '', null]);
    // Region 6 does not exist.
    insert(
      'ports',
      index + 1,
      name,
      getCode(index % 7),
      depth,
      berths,
      opened,
      BigInt(index % 2),
      order,
      Buffer.of(index),
    );
    if (index % 3) insert('port_detail', index + 1, 1 + (mix(index, 4) % 5));
    for (let month = 1; month <= 1 + (index % 3); month++)
      insert('invoice', null, index + 1, `2023-0${month}-${10 + index}`, (mix(index, month) % 9000) / 100);
  }
  for (const [index, surname] of SURNAMES.entries()) {
    const key = [index % 2 ? 'red' : 'blue', index >> 1];
    insert('captain', ...key, index % 4 ? 'Ilsa' : null, surname, 1 + (index % 5), 30 + (mix(index, 5) % 6));
    for (let visit = 0; visit < index % 5; visit++) insert('captain_port', ...key, 1 + (mix(index, visit) % 8));
  }
  for (const [index, island] of ['Uskay', 'Vallay', 'Wray', 'Yessel'].entries()) {
    for (const year of [2000, 2010, 2020])
      insert('census', island, index < 2 ? 'Minch' : 'Sound', year, 100 + (mix(index, year) % 900));
  }
  return database;
}

/** Undefined if the question's SQL returns exactly its answers: an entity's label, a literal's value, or Yes or No. */
export function findSqlMismatch(database: DatabaseSync, { question, answers, sql }: Question): string | undefined {
  const expected = answers.map(({ value, label, datatype }) =>
    !datatype || datatype.endsWith('#boolean') ? label : value,
  );
  const rows = sql ? database.prepare(sql).all() : [];
  const [found, stated] = [rows.map(({ answer }) => String(answer)), expected].map((texts) =>
    JSON.stringify(texts.sort()),
  );
  return sql && found === stated ? undefined : `${question}\n  ${sql}\n  returned ${found}, expected ${stated}`;
}
