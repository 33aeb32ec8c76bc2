import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { Worker } from 'node:worker_threads';
import * as fc from 'fast-check';
import oxigraph from 'oxigraph';
import { describe, expect, it } from 'vitest';
import { InputError } from '../../src/common/index.ts';
import { computeGraphFingerprint, GraphBuilder, readGraph, saveIndex, shareGraph, XSD } from '../../src/graph/index.ts';
import { createTempDirectory, createTempFile, PROJECT_ROOT } from '../support/index.ts';
import { read, text } from './support.ts';

const iri = (n: number) => `http://example.org/${n}`;
const settings = { seed: 7, numRuns: 100 };

function loadObject(builder: GraphBuilder) {
  const graph = builder.build();
  const store = new oxigraph.Store();
  store.load(text(graph), { format: 'application/n-triples' });
  const [id] = graph.forward.targets;
  const { terms } = graph;
  const object = store.match()[0].object as oxigraph.Literal;
  expect([terms.value(id), terms.datatype(id), terms.language(id)]).toEqual([
    object.value,
    object.datatype?.value ?? '',
    object.language ?? '',
  ]);
  return { value: terms.value(id), datatype: terms.datatype(id) };
}

function stored(object: Parameters<GraphBuilder['add']>[2]) {
  const builder = new GraphBuilder();
  builder.add(iri(1), iri(2), object);
  return loadObject(builder);
}

describe('the index', () => {
  it('agrees with a plain list of triples', async () => {
    const triples = fc.array(fc.tuple(fc.nat(6), fc.nat(3), fc.nat(40)), { maxLength: 400, size: 'max' });
    const property = fc.property(triples, (list) => {
      const builder = new GraphBuilder();
      for (const [s, p, o] of list) builder.add(iri(s), iri(p), iri(o));
      const { terms, forward, backward, tripleCount } = builder.build();
      const ids = list.map((triple) => triple.map((n) => terms.findIri(iri(n))));
      const sorted = (values: number[]) => [...new Set(values)].sort((a, b) => a - b);
      expect(tripleCount).toBe(new Set(list.map(String)).size);
      for (const [s, p, o] of ids.slice(0, 20)) {
        expect([...forward.getNeighbors(s, p)]).toEqual(
          sorted(ids.flatMap(([a, b, c]) => (a === s && b === p ? c : []))),
        );
        expect([...backward.getNeighbors(o, p)]).toEqual(
          sorted(ids.flatMap(([a, b, c]) => (c === o && b === p ? a : []))),
        );
        expect(forward.has(o, p, s)).toBe(ids.some(([a, b, c]) => a === o && b === p && c === s));
      }
      expect(terms.findIri(iri(99))).toBe(-1);
      expect(forward.getNeighbors(-1, 0)).toHaveLength(0);
      expect(forward.getNeighbors(0, -1)).toHaveLength(0);
    });
    await fc.assert(property, settings);
  });

  it('records the origin of each triple', async () => {
    const graph = await read({
      'data/a.trig': '<x:a> <x:p> <x:b> . <x:g> { <x:a> <x:p> <x:c>, <x:b> }',
      'b.csv': 'Facts\n\nsubject,predicate,object\n<x:a>,<x:p>,<x:d>\n',
    });
    const [a, p, ...objects] = ['a', 'p', 'b', 'c', 'd', 'a'].map((name) => graph.terms.findIri(`x:${name}`));
    expect(objects.map((object) => graph.getSource(a, p, object))).toEqual(['a.trig', 'x:g', 'b.csv, row 4', '']);
  });

  it('is shared with a worker thread', async () => {
    const graph = await read({ 'a.ttl': '<x:a> <x:p> "é"@fr, 1 .' });
    const module = pathToFileURL(join(PROJECT_ROOT, 'dist/graph/index.js'));
    const code = `const { workerData, parentPort } = require('node:worker_threads');
      import('${module}').then((m) => parentPort.postMessage([...m.toNTriples(m.restoreSharedGraph(workerData))].join('')));`;
    expect(await once(new Worker(code, { eval: true, workerData: shareGraph(graph) }), 'message')).toEqual([
      text(graph),
    ]);
    expect(graph.forward.targets.buffer).toBeInstanceOf(SharedArrayBuffer);
  });

  it('has a fingerprint that follows the triples and not the file', async () => {
    const print = async (name: string, value: string) =>
      computeGraphFingerprint(await read({ [name]: `[] <x:p> ${value} .` }));
    expect(await print('a.ttl', '1')).toBe(await print('b.ttl', '01'));
    expect(await print('a.ttl', '1')).not.toBe(await print('a.ttl', '"1"'));
  });
});

