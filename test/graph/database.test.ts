import { readdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { DatabaseSync } from 'node:sqlite';
import { gzipSync } from 'node:zlib';
import { describe, expect, it } from 'vitest';
import { SHAPES } from '../../src/common/index.ts';
import { readGraph, saveIndex } from '../../src/graph/index.ts';
import { profileGraph } from '../../src/schema/index.ts';
import { createDatabase, createHarborDatabase, findSqlMismatch } from '../support/database.ts';
import { generateUpTo } from '../support/graphs.ts';
import { createTempFile } from '../support/index.ts';
import { facts, read, text } from './support.ts';

const content = createHarborDatabase().serialize();
const graph = await read({ 'harbor.db': content });
const readScript = async (script: string) => read({ 'a.db': createDatabase(script).serialize() });

describe('a SQLite database', () => {
  it('is read by its declared keys and types', () => {
    expect(facts(graph)).toEqual(
      expect.arrayContaining([
        'Brill | type | port',
        'Brill | region | Eastfold',
        'Brill | opened | 1991-02-15 date',
        'Brill | is frozen | true boolean',
        'Eastfold | parent | Northmark',
        'Ilsa Reck | port | Brill',
        'Varn | type | captain',
        'Uskay | sea | "Minch"',
      ]),
    );
  });

  it('has no facts for nulls, placeholders, blobs, mistyped values and dangling references', () => {
    expect(facts(graph).filter((fact) => /n\/a|silted|""|\| chart \||^Garve \| region/.test(fact))).toEqual([]);
    expect(facts(graph)).toContain('Garve | type | port');
  });

  it('has edges for a link table, and adds an extension table to its parent', () => {
    const found = facts(graph);
    expect(found.filter((fact) => /^Ilsa Reck \| visited \| \w/.test(fact))).toHaveLength(1);
    expect(found.filter((fact) => /^Brill \| cranes \| \d integer$/.test(fact))).toHaveLength(1);
    const titles = graph.tables.map(({ title, hasNames, rowKind }) => `${title} ${rowKind ?? hasNames}`);
    expect(titles).toEqual([
      'region true',
      'port true',
      'captain true',
      'invoice false',
      'census true',
      'census observation',
    ]);
  });

  it('cites table and row, and names the views that it skips', () => {
    const [port, type] = ['row/ports/2', 'type/ports'].map((path) =>
      graph.terms.findIri(`http://querist.example/${path}`),
    );
    const predicate = graph.terms.findIri('http://www.w3.org/1999/02/22-rdf-syntax-ns#type');
    expect(graph.getSource(port, predicate, type)).toBe('harbor.db, ports, row 2');
    expect(graph.notes).toEqual(['harbor.db: skipped views and virtual tables: deep_ports.']);
  });

  it('gives the same graph from a file, gzipped, and as a saved index', async () => {
    const path = createTempFile('harbor 100%?.data', content);
    const index = join(dirname(path), 'harbor.qidx');
    await saveIndex(await readGraph(path), index);
    for (const other of [await readGraph(index), await read({ 'harbor.db.gz': gzipSync(content) })]) {
      expect(text(other)).toBe(text(graph));
      expect(other.sqlMapping).toEqual(graph.sqlMapping);
    }
  });

  it('includes rows that are still in a write-ahead log, and creates no file', async () => {
    const path = createTempFile('live.db', '');
    const writer = new DatabaseSync(path);
    writer.exec("PRAGMA journal_mode = WAL; CREATE TABLE towns (name, size); INSERT INTO towns VALUES ('Lorne', 4)");
    expect(facts(await readGraph(path))).toContain('Lorne | size | 4 integer');
    writer.close();
    expect(facts(await readGraph(path))).toContain('Lorne | size | 4 integer');
    expect(readdirSync(dirname(path))).toEqual(['live.db']);
  });

  it('treats names as text, and keeps large integers exact', async () => {
    const found = await readScript(`
      CREATE TABLE "a""; DROP TABLE x; --" (name, "b"")" INTEGER, rowid);
      INSERT INTO "a""; DROP TABLE x; --" VALUES ('Ada', 9007199254740993, 1), ('Bo', 2, 1)`);
    expect(facts(found)).toContain('Ada | b") | 9007199254740993 integer');
    expect(facts(found)).toContain('Bo | b") | 2 integer');
  });

  it('names the links of a table after the role that the table names', async () => {
    const found = await readScript(`
      CREATE TABLE person (id INTEGER PRIMARY KEY, name TEXT);
      CREATE TABLE opera (id INTEGER PRIMARY KEY, title TEXT);
      CREATE TABLE composers (person_id REFERENCES person, opera_id REFERENCES opera);
      INSERT INTO person VALUES (1, 'Verdi'), (2, 'Bizet');
      INSERT INTO opera VALUES (1, 'Carmen'), (2, 'Aida');
      INSERT INTO composers VALUES (1, 2), (2, 1)`);
    expect(facts(found)).toContain('Aida | composer | Verdi');
  });

  it('gives questions of every shape whose SQL returns their answers', async () => {
    const database = createHarborDatabase();
    const profile = profileGraph(graph);
    const byShape = await Promise.all(SHAPES.map((shape) => generateUpTo(profile, { count: 10, shapes: [shape] })));
    const questions = byShape.flat();
    expect(new Set(questions.map(({ shape }) => shape)).size).toBeGreaterThan(10);
    expect(questions.flatMap((question) => findSqlMismatch(database, question) ?? [])).toEqual([]);
  });

  it('is refused when it is damaged, too large or not alone', async () => {
    await expect(read({ 'a.db': content.subarray(0, 5000) })).rejects.toThrow(/^a\.db: SQLite cannot read it/);
    await expect(read({ 'a.db': content, 'b.db': content })).rejects.toThrow('b.db: only one database');
    const script = Array.from({ length: 1001 }, (_, index) => `CREATE TABLE t${index} (a);`).join('');
    await expect(readScript(script)).rejects.toThrow('over 1000 tables');
    const rows = `CREATE TABLE t (a); INSERT INTO t VALUES ${'(1),'.repeat(400)}(1);`;
    const longDefault = `${rows} ALTER TABLE t ADD b DEFAULT '${'x'.repeat(100_000)}'`;
    await expect(readScript(longDefault)).rejects.toThrow('250 times its size');
  });
});
