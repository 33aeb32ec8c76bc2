import { join } from 'node:path';
import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { InputError } from '../../src/common/index.ts';
import {
  applyScale,
  fitScale,
  measure,
  mediaWikiCounter,
  offlineMeasurers,
  spotlightLinker,
  tagmeLinker,
  toRatingItem,
} from '../../src/training/difficulty/index.ts';
import { jsonLines, literal, parseLines, question, thing } from '../export/samples.ts';
import { createTempDirectory, createTempFile, PROJECT_ROOT, runCli } from '../support/index.ts';
import { startMockServer } from '../support/mock-server.ts';

describe('the estimator', () => {
  const corpus = [
    { confidence: 0.6, hits: 10 },
    { confidence: 0.4, hits: 60 },
    { confidence: 0.2, hits: 110 },
  ];

  test('averages over mentions and distinct entities, and counts each name once', async () => {
    const asked: string[] = [];
    const measured = await measure(
      [
        { question: 'two', entityNames: ['ab', 'abcd', 'ab'] },
        { question: '', entityNames: ['ab'] },
      ],
      {
        linker: {
          link: async (text) =>
            (text ? [0.25, 0.75] : []).map((confidence) => ({ start: 0, end: 1, entity: 'e', confidence })),
        },
        hits: { count: async (name) => asked.push(name) && name.length },
      },
    );
    expect(measured).toEqual([
      { confidence: 0.5, hits: 3 },
      { confidence: 0, hits: 2 },
    ]);
    expect(asked).toEqual(['ab', 'abcd']);
  });

  test('follows equation 6', () => {
    // Dif is 1/2, 1.5/1.5 and 2/1, which scale to 0, 1/3 and 1.
    const scale = fitScale(corpus, { thresholds: [0.5] });
    const ratings = corpus.map((each) => applyScale(each, scale));
    expect(ratings.map(({ score }) => score)).toEqual([0, expect.closeTo(1 / 3), 1]);
    expect(ratings.map(({ oneHot }) => oneHot)).toEqual([
      [0, 1],
      [0, 1],
      [1, 0],
    ]);
    expect(applyScale({ confidence: 0, hits: 1e6 }, scale).score).toBe(1);
  });

  test('takes its threshold from questions known to be easy', () => {
    expect(fitScale(corpus, { knownEasy: corpus.slice(0, 2) }).thresholds).toEqual([expect.closeTo(1 / 3)]);
  });

  test('meets shares', () => {
    const spread = Array.from({ length: 100 }, (_, hits) => ({ confidence: 0.5, hits }));
    const scale = fitScale(spread, { shares: [5, 3, 1, 1] });
    expect(
      [0, 1, 2, 3].map((level) => spread.filter((each) => applyScale(each, scale).level === level).length),
    ).toEqual([50, 30, 10, 10]);
  });

  test('uses every level that ties allow, and more hits are never easier', async () => {
    const measurement = fc.record({ confidence: fc.constantFrom(0, 0.5, 1), hits: fc.nat(3) });
    const property = fc.property(
      fc.array(measurement, { minLength: 1 }),
      fc.integer({ min: 2, max: 4 }),
      (some, levels) => {
        const scale = fitScale(some, { levels });
        const ratings = some.map((each) => applyScale(each, scale));
        expect(new Set(ratings.map(({ level }) => level)).size).toBe(
          Math.min(levels, new Set(ratings.map(({ score }) => score)).size),
        );
        expect(applyScale({ ...some[0], hits: some[0].hits + 1 }, scale).score).toBeGreaterThanOrEqual(
          ratings[0].score,
        );
      },
    );
    await fc.assert(property, { seed: 1 });
  });

  test.each([
    { levels: 1 },
    { thresholds: [0.6, 0.3] },
    { levels: 3, thresholds: [0.5] },
    { shares: [1, 1], thresholds: [0.5] },
    { shares: [1, 0] },
  ])('refuses %j', (options) => expect(() => fitScale(corpus, options)).toThrow(InputError));

  test("a question's entities exclude values and qualifiers", () => {
    const asked = question('q', {
      facts: [
        ['Line 1 (Paris)', 'opened', '19 July 1900'],
        ['Line 1 (Paris)', 'length', '16.6'],
      ],
      answers: [literal('1900-07-19', 'date', '19 July 1900')],
    });
    expect(toRatingItem(asked).entityNames).toEqual(['Line 1']);
  });
});

