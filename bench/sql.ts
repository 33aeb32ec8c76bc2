// Runs the SQL of questions from every SQLite file under the data directory, and compares the rows with the answers.
import { globSync } from 'node:fs';
import { basename, join } from 'node:path';
import { DatabaseSync } from 'node:sqlite';
import { generate, readGraph } from '../src/index.ts';
import { findSqlMismatch } from '../test/support/database.ts';
import type { BenchContext } from './context.ts';

const COUNT = 1000;
const MAX_REPORTED_MISMATCHES = 12;

export async function run({ data, report }: BenchContext): Promise<void> {
  for (const file of globSync('**/*.{db,sqlite,sqlite3}', { cwd: data }).sort()) {
    const path = join(data, file);
    using database = new DatabaseSync(path, { readOnly: true });
    const questions = await Array.fromAsync(generate(await readGraph(path), { count: COUNT }));
    const mismatches = questions.flatMap((question) => findSqlMismatch(database, question) ?? []);
    for (const mismatch of mismatches.slice(0, MAX_REPORTED_MISMATCHES)) console.error(mismatch);
    report(basename(file), `${questions.length - mismatches.length} of ${COUNT} agree`);
  }
}
