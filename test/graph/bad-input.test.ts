import { readFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { gunzipSync, gzipSync } from 'node:zlib';
import * as fc from 'fast-check';
import { parquetWriteBuffer } from 'hyparquet-writer';
import oxigraph from 'oxigraph';
import { describe, expect, it } from 'vitest';
import writeXlsxFile from 'write-excel-file/node';
import { InputError } from '../../src/common/index.ts';
import {
  EXTRACTED_GRAPHML,
  GLOSSARY,
  GRAPH_RAG_TABLES,
  PLANT_OBO,
  QUESTION_SHEET,
  SANDWICHES,
  WORD_LIST,
} from '../sources/fixtures.ts';
import { PREFIXES } from '../support/graphs.ts';
import { createTempDirectory, createTempFile, runCli } from '../support/index.ts';
import { createMutationArbitrary, getFuzzParameters } from '../support/mutations.ts';
import { read, text } from './support.ts';

const TRIPLE = '<x:a> <x:b> <x:c> .\n';
const workbook = await writeXlsxFile([
  ['name', 'size'],
  ['a', 2],
]).toBuffer();

describe('a damaged file gives valid RDF or an InputError', () => {
  const columnData = [
    { name: 'name', data: ['a', 'b'] },
    { name: 'size', data: [1, 2] },
  ];
  it.each(
    Object.entries({
      'g.nt': '<http://e.org/a> <http://e.org/b> "c"@en .\n_:a <http://e.org/b> <http://e.org/a> .\n',
      'g.ttl': '@prefix : <x:> . :a :b [ :c (1 2.5) ], """d""" .',
      'g.rdf':
        '<r:RDF xmlns:r="http://www.w3.org/1999/02/22-rdf-syntax-ns#" xmlns="x:"><A r:about="a"><b>c</b></A></r:RDF>',
      'g.jsonld': '{"@context":{"@vocab":"x:"},"@id":"a","b":[{"c":1},"d"]}',
      'things.csv': 'id,name,parent,born,tags\n1,"A, b",2,2020-01-02,x;y\n2,C,,1999-12-31,y\n3,C,1,NULL,"[1,2]"\n',
      'facts.tsv': 'a\tpart_of\tb\nb\tsize\t1,200\nb\tpart_of\t<x:c>\n',
      'apoc.csv': '_id,_labels,n:int[],_start,_end,_type\n1,:A,1;2,,,\n,,,1,1,R\n',
      'records.json': '{"a":[{"id":1,"name":"x","o":{"p":[1]}}],"links":[{"source":1,"target":1,"type":"r"}]}',
      'apoc.json': '{"type":"node","id":1,"properties":{"a":1}}\n{"type":"relationship","label":"R","start":1,"end":1}',
      'g.graphml':
        '<graphml><key id="k"><default>1</default></key><node id="ab"/><edge source="ab" target="ab" label="r"/></graphml>',
      'g.obo': PLANT_OBO,
      'ontology.ttl': PREFIXES + SANDWICHES,
      'extracted.graphml': EXTRACTED_GRAPHML,
      'entities.parquet': GRAPH_RAG_TABLES['entities.parquet'],
      'glossary.csv': GLOSSARY,
      'words.csv': WORD_LIST,
      'quiz.csv': QUESTION_SHEET,
      'g.xlsx': workbook,
      'frame.json': '{"name":{"0":"a","1":"b"},"size":{"0":1,"1":2}}',
      'g.parquet': Buffer.from(parquetWriteBuffer({ columnData })),
    }),
  )('%s', async (name, content) => {
    const property = fc.asyncProperty(createMutationArbitrary(content), async (bytes) => {
      const result = await read({ [name]: bytes }).catch((error) => error);
      if (result instanceof InputError) return void expect(result.message).toContain(name);
      if (result instanceof Error) throw result;
      const store = new oxigraph.Store();
      store.load(text(result), { format: 'application/n-triples' });
      expect(store.size).toBe(result.tripleCount);
    });
    await fc.assert(property, getFuzzParameters(150));
  });
});

describe('the command line', () => {
  it('converts standard input, a folder and an index alike', async () => {
    const folder = dirname(createTempFile('g.nt', TRIPLE));
    const [index, packed] = [`${createTempDirectory()}/g.qidx`, `${createTempDirectory()}/g.nt.gz`];
    expect(await runCli(['convert', '-'], { input: gzipSync(TRIPLE) })).toEqual({
      status: 0,
      stdout: TRIPLE,
      stderr: '',
    });
    await runCli(['index', folder, '-o', index]);
    await runCli(['convert', index, '-o', packed]);
    expect(gunzipSync(readFileSync(packed)).toString()).toBe(TRIPLE);
  });

  it.each([
    ['syntax.ttl', `${TRIPLE}<x:a> oops .`, 'syntax.ttl, line 2'],
    ['empty.ttl', ' \n', 'empty'],
    ['binary.csv', Uint8Array.from({ length: 999 }, (_, n) => n * 7), 'binary'],
    ['cut.nt.gz', gzipSync(TRIPLE).subarray(0, 25), 'cut off'],
    ['cut.csv', 'name,size,city\na,1,Rome\nb,2', 'cut off'],
    ['quote.csv', 'name,size\na,1\n"b,2\nc,3\n', 'quote.csv, line 3'],
    ['missing.ttl', undefined, 'no such file'],
  ])('names %s, gives status 2 and keeps the output file', async (name, content, cause) => {
    const output = createTempFile('out.nt', 'kept');
    const input = content === undefined ? `${createTempDirectory()}/${name}` : createTempFile(name, content);
    const { status, stderr } = await runCli(['convert', input, '-o', output]);
    expect([status, readFileSync(output, 'utf8')]).toEqual([2, 'kept']);
    expect(stderr.trim().split('\n')).toEqual([expect.stringContaining(cause)]);
    expect(stderr).toContain(name);
  });

  it.each([
    'convert FILE -o FILE',
    'convert FOLDER -o FILE',
    'write FILE -o FILE',
    'inspect other.csv --lexicon FILE -o FILE',
  ])('will not write over its input in %s', async (command) => {
    const path = createTempFile('g.csv', 'name,size\na,2\n');
    const args = command.split(' ').map((word) => ({ FILE: path, FOLDER: dirname(path) })[word] ?? word);
    expect(await runCli(args)).toMatchObject({ status: 2, stderr: expect.stringContaining('this is an input') });
    expect(readFileSync(path, 'utf8')).toBe('name,size\na,2\n');
  });
});
