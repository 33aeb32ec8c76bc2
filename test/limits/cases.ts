// Small inputs that are past a limit in docs/limits.md. The large ones are in bench/limits.ts.
import { gzipSync } from 'node:zlib';
import { strToU8, unzipSync, zipSync } from 'fflate';
import { parquetWriteBuffer } from 'hyparquet-writer';
import writeXlsxFile from 'write-excel-file/node';
import { createOds, formatOdsText } from '../support/ods.ts';

export interface Case {
  file: string;
  content(): string | Uint8Array | Promise<Uint8Array>;
  /** What the message must say. */
  refusal: RegExp;
  /** By default the file is read as a graph, and is uploaded too. */
  command?: string;
}

export const MB = 2 ** 20;
export const TRIPLE = '<x:a> <x:b> <x:c> .\n';
const BOMB = /250 times its size, which is the limit/;
const TOO_DEEP = /200 levels deep, which is the limit/;
const RDF = 'xmlns:r="http://www.w3.org/1999/02/22-rdf-syntax-ns#" xmlns="x:"';

export const times = (count: number, each: (at: number) => string) =>
  Array.from({ length: count }, (_, at) => each(at)).join('');

/** A gigabyte, in a megabyte. */
const gzipBomb = (start: string, filling: string) =>
  Buffer.concat([gzipSync(start), ...Array(1024).fill(gzipSync(filling.repeat(MB / filling.length)))]);

/** A zstd frame of blocks that each repeat one byte 128 Ki times. */
function zstdBomb(bytes: number) {
  const blocks = bytes / 2 ** 17;
  const block = (at: number) => [at === blocks - 1 ? 3 : 2, 0, 16, 97];
  return Uint8Array.from([
    0x28,
    0xb5,
    0x2f,
    0xfd,
    0,
    0x38,
    ...Array.from({ length: blocks }, (_, at) => block(at)).flat(),
  ]);
}

export const parquet = (columns: Record<string, unknown[]>, options = {}) =>
  new Uint8Array(
    parquetWriteBuffer({
      columnData: Object.entries(columns).map(([name, data]) => ({ name, data, type: 'STRING' })),
      statistics: false,
      ...options,
    }),
  );

const zstdParquet = (text: string, unpacked: number) =>
  parquet({ name: [text] }, { codec: 'ZSTD', compressors: { ZSTD: () => zstdBomb(unpacked) } });

export async function workbook(changes: { sheet?: (xml: string) => string; strings?: (xml: string) => string }) {
  const parts = unzipSync(
    await writeXlsxFile([
      ['name', 'size'],
      ['a', 2],
    ]).toBuffer(),
  );
  for (const [name, change] of [
    ['xl/worksheets/sheet1.xml', changes.sheet],
    ['xl/sharedStrings.xml', changes.strings],
  ] as const)
    if (change) parts[name] = strToU8(change(Buffer.from(parts[name]).toString()));
  return zipSync(parts, { level: 1 });
}

/** Each entity is ten of the one before. */
const laughs = `<!ENTITY e0 "ha">${times(12, (at) => `<!ENTITY e${at + 1} "${`&e${at};`.repeat(10)}">`)}`;
const withLaughs = (xml: string) => xml.replace('<sst', `<!DOCTYPE sst [${laughs}]><sst`).replace('>a<', '>&e12;<');

