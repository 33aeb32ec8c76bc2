import * as fc from 'fast-check';
import iconv from 'iconv-lite';
import { describe, expect, it } from 'vitest';
import { InputError } from '../../src/common/index.ts';
import { getFuzzParameters } from '../support/mutations.ts';
import { countNamed, factsOf, read, text } from './support.ts';

/** "a,b / c,d" is two lines. */
const toCsv = (rows: string) => `${rows.split(' / ').join('\n').replaceAll('~~', '')}\n`;
const readCsv = (rows: string, options?) => read({ 'a.csv': toCsv(rows) }, options);
const readFacts = (rows: string, options?) => factsOf({ 'a.csv': toCsv(rows) }, options);
const readReport = async (rows: string, options?) => (await readCsv(rows, options)).tableReports;
/** Each table as it was understood, in the notation of `toCsv`. */
const readTables = async (rows: string, options?) =>
  (await readReport(rows, options)).map(({ columns, preview }) => [columns, ...preview].join(' / '));

const PORTS = 'port,coast,berths / Avon,West,14 / Brora,North,31 / Cley,East,22';

describe('headers', () => {
  it.each([
    `Harbours of the island, spring term / ${PORTS}`,
    `Harbours,Form 4,2024 / ${PORTS}`,
    `Name:,Jo,Date:,3 May / Set:,B,Room:,12 / ${PORTS}`,
    `Exported,2024-03-01,admin / ~~ / ${PORTS}`,
    `Author,Jo Vance / Version,3 / Date,2024-03-01 / ~~ / ${PORTS}`,
    `,Harbour list, / ${PORTS}`,
    `${PORTS} / ~~ / Figures are provisional,, / 1 Includes the marina,,`,
    `${PORTS.replace(' / Cley', ' / port,coast,berths / Cley')}`,
    `${PORTS.replaceAll(' / ', ' / ,, / ')}`,
  ])('finds the table in %s', async (rows) => {
    expect(await readTables(rows)).toEqual([PORTS]);
  });

  it.each([
    ['port,Cargo,,Ferry, / ,in,out,in,out', 'port,Cargo in,Cargo out,Ferry in,Ferry out'],
    [',Cargo,Cargo,Ferry,Ferry / port,in,out,in,out', 'port,Cargo in,Cargo out,Ferry in,Ferry out'],
    [
      'port,Cargo,,Ferry, / ,in,out,in,out / ,t,t,cars,cars',
      'port,Cargo in (t),Cargo out (t),Ferry in (cars),Ferry out (cars)',
    ],
    ['port,depth,Ferry,,staff / ,,in,out,', 'port,depth,Ferry in,Ferry out,staff'],
    ['port,cranes,cranes,Cranes,tugs', 'port,cranes,cranes 2,Cranes 3,tugs'],
  ])('joins or separates the headers %s', async (header, expected) => {
    const [{ columns }] = await readReport(`${header} / Avon,11,3,7,8 / Brora,14,2,9,5 / Cley,6,10,4,13`);
    expect(columns.join()).toBe(expected);
  });

  it('takes the header row from the option', async () => {
    const rows = 'Tiere,Liste / Tier,Laut / Hund,wau / Kuh,muh';
    expect(await readTables(rows, { headerRow: 2 })).toEqual(['Tier,Laut / Hund,wau / Kuh,muh']);
    await expect(readCsv(rows, { headerRow: 9 })).rejects.toThrow('row 9 is empty or missing');
    await expect(readCsv(rows, { headerRow: 0 })).rejects.toThrow('whole number from 1');
  });
});

