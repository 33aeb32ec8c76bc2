// Runs the quiz exports through their platforms' own importers, schemas or independent readers.
// Usage: node bench/importers.ts PYTHON MIGRATION_TOOL SCHEMA_DIRECTORY
// PYTHON has anki, lxml, openpyxl and python-docx. MIGRATION_TOOL is a clone of instructure/QTIMigrationTool, with which
// Canvas converts QTI 1.2. SCHEMA_DIRECTORY is src/qtism/data/storage/xml/schemes of oat-sa/qti-sdk.
import { execFileSync } from 'node:child_process';
import { mkdtempDisposableSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { QUESTION_TYPES, writeAtomically } from '../src/common/index.ts';
import { exportQuestions, FORMAT_INFO } from '../src/export/index.ts';
import { generate, profileGraph, readGraph } from '../src/index.ts';
import { root } from './context.ts';

const [python, ...paths] = process.argv.slice(2);
using directory = mkdtempDisposableSync(join(tmpdir(), 'querist-importers-'));
const profile = profileGraph(await readGraph(join(root, 'examples/world.ttl')));
const runs = [
  { count: 30 },
  { count: 20, choices: 4 },
  ...QUESTION_TYPES.map((questionType) => ({ count: 10, questionType })),
];
const questions = (
  await Promise.all(runs.map((run, seed) => Array.fromAsync(generate(profile, { ...run, seed }))))
).flat();

for (const format of ['jsonl', 'anki', 'canvas', 'qti', 'kahoot', 'docx'] as const) {
  const file = exportQuestions(questions, format, { title: 'Week "1/2"', onNote: console.log });
  await writeAtomically(join(directory.path, `quiz${FORMAT_INFO[format].extension}`), file);
}
execFileSync(python, [join(root, 'bench/peers/importers.py'), directory.path, ...paths], { stdio: 'inherit' });
