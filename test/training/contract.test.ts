import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import {
  type EntityLinker,
  type HitCounter,
  mediaWikiCounter,
  offlineMeasurers,
  spotlightLinker,
  tagmeLinker,
} from '../../src/training/difficulty/index.ts';
import { isMissing } from '../support/index.ts';
import { startMockServer } from '../support/mock-server.ts';
import { hasMediaWiki, startMediaWiki } from './mediawiki.ts';

const entities = [
  { id: 'Oslo', label: 'Oslo', description: 'capital of Norway', neighbours: ['Norway'] },
  { id: 'Norway', label: 'Norway', description: 'kingdom beside the North Sea' },
  { id: 'Tromsø', label: 'Tromsø', description: 'town by the sea in north Norway', neighbours: ['Norway'] },
];

const findSpans = (body: string) => [...(new URLSearchParams(body).get('text') ?? '').matchAll(/Oslo|Norway|Tromsø/g)];

/** The two services are mocks that return their documented responses. */
const linkers: Record<string, () => Promise<EntityLinker>> = {
  gazetteer: async () => offlineMeasurers(entities).linker,
  TAGME: async () => {
    const { url } = await startMockServer((response, { body }) => {
      const annotations = findSpans(body).map(({ 0: spot, index }) => ({
        spot,
        start: index,
        end: index + spot.length,
        id: 1,
        title: spot,
        rho: 0.41,
      }));
      response.end(JSON.stringify({ annotations, api: 'tag', lang: 'en' }));
    });
    return tagmeLinker({ url, token: 'made-up-token' });
  },
  Spotlight: async () => {
    const { url } = await startMockServer((response, { body }) => {
      const Resources = findSpans(body).map(({ 0: name, index }) => ({
        '@URI': `http://dbpedia.org/resource/${name}`,
        '@surfaceForm': name,
        '@offset': String(index),
        '@similarityScore': '9.98E-1',
      }));
      response.end(
        JSON.stringify({ '@text': new URLSearchParams(body).get('text'), ...(Resources.length > 0 && { Resources }) }),
      );
    });
    return spotlightLinker({ url });
  },
};

describe.each(Object.keys(linkers))('the linker %s', (name) => {
  test('finds mentions in order, with their offsets and confidences', async () => {
    const text = '🙂 Is "Tromsø" & Oslo + more=in Norway?';
    const links = await (await linkers[name]()).link(text);
    expect(links.map(({ start, end }) => text.slice(start, end))).toEqual(['Tromsø', 'Oslo', 'Norway']);
    expect(links[1].entity).toMatch(/Oslo$/);
    for (const { confidence } of links) expect(confidence > 0 && confidence <= 1).toBe(true);
  });

  test('finds none where there are none', async () => {
    const linker = await linkers[name]();
    expect([await linker.link('What is it?'), await linker.link(' ')]).toEqual([[], []]);
  });
});

function testHitCounter(counter: () => HitCounter) {
  test.each([
    ['Norway', 3],
    ['NORWAY', 3],
    ['Tromsø', 1],
    ['North Sea', 1],
    ['Nor', 0],
    ['Atlantis', 0],
    ['"North" Sea', 1],
    ['Oslo" OR "Norway', 0],
    ['Nor*', 0],
    ['', 0],
    ['long '.repeat(100), 0],
  ])('counts %j as a phrase', async (name, hits) => {
    expect(await counter().count(name)).toBe(hits);
  });
}

describe('the offline hit counter', () => testHitCounter(() => offlineMeasurers(entities).hits));

describe.skipIf(isMissing('MediaWiki', hasMediaWiki))('a real MediaWiki', () => {
  let wiki: Awaited<ReturnType<typeof startMediaWiki>>;
  beforeAll(async () => {
    wiki = await startMediaWiki(entities.map(({ label, description }) => `${label} is a ${description}.`));
  });
  afterAll(() => wiki?.stop());
  testHitCounter(() => mediaWikiCounter({ url: wiki.url }));
});
