import { gzipSync } from 'node:zlib';
import { parquetWriteBuffer } from 'hyparquet-writer';
import iconv from 'iconv-lite';
import Papa from 'papaparse';
import { describe, expect, it } from 'vitest';
import writeXlsxFile from 'write-excel-file/node';
import { countNamed, facts, factsOf, read, text } from './support.ts';

const COUNTRIES = [
  ['country', 'capital', 'area (km2)', 'population', 'constitution date', 'landlocked', 'borders'],
  ['Spain', 'Madrid', '505990.5', '47400000', '1978-12-29', 'no', 'France; Andorra'],
  ['France', 'Paris', '643801', '68000000', '1958-10-04', 'no', 'Spain; Andorra'],
  ['Andorra', 'Andorra la Vella', '467.63', '80000', '1993-04-28', 'yes', 'France; Spain'],
  ['São Tomé', 'São Tomé city', '964', '220000', '1975-11-05', 'no', ''],
];
const csv = (rows: string[][], delimiter = ',') => `${Papa.unparse(rows, { delimiter, newline: '\n' })}\n`;
const respelled = (change: (cell: string) => string) => COUNTRIES.map((row, at) => (at > 0 ? row.map(change) : row));
const dates = (to: string) => respelled((cell) => cell.replace(/(\d{4})-(\d\d)-(\d\d)/, to));
const numbers = (locale: string) =>
  respelled((cell) => (/^[\d.]+$/.test(cell) ? Number(cell).toLocaleString(locale) : cell));
const typedCell = (cell: string) => {
  if (/^\d{4}-/.test(cell)) return new Date(cell);
  return /^[\d.]+$/.test(cell) ? Number(cell) : cell || null;
};
const workbook = (sheets: Record<string, string[][]>) =>
  writeXlsxFile(
    Object.entries(sheets).map(([sheet, rows]) => ({
      sheet,
      dateFormat: 'dd/mm/yyyy',
      data: rows.map((row) => row.map(typedCell)),
    })),
  ).toBuffer();