describe('several tables on a sheet', () => {
  const LIGHTS = 'lighthouse,range / Skerry,18 / Tarbet,24';
  it.each([
    [`${PORTS} / ~~ / ${LIGHTS}`, LIGHTS],
    [`Ports / ${PORTS} / Lights / ${LIGHTS}`, LIGHTS],
    [`${PORTS} / island,area / Skerry,18 / Tarbet,24`, 'island,area / Skerry,18 / Tarbet,24'],
    [`${PORTS} / ,, / ship,owner, / Tern,Mott, / Wren,Nash,`, 'ship,owner / Tern,Mott / Wren,Nash'],
    [
      'port,coast,berths,,lighthouse,range / Avon,West,14,,Skerry,18 / Brora,North,31,,Tarbet,24 / Cley,East,22,,,',
      LIGHTS,
    ],
  ])('separates %s', async (rows, second) => {
    expect(await readTables(rows)).toEqual([PORTS, second]);
  });

  it('continues a table in a second block of columns', async () => {
    expect(text(await readCsv('port,berths,port,berths / Avon,14,Cley,22 / Brora,31,Deal,9'))).toContain('Deal');
    expect(await readFacts('port,berths,port,berths / Avon,14,Cley,22 / Brora,31,Deal,9')).toEqual(
      await readFacts('port,berths / Avon,14 / Brora,31 / Cley,22 / Deal,9'),
    );
  });

  it('refuses more tables than the limit', async () => {
    const tables = Array.from({ length: 201 }, (_, index) => `item${index},size${index} / a,1 / b,2`);
    await expect(readCsv(tables.join(' / ~~ / '))).rejects.toThrow('over 200 tables');
  });
});

describe('aggregate rows', () => {
  it.each([
    `${PORTS} / TOTAL,,67 / Mean,,22.3 / Max,,31 / Std dev,,8.5`,
    PORTS.replace(' / ', ' / All ports,,67 / '),
    PORTS.replace(' / ', ' / Total,,67 / '),
    `${PORTS} / Total (incl. marinas),,90`,
    `${PORTS} / ,,67`,
    `${PORTS} / ,Total,67`,
    `${PORTS} / Average:,-,22`,
    `${PORTS} / Gesamt,,67`,
    `${PORTS.replace(' / Cley', ' / Mainland total,,45 / Cley')} / Isles total,,22 / Grand Total,,67`,
  ])('are dropped from %s', async (rows) => {
    expect(await readTables(rows)).toEqual([PORTS]);
  });

  it.each([
    ['area,sheep / Wales,1312 / Gwent,405 / Powys,611 / Dyfed,296', ['Wales']],
    [
      'area,sheep / North,710 / Ayr,400 / Bute,310 / South,955 / Cowal,655 / Dee,300 / Scotia,1665',
      ['North', 'South', 'Scotia'],
    ],
    [
      'country,code,gdp / Chad,TCD,12 / Peru,PER,240 / Fiji,FJI,5 / South Africa,ZAF,400 / High income,HIC,6000 / World,WLD,9000',
      ['High income', 'World'],
    ],
    [
      'town,sex,people / Ayr,Total,30 / Bute,Total,70 / Ayr,Male,14 / Bute,Male,33 / Ayr,Female,16 / Bute,Female,37',
      ['Total'],
    ],
  ])('are told by their numbers in %s', async (rows, dropped) => {
    const kept = rows.split(' / ').filter((row) => !row.split(',').some((cell) => dropped.includes(cell)));
    expect(text(await readCsv(rows))).toBe(text(await readCsv(kept.join(' / '))));
  });

  it('are reported with their rows', async () => {
    expect(await readReport(`Ports / ${PORTS} / Mean,,22.3`)).toMatchObject([
      {
        source: 'a.csv',
        title: 'Ports',
        headerRows: [2],
        rowCount: 3,
        skipped: [{ rows: [1] }, { reason: 'totals and other aggregates', rows: [6], rowCount: 1 }],
      },
    ]);
  });
});

