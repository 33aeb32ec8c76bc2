import { describe, expect, it } from 'vitest';
import { mix } from '../../src/common/index.ts';
import { profileGraph } from '../../src/schema/index.ts';
import { facts, read } from '../graph/support.ts';
import { generateUpTo } from '../support/graphs.ts';

const createCsv = (header: string, rowCount: number, createRow: (index: number) => unknown[]) =>
  [header, ...Array.from({ length: rowCount }, (_, index) => createRow(index).join())].join('\n');
const createName = (index: number) =>
  ['Al', 'Bre', 'Cor', 'Dun', 'El', 'Fen'][index % 6] + ['ford', 'wick', 'mere', 'holt', 'by'][Math.floor(index / 6)];
const PREFIXES = '@prefix : <http://example.org/> . @prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .';
const createProfile = async (files) => profileGraph(await read(files));
const listNames = ({ names }) => [...names.nodes()].flatMap((node) => names.getEntity(node)?.answer.label ?? []);
const listTexts = async (source, options = {}) => (await generateUpTo(source, options)).map(({ question }) => question);

describe('sampling', () => {
  const TOWNS = createCsv('town,country,population,postal_code', 30, (index) => [
    createName(index),
    ['France', 'Spain', 'Italy'][index % 3],
    5000 + 731 * index,
    `TW${100 + index}`,
  ]);
  const lexicon = { version: 2, predicates: { 'postal code': { skip: false } } };

  it('asks for no code in a short run, and never combines it with another predicate', async () => {
    const profile = profileGraph(await read({ 'towns.csv': TOWNS }), { lexicon });
    const usesCode = ({ facts }) => facts.some(([, predicate]) => predicate.includes('code'));
    expect((await generateUpTo(profile, { count: 12 })).filter(usesCode)).toEqual([]);
    const withCode = (await generateUpTo(profile, { count: 1000 })).filter(usesCode);
    expect(new Set(withCode.map(({ hops }) => hops))).toEqual(new Set([1]));
  });

  it('does not answer with a town that is labelled as its country', async () => {
    const places = ['Vik', 'Lund', 'Umea'].map(
      (town, index) =>
        `:p${index} a :Place ; rdfs:label "Sweden" ; :country :Sweden ; :mayor :${town}_Mayor , :${town}_Deputy .`,
    );
    const questions = await generateUpTo(
      await read({ 'a.ttl': `${PREFIXES} ${places.join(' ')} :Ann :birthPlace :p0 .` }),
    );
    expect(questions.length).toBeGreaterThan(0);
    const asksByMayor = ({ question, answers }) => /Mayor|Deputy/.test(question) && answers[0].value.includes('/p');
    expect(questions.filter(asksByMayor)).toEqual([]);
  });

  it('ranks the cities of a state, but not the years of a city within its state', async () => {
    const content = createCsv('city,state,year,population', 36, (index) => [
      createName(index % 4),
      ['Ohio', 'Iowa', 'Utah'][Math.floor(index / 4) % 3],
      2014 + Math.floor(index / 12),
      5000 + (mix(index, 1) % 90_000),
    ]);
    const texts = (await listTexts(await read({ 'a.csv': content }), { shapes: ['superlative'] })).join('\n');
    expect(texts).toMatch(/which city had the \w+ population in Ohio in 201\d/);
    expect(texts).not.toContain('year');
  });
});

describe('rows', () => {
  it('are months where each month has one', async () => {
    const content = createCsv('year,month,passengers', 36, (index) => [
      1950 + Math.floor(index / 12),
      1 + (index % 12),
      100 + 7 * index,
    ]);
    const texts = await listTexts(await read({ 'flights.csv': content }), { shapes: ['single'] });
    expect(texts).toContain('What was the number of passengers in March 1951?');
    expect(texts.join()).not.toContain('flight');
  });

  it('go by the entity that they hold the measures of', async () => {
    const { rows } = await createProfile({
      'films.csv': createCsv('id,title', 12, (index) => [index + 1, createName(index)]),
      'reviews.csv': createCsv('id,film_id,votes', 12, (index) => [index + 1, 12 - index, 300 + 17 * index]),
    });
    expect(rows.classes.map(({ entry }) => entry.nameTemplate)).toEqual(['{film}']);
  });

  it('take a time of day only after their date', async () => {
    const content = createCsv('invoice_id,date,time,total', 20, (index) => [
      index + 1,
      `2023-05-0${1 + (index % 3)}`,
      `10:${10 + index}`,
      40 + index,
    ]);
    expect(listNames(await createProfile({ 'a.csv': content }))).toContain('invoice of 1 May 2023 at 10:10');
  });
});

describe('names in a graph', () => {
  it('lose a qualifier that only repeats their class, unless that makes homonyms', async () => {
    const triples = `:a a :Album ; rdfs:label "Crayons (album)" .
      :b a :Album ; rdfs:label "War (album)" . :c a :Song ; rdfs:label "War (song)" .`;
    expect(listNames(await createProfile({ 'a.ttl': PREFIXES + triples }))).toEqual(
      expect.arrayContaining(['Crayons', 'War (album)', 'War (song)']),
    );
  });

  it('are not taken from an IRI that is joined from values', async () => {
    const awards = ['Ann_Leigh', 'Tobin_Reck', 'Mara_Quell'].map(
      (person, index) => `:${person}_200${index} a :Award ; :recipient :${person} ; :year 200${index} .`,
    );
    const names = listNames(await createProfile({ 'a.ttl': PREFIXES + awards.join(' ') }));
    expect(names).toContain('Ann Leigh');
    expect(names).not.toContain('Ann Leigh 2000');
  });

  it('are read from sparse triples whose relation comes last', async () => {
    const rows = Array.from({ length: 10 }, (_, index) =>
      [createName(index), createName(index + 10), index % 2 ? 'isPartOf' : 'nearestCity'].join('\t'),
    );
    expect(facts(await read({ 'a.txt': rows.join('\n') }))).toContain('Alford | nearest city | Elwick');
  });
});

it('skips a predicate that repeats the class of its subjects', async () => {
  const triples = ':Leeds a :Team ; :kind "Team" . :York a :City ; :kind "City" .';
  expect((await createProfile({ 'a.ttl': PREFIXES + triples })).findPredicates('kind')[0].skipCause).toBe('metadata');
});