describe('terms are what oxigraph returns', () => {
  const date = String.raw`-?\d{4}-(0[1-9]|1[0-2])-(0[1-9]|1\d|2[0-8])`;
  const time = String.raw`(([01]\d|2[0-3]):[0-5]\d:[0-4]\d(\.[015]{1,5})?|24:00:00)`;
  const zone = '(Z|[+-]0[05]:[03]0)?';
  const float = String.raw`[+-]?\d{1,12}(\.\d{0,12})?([eE][+-]?\d{1,2})?|-?INF|NaN`;
  const wellFormed = {
    integer: String.raw`[+-]?0{0,2}\d{1,17}`,
    short: String.raw`[+-]?\d{1,4}`,
    decimal: String.raw`[+-]?(\d{1,12}(\.[019]{0,12})?|\.\d{1,4})`,
    double: float,
    float,
    boolean: 'true|false|0|1',
    dateTime: `${date}T${time}${zone}`,
    date: date + zone,
    time: time + zone,
    gYear: String.raw`-?\d{4}${zone}`,
    gYearMonth: String.raw`\d{4}-0[1-9]${zone}`,
    duration: String.raw`-?P(\d\d?Y)?(\d\d?M)?\d\d?D(T(\d\d?H)?(\d{1,3}M)?\d{1,3}(\.\d\d?)?S)?`,
    yearMonthDuration: String.raw`-?P(\d\d?Y)?\d\d?M`,
  };

  it.each(Object.entries(wellFormed))('for any %s', async (type, pattern) => {
    const property = fc.property(fc.stringMatching(new RegExp(`^(${pattern})$`)), (value) => {
      const store = new oxigraph.Store();
      store.load(`<x:a> <x:b> "${value}"^^<${XSD}${type}> .`, { format: 'application/n-triples' });
      const expected = store.match()[0].object as oxigraph.Literal;
      expect(stored({ value, datatype: XSD + type })).toEqual({
        value: expected.value,
        datatype: expected.datatype.value,
      });
    });
    await fc.assert(property, { ...settings, numRuns: 300 });
  });

  it('for any text under any type, language or IRI', async () => {
    const junk = fc.oneof(fc.string({ unit: 'binary' }), fc.stringMatching(/^[\d:TZPe.+%#/@[\] \\"-]{0,14}$/));
    const language = fc.stringMatching(/^[a-zA-Z]{1,9}(-[a-zA-Z\d]{1,9}){0,3}$/);
    const property = fc.property(junk, fc.constantFrom(...Object.keys(wellFormed)), language, (value, type, tag) => {
      stored({ value, datatype: XSD + type });
      stored({ value, language: tag });
      for (const start of ['', 'x:', 'http://', 'http://a/']) stored(start + value);
    });
    await fc.assert(property, { ...settings, numRuns: 400 });
  });

  it('with an ill-formed literal as a string, and a note', async () => {
    const graph = await read({ 'a.nt': `<x:a> <x:b> "2021-02-30"^^<${XSD}date> .\n` });
    expect(text(graph)).toBe('<x:a> <x:b> "2021-02-30" .\n');
    expect(graph.notes.join()).toContain('2021-02-30');
  });
});

describe('a saved index', async () => {
  const graph = await read({ 'g.csv': '~id,~label,name\n1,city,Oslo\n2,city,Riga\n' });
  const path = join(createTempDirectory(), 'g.qidx');
  await saveIndex(graph, path);
  const bytes = readFileSync(path);

  it('opens as the same graph', async () => {
    expect(shareGraph(await readGraph(path))).toEqual(shareGraph(graph));
  });

  it('is rejected if it is truncated or any byte differs', async () => {
    const property = fc.asyncProperty(fc.nat(bytes.length - 1), async (at) => {
      const changed = Buffer.from(bytes);
      changed[at] ^= 0x10;
      for (const content of [changed, bytes.subarray(0, at)]) {
        await expect(readGraph(createTempFile('g.qidx', content))).rejects.toThrow(InputError);
      }
    });
    await fc.assert(property, settings);
  });

  it('is refused if it is newer', async () => {
    const newer = Buffer.from(bytes);
    newer[16] = 2;
    await expect(readGraph(createTempFile('g.qidx', newer))).rejects.toThrow(/format 2.*Upgrade/);
  });
});