export const CASES: Case[] = [
  { file: 'bomb.nt.gz', content: () => gzipBomb(TRIPLE, ' '), refusal: /unpacks? to over 250/ },
  { file: 'bomb.csv.gz', content: () => gzipBomb('name,size\n', 'a,1\n'), refusal: /unpacks? to over 250/ },
  { file: 'bomb.xlsx', content: () => workbook({ sheet: (xml) => xml + ' '.repeat(20 * MB) }), refusal: BOMB },
  {
    file: 'far.xlsx',
    content: () => workbook({ sheet: (xml) => xml.replace('r="B2"', 'r="XFD1048576"') }),
    refusal: /20 million cells/,
  },
  {
    file: 'far-row.xlsx',
    content: () => workbook({ sheet: (xml) => xml.replace('r="2"', 'r="1e9"') }),
    refusal: /"1e9" is not a cell/,
  },
  {
    file: 'shared-text.xlsx',
    content: () =>
      workbook({
        strings: (xml) => xml.replace('>name<', `>${'é'.repeat(MB)}<`),
        sheet: (xml) =>
          xml.replace('</sheetData>', `${times(9000, (at) => `<row><c r="A${at + 3}" t="s"><v>0</v></c></row>`)}$&`),
      }),
    refusal: BOMB,
  },
  {
    file: 'merged.xlsx',
    content: () =>
      workbook({
        sheet: (xml) =>
          xml.replace('</sheetData>', `$&<mergeCells>${'<mergeCell ref="B1:XFD2"/>'.repeat(1000)}</mergeCells>`),
      }),
    refusal: /20 million cells/,
  },
  {
    file: 'repeated.ods',
    content: () =>
      createOds(`<table:table-row table:number-rows-repeated="999999999">${formatOdsText('a')}</table:table-row>`),
    refusal: /20 million cells/,
  },
  { file: 'zstd.parquet', content: () => zstdParquet('a'.repeat(20 * MB), 20 * MB), refusal: BOMB },
  { file: 'false-size.parquet', content: () => zstdParquet('a', 4096 * MB), refusal: /cannot be read/ },
  { file: 'nulls.parquet', content: () => parquet({ name: Array(2.2e6).fill(null) }), refusal: BOMB },
  {
    file: 'dictionary.parquet',
    content: () => parquet({ name: Array(2000).fill('a'.repeat(20_000)) }),
    refusal: BOMB,
  },
  {
    file: 'laughs.rdf',
    content: () => `<!DOCTYPE r [${laughs}]><r:RDF ${RDF}><A><b>&e12;</b></A></r:RDF>`,
    refusal: /line 1: the entity &e3; is over 256 characters/,
  },
  {
    file: 'laughs.graphml',
    content: () => `<!DOCTYPE graphml [${laughs}]><graphml><node id="&e12;"/></graphml>`,
    refusal: /line 1: the entity &e3; is over 256 characters/,
  },
  {
    file: 'outside.rdf',
    content: () => `<!DOCTYPE r [<!ENTITY e SYSTEM "outside.rdf">]><r:RDF ${RDF}><A><b>&e;</b></A></r:RDF>`,
    refusal: /undefined entity/,
  },
  {
    file: 'prefix.ttl',
    content: () => `@prefix : <x:${'a'.repeat(MB / 4)}> .\n${times(20_000, (at) => `:${at} :p :o .\n`)}`,
    refusal: BOMB,
  },
  {
    file: 'vocabulary.jsonld',
    content: () => `{"@context":{"@vocab":"x:${'a'.repeat(MB / 4)}"},${times(500, (at) => `"p${at}":1,`)}"@id":"x:a"}`,
    refusal: BOMB,
  },
  {
    file: 'default.graphml',
    content: () =>
      `<graphml><key id="k"><default>${'a'.repeat(MB / 4)}</default></key>${times(20_000, (at) => `<node id="${at}"/>`)}</graphml>`,
    refusal: BOMB,
  },
  { file: 'deep.json', content: () => '['.repeat(100_000), refusal: TOO_DEEP },
  { file: 'deep.jsonld', content: () => '{"x:a":'.repeat(100_000), refusal: TOO_DEEP },
  { file: 'deep.rdf', content: () => '<a xmlns="x:">'.repeat(100_000), refusal: TOO_DEEP },
  { file: 'deep.graphml', content: () => '<graph>'.repeat(100_000), refusal: TOO_DEEP },
  { file: 'wide.csv', content: () => 'a,'.repeat(5000), refusal: /2000 columns/ },
  { file: 'long.csv', content: () => `a,b\n${','.repeat(17 * MB)}`, refusal: /line 2: the line is over 16 MB/ },
  { file: 'wide.json', content: () => times(2001, (at) => `{"f${at}":1}\n`), refusal: /2000 different fields/ },
  { file: 'sparse.json', content: () => times(11_000, (at) => `{"f${at % 2000}":1}\n`), refusal: /20 million cells/ },

  { file: 'set.jsonl.gz', content: () => gzipBomb('', `${' '.repeat(1023)}\n`), command: 'export FILE', refusal: BOMB },
  {
    file: 'm.arpa.gz',
    content: () => gzipBomb('', `${' '.repeat(1023)}\n`),
    command: 'ngram score FILE FILE',
    refusal: BOMB,
  },
  { file: 'lexicon.json.gz', content: () => gzipBomb('{', ' '), command: 'inspect FILE --lexicon FILE', refusal: BOMB },
  {
    file: 'lexicon.json',
    content: () => '['.repeat(100_000),
    command: 'inspect FILE --lexicon FILE',
    refusal: /20 deep/,
  },
  { file: 'deep.rq', content: () => `SELECT * ${'{'.repeat(5000)}`, command: 'write FILE', refusal: /40 deep/ },
  {
    file: 'many.nt',
    content: () => TRIPLE,
    command: 'generate FILE -n 100001 -o out.xlsx',
    refusal: /at most 100,000/,
  },
];

/** Inputs that look like bombs, and are read without growing. */
export const HARMLESS: Omit<Case, 'refusal'>[] = [
  { file: 'laughs.xlsx', content: () => workbook({ strings: withLaughs }) },
  { file: 'deep.ttl', content: () => `${'[ <x:p> '.repeat(20_000)}1${' ]'.repeat(20_000)} .` },
];
