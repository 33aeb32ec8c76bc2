import * as fc from 'fast-check';
import { strToU8, unzipSync, zipSync } from 'fflate';
import oxigraph from 'oxigraph';
import { describe, expect, it } from 'vitest';
import writeXlsxFile from 'write-excel-file/node';
import { formatDate, InputError } from '../../src/common/index.ts';
import { formatGraphReport, inspect } from '../../src/generate/inspect/index.ts';
import { profileGraph } from '../../src/schema/index.ts';
import { generateUpTo } from '../support/graphs.ts';
import { createMutationArbitrary, getFuzzParameters } from '../support/mutations.ts';
import { createOds, formatOdsContent, formatOdsText, packOds } from '../support/ods.ts';
import { factsOf, read, text } from './support.ts';

async function expectGraphOrInputError(files) {
  const result = await read(files).catch((error) => error);
  if (result instanceof InputError) expect(result.message).toContain(Object.keys(files)[0]);
  else expect(result.tripleCount, String(result.stack)).toBeGreaterThan(0);
}

describe('.xlsx', () => {
  const writeXlsx = (rows) => writeXlsxFile(rows).toBuffer();
  const editSheet = (zip, edit: (xml: string) => string | Uint8Array) => {
    const entries = unzipSync(zip);
    const name = 'xl/worksheets/sheet1.xml';
    return zipSync({ ...entries, [name]: Buffer.from(edit(Buffer.from(entries[name]).toString())) });
  };

  it.each([
    [0.1234, '0%', 'size (%) | 12 integer'],
    [-1234.567, '#,##0.00;(#,##0.00)', 'size | -1234.57 decimal'],
    [0, '_-"£"* #,##0_-;-"£"* #,##0_-;_-"£"* "-"_-', 'size | 0 integer'],
    [12.5, '0.0 "km"', 'size (km) | 12.5 decimal'],
    [1234567, '0.0,,"M"', 'size | 1234567 integer'],
    [42, '0000', 'size | "0042"'],
    [1.5, '[h]:mm', 'size | "36:00"'],
    [0.75, 'h:mm AM/PM', 'size | "6:00 PM"'],
    [43893.5, 'mm/dd/yy', 'size | 2020-03-03 date'],
    [43893.5, 'dd/mm/yyyy hh:mm', 'size | 2020-03-03T12:00:00 dateTime'],
    [43893, 'mmm-yy', 'size | 2020-03 gYearMonth'],
    [43893, 'd-mmm', 'size | "3 March"'],
  ])('displays %d with the format %s', async (value, format, expected) => {
    const zip = await writeXlsx([
      ['name', 'size'],
      ['Avon', { value, type: Number, format }],
    ]);
    expect(await factsOf({ 'a.xlsx': zip })).toContain(`Avon | ${expected}`);
  });

  const merged = writeXlsx([
    [{ value: 'Harbour survey', columnSpan: 4 }, null, null, null],
    [{ value: 'port', rowSpan: 2 }, { value: 'coast', rowSpan: 2 }, { value: 'ships', columnSpan: 2 }, null],
    [null, null, 'in', 'out'],
    ['Avon', { value: 'West', rowSpan: 2 }, 3, 4],
    ['Bude', null, 5, 6],
    ['Cley', 'West', 7, 9],
  ]);

  it('applies merged ranges to headers and rows', async () => {
    const csv = 'port,coast,ships in,ships out\nAvon,West,3,4\nBude,West,5,6\nCley,West,7,9\n';
    expect(await factsOf({ 'a.xlsx': await merged })).toEqual(await factsOf({ 'a.csv': csv }));
  });

  it('drops a superscript note, and names a formula with no value', async () => {
    const note = '<is><r><t>81</t></r><r><rPr><vertAlign val="superscript"/></rPr><t>a</t></r></is>';
    const zip = editSheet(
      await writeXlsx([
        ['name', 'size', 'double'],
        ['Avon', 1, 2],
        ['Bude', 3, 6],
      ]),
      (xml) =>
        xml.replace(
          /<c r="B2".*?<\/c><c r="C2".*?<\/c>/,
          `<c r="B2" t="inlineStr">${note}</c><c r="C2"><f>B2*2</f></c>`,
        ),
    );
    expect(await factsOf({ 'a.xlsx': zip })).toContain('Avon | size | 81 integer');
    expect((await read({ 'a.xlsx': zip })).notes[0]).toContain('no stored value, in column C ("double")');
  });

  it('reads the selected sheets', async () => {
    const sheets = ['Ports', 'Ships'].map((sheet) => ({
      sheet,
      data: [
        ['name', 'size'],
        [`${sheet} one`, 2],
      ],
    }));
    const files = { 'a.xlsx': await writeXlsxFile(sheets).toBuffer() };
    for (const sheet of ['ships', ['2']]) {
      expect((await read(files, { sheet })).tableReports).toMatchObject([{ source: 'a.xlsx, Ships' }]);
    }
    await expect(read(files, { sheet: 'Docks' })).rejects.toThrow('no sheet "Docks". Its sheets are "Ports", "Ships"');
  });

  it('survives damage to its XML', async () => {
    const zip = await merged;
    const xml = unzipSync(zip)['xl/worksheets/sheet1.xml'];
    const property = fc.asyncProperty(createMutationArbitrary(xml), (bytes) =>
      expectGraphOrInputError({ 'a.xlsx': editSheet(zip, () => bytes) }),
    );
    await fc.assert(property, getFuzzParameters(80));
  });
});

