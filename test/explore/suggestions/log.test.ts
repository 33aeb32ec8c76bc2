import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import * as fc from 'fast-check';
import { expect, it } from 'vitest';
import { InputError } from '../../../src/common/index.ts';
import { createLogSource, openSource, readQueries } from '../../../src/explore/suggestions/index.ts';
import { createTempDirectory, createTempFile } from '../../support/index.ts';

const [A, B] = ['saws, drills or both', 'what is a 7" blade for'];
const QUOTED_B = '"what is a 7"" blade for"';

it.each([
  ['plain.txt', `${A}\n${B}\n`],
  ['windows.txt', `\ufeff${A}\r\n\r\n${B}\r\n`],
  ['packed.txt.gz', gzipSync(`${A}\n${B}`)],
  ['ids.txt', `17\t${A}\n18\t ${B}\n`],
  ['answers.tsv', `${A}\t['Both of them']\n${B}\t['Wood']\n`],
  [
    'export.csv',
    `Date,Search Term,Page title\n2024-01-02,"${A}",a b c d e f g\n,,\n2024-01-03,${QUOTED_B},h i j k l\n`,
  ],
  ['titled.CSV', `Site search;\n;\nclicks;searchQuery\n3;${A}\n4;${QUOTED_B}\n`],
  ['one-column.csv', `query\n"${A}"\n${QUOTED_B}\n`],
  ['unquoted.csv', `query\n${A}\n${B}\n`],
  ['lines.jsonl', [A, B].map((question) => JSON.stringify({ id: 'x', question })).join('\n')],
  ['array.json', JSON.stringify([{ Query: A }, B], null, 2)],
])('reads %s', async (name, content) => {
  expect(await readQueries(createTempFile(name, content))).toEqual([A, B]);
});

it.each([
  ['empty.txt', '\n', /found no queries/],
  ['cut.jsonl', '{"query": "a"}\n{"query": ', /line 2: expected JSON Lines/],
  ['other.jsonl', '{"id": 1}', /line 1: expected a field/],
  ['quote.csv', 'id,query\n1,"open\n2,b', /row 2/],
  ['latin.txt', Buffer.from('a café', 'latin1'), /line 1: the text is not UTF-8/],
  ['wide.txt', Buffer.from('a saw', 'utf16le'), /UTF-8/],
])('names the fault in %s', async (name, content, message) => {
  await expect(readQueries(createTempFile(name, content))).rejects.toThrow(message);
});

it('gives queries or an InputError for any text', async () => {
  const piece = fc.constantFrom('"', ',', ';', '\t', '\n', '{', '}', '[', ']', ':', 'query', '"query"', 'a b', 'null');
  const property = fc.asyncProperty(fc.array(piece), fc.constantFrom('a.csv', 'a.txt'), async (pieces, name) => {
    const result = await readQueries(createTempFile(name, pieces.join(''))).catch((error) => error);
    return result instanceof InputError || result.every((query: string) => query.length > 0);
  });
  await fc.assert(property, { seed: 1, numRuns: 300 });
});

it('ranks by shared stems, then by how often a query was asked', async () => {
  const log = ['what is the time', 'sanding oak', 'sanding pine', 'sanding pine', 'how do i sand floors'];
  expect(await createLogSource(log).suggest('What is sanded floor?')).toEqual([log[4], log[2], log[1]]);
});

it('reads a directory of logs', async () => {
  const directory = createTempDirectory();
  for (const name of ['a.txt', 'b.txt', 'README.md']) writeFileSync(join(directory, name), `saw ${name}`);
  expect((await (await openSource(`log:${directory}`)).suggest('saw')).sort()).toEqual(['saw a.txt', 'saw b.txt']);
});
