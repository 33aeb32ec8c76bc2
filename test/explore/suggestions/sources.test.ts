import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { describe, expect, it } from 'vitest';
import { BudgetSpentError } from '../../../src/common/http/index.ts';
import { InputError } from '../../../src/common/index.ts';
import { openSource, type SuggestionSource } from '../../../src/explore/suggestions/index.ts';
import { createTempDirectory, createTempFile, isMissing } from '../../support/index.ts';
import { asked, env, KEY, type Reply, serve, standIns } from './mock-services.ts';
import { hasSearx, startSearx } from './searx.ts';

const options = { env, rate: 1000, backoffMs: 1 };
const ODD = 'säge & "c++" 50% #1 $& {query}';
const RELATED: Record<string, string[]> = {
  'how to use a jigsaw': ['can a jigsaw cut metal', 'jigsaw blade types'],
  [ODD]: ['welche säge für 木材'],
};
const related = (query: string) => RELATED[query] ?? [];

async function standIn(kind: string, fault?: (count: number) => Reply | undefined, more = {}) {
  const { path, answer } = standIns[kind];
  const server = await serve((request, count) => fault?.(count) ?? answer(request, related));
  const open = () => openSource(`${kind}:${server.url}${path}`, { ...options, ...more });
  return { ...server, open, source: await open() };
}

async function keepsTheContract(source: SuggestionSource) {
  expect(source.name).toMatch(/^[a-z]+$/);
  const [usual, odd, none] = await Promise.all(['how to use a jigsaw', ODD, 'zebra'].map((q) => source.suggest(q)));
  expect(usual.toSorted()).toEqual(RELATED['how to use a jigsaw']);
  expect(odd).toEqual(RELATED[ODD]);
  expect(none).toEqual([]);
  expect(await source.suggest('how to use a jigsaw')).toEqual(usual);
}

describe('every source keeps the contract', () => {
  it.each(Object.keys(standIns))('%s', async (kind) => keepsTheContract((await standIn(kind)).source));

  it('a query log', async () => {
    const log = createTempFile('log.txt', Object.values(RELATED).flat().join('\n'));
    await keepsTheContract(await openSource(`log:${log}`));
  });

  it.skipIf(isMissing('searx', hasSearx))('a real searx, whose failing engine is no empty result', async () => {
    const engine = await serve((request) =>
      asked(request) === 'broken'
        ? { status: 500, body: 'down' }
        : { body: { related: related(asked(request)).map((text) => ({ text })) } },
    );
    const source = await openSource(`searxng:${await startSearx(engine.url)}`, options);
    await keepsTheContract(source);
    // searx would take these words as orders.
    await source.suggest('!lo :de <3 saws');
    expect(engine.seen.map(asked).at(-1)).toBe('lo de 3 saws');
    await expect(source.suggest('broken')).rejects.toThrow(/engines did not respond: local/);
  });
});

describe.each(Object.keys(standIns))('%s', (kind) => {
  it('tries again after a rate limit, an outage and a page that is no reply', async () => {
    const faults = [
      { status: 429, headers: { 'retry-after': '0' }, body: 'Too many requests' },
      { status: 503, body: { error: 'Try later' } },
      { body: '<html>Sign in</html>' },
    ];
    const { source } = await standIn(kind, (count) => faults[count - 1]);
    expect(await source.suggest('how to use a jigsaw')).toHaveLength(2);
  });

  it('asks once, even across runs, and stores no key', async () => {
    const cacheFolder = createTempDirectory();
    const { source, open, seen } = await standIn(kind, undefined, { cacheFolder });
    expect(await source.suggest(ODD)).toEqual(await (await open()).suggest(ODD));
    expect(seen).toHaveLength(1);
    const [entry] = readdirSync(cacheFolder);
    expect(readFileSync(join(cacheFolder, entry), 'utf8')).not.toContain(KEY);
  });
});

describe('errors that another try would not mend', () => {
  const spent = { 'x-ratelimit-limit': '1, 2000', 'x-ratelimit-remaining': '1, 0' };
  it.each([
    ['searxng', { status: 403, body: 'Forbidden' }, /search\.formats/],
    ['serpapi', { status: 429, body: { error: 'Your account has run out of searches.' } }, /no searches are left/],
    ['serpapi', { status: 401, body: { error: `Invalid API key ${KEY}` } }, /Invalid API key \[hidden\]/],
    ['serper', { status: 403, body: { message: 'Unauthorized.' } }, /403/],
    ['brave', { status: 429, headers: spent, body: {} }, /quota is spent/],
  ])('%s %j', async (kind, reply, message) => {
    const { source, seen } = await standIn(kind, () => reply);
    await expect(source.suggest('saw')).rejects.toThrow(message);
    expect(seen).toHaveLength(1);
  });
});

it('does not send Brave a query past its limit', async () => {
  const { source, seen } = await standIn('brave');
  expect(await source.suggest('saw '.repeat(51))).toEqual([]);
  expect(seen).toEqual([]);
});

it('spends a budget in the order of asking, retries included', async () => {
  const server = await serve(async (request, count) => {
    if (count === 1) await sleep(50);
    return count === 1 ? { status: 503, body: '' } : { body: [asked(request), []] };
  });
  const source = await openSource(`opensearch:${server.url}/?q={query}`, { ...options, budget: 3, concurrency: 4 });
  const outcomes = await Promise.allSettled(['a', 'b', 'c', 'd'].map((query) => source.suggest(query)));
  expect(server.seen.map(asked)).toEqual(['a', 'a', 'b']);
  expect(outcomes[2]).toMatchObject({ reason: expect.any(BudgetSpentError) });
});

it.each([
  ['bing', /one of log:FILE/],
  ['log:', /one of log:FILE/],
  ['searxng:localhost', /starts with http/],
  ['opensearch:http://127.0.0.1/s', /needs \{query\}/],
  ['serper', /SERPER_API_KEY/],
])('refuses %s', async (description, message) => {
  const opening = openSource(description, { env: {} });
  await expect(opening).rejects.toThrow(message);
  await expect(opening).rejects.toBeInstanceOf(InputError);
});
