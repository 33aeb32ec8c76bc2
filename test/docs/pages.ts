import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { PROJECT_ROOT } from '../support/index.ts';

/** Every Markdown file of the project, by its path from the root. */
export const pages = [
  'README.md',
  'CHANGELOG.md',
  ...['docs', 'assets', 'examples'].flatMap((directory) =>
    readdirSync(join(PROJECT_ROOT, directory), { recursive: true, encoding: 'utf8' })
      .filter((name) => name.endsWith('.md'))
      .map((name) => `${directory}/${name}`),
  ),
];

export const readText = (page: string) => readFileSync(join(PROJECT_ROOT, page), 'utf8');

export const extractCode = (text: string, language: string) =>
  [...text.matchAll(new RegExp(`^\`\`\`${language}\\n(.*?)^\`\`\``, 'gms'))].map(([, code]) => code);

export const { exports } = JSON.parse(readText('package.json'));

/** Each entry point's part of the library's reference. */
export const entryPoints = Object.keys(exports).map((path) => {
  const name = `querist${path.slice(1)}`;
  const sections = readText('docs/reference/library.md').split(/^## /m);
  return { name, path, section: sections.find((text) => text.startsWith(`\`${name}\`\n`)) ?? '' };
});