describe('a clean table is unchanged', () => {
  it.each([
    'film,gross / Heat,187 / Alien,104 / Total Recall,261',
    'film,director,awards / Heat,Mann,1 / Alien,Scott,2 / Total Recall,Verhoeven,3',
    'company,country,staff / Shell,UK,90 / Eni,Italy,33 / Total,France,102',
    'event,visitors / Olympics,420 / Expo,310 / World Cup,900',
    'dog,weight / Rex,12 / Fido,9 / Max,30',
    'song,plays / Style,120 / Lover,90 / Mean,75 / Red,40',
    'eclipse,type,minutes / Saros 1,Total,4 / Saros 2,Partial,1 / Saros 3,Annular,3 / Saros 4,Total,6',
    'pupil,rating,mark / Al,Good,7 / Bea,Poor,3 / Cy,Average,5',
    'english,french / half,moitié / average,moyenne / sum,somme',
    'item,price / Pen,100 / Ink,200 / Pad,300 / Desk,600',
    'name,nickname,award / Al,Ace,Gold / Bea,, / Cy,Kid,Silver / Di,,',
    'nickname,name,age / Ace,Al,30 / ,Bea,31 / Kid,Cy,35 / ,Di,29',
    'name,country,age / Al,Peru,30 / Bea,,31 / Cy,Peru,35 / Di,,29',
    'pupil,grade / Al,A* / Bea,A / Cy,B',
    'hotel,stars / Ritz,5* / Ibis,3* / Park,4*',
    'pokemon,type / Eevee,normal / Ditto,normal / Onix,rock',
    'character,name / !,bang / """",quote / #,hash',
    'country,population,currency / Peru,34,sol / Chad,18,franc',
    'soldier,age,unit / Al,30,Signals / Bo,22,Rifles',
    'gene,chromosome / SRY,Y / DMD,X / F8,X',
    'shop,Bread,Milk / Aldi,1,2 / Lidl,3,4',
    'abbey,year founded / Thorne,Ancient / Ulver,1622 / Varley,1845',
    'planet,moons,rings / Mars,2,0 / Vulcan,unknown,unknown / Saturn,146,7',
  ])('%s', async (rows) => {
    const [{ columns, preview, changes, skipped }, ...others] = await readReport(rows);
    expect([[columns, ...preview].join(' / '), changes, skipped, others]).toEqual([
      rows.replace('""""', '"'),
      [],
      [],
      [],
    ]);
  });

  it('keeps the columns after a spacer column', async () => {
    expect(await readTables('port,coast,,berths,cranes / Avon,West,,14,2 / Brora,North,,31,5')).toHaveLength(1);
    expect(await readTables('country,area,,capital,currency / Peru,128,,Lima,sol / Fiji,18,,Suva,dollar')).toHaveLength(
      1,
    );
  });
});

describe('groups', () => {
  const expected = 'coast,port,berths / West,Avon,14 / West,Bude,31 / East,Cley,22 / East,Deal,9';
  it.each([
    'coast,port,berths / West,Avon,14 / ,Bude,31 / East,Cley,22 / ,Deal,9',
    'coast,port,berths / West,Avon,14 / ditto,Bude,31 / East,Cley,22 / Ditto,Deal,9',
    "coast,port,berths / West,Avon,14 / 〃,Bude,31 / East,Cley,22 / '',Deal,9",
    'coast,port,berths / West,, / ,Avon,14 / ,Bude,31 / East,, / ,Cley,22 / ,Deal,9',
    'coast,port,berths / West,,45 / ,Avon,14 / ,Bude,31 / East,,31 / ,Cley,22 / ,Deal,9',
    'coast,port,berths / West,Total,45 / ,Avon,14 / ,Bude,31 / East,Total,31 / ,Cley,22 / ,Deal,9',
    'coast,port,berths / West,Avon,14 / ,Bude,31 / ,Subtotal,45 / East,Cley,22 / ,Deal,9 / ,Subtotal,31',
  ])('are filled down in %s', async (rows) => {
    expect(await readTables(rows)).toEqual([expected]);
  });

  it.each([
    [
      'port,region / Avon,West / Bude, / Cley,East / Deal,',
      'port,region / Avon,West / Bude,West / Cley,East / Deal,East',
    ],
    [
      'sea,coast,port / Irish,West,Avon / ,,Bude / ,North,Cley / Celtic,West,Deal / ,,Eype',
      'sea,coast,port / Irish,West,Avon / Irish,West,Bude / Irish,North,Cley / Celtic,West,Deal / Celtic,West,Eype',
    ],
    [
      'port,berths,tugs / West,, / Avon,14,1 / Bude,31,2 / East,, / Cley,22,4 / Deal,9,3',
      'port,berths,tugs,group / Avon,14,1,West / Bude,31,2,West / Cley,22,4,East / Deal,9,3,East',
    ],
  ])('are read in %s', async (rows, table) => {
    expect(await readTables(rows)).toEqual([table]);
  });

  it('are filled down in a glossary', async () => {
    const rows =
      'unit,term,definition / Cells,nucleus,holds the genes / ,membrane,encloses a cell / Forces,mass,amount of matter / ,weight,pull of gravity';
    expect(await readFacts(rows)).toEqual(await readFacts(rows.replace(' ,m', ' Cells,m').replace(' ,w', ' Forces,w')));
  });

  it('are filled down in a table of triples', async () => {
    expect(await readFacts('subject,predicate,object / Ada,knows,Bo / ,likes,Cy / Bo,knows,Cy / ,likes,Ada')).toContain(
      'Bo | likes | Ada',
    );
  });
});

