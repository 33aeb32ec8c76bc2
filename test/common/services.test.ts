// Behaviour that real services document, reproduced by local mocks.
import { execFile } from 'node:child_process';
import { hash } from 'node:crypto';
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { promisify } from 'node:util';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { ServiceClient } from '../../src/common/http/index.ts';
import { SparqlClient, selectInBatches } from '../../src/common/sparql/index.ts';
import { classifyResponse } from '../../src/common/sparql/responses.ts';
import { downloadHubFile } from '../../src/explore/hub.ts';
import { openSource } from '../../src/explore/index.ts';
import { createTempDirectory } from '../support/index.ts';
import { startMockServer } from '../support/mock-server.ts';

const createClient = () => new ServiceClient({ name: 'Test', backoffMs: 1 });
afterEach(() => vi.unstubAllEnvs());

describe('HTTP', () => {
  test.each([301, 302, 307, 308])('a %i keeps the method and the body', async (status) => {
    const { url, seen } = await startMockServer((response, _, index) =>
      index ? response.end() : response.writeHead(status, { location: '/moved' }).end(),
    );
    await createClient().request({ url, form: { query: 'ASK {}' } });
    expect(seen[1]).toMatchObject({ method: 'POST', body: seen[0].body, url: { pathname: '/moved' } });
  });

  test('a redirect loop fails', async () => {
    const { url } = await startMockServer((response) => response.writeHead(302, { location: '/' }).end());
    await expect(createClient().request({ url })).rejects.toThrow('redirects');
  });

  test.each([
    ['text/plain; charset="ISO-8859-1"', 'latin1'],
    ['application/json; charset=utf-16le', 'utf16le'],
    ['text/plain; charset=unknown', 'utf8'],
  ])('%s is decoded', async (contentType, encoding) => {
    const { url } = await startMockServer((response) =>
      response.writeHead(200, { 'content-type': contentType }).end(Buffer.from('Zürich', encoding)),
    );
    expect((await createClient().request({ url })).text).toBe('Zürich');
  });

  test('HTTP_PROXY applies, except to loopback', async () => {
    const proxy = await startMockServer((response) => response.end('proxied'));
    const local = await startMockServer((response) => response.end('direct'));
    const script = `
      import { ServiceClient } from ${JSON.stringify(new URL('../../src/common/http/index.ts', import.meta.url))};
      const client = new ServiceClient({ name: 'Test', retries: 0 });
      for (const url of process.argv.slice(1)) console.log((await client.request({ url })).text);`;
    // The reserved name cannot resolve, so only the mock proxy can answer for it.
    const args = ['--input-type=module', '-e', script, 'http://service.invalid/', local.url];
    const { stdout } = await promisify(execFile)(process.execPath, args, { env: { HTTP_PROXY: proxy.url } });
    expect(stdout).toBe('proxied\ndirect\n');
  });
});

