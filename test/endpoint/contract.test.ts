// The contract of GraphSource, for a graph in memory and on each server.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { openEndpoint } from '../../src/generate/endpoint/index.ts';
import { generate, generateToFile, InputError, readGraph, toNTriples, verify } from '../../src/index.ts';
import { generateUpTo } from '../support/graphs.ts';
import { GuaranteeChecker } from '../support/guarantees.ts';
import { createTempDirectory, createTempFile, isMissing, PROJECT_ROOT } from '../support/index.ts';
import { findProgram, type SparqlServer, startOxigraph, startVirtuoso } from '../support/servers.ts';
import { createTownGraph, EX } from '../support/towns.ts';

const formatLabel = (id, name) => `<${EX}${id}> <http://www.w3.org/2000/01/rdf-schema#label> "${name}" .\n`;
const formatCapital = (country, city) => `<${EX}${country}> <${EX}capital> <${EX}${city}> .\n`;
const NAMES = ['Norway', 'Oslo', 'Latvia', 'Riga', 'Peru', 'Lima']
  .map((name, i) => formatLabel(`e${i}`, name))
  .join('');
const GRAPHS = {
  towns: createTownGraph(1500),
  world: [...toNTriples(await readGraph(join(PROJECT_ROOT, 'examples/world.ttl')))].join(''),
  tiny: NAMES + formatCapital('e0', 'e1') + formatCapital('e2', 'e3') + formatCapital('e4', 'e5'),
  lookalikes:
    NAMES +
    ['Nórway', 'La Tvia', 'Pe\u0301ru', 'Ceská Lipa', 'Česka-Lípa', 'Fiji', 'Suva']
      .map((name, i) => formatLabel(`e${i + 6}`, name))
      .join('') +
    [0, 2, 4, 11].map((id) => formatCapital(`e${id}`, `e${id + 1}`)).join('') +
    formatCapital('e9', 'e1'),
  moved: NAMES + formatCapital('e0', 'e1') + formatCapital('e2', 'e3') + formatCapital('e4', 'e3'),
};
const checkers = { towns: new GuaranteeChecker(GRAPHS.towns), world: new GuaranteeChecker(GRAPHS.world) };

const BACKENDS = [
  { name: 'memory', skip: false, start: undefined },
  {
    name: 'Virtuoso, truncating results at 100 rows',
    skip: isMissing('Virtuoso', findProgram('virtuoso-t')),
    start: (directory) => startVirtuoso(directory, 100),
  },
  { name: 'Oxigraph', skip: isMissing("Oxigraph's server", findProgram('oxigraph')), start: startOxigraph },
];