describe('reshaping', () => {
  const LONG = 'port,year,cargo / Avon,2010,14 / Avon,2020,19 / Bude,2010,31 / Bude,2020,27';
  const valueRows = LONG.replace('cargo', 'value');
  it.each([
    ['port,2010,2020 / Avon,14,19 / Bude,31,27', valueRows],
    ['port,2010 [YR2010],2020 [YR2020] / Avon,14,19 / Bude,31,27', valueRows],
    ['Profit by port / port,2010,2020* / Avon,14,19 / Bude,31,27', LONG.replace('cargo', 'Profit')],
    ['port,cargo, / ,2010,2020 / Avon,14,19 / Bude,31,27', LONG],
    ['port,indicator,2010,2020 / Avon,cargo,14,19 / Bude,cargo,31,27', LONG],
    [
      'port,2010,,2020, / ,cargo,ships,cargo,ships / Avon,14,1,19,2 / Bude,31,3,27,4',
      'port,year,cargo,ships / Avon,2010,14,1 / Avon,2020,19,2 / Bude,2010,31,3 / Bude,2020,27,4',
    ],
    [',Avon,Bude / coast,West,East / berths,14,31', 'name,coast,berths / Avon,West,14 / Bude,East,31'],
    ['Feature,Avon,Bude,Cley / Depth,9,7,4 / Area,14,31,22', 'name,Depth,Area / Avon,9,14 / Bude,7,31 / Cley,4,22'],
    [
      'Country,Peru,Fiji / Capital,Lima,Suva / Currency,sol,dollar',
      'Country,Capital,Currency / Peru,Lima,sol / Fiji,Suva,dollar',
    ],
  ])('turns %s into long form', async (rows, expected) => {
    expect(await readTables(rows)).toEqual([expected]);
  });

  it('adds the year of each file, and of each titled block', async () => {
    const [early, late] = ['port,cargo / Avon,14 / Bude,31', 'port,cargo / Avon,19 / Bude,27'];
    const expected = await readFacts(LONG);
    expect(await factsOf({ '2010.csv': toCsv(early), '2020.csv': toCsv(late) })).toEqual(expected);
    expect(await readFacts(`2010 / ${early} / ~~ / 2020 / ${late}`)).toEqual(expected);
  });
});

