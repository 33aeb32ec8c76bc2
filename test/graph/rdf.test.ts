import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { gzipSync } from 'node:zlib';
import * as fc from 'fast-check';
import oxigraph from 'oxigraph';
import { describe, expect, it } from 'vitest';
import { BASE, readGraph, XSD } from '../../src/graph/index.ts';
import { lines, read, text } from './support.ts';

const TURTLE = `@prefix : <http://example.org/> .
:oslo a :City ; :name "Oslo"@NB, "a \\"quoted\\"\\nnamé" ; :area 454.0 ; :in :norway .\n`;
const rdfXml = (doctype: string, body: string) =>
  `<?xml version="1.0"?>\n${doctype}\n<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#" xmlns="x:">\n${body}\n</rdf:RDF>`;

describe.each([
  ['ttl', 'text/turtle'],
  ['trig', 'application/trig'],
  ['nt', 'application/n-triples'],
  ['nq', 'application/n-quads'],
  ['rdf', 'application/rdf+xml'],
  ['jsonld', 'application/ld+json'],
])('.%s', (extension, format) => {
  const store = new oxigraph.Store();
  store.load(TURTLE, { format: 'text/turtle' });
  const content = store.dump({ format, from_graph_name: oxigraph.defaultGraph() });

  it('gives the same graph however it is named, packed or encoded', async () => {
    const expected = lines(await read({ 'g.ttl': TURTLE }));
    expect(expected).toHaveLength(5);
    const windows = `\ufeff${content.replace(/([.;])\n/g, '$1\r\n')}`;
    for (const [name, bytes] of [
      [`g.${extension}`, content],
      ['unnamed', content],
      [`G.${extension.toUpperCase()}.GZ`, gzipSync(content)],
      [`g.${extension}`, windows],
      [`g.${extension}`, Buffer.from(windows, 'utf16le')],
    ] as const) {
      expect(lines(await read({ [name]: bytes }))).toEqual(expected);
    }
  });

  it('names the file and line where it is cut off', async () => {
    const cut = content.trimEnd().slice(0, -9);
    await expect(read({ [`g.${extension}`]: cut })).rejects.toThrow(`g.${extension}, line ${cut.split('\n').length}:`);
  });
});

it('reads any N-Triples line as the full parser does', async () => {
  const iri = fc.constantFrom(
    '<http://e.org/a>',
    '<http://e.org/é>',
    '<x:\\u0041>',
    '<rel>',
    '<http://e.org/[1]>',
    '_:b',
  );
  const datatypes = ['http://e.org/t', 'rel', `${XSD}int`, `${XSD}integer`, `${XSD}string`].map(
    (type) => `^^<${type}>`,
  );
  const literal = fc
    .tuple(fc.string({ unit: fc.constantFrom(...'a01 .>"\\\n#é') }), fc.constantFrom('', '@en-GB', '@a', ...datatypes))
    .map(([value, suffix]) => JSON.stringify(value) + suffix);
  const ending = fc.constantFrom(' .\n', ' .\r\n', '.\n\n', ' . # c\n', ' <x:g> .\n', ' <http://e.org/g> .\n');
  const line = fc.tuple(iri, fc.constantFrom(' <http://e.org/p> ', '\t<x:q>  '), fc.oneof(iri, literal), ending);
  const property = fc.asyncProperty(fc.array(line, { minLength: 1 }), async (parts) => {
    const content = parts.flat().join('');
    // The second file is read with its kinds of literal already known.
    const [plain, full] = await Promise.all(
      (['nquads', 'trig'] as const).map((format) =>
        readGraph(
          ['a', 'b'].map((name) => ({ name, content })),
          { format },
        ),
      ),
    );
    expect(plain.data).toEqual(full.data);
  });
  await fc.assert(property, { seed: 7, numRuns: 200 });
});

it('counts lines across a large file', async () => {
  const good = '<http://e.org/a> <http://e.org/b> <http://e.org/c> .\n'.repeat(20_000);
  for (const name of ['g.nt', 'g.ttl']) {
    await expect(read({ [name]: `${good}<http://e.org/a> oops .\n${good}` })).rejects.toThrow(`${name}, line 20001:`);
  }
  const latin = Buffer.from(`${good}<x:a> <x:b> "café" .\n`, 'latin1');
  await expect(read({ 'g.nt': latin })).rejects.toThrow('line 20001: the text is not UTF-8');
});

