import { describe, expect, it } from 'vitest';
import { countNamed, facts, lines, read } from './support.ts';

const YEARS = [2000, 2010, 2020];
const TOWNS = { Quenby: 'Marlshire', Rilston: 'Marlshire', Sorrel: 'Teviot', Tarn: 'Teviot' };
const census = Object.entries(TOWNS).flatMap(([town, county], index) =>
  YEARS.map((year) => ({ id: 101 + index, town, county, year, population: 400 + 97 * index + (year % 100) })),
);
const toCsv = (header: string, rows: unknown[][]) => [header, ...rows].join('\n');
const selectCensus = (...columns: string[]) => census.map((row) => columns.map((column) => row[column]));

describe('a table with a row for each entity and year', () => {
  it.each([
    [
      'by name',
      { 'a.csv': toCsv('town,county,year,population', selectCensus('town', 'county', 'year', 'population')) },
    ],
    [
      'with the county first',
      { 'a.csv': toCsv('county,town,year,population', selectCensus('county', 'town', 'year', 'population')) },
    ],
    [
      'with a repeated id',
      {
        'a.csv': toCsv(
          'town_id,town,county,year,population',
          selectCensus('id', 'town', 'county', 'year', 'population'),
        ),
      },
    ],
    [
      'with a generic measure',
      { 'population.csv': toCsv('town,county,year,value', selectCensus('town', 'county', 'year', 'population')) },
    ],
    [
      'joined to a table of the entities',
      {
        'towns.csv': toCsv(
          'town_id,name,county',
          selectCensus('id', 'town', 'county').filter((_, row) => row % 3 === 0),
        ),
        'census.csv': toCsv('town_id,year,population', selectCensus('id', 'year', 'population')),
      },
    ],
  ])('gives entities and observations of them: %s', async (_how, files) => {
    const graph = await read(files);
    const found = facts(graph);
    expect(found.filter((fact) => fact.startsWith('Quenby'))).toEqual([
      'Quenby | county | "Marlshire"',
      'Quenby | type | town',
    ]);
    expect(found.filter((fact) => fact === '? | town | Quenby')).toHaveLength(YEARS.length);
    expect(found).toContain('? | population | 410 integer');
    expect(countNamed(graph, 'Quenby')).toBe(1);
    expect(graph.tables.filter(({ rowKind }) => rowKind === 'observation').map(({ key }) => key.length)).toEqual([2]);
  });

  it('merges equal rows, and keeps apart rows that differ under one key', async () => {
    const rows = selectCensus('town', 'year', 'population');
    const graph = await read({ 'a.csv': toCsv('town,year,population', [...rows, rows[0], ['Tarn', 2020, 1]]) });
    expect(facts(graph).filter((fact) => fact === '? | type | record')).toHaveLength(rows.length + 1);
  });
});

describe('repeated names', () => {
  it('are one entity in a table of pairs, and a column that depends on the other end belongs to it', async () => {
    const rows = ['Varn,Cold Lantern,1991', 'Varn,Paper Tide,1998', 'Reck,Cold Lantern,1991', 'Quell,Paper Tide,1998'];
    expect(
      facts(await read({ 'a.csv': ['actor,film,year', ...rows].join('\n') })).filter((fact) =>
        /Varn|^Paper/.test(fact),
      ),
    ).toEqual([
      'Paper Tide | type | film',
      'Paper Tide | year | 1998 integer',
      'Varn | film | Cold Lantern',
      'Varn | film | Paper Tide',
      'Varn | type | actor',
    ]);
  });

  it('are homonyms where each row has measures of its own and no time', async () => {
    const rows = ['Lee', 'Clay', 'Polk', 'Knox'].flatMap((name, index) =>
      [0, 1].map((copy) => [name, `State ${2 * index + copy - (index % 2)}`, 50 + 7 * index + copy]),
    );
    const graph = await read({ 'counties.csv': toCsv('name,state,area', rows) });
    expect(countNamed(graph, 'Lee')).toBe(2);
  });

  it('keep the IRIs that a table with one row for each entity has', async () => {
    const found = lines(
      await read({ 'towns.csv': toCsv('town,year,population', selectCensus('town', 'year', 'population')) }),
    );
    expect(found.filter((line) => line.includes('"Tarn"'))[0]).toMatch(/^<http:\/\/querist\.example\/row\/Tarn> /);
  });
});

describe('a column that repeats another', () => {
  it('is dropped if it copies the name of a referenced row', async () => {
    const graph = await read({
      'players.csv': 'player_id,given_name,family_name\nP1,Ilsa,Varn\nP2,Tobin,Reck\n',
      'goals.csv':
        'goal_id,player_id,given_name,family_name,minute\nG1,P1,Ilsa,Varn,4\nG2,P1,Ilsa,Varn,61\nG3,P2,Tobin,Reck,9\n',
    });
    expect(countNamed(graph, 'Ilsa Varn')).toBe(1);
    expect(facts(graph)).toContain('goal G2 | player | Ilsa Varn');
  });

  it('is dropped if it is the code of a label', async () => {
    const content = 'name,soil_code,soil\nAsh,1,clay\nElm,2,sand\nOak,1,clay\nYew,2,sand\n';
    expect(facts(await read({ 'a.csv': content })).filter((fact) => fact.startsWith('Ash'))).toEqual([
      'Ash | soil | "clay"',
    ]);
  });
});
