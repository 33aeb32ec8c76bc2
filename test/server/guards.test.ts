import { readdirSync } from 'node:fs';
import { join, relative } from 'node:path';
import { gzipSync } from 'node:zlib';
import { beforeAll, describe, expect, it } from 'vitest';
import { LIMITS } from '../../src/app/server/index.ts';
import { createTempFile, PROJECT_ROOT } from '../support/index.ts';
import { startMockServer } from '../support/mock-server.ts';
import { COUNTRIES, type Server, startServer, world } from './running.ts';

let server: Server;
beforeAll(async () => {
  server = await startServer([world]);
});

const getStatus = async (pending: Promise<Response>) => (await pending).status;

describe('who may call', () => {
  it('listens on 127.0.0.1, with no token, and sends a content security policy', async () => {
    expect(server.link).toMatch(/^http:\/\/127\.0\.0\.1:\d+$/);
    const { headers } = await server.send('GET', 'status');
    expect(headers.get('content-security-policy')).toContain("default-src 'self'");
    expect(headers.get('access-control-allow-origin')).toBeNull();
  });

  it.each([
    [{ host: 'localhost:1', origin: 'http://localhost:1' }, 200],
    [{ host: 'other.example' }, 403],
    [{ host: 'localhost.other.example' }, 403],
    [{ origin: 'http://other.example' }, 403],
    [{ origin: 'http://127.0.0.1:1' }, 403],
    [{ origin: 'null' }, 403],
    [{ 'sec-fetch-site': 'cross-site' }, 403],
  ])('answers %j with %i', async (headers, status) => {
    expect(await server.raw('/api/status', headers)).toBe(status);
  });

  it.each([
    ['--host', '0.0.0.0'],
    ['--allow-host', 'quiz.example'],
  ])('requires a token on every route but those of participants with %s %s', async (...flags) => {
    const open = await startServer(flags);
    const { paths } = await open.json('GET', 'openapi.json');
    const admitted: string[] = [];
    for (const [path, methods] of Object.entries<object>(paths)) {
      for (const method of Object.keys(methods)) {
        const call = open.send(method.toUpperCase(), path.slice('/api/'.length).replace(/\{\w+\}/g, '0'));
        if ((await getStatus(call)) !== 401) admitted.push(path);
      }
    }
    expect(admitted).toEqual([
      '/api/attempts/{quiz}',
      '/api/attempts/{quiz}/{id}',
      '/api/attempts/{quiz}/{id}/{index}',
      '/api/ballots/{id}',
      '/api/ballots/{id}/{item}',
      '/api/openapi.json',
    ]);
    const authorization = `Bearer ${open.token}`;
    expect(await open.raw('/api/status', { authorization })).toBe(200);
    expect(await open.raw('/api/status', { authorization: `${authorization}x` })).toBe(401);
    expect(await open.raw('/api/status', { authorization, host: 'other.example' })).toBe(403);
    expect(await open.raw('/api/status', { authorization, host: 'quiz.example' })).toBe(
      flags[0] === '--host' ? 403 : 200,
    );
  });
});