describe('the gazetteer', () => {
  const { linker } = offlineMeasurers([
    { id: 'paris-fr', label: 'Paris', neighbours: ['France', 'Louvre'] },
    { id: 'paris-tx', label: 'Paris', neighbours: ['Texas'] },
    { id: 'usa', label: 'United States', aliases: ['USA'], neighbours: ['Texas'] },
    ...['France', 'Louvre', 'Texas', 'Alien', 'Paris Hilton', 'The Who'].map((label) => ({ id: label, label })),
  ]);
  const createEntities = async (text: string) => (await linker.link(text)).map(({ entity }) => entity);
  const confidence = async (text: string) => (await linker.link(text))[0].confidence;

  test('picks the most frequent sense, unless the context favours another', async () => {
    expect(await createEntities('Where is Paris?')).toEqual(['paris-fr']);
    expect(await createEntities('is paris in texas, usa?')).toEqual(['paris-tx', 'Texas', 'usa']);
  });

  test('takes the longest name, and no common word', async () => {
    expect(await createEntities('Is Paris Hilton the alien who sings?')).toEqual(['Paris Hilton']);
  });

  test('trusts a shared name less, and a coherent context more', async () => {
    expect(await confidence('Where is France?')).toBe(2 / 3 / 2);
    // Three of the name's six uses are links to the French city, and one more use is assumed.
    expect(await confidence('Where is Paris?')).toBe(3 / 7 / 2);
    expect(await confidence('Is Paris in France?')).toBeGreaterThan(0.25);
  });
});

describe('services', () => {
  test("TAGME's old replies are read, and weak or untitled links are dropped", async () => {
    const annotations = [
      { start: 0, end: 4, title: 'Oslo', rho: '0.41' },
      { start: 5, end: 7, rho: 0.9 },
      { start: 5, end: 7, title: 'Is', rho: 0.1 },
    ];
    const { url, seen } = await startMockServer((response) => response.end(JSON.stringify({ annotations })));
    expect(await tagmeLinker({ url, token: 'made-up' }).link('Oslo is')).toEqual([
      { start: 0, end: 4, entity: 'Oslo', confidence: 0.41 },
    ]);
    expect([seen[0].url.search, new URLSearchParams(seen[0].body).get('gcube-token')]).toEqual(['', 'made-up']);
  });

  test("Spotlight's 403, 502 and error pages are retried", async () => {
    const { url, seen } = await startMockServer((response, _, index) =>
      response.writeHead([403, 502, 200, 200][index]).end(index < 3 ? '<html>' : '{"@text":"x"}'),
    );
    expect(await spotlightLinker({ url, backoffMs: 1 }).link('x')).toEqual([]);
    expect(seen[3].headers.accept).toBe('application/json');
  });

  test("MediaWiki's errors at status 200 are retried or reported", async () => {
    const replies = [
      { error: { code: 'maxlag', info: 'Waiting' } },
      { query: { searchinfo: { totalhits: 7 } } },
      { error: { code: 'readapidenied', info: 'Log in' } },
    ];
    const { url, seen } = await startMockServer((response, _, index) =>
      response.setHeader('retry-after', 0).end(JSON.stringify(replies[index])),
    );
    const counter = mediaWikiCounter({ url, contact: 'me@example.org' });
    expect(await counter.count('Oslo')).toBe(7);
    await expect(counter.count('Riga')).rejects.toThrow(/readapidenied: Log in/);
    expect(seen[0].headers['user-agent']).toMatch(/^querist\/.* \(me@example\.org\)$/);
  });
});

describe('querist rate', () => {
  const ask = (id: string, text: string, ...fact: [string, string, string]) =>
    question(id, { question: text, facts: [fact], answers: [thing(fact[2])] });
  const questions = [
    ask('a', 'Is Tirana in Albania?', 'Albania', 'capital', 'Tirana'),
    ask('b', 'Who painted Guernica?', 'Guernica', 'painted by', 'Pablo Picasso'),
    ask('c', 'What is the capital of Guinea?', 'Guinea', 'capital', 'Conakry'),
  ];
  const set = createTempFile('set.jsonl', jsonLines(questions));

  test('rates from the graph, and changes nothing else', async () => {
    const { status, stdout } = await runCli(['rate', set, join(PROJECT_ROOT, 'examples/world.ttl')]);
    expect(status).toBe(0);
    expect(parseLines(stdout)).toEqual(
      ['easy', 'medium', 'hard'].map((level, index) => ({
        ...questions[index],
        difficulty: expect.objectContaining({ level }),
      })),
    );
  });

  test('asks a wiki once for each name, across runs', async () => {
    const { url, seen } = await startMockServer((response, request) => {
      const totalhits = request.url.searchParams.get('srsearch') === '"Tirana"' ? 9000 : 1;
      response.end(JSON.stringify({ query: { searchinfo: { totalhits } } }));
    });
    const run = ['rate', set, '--hits', `mediawiki:${url}`, '--levels', '2', '--cache', createTempDirectory()];
    const first = await runCli(run);
    expect(parseLines(first.stdout)[0].difficulty.reasons.join()).toContain('4,500.5');
    expect(await runCli(run)).toEqual(first);
    expect(seen).toHaveLength(6);
  });

  test('reports a refused token without showing it', async () => {
    const { url } = await startMockServer((response, { body }) => response.writeHead(400).end(`Exception: ${body}`));
    const { status, stderr } = await runCli(['rate', set, '--linker', `tagme:${url}`, '--no-cache'], {
      env: { TAGME_TOKEN: 'made-up' },
    });
    expect([status, stderr.includes('TagMe group'), stderr.includes('made-up')]).toEqual([1, true, false]);
  });
});