describe('.ods', () => {
  const formatRow = (...cells: string[]) => `<table:table-row>${cells.join('')}</table:table-row>`;
  const formatValue = (type: string, value: string, shown: string) =>
    `<table:table-cell office:value-type="${type}" office:${type === 'date' ? 'date-' : ''}value="${value}"><text:p>${shown}</text:p></table:table-cell>`;
  const rows = `<table:table-header-rows>${formatRow(...['port', 'coast', 'share', 'fee', 'opened'].map((name) => formatOdsText(name)))}</table:table-header-rows>
    <table:table-row-group>${formatRow(
      formatOdsText('Avon<text:s/>Dock<text:span text:style-name="T1">1</text:span>').replace(
        '<text:p>',
        '<office:annotation><text:p>Check</text:p></office:annotation>$&',
      ),
      formatOdsText('West', 'table:number-rows-spanned="2"'),
      formatValue('percentage', '0.12345', '12,3 %'),
      formatValue('currency', '1200.4', '1.200 €'),
      formatValue('date', '2020-02-01', '01.02.20'),
      '<table:table-cell table:number-columns-repeated="16379"/>',
    )}</table:table-row-group>
    ${formatRow(formatOdsText('Bude'), '<table:covered-table-cell/>', '<table:table-cell table:number-columns-repeated="2"/>', formatValue('date', '1999-12-31', '31.12.99'))}
    <table:table-row table:number-rows-repeated="1048000"><table:table-cell table:number-columns-repeated="16384"/></table:table-row>`;

  it('is read as displayed', async () => {
    const csv = 'port,coast,share,fee,opened\nAvon Dock,West,12.3%,€1200,2020-02-01\nBude,West,,,1999-12-31\n';
    expect(await factsOf({ 'a.ods': createOds(rows) })).toEqual(await factsOf({ 'a.csv': csv }));
  });

  it('survives damage to its XML', async () => {
    const property = fc.asyncProperty(createMutationArbitrary(formatOdsContent(rows)), (bytes) =>
      expectGraphOrInputError({ 'a.ods': packOds(bytes) }),
    );
    await fc.assert(property, getFuzzParameters(150));
  });
});

it.each([
  '{"port":{"3":"Avon","7":"Bude"},"berths":{"3":14,"7":31}}',
  '{"port":["Avon","Bude"],"berths":[14,31]}',
  '{"columns":["port","berths"],"index":[0,1],"data":[["Avon",14],["Bude",31]]}',
  '{"schema":{"fields":[{"name":"port","type":"string"}]},"data":[{"port":"Avon","berths":14},{"port":"Bude","berths":31}]}',
])('reads the data frame %s', async (json) => {
  expect(await factsOf({ 'a.json': json })).toEqual(await factsOf({ 'a.csv': 'port,berths\nAvon,14\nBude,31\n' }));
});

