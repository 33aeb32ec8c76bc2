// A real Oxigraph server, behind a proxy that injects faults.
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import * as fc from 'fast-check';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { SparqlClient } from '../../src/common/sparql/index.ts';
import { openEndpoint } from '../../src/generate/endpoint/index.ts';
import { isSafeIri } from '../../src/generate/endpoint/terms.ts';
import { ServiceError } from '../../src/index.ts';
import { parseSparql } from '../../src/query/sparql/index.ts';
import { generateUpTo } from '../support/graphs.ts';
import { createTempDirectory, createTempFile, isMissing, runCli } from '../support/index.ts';
import { startMockServer } from '../support/mock-server.ts';
import { findProgram, type SparqlServer, startOxigraph } from '../support/servers.ts';
import { createTownGraph, EX } from '../support/towns.ts';

const JSON_TYPE = { 'content-type': 'application/sparql-results+json' };
const GRAPH = createTownGraph(3000);
const graphs = ['urn:towns'];

describe.skipIf(isMissing("Oxigraph's server", findProgram('oxigraph')))('a faulty server', () => {
  let server: SparqlServer;
  let expected: unknown[];
  const generateTen = (url, options = {}) => generateUpTo(openEndpoint(url, { graphs, ...options }), { count: 10 });
  const createArguments = (url, ...args) => ['generate', url, '--graph', graphs[0], '-n', '10', ...args];

  /** `intercept` returns a truthy value if it has handled the response. */
  const startProxy = (intercept = (_response, _text, _index, _request): unknown => undefined) =>
    startMockServer(async (response, request, index) => {
      const headers = { 'content-type': 'application/x-www-form-urlencoded', accept: JSON_TYPE['content-type'] };
      const text = await (await fetch(server.url, { method: 'POST', headers, body: request.body })).text();
      if (!intercept(response, text, index, request)) response.writeHead(200, JSON_TYPE).end(text);
    });
  const mapRows = (text, change) =>
    JSON.stringify({ results: { bindings: change(JSON.parse(text).results.bindings) } });

  beforeAll(async () => {
    server = await startOxigraph(createTempDirectory());
    await server.load(createTempFile('towns.nt', GRAPH), graphs[0]);
    expected = await generateTen(server.url);
    expect(expected).toHaveLength(10);
  });
  afterAll(() => server.stop());

  const FAULTS = {
    throttles: (response) => response.writeHead(429, { 'retry-after': '0' }).end(),
    'drops the connection': (response) => response.destroy(),
    'truncates its response': (response, text) =>
      response
        .writeHead(200, JSON_TYPE)
        .end(`${text.slice(0, text.length / 2)}\njava.util.concurrent.TimeoutException`),
    'returns a partial result on timeout': (response, text) =>
      response.writeHead(200, { ...JSON_TYPE, 'x-sql-state': 'S1TAT' }).end(mapRows(text, (rows) => rows.slice(1))),
  };
  test.each(Object.keys(FAULTS))('one that intermittently %s gives the same questions', async (fault) => {
    const { url } = await startProxy((response, text, index) => index % 15 === 7 && FAULTS[fault](response, text));
    expect(await generateTen(url)).toEqual(expected);
  });

  test('one that stalls is not sent that query again, and the run completes', async () => {
    const { url, seen } = await startProxy((_response, _text, index) => index === 8);
    expect(await generateTen(url, { timeoutMs: 3000 })).toHaveLength(10);
    expect(seen.filter(({ body }) => body === seen[8].body)).toHaveLength(1);
  });

  test('one that truncates results silently gives the same questions', async () => {
    const { url } = await startProxy((response, text, index) =>
      response.writeHead(200, JSON_TYPE).end(mapRows(text, (rows) => rows.slice(0, 150 + (index % 40)))),
    );
    expect(await generateTen(url)).toEqual(expected);
  });

  test('pages that do not overlap give no result', async () => {
    const select = { where: `<${EX}p0> <${EX}visited> ?town`, variables: ['town'] };
    const startPagingProxy = (skipped) =>
      startProxy((response, text, index) => response.end(mapRows(text, (rows) => rows.slice(index && skipped, 100))));
    expect(await new SparqlClient((await startPagingProxy(0)).url, { graphs }).select(select)).toHaveLength(150);
    expect(await new SparqlClient((await startPagingProxy(1)).url, { graphs }).select(select)).toBeUndefined();
  });

  test('a quiz takes a small part of the graph, and every query is bounded', async () => {
    let rows = 0;
    const { url, seen } = await startProxy((_response, text) => {
      rows += JSON.parse(text).results.bindings.length;
    });
    await generateTen(url);
    expect(rows).toBeLessThan(GRAPH.split('\n').length / 5);
    for (const { body } of seen) expect(body).toContain('LIMIT');
  });

  test('one that crashes gives a clear error, and the run resumes without fetching its sample again', async () => {
    let lastAnswered = Infinity;
    const { url, seen } = await startProxy((response, _text, index) => index > lastAnswered && response.destroy());
    const directory = createTempDirectory();
    const [referenceFile, resumedFile] = [join(directory, 'whole.jsonl'), join(directory, 'broken.jsonl')];
    await runCli(createArguments(url, '-o', referenceFile));
    const requests = seen.length;
    lastAnswered = 2 * requests - 3;
    const failed = await runCli(createArguments(url, '-o', resumedFile));
    expect(failed.status).toBe(1);
    expect(failed.stderr).toMatch(/--resume[\s\S]*The SPARQL endpoint \(127\.0\.0\.1:\d+\) failed after 4 attempts/);
    expect(existsSync(resumedFile)).toBe(false);

    lastAnswered = Infinity;
    seen.length = 0;
    expect((await runCli(createArguments(url, '-o', resumedFile, '--resume'))).status).toBe(0);
    expect(seen.length).toBeLessThan(requests * 0.6);
    expect(readFileSync(resumedFile, 'utf8')).toBe(readFileSync(referenceFile, 'utf8'));
    expect(readdirSync(directory).sort()).toEqual(['broken.jsonl', 'whole.jsonl']);
  });

  test('the request budget is enforced, and what was found is written', async () => {
    const { url, seen } = await startProxy();
    const { status, stdout, stderr } = await runCli(createArguments(url, '-n', '5000', '--max-requests', '60'));
    expect([status, seen.length]).toEqual([3, 60]);
    expect(stderr).toContain('the budget of 60 requests is spent');
    expect(stdout.trim().split('\n').length).toBeGreaterThan(20);
  });

  test('the rate limit is enforced', async () => {
    const { url, seen } = await startProxy();
    await generateTen(url, { requestsPerSecond: 10, budget: 6 });
    expect(seen[5].at - seen[1].at).toBeGreaterThan(250);
  });

  test.each([
    [{ QUERIST_SPARQL_TOKEN: 'open-sesame' }, 'Bearer open-sesame'],
    [{ QUERIST_SPARQL_USER: 'ada', QUERIST_SPARQL_PASSWORD: 'open-sesame' }, `Basic ${btoa('ada:open-sesame')}`],
  ])('%o logs in, and is not written out', async (env, header) => {
    const { url } = await startProxy(
      (response, _text, _index, { headers }) => headers.authorization !== header && response.writeHead(401).end(),
    );
    expect((await runCli(createArguments(url))).stderr).toContain('Set QUERIST_SPARQL_TOKEN');
    const { status, stdout, stderr } = await runCli(createArguments(url), { env });
    expect(status).toBe(0);
    expect(stdout + stderr).not.toContain('open-sesame');
  });

  test('an empty default graph points to --graph', async () => {
    const { status, stderr } = await runCli(['generate', server.url]);
    expect(status).toBe(2);
    expect(stderr).toContain('name those with --graph');
  });
});

test('a web page is no endpoint', async () => {
  const { url, seen } = await startMockServer((response) =>
    response.writeHead(200, { 'content-type': 'text/html' }).end('<p>'),
  );
  const failure = await generateUpTo(openEndpoint(url)).catch((error) => error);
  expect(failure).toBeInstanceOf(ServiceError);
  expect([failure.message, seen.length]).toEqual([expect.stringContaining('a web page'), 1]);
});

test('text from a server or a saved set cannot change a query', async () => {
  for (const iri of ['x:a> } DROP ALL #', 'x:a b', 'x:\\u003e', 'x:"']) expect(isSafeIri(iri)).toBe(false);
  expect(parseSparql('SELECT DISTINCT ?answer WHERE { ?answer <x:p> "} DROP"@en . }')).toBeDefined();
  await fc.assert(
    fc.property(
      fc.array(fc.constantFrom('{', '}', ' ', '?a ')),
      fc.constantFrom('SERVICE', 'INSERT', 'LOAD', '#'),
      (text, word) => !parseSparql(`SELECT DISTINCT ?answer WHERE { ${text.join('')} ${word} <x:a> }`),
    ),
    { seed: 1 },
  );
  expect(parseSparql('ASK { } } { ')).toBeUndefined();
});