for (const { name, skip, start } of BACKENDS) {
  describe.skipIf(skip)(`a graph in ${name}`, () => {
    let server: SparqlServer | undefined;
    beforeAll(async () => {
      server = await start?.(createTempDirectory());
      for (const [graph, content] of Object.entries(GRAPHS))
        await server?.load(createTempFile('graph.nt', content), `urn:${graph}`);
    });
    afterAll(() => server?.stop());
    const openSource = async (graph: keyof typeof GRAPHS) =>
      server
        ? openEndpoint(server.url, { graphs: [`urn:${graph}`] })
        : readGraph({ name: 'graph.nt', content: GRAPHS[graph] });

    test.each(['towns', 'world'] as const)('%s gives the count asked for, with no violation', async (graph) => {
      const source = await openSource(graph);
      const questions = await generateUpTo(source, { count: 250 });
      expect(questions).toHaveLength(250);
      expect(checkers[graph].findViolations(questions)).toEqual([]);
      expect(new Set(questions.map(({ shape }) => shape)).size).toBeGreaterThanOrEqual(5);
      expect(source.requestsSent ?? 0).toBeLessThan(3 * 250);
    });

    test('no distractor is made true by a hierarchy or a symmetric relation', async () => {
      const options = { count: 60, choices: 4, shapes: ['single'], predicates: [`${EX}locatedIn`, `${EX}borders`] };
      const questions = await generateUpTo(await openSource('towns'), options);
      expect(questions).toHaveLength(60);
      for (const { sparql, choices } of questions) {
        const loose = sparql.replace(`<${EX}locatedIn>`, '$&+').replace(`<${EX}borders>`, '($&|^$&)');
        const right = checkers.towns.selectValues(loose);
        expect(choices.filter(({ value }) => right.includes(value))).toHaveLength(1);
      }
    });

    test('a fact that is stated only from its other end is not missed', async () => {
      const questions = await generateUpTo(await openSource('towns'), {
        count: 80,
        shapes: ['single'],
        predicates: ['borders'],
      });
      expect(questions).toHaveLength(80);
      for (const { sparql } of questions)
        expect(checkers.towns.selectValues(sparql.replace(`<${EX}borders>`, '($&|^$&)'))).toEqual(
          checkers.towns.selectValues(sparql),
        );
    });

    test('a seed repeats, and another differs', async () => {
      const [a, b, c] = [await openSource('towns'), await openSource('towns'), await openSource('towns')];
      const first = await generateUpTo(a, { count: 8, seed: 5 });
      expect(await generateUpTo(b, { count: 8, seed: 5 })).toEqual(first);
      expect(await generateUpTo(c, { count: 8, seed: 6 })).not.toEqual(first);
    });

    test('topics, by name or IRI, are in every question', async () => {
      const questions = await generateUpTo(await openSource('world'), { count: 8, topics: ['norway'] });
      expect(questions).toHaveLength(8);
      for (const { mentions } of questions) expect(mentions.map(({ label }) => label)).toContain('Norway');
      const byIri = await generateUpTo(await openSource('tiny'), { topics: [`${EX}e2`], shapes: ['single'] });
      expect(byIri.map(({ answers }) => answers[0].label)).toEqual(['Riga']);
    });

    test('a name that another bears with other accents or spacing is not used', async () => {
      const topics = [0, 2, 4, 9, 11].map((id) => `${EX}e${id}`);
      const questions = await generateUpTo(await openSource('lookalikes'), { topics, shapes: ['single'] });
      const bare = questions
        .flatMap(({ mentions }) => mentions.map(({ label }) => label))
        .filter((name) => !/[(,]/.test(name));
      expect(bare).toEqual(['Fiji']);
    });

    test('types narrow the answers', async () => {
      const questions = await generateUpTo(await openSource('towns'), {
        count: 5,
        types: ['Person'],
        shapes: ['single'],
      });
      expect(questions).toHaveLength(5);
      for (const { answers } of questions) expect(answers[0].value).toMatch(/\/p\d+$/);
    });

    test('both questions of a pair satisfy the guarantees', async () => {
      const questions = await generateUpTo(await openSource('towns'), { count: 20, paired: true });
      expect(questions.filter(({ variantOf }) => variantOf)).toHaveLength(10);
      expect(checkers.towns.findViolations(questions)).toEqual([]);
    });

    test.each([{ topics: ['Atlantis'] }, { predicates: ['anthem'] }])('%o is refused by name', async (options) => {
      const failure = await generate(await openSource('tiny'), options)
        .next()
        .catch((error) => error);
      expect(failure).toBeInstanceOf(InputError);
      expect(failure.message).toMatch(/Atlantis|anthem/);
    });

    test('all the questions of a small graph are written before the shortfall is reported', async () => {
      const path = join(createTempDirectory(), 'set.jsonl');
      await expect(generateToFile(await openSource('tiny'), path, { count: 50, shapes: ['single'] })).rejects.toThrow(
        'Found 6 of the 50',
      );
      expect(readFileSync(path, 'utf8').trim().split('\n')).toHaveLength(6);
    });

    test('excluded questions are omitted, and no other is lost', async () => {
      const options = { shapes: ['single'] };
      const used = (await generateUpTo(await openSource('tiny'), { ...options, count: 2 })).map(({ id }) => id);
      const rest = (await generateUpTo(await openSource('tiny'), { ...options, exclude: used })).map(({ id }) => id);
      expect(rest).toHaveLength(4);
      expect(new Set([...used, ...rest]).size).toBe(6);
    });

    test("a lexicon's wording is used", async () => {
      const templates = [{ text: 'Name the seat of #X#.', asks: 'object' }];
      const lexicon = { version: 1, predicates: { capital: { templates } } };
      const questions = await generateUpTo(await openSource('tiny'), { lexicon, shapes: ['single'] });
      expect(questions.map(({ question }) => question)).toContain('Name the seat of Peru.');
    });

    async function collectVerdicts(graph, questions) {
      const found = [];
      for await (const verdict of verify(await openSource(graph), questions)) found.push(verdict);
      return found;
    }

    test('verify passes every shape on an unchanged graph', async () => {
      const questions = await generateUpTo(await readGraph({ name: 'graph.nt', content: GRAPHS.world }), {
        count: 250,
      });
      const found = await collectVerdicts('world', questions);
      expect(found).toHaveLength(250);
      expect(found.filter(({ status }) => status !== 'same')).toEqual([]);
    });

    test('verify finds just the answers that have changed, and runs nothing but queries', async () => {
      const questions = await generateUpTo(await openSource('tiny'), { shapes: ['single'] });
      const found = await collectVerdicts('moved', [...questions, { ...questions[0], sparql: 'CLEAR ALL' }]);
      expect(found.pop().status).toBe('unchecked');
      const formatIds = (answers) => answers.map(({ value }) => value.slice(EX.length)).join();
      const changes = found
        .filter(({ status }) => status !== 'same')
        .map(({ added, removed }) => `+${formatIds(added)} -${formatIds(removed)}`);
      expect(changes.sort()).toEqual(['+ -e4', '+e3 -e5', '+e4 -']);
    });
  });
}