describe('what a request may name', () => {
  it('is no file', async () => {
    const path = createTempFile('private.csv', COUNTRIES);
    const upwards = relative(join(PROJECT_ROOT, 'dist/web'), path);
    expect(await getStatus(server.send('POST', 'generate', { graph: path }))).toBe(404);
    expect(await getStatus(server.send('POST', 'generate', { lexicon: path }))).toBe(400);
    expect(await getStatus(server.send('POST', 'graphs', { files: [path] }))).toBe(400);
    expect(await getStatus(server.send('POST', 'explorations', { source: `log:${path}` }))).toBe(400);
    expect(await getStatus(server.upload({ [path]: '' }))).toBe(400);
    for (const address of [
      `/${upwards}`,
      `/${encodeURIComponent(upwards)}`,
      `/api/sets/${encodeURIComponent(upwards)}`,
    ]) {
      expect(await server.raw(address)).toBe(404);
    }
  });

  it('is no URL', async () => {
    const service = await startMockServer((response) => response.end('{}'));
    const jsonLd = { 'a.jsonld': JSON.stringify({ '@context': service.url, '@id': 'urn:a', name: 'A' }) };
    expect(await getStatus(server.upload(jsonLd))).toBe(400);
    expect(await getStatus(server.upload(jsonLd, '?remoteContexts=true'))).toBe(400);
    expect(await getStatus(server.send('POST', 'generate', { graph: service.url }))).toBe(404);
    expect(
      await getStatus(server.send('POST', 'explorations', { source: `opensearch:${service.url}?q={query}` })),
    ).toBe(400);
    expect(service.seen).toEqual([]);
  });

  it('includes no option of the library that could hold a path or a URL', async () => {
    const { paths } = await server.json('GET', 'openapi.json');
    const { properties } = paths['/api/generate'].post.requestBody.content['application/json'].schema;
    const freeText = Object.keys(properties).filter((name) =>
      /"type":"string"(?!,"enum")/.test(JSON.stringify(properties[name]).replace(/"propertyNames":\{.*?\}/, '')),
    );
    expect(freeText.sort()).toEqual(['graph', 'predicates', 'topics', 'types', 'where']);
  });
});

describe('limits', () => {
  it('refuses a large body by its stated length, before any of it is sent', async () => {
    expect(await server.raw('/api/graphs', { 'content-length': LIMITS.uploadBytes + 1 }, 'POST')).toBe(413);
    expect(await server.raw('/api/generate', { 'content-length': LIMITS.jsonBytes + 1 }, 'POST')).toBe(413);
  });

  it('refuses a large body that states no length', async () => {
    const body = new Blob([' '.repeat(2 * LIMITS.jsonBytes)]).stream();
    expect(await getStatus(server.send('POST', 'generate', undefined, { body, duplex: 'half' }))).toBe(413);
  });

  it('refuses too many files, and files that unpack to too much, and keeps nothing of them', async () => {
    const many = Array.from({ length: LIMITS.uploadFiles + 1 }, (_, i) => [`${i}.csv`, COUNTRIES]);
    expect(await getStatus(server.upload(Object.fromEntries(many)))).toBe(413);
    const megabyte = gzipSync('\n'.repeat(2 ** 20));
    const packed = Buffer.concat(Array(LIMITS.unpackedBytes / 2 ** 20 + 1).fill(megabyte));
    expect(await getStatus(server.upload({ 'large.nt.gz': packed }))).toBe(413);
    expect(readdirSync(join(server.data, 'graphs'))).toEqual([]);
  });

  it('refuses one job too many, and stops those whose clients go away', async () => {
    const jobs = async () => (await server.json('GET', 'status')).jobs;
    await expect.poll(jobs, { timeout: 30_000 }).toBe(0);
    const clients = new AbortController();
    for (let i = 0; i < LIMITS.jobs; i++) {
      server
        .send('POST', 'generate', { count: LIMITS.count }, { signal: clients.signal })
        .then((response) => response.text())
        .catch(() => {});
    }
    await expect.poll(jobs, { timeout: 30_000 }).toBe(LIMITS.jobs);
    const refused = await server.send('POST', 'generate', {});
    expect([refused.status, refused.headers.get('retry-after')]).toEqual([429, '1']);
    clients.abort();
    await expect.poll(jobs, { timeout: 30_000 }).toBe(0);
    expect((await server.json('POST', 'generate', {})).questions).toHaveLength(20);
    expect(server.log()).not.toMatch(/Error/);
  });

  it('stores what a set had when the server was stopped', async () => {
    const first = await startServer([world]);
    const response = await first.send('POST', 'sets', { count: LIMITS.setSize });
    const reading = response.text().catch(() => {});
    await first.stop();
    await reading;
    const [{ id, size }] = await (await startServer([], first.data)).json('GET', 'sets');
    expect(response.headers.get('location')).toBe(`/api/sets/${id}`);
    expect(size).toBeGreaterThan(0);
  });
});