describe('an unsupported file', () => {
  const TABLE = 'port,berths\nAvon,14\n';
  it.each([
    ['a.csv', `%PDF-1.4\n${TABLE}`, 'a PDF document'],
    ['a', '-- dump\n\nCREATE TABLE ports (name text, berths int);\n', 'an SQL dump'],
    ['a.md', TABLE, 'a .md file'],
    ['a.pptx', zipSync({ 'ppt/presentation.xml': strToU8('<p/>') }), 'a PowerPoint presentation'],
    ['a.zip', zipSync({ 'a.csv': strToU8(TABLE) }), 'a ZIP archive'],
    ['a.dat', Buffer.from('GIF89a\x01\0\x01\0\0\0\0', 'latin1'), 'a binary GIF file'],
    [
      'a.txt',
      'It rained all day, so we stayed in.\nLater, when it cleared, we walked, slowly.\nNobody came.\nWe ate, and slept.\n',
      'prose',
    ],
  ])('%s is refused by its kind', async (name, content, kind) => {
    await expect(read({ [name]: content })).rejects.toThrow(`${name}: this is ${kind}`);
  });

  it('is read if its format is given, and a table needs no extension', async () => {
    expect(await factsOf({ 'a.md': TABLE }, { format: 'csv' })).toEqual(await factsOf({ a: TABLE }));
  });
});

describe('RDF syntax', () => {
  it('joins text across CDATA sections and comments', async () => {
    const xml =
      '<r:RDF xmlns:r="http://www.w3.org/1999/02/22-rdf-syntax-ns#" xmlns="x:"><A r:about="a"><b>1<![CDATA[<]]>2<!-- c -->3</b></A></r:RDF>';
    expect(text(await read({ 'a.rdf': xml }))).toContain('"1<23"');
  });

  it('scopes a fragment to its file', async () => {
    const turtle = '<#it> <x:by> <Ada> .';
    expect(text(await read({ 'a.ttl': turtle }))).toContain('<http://querist.example/#it>');
    expect(
      text(await read({ 'a.ttl': turtle, 'b.ttl': turtle }))
        .match(/example\/[^>]*/g)
        ?.sort(),
    ).toEqual(['Ada', 'Ada', 'a.ttl#it', 'b.ttl#it'].map((path) => `example/${path}`));
  });

  it('takes control characters in a string', async () => {
    expect((await read({ 'a.ttl': '<x:a> <x:b> "\0\x01\x08" .' })).tripleCount).toBe(1);
  });

  it.each(['a.ttl', 'a.nt'])('refuses a language tag with a datatype in %s', async (name) => {
    await expect(read({ [name]: '\n<x:a> <x:b> "c"@en^^<x:d> .\n' })).rejects.toThrow(
      /line 2: .* both a language tag and a datatype/,
    );
  });

  it('says that a file may be cut off, wherever the cut is', async () => {
    const turtle =
      '@prefix ex: <http://e.org/> .\nex:a ex:b "Rio Grande"@en, """two\nlines""", "4"^^<http://e.org/t> .';
    for (let length = 1; length < turtle.length; length++) {
      await expect(read({ 'a.ttl': turtle.slice(0, length) }), String(length)).rejects.toThrow(/cut off|no facts/);
    }
  });

  it('shows the zone of a time', () => {
    expect(formatDate('2020-03-01T23:30:00-05:00')).toBe('1 March 2020 at 23:30 UTC-05:00');
  });
});

it.each([
  ['March 2020', 'July 2018', 'January 2022', 'October 2019'],
  ['AD 79', '753 BC', 'AD 410', '44 BC'],
])('ranks partial dates from %s as Oxigraph does', async (...dates) => {
  const ports = ['Avon', 'Bude', 'Cley', 'Deal'];
  const graph = await read({
    'a.csv': `port,founded\n${ports.map((port, row) => `${port},${dates[row]}\n`).join('')}`,
  });
  const store = new oxigraph.Store();
  store.load(text(graph), { format: 'application/n-triples' });
  const questions = await generateUpTo(graph, { count: 40, shapes: ['superlative', 'comparison'] });
  expect(questions.some(({ shape, answers }) => shape === 'superlative' && answers[0].label === 'Bude')).toBe(true);
  for (const { sparql, answers } of questions) {
    const found = (store.query(sparql) as Map<string, oxigraph.Term>[]).map((row) => [...row.values()][0].value);
    expect(found.sort()).toEqual(answers.map(({ value }) => value).sort());
  }
});

it('shows each table in the report', async () => {
  const graph = await read({ 'a.csv': 'Ports\nport,berths\nAvon,14\nBude,31\nTotal,45\n' });
  expect(formatGraphReport(inspect(profileGraph(graph)))).toContain(
    'Table a.csv ("Ports"): 2 rows, header in row 2\n    port | berths\n    Avon | 14\n    Bude | 31\n',
  );
});
