import * as fc from 'fast-check';
import { expect, it } from 'vitest';
import { generateUpTo } from '../support/graphs.ts';
import { facts, factsOf, read, text } from './support.ts';

const PEOPLE =
  'name,street,income,city\nAda,High St,30,Rome\nBo,Mill Rd,60,Rome\nCy,Elm Way,9,Riga\nDi,Oak Rd,7,Riga\n';

it.each([
  ['Ed,Low St, 4,40,Oslo', 'Ed,"Low St, 4",40,Oslo'],
  ['Ed,4, Low St,40,Oslo', 'Ed,"4, Low St",40,Oslo'],
  ['Voss, Ed,Low St, 4,40,Paris, Texas', '"Voss, Ed","Low St, 4",40,"Paris, Texas"'],
  ['Ed,Low St,1,358,Oslo', 'Ed,Low St,"1,358",Oslo'],
  ['Ed,Low St,40,Oslo,,', 'Ed,Low St,40,Oslo'],
])('repairs and reports the row %s', async (ragged, clean) => {
  const graph = await read({ 'a.csv': `${PEOPLE}${ragged}\n` });
  expect(text(graph)).toBe(text(await read({ 'a.csv': `${PEOPLE}${clean}\n` })));
  expect(graph.notes).toEqual([expect.stringMatching(/^a\.csv: 1 row .* Repaired: row 6\./)]);
});

it('keeps only the cells on which all readings agree', async () => {
  const graph = await read({ 'a.csv': 'name,born,street,age,rank\nAda,1990,High St,3,1\nBo,1991,Low,St,4,2\n' });
  expect(facts(graph).filter((fact) => fact.startsWith('Bo'))).toEqual(['Bo | rank | 2 integer']);
  expect(graph.notes[0]).toMatch(/unclear is skipped: row 3\./);
});

it.each(['Ed,Low St\nFlat B,40,Oslo', 'Average,26'])('takes no thing from the short row in %j', async (rows) => {
  const found = await factsOf({ 'a.csv': `${PEOPLE}${rows}\n` });
  expect(found.filter((fact) => /^(Flat|Average)/.test(fact))).toEqual([]);
});

it.each(['Source: the census, 2020', 'All in euros, 2020'])('leaves no gap for the remark "%s"', async (remark) => {
  const graph = await read({ 'a.csv': `${PEOPLE}${remark}\n` });
  expect([text(graph), graph.data.details.gaps]).toEqual([text(await read({ 'a.csv': PEOPLE })), []]);
});

it('never gives a fact that the quoted file lacks', async () => {
  const cell = (...values) => fc.constantFrom(...values);
  const row = fc.tuple(
    cell('Ed', 'Voss, Ed', 'Voss,Ed'),
    cell('Low St', 'Low St, 4', '4, Low St', '4,Low St', 'Low St,4', ''),
    cell('40', '1,358', '2,500,000', ''),
    cell('Rome', 'Oslo', 'Paris, Texas', 'Paris,Texas'),
  );
  const property = fc.asyncProperty(row, async (cells) => {
    const clean = await factsOf({ 'a.csv': `${PEOPLE}"${cells.join('","')}"\n` });
    expect(clean).toEqual(expect.arrayContaining(await factsOf({ 'a.csv': `${PEOPLE}${cells.join()}\n` })));
  });
  await fc.assert(property, { seed: 1, numRuns: 120 });
});

const TOWNS = ['Alder', 'Birch', 'Cedar', 'Dogwood', 'Elm', 'Fir', 'Ginkgo', 'Hazel'];
const region = (at) => (at % 2 ? 'Norland' : 'Suthia');

it.each([
  [
    'things',
    `town,region,population\n${TOWNS.map((town, at) => `${town},${region(at)},${100 + 17 * at}\n`).join('')}`,
    'Larch,Upper,Norland,900,x\n',
  ],
  ['facts', TOWNS.map((town, at) => `${town},locatedIn,${region(at)}\n`).join(''), 'Larch,Upper,locatedIn,Norland\n'],
])('in a table of %s, asks nothing that an unclear row could change', async (_kind, table, unclear) => {
  const ask = async (content) => generateUpTo(await read({ 'towns.csv': content }), { count: 200, writer: 'grammar' });
  const isAboutAll = ({ answers, shape }) => shape === 'count' || answers.some(({ label }) => TOWNS.includes(label));
  expect((await ask(table)).some(isAboutAll)).toBe(true);
  const questions = await ask(table + unclear);
  expect(questions.length).toBeGreaterThanOrEqual(TOWNS.length);
  expect(questions.filter(isAboutAll)).toEqual([]);
});

it("refuses an unclear row in a property graph's table", async () => {
  await expect(read({ 'n.csv': '~id,~label,name\n1,city,Oslo\n2,city,Riga,x\n' })).rejects.toThrow(/^n\.csv, line 3/);
});
