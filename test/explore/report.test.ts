import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import * as fc from 'fast-check';
import Papa from 'papaparse';
import readExcelFile from 'read-excel-file/node';
import { beforeAll, expect, it } from 'vitest';
import {
  createLogSource,
  type ExploredQuestion,
  encodeReport,
  expand,
  explore,
  findGaps,
  groupQuestions,
  openSource,
  sortByCount,
  sumCounts,
} from '../../src/explore/index.ts';
import { readGraph } from '../../src/graph/index.ts';
import { profileGraph, readLexicon } from '../../src/schema/index.ts';
import { createTempFile, PROJECT_ROOT } from '../support/index.ts';

const LOG = `Searches,Search term
7,What is the weight of the jigsaw?
2,what is the weight of the jigsaw
3,jig saw weight
4,what tools does kestrel make
"1,200",how do i change the blade on a jigsaw
5,how to change a jig saw blade
6,how to clean a jigsaw blade
9,circular saw sale
1,=jigsaw()
8,who won the football match
1,${'x '.repeat(300)}`;
let questions: ExploredQuestion[];

beforeAll(async () => {
  const directory = join(PROJECT_ROOT, 'examples/power-tools');
  const lexicon = await readLexicon(join(directory, 'lexicon.json'));
  const profile = profileGraph(await readGraph([join(directory, 'graph.ttl')]), { lexicon });
  const sources = [await openSource(`log:${createTempFile('log.csv', LOG)}`)];
  ({ questions } = await explore({ profile, sources }, { maxIterations: 1, maxSeeds: 60 }));
});

it('groups paraphrases with their counts, and counts no seed', () => {
  const groups = groupQuestions(questions);
  expect(groups.map(({ status, count, wordings }) => [status, count, wordings.length])).toEqual([
    ['gap', 1205, 2],
    ['answered', 12, 2],
    ['gap', 9, 1],
    ['off-topic', 8, 1],
    ['gap', 6, 1],
    ['answered', 4, 1],
    ['gap', 1, 1],
    ['off-topic', 1, 1],
  ]);
  expect(findGaps(questions).map(({ entity, count }) => [entity?.label, count])).toEqual([
    ['jigsaw', 1212],
    ['circular saw', 9],
  ]);
  const sorted = sortByCount(questions);
  expect([sorted[0].count, sorted.at(-1)?.found]).toEqual([1200, false]);
});

it('exports every wording as xlsx, and every group as CSV', async () => {
  const sheets = await readExcelFile(await encodeReport(questions, 'xlsx'));
  const rowsBySheet = Object.fromEntries(sheets.map(({ sheet, data }) => [sheet, data.slice(1)]));
  expect(rowsBySheet.Gaps.map(([, count]) => count)).toEqual([1205, 9, 6, 1]);
  expect(rowsBySheet['All wordings']).toHaveLength(10);
  const { data } = Papa.parse<Record<string, string>>(String(await encodeReport(questions, 'csv')).trim(), {
    header: true,
  });
  expect(data).toHaveLength(8);
  expect(data[1]).toMatchObject({ answer: '2.1 kg', 'other wordings': 'jig saw weight' });
  expect(data[6].question).toBe("'=jigsaw()");
});

it('accounts for every logged query, whatever the searches reach', async () => {
  const query = fc.oneof(fc.string({ minLength: 1 }), fc.constantFrom('why saw', 'Why saw?', 'why drill saw', '???'));
  const property = fc.asyncProperty(fc.array(query), fc.nat(3), async (log, maxIterations) => {
    const { candidates } = await expand(['why saw'], [createLogSource(log)], { maxIterations });
    expect(sumCounts(candidates.map(({ count = 0 }) => ({ count })))).toBe(log.length);
    expect(candidates.filter(({ found, count }) => found !== Boolean(count))).toEqual([]);
  });
  await fc.assert(property, { seed: 1 });
});

it('keeps the commas of a CSV log that has no header', async () => {
  const log = ['my saw is hot, what do i do', 'how heavy is the jigsaw', 'wood, steel or tile'];
  const { counts } = await openSource(`log:${createTempFile('log.csv', log.join('\n'))}`);
  expect([...(counts?.keys() ?? [])]).toEqual(log);
});

it('reports an exploration that version 0.1.0 stored', () => {
  const path = 'test/compatibility/files/server-data/explorations/1b608e4549d6931e2d875a771ac6911e/questions.json';
  const stored: ExploredQuestion[] = JSON.parse(readFileSync(join(PROJECT_ROOT, path), 'utf8')).content;
  const foundCount = stored.filter(({ found }) => found).length;
  expect(foundCount).toBeGreaterThan(0);
  expect(sumCounts(groupQuestions(stored))).toBe(foundCount);
});
