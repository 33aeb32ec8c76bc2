// What the manual points at must exist, and what the package exports must be in the manual.
import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { commandGroups } from '../../src/app/cli/commands.ts';
import { PROJECT_ROOT } from '../support/index.ts';
import { entryPoints, exports, pages, readText } from './pages.ts';

const readProse = (page: string) => readText(page).replace(/^```.*?^```/gms, '');
const listCaptures = (text: string, pattern: RegExp) => [...text.matchAll(pattern)].map(([, first]) => first);

/** As GitHub makes them. */
const listAnchors = (page: string) =>
  listCaptures(readProse(page), /^#+ (.*)/gm).map((heading) =>
    heading
      .toLowerCase()
      .replace(/[^\w -]/g, '')
      .replaceAll(' ', '-'),
  );

test('each relative link and anchor resolves', () => {
  const broken = pages.flatMap((page) =>
    listCaptures(readProse(page), /\]\((?!https?:)([^)]+)\)/g)
      .filter((link) => {
        const [path, anchor] = link.split('#');
        const target = path ? join(dirname(page), path) : page;
        return !existsSync(join(PROJECT_ROOT, target)) || (anchor && !listAnchors(target).includes(anchor));
      })
      .map((link) => `${page}: ${link}`),
  );
  expect(broken).toEqual([]);
});

test('the README links to each page of the manual', () => {
  expect(pages.filter((page) => page.startsWith('docs/') && !readText('README.md').includes(`(${page}`))).toEqual([]);
});

test.each(['docs/papers.md', 'docs/architecture.md'])('the paths and names in %s are in the code', (page) => {
  // A path, perhaps followed by names from that file: `model/layers.ts` (`perceptron`).
  const references = [...readProse(page).matchAll(/`([a-z][\w/-]*(?:\/|\.ts))`(?: \(((?:`\w+`(?:, )?)+)\))?/g)];
  expect(references.length).toBeGreaterThan(20);
  const absent = references.flatMap(([, path, names = '']) => {
    const found = [`src/${path}`, path].find((candidate) => existsSync(join(PROJECT_ROOT, candidate)));
    return found
      ? listCaptures(names, /(\w+)/g).filter((name) => !new RegExp(`\\b${name}\\b`).test(readText(found)))
      : path;
  });
  expect(absent).toEqual([]);
});

test('each flag in the guides and the reference exists', () => {
  const listFlags = (command) => [...command.options.map(({ long }) => long), ...command.commands.flatMap(listFlags)];
  const flags = ['--help', ...Object.values(commandGroups).flat().flatMap(listFlags)];
  const unknown = pages
    .filter((page) => /^docs\/(guides|reference|limits)/.test(page))
    .flatMap((page) => listCaptures(readText(page).replace(/\bnp[mx] [^`\n]*/g, ''), /[ `](--[a-z][a-z\d-]*)/g))
    .filter((flag) => !flags.includes(flag));
  expect(unknown).toEqual([]);
});

test.each(entryPoints)('the reference names each value that $name exports', async ({ path, section }) => {
  const values = Object.keys(await import(join(PROJECT_ROOT, exports[path].replace('dist', 'src'))));
  expect(values).not.toEqual([]);
  expect(values.filter((value) => !new RegExp(`\`${value}[\`(]`).test(section))).toEqual([]);
});
