import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { inspect } from 'node:util';
import { gzipSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { BudgetSpentError, ServiceClient, type ServiceOptions } from '../../src/common/http/index.ts';
import { InputError, ServiceError } from '../../src/common/index.ts';
import { createTempDirectory } from '../support/index.ts';
import { startMockServer } from '../support/mock-server.ts';

const clientWith = (options: Partial<ServiceOptions> = {}) =>
  new ServiceClient({ name: 'Test', backoffMs: 1, ...options });
const filesIn = (folder: string) => readdirSync(folder).map((name) => join(folder, name));

describe('requests', () => {
  test('carry parameters, forms and JSON as text, and return headers', async () => {
    const { url, seen } = await startMockServer((response) => response.setHeader('x-rows', '5').end('é'));
    const client = clientWith();
    const reply = await client.request({ url: `${url}?a=1`, query: { q: 'x&y=z#' } });
    await client.request({ url, form: { text: 'a&b=東' } });
    await client.request({ url, json: { q: 1 } });
    expect([reply.text, reply.headers.get('x-rows')]).toEqual(['é', '5']);
    expect(Object.fromEntries(seen[0].url.searchParams)).toEqual({ a: '1', q: 'x&y=z#' });
    expect(seen[0].headers['user-agent']).toMatch(/^querist\/\d/);
    expect(new URLSearchParams(seen[1].body).get('text')).toBe('a&b=東');
    expect(seen[2]).toMatchObject({ method: 'POST', body: '{"q":1}' });
  });

  test('need an HTTP address', async () => {
    for (const url of ['no scheme', 'data:,x']) await expect(clientWith().request({ url })).rejects.toThrow(InputError);
  });
});

describe('failures', () => {
  test('a passing one is retried and a lasting one is not', async () => {
    const { url, seen } = await startMockServer((response, _, index) =>
      response.writeHead([503, 200, 404][index]).end('body'),
    );
    expect((await clientWith().request({ url })).status).toBe(200);
    await expect(clientWith().request({ url })).rejects.toMatchObject({ name: 'ServiceError', status: 404 });
    expect(seen).toHaveLength(3);
  });

  test('the time-out covers a body that stalls', async () => {
    const { url } = await startMockServer((response) => response.write('{'));
    await expect(clientWith({ timeoutMs: 200, retries: 1 }).request({ url })).rejects.toThrow(
      /2 attempts: no whole reply/,
    );
  });

  test('a cut-off body is retried, and shown to the hook', async () => {
    const { url, seen } = await startMockServer((response) =>
      response.write('{"a', () => setTimeout(() => response.destroy(), 50)),
    );
    await expect(clientWith({ retries: 1 }).request({ url })).rejects.toThrow(/cut off/);
    const strict = clientWith({
      classify: ({ cutOff }) => (cutOff ? { kind: 'fatal', reason: 'too slow' } : undefined),
    });
    await expect(strict.request({ url })).rejects.toThrow(/too slow/);
    expect(seen).toHaveLength(3);
  });

  test('the hook can reject a 200, or throw on it', async () => {
    const { url } = await startMockServer((response, _, index) => response.end(['{"error":1}', '<html>', '{}'][index]));
    const client = clientWith({ classify: ({ text }) => (JSON.parse(text).error ? { kind: 'retry' } : undefined) });
    expect((await client.request({ url })).text).toBe('{}');
  });

  test('the size limit counts unpacked bytes', async () => {
    const { url } = await startMockServer((response) =>
      response.setHeader('content-encoding', 'gzip').end(gzipSync(Buffer.alloc(1e6))),
    );
    await expect(clientWith({ maxReplyBytes: 1e5 }).request({ url })).rejects.toThrow(/larger than 100,000 bytes/);
  });

  test('a signal stops requests in flight, in the queue and waiting to retry', async () => {
    const { url, seen } = await startMockServer(
      (response, _, index) => index && response.writeHead(429, { 'retry-after': 200 }).end(),
    );
    const stop = new AbortController();
    const client = clientWith({ signal: stop.signal });
    const outcomes = Promise.all([1, 2].map(() => client.request({ url }).catch((error) => error.message)));
    await expect.poll(() => seen.length, { timeout: 10_000 }).toBe(2);
    await sleep(100);
    const queued = client.request({ url }).catch((error) => error.message);
    stop.abort(new Error('enough'));
    expect([...(await outcomes), await queued]).toEqual(['enough', 'enough', 'enough']);
  });
});

describe('limits', () => {
  test('Retry-After holds back every request', async () => {
    const { url, seen } = await startMockServer((response, _, index) =>
      response.writeHead(index ? 200 : 429, { 'retry-after': 1 }).end(),
    );
    const client = clientWith({ concurrency: 1 });
    await Promise.all([client.request({ url }), client.request({ url })]);
    expect(seen[1].at - seen[0].at).toBeGreaterThanOrEqual(990);
  });

  test('a Retry-After that is a distant date fails at once', async () => {
    const tomorrow = new Date(Date.now() + 86_400_000).toUTCString();
    const { url } = await startMockServer((response) => response.writeHead(429, { 'retry-after': tomorrow }).end());
    await expect(clientWith().request({ url })).rejects.toThrow(/wait of 86\d{3} s/);
  });

  test('rate and concurrency hold', async () => {
    let open = 0;
    let most = 0;
    const { url, seen } = await startMockServer(async (response) => {
      most = Math.max(most, ++open);
      await sleep(20);
      open--;
      response.end();
    });
    const client = clientWith({ concurrency: 2, rate: { requests: 3, perMs: 300 } });
    const start = Date.now();
    await Promise.all(Array.from({ length: 7 }, () => client.request({ url })));
    expect(most).toBeLessThanOrEqual(2);
    expect(seen[6].at - start).toBeGreaterThanOrEqual(590);
  });

  test('the budget counts retries', async () => {
    const { url, seen } = await startMockServer((response) => response.writeHead(500).end());
    await expect(clientWith({ budget: 2 }).request({ url })).rejects.toThrow(BudgetSpentError);
    expect(seen).toHaveLength(2);
  });
});

describe('the cache', () => {
  test('serves a later client, and survives a damaged or stale entry', async () => {
    const { url } = await startMockServer((response, _, index) => response.setHeader('x-rows', '5').end(`${index}`));
    const cacheFolder = createTempDirectory();
    await clientWith({ cacheFolder }).request({ url });
    const again = await clientWith({ cacheFolder, budget: 0 }).request({ url });
    expect([again.text, again.headers.get('x-rows')]).toEqual(['0', '5']);
    writeFileSync(filesIn(cacheFolder)[0], '{"version":1,"te');
    expect((await clientWith({ cacheFolder }).request({ url })).text).toBe('1');
    expect((await clientWith({ cacheFolder, cacheMaxAgeMs: -1 }).request({ url })).text).toBe('2');
  });

  test('keeps no failure', async () => {
    const { url } = await startMockServer((response) => response.writeHead(400).end());
    const cacheFolder = createTempDirectory();
    await expect(clientWith({ cacheFolder }).request({ url })).rejects.toThrow(ServiceError);
    expect(filesIn(cacheFolder)).toEqual([]);
  });
});

describe('keys', () => {
  const key = 'sesame/+ 123';

  test('stay out of errors and the cache, even when the service repeats them', async () => {
    const { url } = await startMockServer((response, request, index) =>
      response.writeHead(index === 2 ? 401 : 200).end(index ? `${request.url.search} ${key}` : 'fine'),
    );
    const cacheFolder = createTempDirectory();
    const client = clientWith({ cacheFolder, secrets: [key] });
    await client.request({ url, query: { key, q: 1 } });
    await client.request({ url, query: { key, q: 2 } });
    const error = await client.request({ url, query: { key, q: 3 } }).catch((thrown) => thrown);
    const stored = filesIn(cacheFolder).map((path) => readFileSync(path, 'utf8'));
    expect(error.message).toContain('401');
    expect(stored).toHaveLength(1);
    expect(inspect([error, client, stored], { depth: 9 })).not.toContain('sesame');
  });

  test('do not follow a redirect', async () => {
    const other = await startMockServer((response) => response.end());
    const { url } = await startMockServer((response) => response.writeHead(307, { location: other.url }).end());
    await expect(clientWith({ secrets: [key] }).request({ url, headers: { 'x-key': key } })).rejects.toThrow(
      /redirects/,
    );
    expect(other.seen).toHaveLength(0);
    expect((await clientWith().request({ url })).status).toBe(200);
  });

  test('in an address become a login', async () => {
    const { url, seen } = await startMockServer((response) => response.writeHead(403).end('not p@ss'));
    await expect(clientWith().request({ url: url.replace('//', '//me:p%40ss@') })).rejects.toThrow('not [hidden]');
    expect(seen[0].headers.authorization).toBe(`Basic ${btoa('me:p@ss')}`);
  });
});
