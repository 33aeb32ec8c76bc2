import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { generate, listPassages, profileGraph, readGraph, TooFewQuestionsError } from '../../src/index.ts';
import { createTempDirectory, PROJECT_ROOT, runCli } from '../support/index.ts';

const PREFIXES = '@prefix : <http://example.org/> . @prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .\n';
const SYLLABLES = 'ka lo mi nu pe ra si'.split(' ');
const names = SYLLABLES.flatMap((first) => SYLLABLES.map((second) => `T${first}${second}n`));
const declare = (name: string, type: string) => `:${name} a :${type} ; rdfs:label "${name}" .`;
/** One region contains every town, and unnamed nodes join actors to films. */
const HUBS_AND_MEDIATORS = [
  declare('Ardany', 'Region'),
  ...names
    .slice(0, 30)
    .map(
      (name, index) =>
        `${declare(name, 'Town')} :Ardany :contains :${name} . :${name} :population ${1000 + 37 * index} .`,
    ),
  ...names.slice(30, 40).map((name) => declare(name, 'Film')),
  ...names
    .slice(40)
    .map((name, index) => `${declare(name, 'Actor')} :${name} :performance [ :film :${names[30 + index]} ] .`),
].join('\n');
const toTurtle = (text: string) => ({ name: 'graph.ttl', content: PREFIXES + text });

test.each([
  ['a graph', `${PROJECT_ROOT}examples/world.ttl`],
  ['a table', `${PROJECT_ROOT}examples/landmarks.csv`],
  ['hubs and unnamed nodes', toTurtle(HUBS_AND_MEDIATORS)],
])('in %s, a gold passage states each fact of a question', async (_, input) => {
  const profile = profileGraph(await readGraph(input));
  const texts = new Map(listPassages(profile).map(({ id, text }) => [id, text]));
  let factCount = 0;
  try {
    for await (const { facts, passages } of generate(profile, { count: 200 })) {
      const goldTexts = passages.map((id) => texts.get(id));
      expect(goldTexts).not.toContain(undefined);
      for (const [subject, predicate, object] of facts) {
        const ends = [subject, object].filter((label) => !label.startsWith('the '));
        const isStated = goldTexts.some((text) => ends.every((label) => text.includes(label)));
        expect(isStated, `${subject} ${predicate} ${object} in ${goldTexts}`).toBe(true);
        factCount++;
      }
    }
  } catch (error) {
    if (!(error instanceof TooFewQuestionsError)) throw error;
  }
  expect(factCount).toBeGreaterThan(50);
});

test("a hub's facts go to its neighbours, and ids do not depend on other data", async () => {
  const readPassages = async (text: string) => [...listPassages(profileGraph(await readGraph(toTurtle(text))))];
  const passages = await readPassages(HUBS_AND_MEDIATORS);
  expect(Math.max(...passages.map(({ text }) => text.length))).toBeLessThan(200);
  const extended = await readPassages(`${declare('Aby', 'Town')} :Aby :population 5 .\n${HUBS_AND_MEDIATORS}`);
  const town = passages.find(({ title }) => title === names[0]);
  expect(town.text).toContain('Ardany');
  expect(extended).toContainEqual(town);
});

test('a directory gets Markdown files, and loses only stale passages', async () => {
  const directory = createTempDirectory();
  for (const name of ['notes.md', 'p-0123456789abcdef.md']) writeFileSync(`${directory}/${name}`, '');
  await runCli(['corpus', `${PROJECT_ROOT}examples/landmarks.csv`, '-o', directory]);
  const [first, ...files] = readdirSync(directory).sort();
  expect(first).toBe('notes.md');
  expect(files).not.toContain('p-0123456789abcdef.md');
  expect(files.map((name) => readFileSync(`${directory}/${name}`, 'utf8')).join('')).toMatch(
    /^# Casa Milà\n\n.*Antoni Gaudí/m,
  );
});