describe('a SPARQL endpoint', () => {
  const EMPTY_RESULT = JSON.stringify({ results: { bindings: [{ end: { type: 'literal', value: '1' } }] } });
  const TIMEOUTS = {
    '503, as Fuseki and RDF4J do': (response) => response.writeHead(503).end(),
    '429, as QLever does': (response) => response.writeHead(429).end('{"exception":"Operation timed out"}'),
    '500, as Blazegraph does': (response) => response.writeHead(500).end('java.util.concurrent.TimeoutException'),
    'a truncated 200': (response) => response.end('{"results":\njava.util.concurrent.TimeoutException'),
    'no response': () => {},
  };

  test.each(Object.keys(TIMEOUTS))('that times out with %s gets smaller batches, and no query twice', async (name) => {
    const { url, seen } = await startMockServer((response, { body }) =>
      body.split('item').length - 1 > 4 ? TIMEOUTS[name](response) : response.end(EMPTY_RESULT),
    );
    const client = new SparqlClient(url, { timeoutMs: name === 'no response' ? 1500 : undefined });
    const items = Array.from({ length: 8 }, (_, index) => `<x:item${index}>`);
    const answered = await selectInBatches(client, items, 8, (batch) => ({
      where: `VALUES ?s { ${batch.join(' ')} }`,
      variables: ['s'],
    }));
    expect(answered.map((batch) => batch.items)).toEqual([items.slice(0, 4), items.slice(4)]);
    expect(new Set(seen.map(({ body }) => body)).size).toBe(seen.length);
  });

  test('that throttles with no Retry-After gets a wait of one minute', () => {
    const verdict = classifyResponse({ status: 429, headers: new Headers(), text: 'Too Many Requests', cutOff: false });
    expect(verdict).toEqual({ kind: 'retry', waitMs: 60_000 });
  });

  test('gets the contact, and its reason for a 403 is shown', async () => {
    const page = `<html><style>${'p { margin: 0 } '.repeat(50)}</style><p>Please set a user-agent.</p></html>`;
    const { url, seen } = await startMockServer((response) =>
      response.writeHead(403, { 'content-type': 'text/html' }).end(page),
    );
    const client = new SparqlClient(url, { contact: 'ada@example.org' });
    await expect(client.select({ where: '', variables: [] })).rejects.toThrow('403 Please set a user-agent.');
    expect(seen[0].headers['user-agent']).toMatch(/^querist\/\S+ \(ada@example\.org\)$/);
    expect(() => new SparqlClient(url, { contact: 'a\r\nb' })).toThrow('contact');
  });
});

test("SearXNG's limiter is named, and not retried", async () => {
  const { url, seen } = await startMockServer((response) => response.writeHead(429).end('Too Many Requests'));
  const source = await openSource(`searxng:${url}`, {});
  await expect(source.suggest('jigsaw')).rejects.toThrow('server.limiter');
  expect(seen).toHaveLength(1);
});

describe('a model download', () => {
  const CONTENT = 'model weights';
  const PAGE = '<html>Log in</html>';

  async function startHub(respond) {
    const { url, seen } = await startMockServer(respond);
    vi.stubEnv('HF_ENDPOINT', url);
    vi.stubEnv('HF_HOME', createTempDirectory());
    return { seen, target: join(process.env.HF_HOME, 'querist/org/name/model.onnx') };
  }
  const serveFile =
    (body, digest = hash('sha256', body)) =>
    (response, { headers }) => {
      const isProbe = headers.range === 'bytes=0-0';
      const range = `bytes 0-${isProbe ? 0 : body.length - 1}/${body.length}`;
      response.writeHead(206, { etag: `"${digest}"`, 'content-range': range }).end(isProbe ? body[0] : body);
    };

  test.each([
    ['a login page', (response) => response.writeHead(200, { 'content-type': 'text/html' }).end(PAGE)],
    ['a page with the headers of a file', serveFile(PAGE)],
    ['a corrupt file', serveFile(CONTENT, hash('sha256', 'other'))],
  ])('does not cache %s', async (_name, respond) => {
    const { target } = await startHub(respond);
    await expect(downloadHubFile('org/name', 'model.onnx')).rejects.toThrow('Could not download');
    expect(existsSync(target)).toBe(false);
  });

  test('accepts a mirror that sends no ETag', async () => {
    const range = `bytes 0-${CONTENT.length - 1}/${CONTENT.length}`;
    await startHub((response) => response.writeHead(206, { 'content-range': range }).end(CONTENT));
    expect(readFileSync(await downloadHubFile('org/name', 'model.onnx'), 'utf8')).toBe(CONTENT);
  });

  test('replaces a cached page, and then needs no request', async () => {
    const { seen, target } = await startHub(serveFile(CONTENT));
    mkdirSync(dirname(target), { recursive: true });
    writeFileSync(target, PAGE);
    expect(readFileSync(await downloadHubFile('org/name', 'model.onnx'), 'utf8')).toBe(CONTENT);
    seen.length = 0;
    await downloadHubFile('org/name', 'model.onnx');
    expect(seen).toEqual([]);
  });
});
