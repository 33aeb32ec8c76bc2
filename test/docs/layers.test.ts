// Checks the source against the table of modules in docs/architecture.md.
import { readdirSync } from 'node:fs';
import { posix } from 'node:path';
import { expect, test } from 'vitest';
import { PROJECT_ROOT } from '../support/index.ts';
import { readText } from './pages.ts';

/** Imported directly where the module's index would slow every start, or bring Node's modules into the page. */
const DIRECT_IMPORTS = [
  'common/answers.ts',
  'common/question.ts',
  'common/random.ts',
  'evaluation/rating/criteria.ts',
  'explore/options.ts',
  'export/registry.ts',
  'graph/readers/options.ts',
  'training/datasets/evaluation.ts',
];

const rows = readText('docs/architecture.md').match(/^\| `\w+\/`[^|]*/gm);
const getModule = (path: string) => path.split('/')[0];
const getLayer = (path: string) => rows.findIndex((row) => row.includes(`\`${getModule(path)}/\``));

const files = readdirSync(`${PROJECT_ROOT}src`, { recursive: true, encoding: 'utf8' }).filter((path) =>
  /\/.*\.tsx?$/.test(path),
);
const imports = files
  .flatMap((from) =>
    [...readText(`src/${from}`).matchAll(/(?:from |import\(?\s*)'(\.[^']*)'/g)].map(([, path]) => ({
      from,
      to: posix.join(posix.dirname(from), path),
    })),
  )
  .filter(({ from, to }) => getModule(from) !== getModule(to));

test('each module is in the table', () => {
  expect(files.filter((path) => getLayer(path) < 0)).toEqual([]);
});

test('imports point down the table', () => {
  expect(imports.length).toBeGreaterThan(100);
  expect(imports.filter(({ from, to }) => getLayer(to) <= getLayer(from))).toEqual([]);
});

test('imports between modules go through an index', () => {
  expect(imports.filter(({ to }) => !to.endsWith('/index.ts') && !DIRECT_IMPORTS.includes(to))).toEqual([]);
});