it('keeps the blank nodes of each file apart, under ids that repeat', async () => {
  const files = { 'a.ttl': '_:x <p> [] .', 'b.nt': '_:x <p> _:x .' };
  const blank = (id: string) => `<${BASE}blank/${id}>`;
  const expected = `${blank('1-0')} <${BASE}p> ${blank('1-1')} .\n${blank('2-0')} <${BASE}p> ${blank('2-0')} .\n`;
  expect([text(await read(files)), text(await read(files))]).toEqual([expected, expected]);
});

it('keeps what a file asserts, and notes its quoted triples', async () => {
  const graph = await read({ 'g.ttl': '<x:a> <x:b> <x:c> . <x:d> <x:says> <<( <x:a> <x:b> <x:e> )>> .' });
  expect(lines(graph)).toEqual(['<x:a> <x:b> <x:c> .']);
  expect(graph.notes.join()).toContain('quoted triples');
});

it('stops when it is aborted', async () => {
  const controller = new AbortController();
  const options = { signal: controller.signal, onProgress: () => controller.abort(new Error('enough')) };
  const content = '<x:a> <x:b> <x:c> .\n'.repeat(50_000);
  await expect(readGraph({ name: 'g.nt', content }, options)).rejects.toThrow('enough');
});

describe('JSON-LD contexts', () => {
  it("knows schema.org's offline", async () => {
    const graph = await read({ 'g.json': '{"@context": "https://schema.org", "@id": "x:a", "name": "A"}' });
    expect(text(graph)).toBe('<x:a> <http://schema.org/name> "A" .\n');
  });

  it('fetches another only on request', async () => {
    let requests = 0;
    const server = createServer((_request, response) => {
      requests++;
      response.end('{"@context": {"name": "x:name"}}');
    }).listen(0, '127.0.0.1');
    await once(server, 'listening');
    const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}/context`;
    const files = { 'g.jsonld': JSON.stringify({ '@context': url, '@id': 'x:a', name: 'A' }) };
    await expect(read(files)).rejects.toThrow('--remote-contexts');
    expect(requests).toBe(0);
    expect(text(await read(files, { remoteContexts: true }))).toBe('<x:a> <x:name> "A" .\n');
    server.close();
  });
});

describe('XML entities', () => {
  it('are expanded, also inside one another', async () => {
    const doctype = '<!DOCTYPE r [<!ENTITY a "http://e.org/"><!ENTITY b "&a;b/">]>';
    const graph = await read({ 'g.owl': rdfXml(doctype, '<City rdf:about="&b;oslo"/>') });
    expect(text(graph)).toContain('<http://e.org/b/oslo>');
  });

  it('cannot multiply', async () => {
    const levels = Array.from({ length: 10 }, (_, n) => `<!ENTITY e${n + 1} "${`&e${n};`.repeat(10)}">`).join('');
    const doctype = `<!DOCTYPE r [<!ENTITY e0 "ha">${levels}]>`;
    await expect(read({ 'g.rdf': rdfXml(doctype, '<A><b>&e10;</b></A>') })).rejects.toThrow(
      /line 2: the entity .* limit/,
    );
    await expect(read({ 'g.graphml': `${doctype}<graphml>&e10;</graphml>` })).rejects.toThrow(/the entity .* limit/);
  });

  it('never open a file', async () => {
    const doctype = '<!DOCTYPE r [<!ENTITY e SYSTEM "other.xml">]>';
    await expect(read({ 'g.rdf': rdfXml(doctype, '<A><b>&e;</b></A>') })).rejects.toThrow('undefined entity');
  });
});

it('keeps blank nodes apart, and named ones together, across the pieces of a long JSON-LD list', async () => {
  const nodes = Array.from({ length: 2100 }, () => ({ part: { '@id': '_:whole' } }));
  const graph = await read({ 'g.jsonld': JSON.stringify({ '@graph': nodes, '@context': { '@vocab': 'x:' } }) });
  expect([graph.tripleCount, graph.terms.size]).toEqual([2100, 2102]);
});