describe('one row a thing', () => {
  it('gives labelled, typed and linked facts', async () => {
    expect((await factsOf({ 'a.csv': csv(COUNTRIES) })).filter((fact) => fact.startsWith('Spain'))).toEqual([
      'Spain | area (km2) | 505990.5 decimal',
      'Spain | borders | Andorra',
      'Spain | borders | France',
      'Spain | capital | "Madrid"',
      'Spain | constitution date | 1978-12-29 date',
      'Spain | landlocked | false boolean',
      'Spain | population | 47400000 integer',
      'Spain | type | country',
    ]);
  });

  const [header, ...body] = COUNTRIES;
  const records = body.map((row) => Object.fromEntries(row.map((cell, at) => [header[at], typedCell(cell)])));
  const columnData = header.map((name) => ({ name, data: records.map((record) => record[name]) }));
  it.each<[string, () => string | Uint8Array | Promise<Uint8Array>]>([
    ['semicolons', () => csv(COUNTRIES, ';')],
    ['tabs', () => csv(COUNTRIES, '\t')],
    ['a stated separator', () => `sep=|\n${csv(COUNTRIES, '|')}`],
    ['a mark and CRLF', () => `\ufeff${csv(COUNTRIES).replaceAll('\n', '\r\n')}`],
    ['windows-1252', () => iconv.encode(csv(COUNTRIES), 'windows-1252')],
    ['UTF-16', () => iconv.encode(csv(COUNTRIES, '\t'), 'utf-16')],
    ['gzip', () => gzipSync(csv(COUNTRIES))],
    [
      'titles, gaps and notes',
      () => csv([['My list'], ['Saved', 'today'], [], header, [], ...body, [], ['Source: me']]),
    ],
    ['a total', () => csv([...COUNTRIES, ['Total', '', '', '115700000', '', '', '']])],
    ['a units row', () => csv([header.with(2, 'area'), ['', '', 'km2', '', '', '', ''], ...body])],
    ['an index column', () => csv(COUNTRIES.map((row, at) => [at ? String(at) : '', ...row]))],
    ['empty last cells left out', () => csv(COUNTRIES.map((row) => row.filter(Boolean)))],
    ['capital headers', () => csv([header.map((name) => name.toUpperCase().replace(' D', '_D')), ...body])],
    ['placeholders', () => csv(respelled((cell) => cell || 'NULL'))],
    ['the day first', () => csv(dates('$3/$2/$1'))],
    ['the month first', () => csv(dates('$2/$3/$1'))],
    ['midnights', () => csv(dates('$1-$2-$3 00:00:00.000'))],
    ['English numbers', () => csv(numbers('en'))],
    ['German numbers', () => csv(numbers('de'), ';')],
    ['French numbers', () => csv(numbers('fr'), ';')],
    ['commas in lists', () => csv(respelled((cell) => cell.replace(';', ',')))],
    ['xlsx', () => workbook({ Sheet1: COUNTRIES })],
    ['JSON', () => JSON.stringify({ results: records })],
    ['JSON Lines', () => records.map((record) => JSON.stringify(record)).join('\n')],
    ['Parquet', () => new Uint8Array(parquetWriteBuffer({ columnData }))],
  ])('gives the same bytes with %s', async (_how, save) => {
    expect(text(await read({ other: await save() }))).toBe(text(await read({ 'a.csv': csv(COUNTRIES) })));
  });

  it('decides codes, placeholders and lists for each column', async () => {
    const found = await factsOf({
      'a.csv':
        'name,dial,iso,size,home,genre\nA,01,NA,NA,"Paris, Texas","Jazz, Pop"\nB,1,ES,"1,358","Rome, Ohio",Pop\n',
    });
    expect(found).toEqual([
      'A | ISO | "NA"',
      'A | dial | "01"',
      'A | genre | "Jazz"',
      'A | genre | "Pop"',
      'A | home | "Paris, Texas"',
      'B | ISO | "ES"',
      'B | dial | "1"',
      'B | genre | "Pop"',
      'B | home | "Rome, Ohio"',
      'B | size | 1358 integer',
    ]);
  });

  it('asks rather than guess a date or a decimal mark', async () => {
    const files = { 'a.csv': 'name;born;mass\nA;01/02/2024;1,234\n' };
    await expect(read(files)).rejects.toThrow(/"01\/02\/2024".*--date-order/);
    await expect(read(files, { dateOrder: 'dmy' })).rejects.toThrow(/"1,234".*--decimal-mark/);
    expect(await factsOf(files, { dateOrder: 'dmy', decimalMark: ',' })).toEqual([
      'A | born | 2024-02-01 date',
      'A | mass | 1.234 decimal',
    ]);
  });

  it('merges rows that agree and keeps namesakes apart', async () => {
    const towns =
      'name,state,population\nSpringfield,Illinois,114000\nSpringfield,Missouri,169000\nSalem,Oregon,175000\n';
    expect(countNamed(await read({ 'a.csv': towns }), 'Springfield')).toBe(2);
    const posts = 'name,born,employer\nAda,1950-01-02,Acme\nAda,1950-01-02,Zenith\nBo,1961-03-04,Acme\n';
    expect(countNamed(await read({ 'a.csv': posts }), 'Ada')).toBe(1);
  });

  it.each([
    ['world-rivers (2).csv', 'name,length\nNile,6650\n', 'river'],
    ['a.csv', 'PRODUCTNAME,PRICE\nChai,18\n', 'product'],
    [
      'a.csv',
      `name,about\n${['Neon', 'Iron', 'Tin'].map((n) => `${n},${n} is a chemical element with a symbol.\n`).join('')}`,
      'element',
    ],
    ['results.csv', 'name,length\nNile,6650\n', undefined],
    ['physics.csv', 'name,low,high\nMass,1.5,2.5\n', undefined],
  ])('finds the noun in %s', async (name, content, noun) => {
    expect((await factsOf({ [name]: content })).find((fact) => fact.includes('| type |'))?.split(' | ')[2]).toBe(noun);
  });

  it.each([
    ['Rank,City,State\n1,Salem,Oregon\n2,Salem,Ohio\n3,Reno,Nevada\n4,Waco,Texas\n', 'Reno | type | city'],
    ['Symbol,Element,Mass\nH,Hydrogen,1\nNa,Sodium,23\n', 'Sodium | symbol | "Na"'],
    ['Author,Book\nAusten,Emma\nAusten,Persuasion\nJoyce,Ulysses\n', 'Emma | author | "Austen"'],
    ['Year,Host,Goals\n1934,Italy,70\n1938,France,84\n1990,Italy,115\n', '? | year | 1938 integer'],
  ])('finds the naming column in %j', async (content, fact) => {
    expect(await factsOf({ 'world_cups.csv': content })).toContain(fact);
  });

  it('refuses a table of things with no header', async () => {
    await expect(read({ 'a.csv': 'Ada,Paris,30,Cook\nBo,Rome,41,Poet\n' })).rejects.toThrow('looks like data');
  });
});