describe('cells', () => {
  /** The values of one column, for the rows A, B, C and so on. */
  async function readValues(header: string, cells: string[]) {
    const rows = cells.map((cell, index) => `${'ABCDEF'[index]}a,"${cell}"`);
    const found = await factsOf({ 'a.csv': [`name,${header}`, ...rows, ''].join('\n') });
    return found.map((fact) => fact.replace(/a \| .* \| /, ':').replaceAll('"', '')).join(' ');
  }

  it.each<[string, string[], string]>([
    ['coast', ['West†', 'West', 'East [note 2]', 'East', 'North¹'], 'A:West B:West C:East D:East E:North'],
    [
      'berths[a]',
      ['1,400[3][4]', '31*', '22 (est.)', '9', '7', '5'],
      'A:1400 integer B:31 integer C:22 integer D:9 integer E:7 integer F:5 integer',
    ],
    ['mass', ['2 kg', '500 g', '3 kg'], 'A:2 decimal B:0.5 decimal C:3 decimal'],
    ['mass', ['2 kg', '5 m', '3 kg'], 'A:2 kg B:5 m C:3 kg'],
    ['cost', ['$1.2 million', '$900,000', '$3bn'], 'A:1200000 integer B:900000 integer C:3000000000 integer'],
    ['decade', ['1980s', '1990s'], 'A:1980s B:1990s'],
    ['residents', ['12.400', '870', '3.051'], 'A:12400 integer B:870 integer C:3051 integer'],
    ['density', ['1.204', '2', '7.874'], 'A:1.204 decimal B:2 decimal C:7.874 decimal'],
    ['built', ['ca. 1200', '1350?', '1611'], 'A:1200 integer B:1350 integer C:1611 integer'],
    ['began', ['27 BC', 'AD 14', 'c. 300 BCE'], 'A:-0027 gYear B:0014 gYear C:-0300 gYear'],
    ['opened', ['Sept 1999', '03/2004', '2011-07'], 'A:1999-09 gYearMonth B:2004-03 gYearMonth C:2011-07 gYearMonth'],
    ['opened', ['1877-02-24', '21143'], 'A:1877-02-24 date B:1957-11-19 date'],
    ['season', ['2009-10', '2010-11'], 'A:2009-10 B:2010-11'],
    ['open', ['✓', '', '✔'], 'A:true boolean B:false boolean C:true boolean'],
    ['open', ['✓', '✗', ''], 'A:true boolean B:false boolean'],
    ['crop', ['- oats\n- rye', 'rye'], 'A:oats A:rye B:rye'],
    ['crops', ['oats, rye, and flax', 'rye and oats', 'oats'], 'A:flax A:oats A:rye B:oats B:rye C:oats'],
    [
      'members',
      ['Peru, Trinidad and Tobago', 'Peru, Chad and Fiji', 'Chad'],
      'A:Peru A:Trinidad and Tobago B:Chad B:Fiji B:Peru C:Chad',
    ],
    ['country', ['Bosnia and Herzegovina', 'Peru'], 'A:Bosnia and Herzegovina B:Peru'],
  ])('reads the column %s of %j', async (header, cells, expected) => {
    expect(await readValues(header, cells)).toBe(expected);
  });

  it('asks about a point that may separate thousands', async () => {
    await expect(readValues('length', ['1.200', '560'])).rejects.toThrow('--decimal-mark');
  });

  it('converts the units of a unit column, and does not rank currencies', async () => {
    expect(await readFacts('part,length,length unit / Rod,2,m / Pin,30,mm / Bar,1,m')).toContain(
      'Pin | length (m) | 0.03 decimal',
    );
    expect(await readFacts('part,price,currency / Rod,2,EUR / Pin,300,JPY')).toContain('Pin | price | "300 JPY"');
  });

  it.each([
    ['windows-1252', 'José'],
    ['windows-1252', 'Tromsø'],
    ['windows-1252', 'Côte d’Ivoire'],
    ['windows-1252', 'Fee in £'],
    ['windows-1252', 'Dock of 3 km²'],
    ['windows-1251', 'Москва'],
    ['shift_jis', '東京の港'],
  ])('decodes %s in %s', async (encoding, name) => {
    const graph = await read({ 'a.csv': iconv.encode(toCsv(`${PORTS} / ${name},West,5`), encoding) });
    expect(countNamed(graph, name)).toBe(1);
  });
});

it('reads any arrangement of such cells, or throws an InputError', async () => {
  const cell = fc.constantFrom(
    '',
    '',
    '',
    'port',
    'area',
    'Avon',
    'Bude*',
    'Total',
    '2010',
    '2020',
    '14',
    '28',
    '"',
    'x',
    '2 kg',
    'unit',
    'g',
    'value',
    'indicator',
    'Set:',
    '5 BC',
    'a, b and c',
  );
  const rows = fc.array(fc.array(cell, { minLength: 1, maxLength: 6 }), { minLength: 1, maxLength: 9 });
  const property = fc.asyncProperty(rows, fc.nat(6), async (cells, width) => {
    const lines = cells.map((row) =>
      Array.from({ length: width || row.length }, (_, index) => `"${(row[index] ?? '').replace('"', '""')}"`),
    );
    const result = await read({ 'a.csv': `${lines.join('\n')}\n` }).catch((error) => error);
    if (result instanceof Error && !(result instanceof InputError)) throw result;
    expect(result instanceof InputError ? result.message : text(result)).not.toMatch(/undefined|NaN/);
  });
  await fc.assert(property, getFuzzParameters(300));
});