describe('one row a fact', () => {
  const rows = [
    ['Ada_Byron', 'worksAt', 'Acme'],
    ['Ada_Byron', 'age', '31'],
    ['Bo', 'knows', 'Ada_Byron; Cy'],
    ['Bo', 'age', 'unknown'],
    ['1984', 'published_in', '1949'],
    ['Bo', 'likes', '1984'],
  ];
  const expected = [
    '1984 | published in | 1949 integer',
    'Ada Byron | age | 31 integer',
    'Ada Byron | works at | Acme',
    'Bo | knows | Ada Byron',
    'Bo | knows | Cy',
    'Bo | likes | 1984',
  ];

  it.each([
    ['no header', csv(rows, '\t')],
    ['a title', csv([['My facts'], ...rows])],
    ['a header', csv([['Head', 'Relation', 'Tail'], ...rows])],
    ['an odd header', csv([['Who', 'Relationship', 'What'], ...rows])],
    ['the relation last', csv([['source', 'target', 'type'], ...rows.map(([s, p, o]) => [s, o, p])])],
  ])('is read with %s', async (_how, content) => {
    expect(await factsOf({ 'a.txt': content })).toEqual(expected);
  });

  it('keeps a stray quotation mark between tabs', async () => {
    expect(await factsOf({ 'a.tsv': '"Weird Al\tborn_in\tDowney\nBo\tborn_in\tRome\n' })).toEqual([
      '"Weird Al | born in | Downey',
      'Bo | born in | Rome',
    ]);
  });

  it('is told from three columns about things', async () => {
    expect(await factsOf({ 'a.csv': 'animal,diet,home\ncow,grass,farm\nhorse,grass,farm\n' })).toContain(
      'cow | diet | "grass"',
    );
  });

  it.each(['source,target\na,b\n', 'from,to,weight\na,b,2\n', '1 2\n2 3\n'])(
    'needs relation names: %j',
    async (content) => {
      await expect(read({ 'a.txt': content })).rejects.toThrow('no relation names');
    },
  );
});

describe('joined tables', () => {
  const tables = {
    books: 'bookID,title,authorID,copies\n1,Emma,2,1\n2,Ulysses,1,2\n',
    authors: 'id,firstName,lastName,title,mentor\n1,James,Joyce,Mr,2\n2,Jane,Austen,Ms,NULL\n',
    orders: 'orderID,placed\n7,2020-01-31\n8,2020-02-01\n',
    'order-lines': 'orderID,bookID,quantity\n7,1,3\n7,2,5\n',
    'author-books': 'author_id,book_id\n1,1\n1,2\n',
  };
  const files = Object.fromEntries(Object.entries(tables).map(([name, content]) => [`${name}.csv`, content]));

  it('follow keys, and make edges of link tables', async () => {
    const found = await factsOf(files);
    expect(found).toEqual(
      expect.arrayContaining([
        'Emma | author | Jane Austen',
        'Emma | copies | 1 integer',
        'James Joyce | mentor | Jane Austen',
        'James Joyce | title | "Mr"',
        'James Joyce | book | Emma',
        'order 7 | type | order',
        'order 7 | book | Ulysses',
        '? | subject | order 7',
        '? | predicate | book',
        '? | object | Ulysses',
        '? | quantity | 5 integer',
      ]),
    );
    expect(found.filter((fact) => fact.includes('| subject |'))).toHaveLength(2);
  });

  it('make edges of rows that repeat a key with no table of its own', async () => {
    const found = await factsOf({ 'books.csv': tables.books, 'a.csv': 'userId,bookId,stars\n1,1,4\n1,2,5\n2,1,3\n' });
    expect(found.filter((fact) => fact.startsWith('user 1'))).toEqual([
      'user 1 | book | Emma',
      'user 1 | book | Ulysses',
      'user 1 | type | user',
    ]);
    expect(found).toContain('? | stars | 5 integer');
  });

  it('may be the sheets of a workbook', async () => {
    const sheets = Object.entries(tables).map(([name, content]) => [name, Papa.parse<string[]>(content.trim()).data]);
    expect(text(await read({ 'shop.xlsx': await workbook(Object.fromEntries(sheets)) }))).toBe(text(await read(files)));
  });

  it('join by name, and add to the things of another table', async () => {
    const graph = await read({
      'countries.csv': 'name,area\nSpain,5\nFrance,6\n',
      'cities.csv': 'name,country\nParis,france\nLyon,France\n',
      'more.csv': 'country,anthem\nSpain,Marcha Real\nFrance,La Marseillaise\n',
    });
    expect(facts(graph)).toEqual(
      expect.arrayContaining(['Paris | country | France', 'Spain | anthem | "Marcha Real"']),
    );
    expect([countNamed(graph, 'France'), countNamed(graph, 'Spain')]).toEqual([1, 1]);
  });
});

it('does not merge the rows of a wide table by a category in its first text column', async () => {
  const rows = Array.from({ length: 60 }, (_, row) =>
    [row % 2 ? 'Sloop' : 'Ketch', row % 7, row % 3, row % 2, row % 5].join(),
  );
  const found = facts(await read({ 'boats.csv': ['rig,berths,heads,engines,sails', ...rows].join('\n') }));
  expect(found.filter((fact) => fact.endsWith('| rig | "Sloop"'))).toHaveLength(30);
});

it('reads the other tables where one holds only unnamed pairs', async () => {
  const graph = await read({ 'ports.csv': 'name,berths\nKiel,12\nCork,7\n', 'pairs.csv': 'source,target\nx,y\ny,z\n' });
  expect(facts(graph)).toContain('Kiel | berths | 12 integer');
});
