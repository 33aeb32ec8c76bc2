import { describe, expect, it } from 'vitest';
import { LEXICON_VERSION, mix } from '../../src/common/index.ts';
import { inferredLexicon, profileGraph } from '../../src/schema/index.ts';
import { lines, read, text } from '../graph/support.ts';
import { createHarborDatabase } from '../support/database.ts';
import { generateUpTo } from '../support/graphs.ts';

const toCsv = (...lines: unknown[]) => lines.flat().join('\n');
const range = (length: number) => Array.from({ length }, (_, index) => index);
const createProfile = async (files, tables?) =>
  profileGraph(await read(files), { lexicon: tables && { version: LEXICON_VERSION, tables } });
/** Every text that a question may use for an entity. */
const listNames = ({ names }) =>
  [...names.nodes()].map(names.getEntity).flatMap((mention) => (mention?.isUnique ? mention.text : []));
const listValues = (profile, key: string) => {
  const [{ forward, statistics }] = profile.findPredicates(key);
  return Array.from(statistics.objects, (id: number) => profile.names.getTarget(forward, id));
};

const CENSUS = toCsv(
  'country,year,population',
  ['France', 'Spain', 'Netherlands'].flatMap((country, index) =>
    [2010, 2015].map((year) => `${country},${year},${year + 70 * index + 9000}`),
  ),
);
const RACING = {
  'drivers.csv': 'driverId,forename,surname\n1,Ilsa,Varn\n2,Tobin,Reck\n3,Mara,Quell',
  'races.csv': toCsv(
    'raceId,year,name,attendance',
    range(6).map(
      (index) => `${index + 1},${2015 + (index >> 1)},${index % 2 ? 'Corve' : 'Lorne'} Grand Prix,${9000 + 70 * index}`,
    ),
  ),
  'results.csv': toCsv(
    'resultId,raceId,driverId,laps',
    range(18).map((index) => `${index + 1},${1 + (index % 6)},${1 + Math.floor(index / 6)},${40 + index}`),
  ),
};

describe('a row with no name', () => {
  it('is an observation of an entity at a time', async () => {
    const profile = await createProfile({ 'a.csv': CENSUS });
    expect(listNames(profile)).toEqual(expect.arrayContaining(['France', 'France in 2015', 'the Netherlands in 2010']));
    const [{ kind, classId, namePredicate, qualifierPredicates }] = profile.rows.classes;
    expect([kind, namePredicate.semantics.role, qualifierPredicates[0].semantics.role]).toEqual([
      'observation',
      'name',
      'qualifier',
    ]);
    const { observation, isDescribed } = profile.names.getEntity(profile.types.getMembers(classId)[0]);
    expect([isDescribed, observation.subject.text, observation.qualifier]).toEqual([true, 'France', 'in 2010']);
  });

  it('is described through the rows that it refers to', async () => {
    const names = listNames(await createProfile(RACING));
    expect(names).toEqual(
      expect.arrayContaining(['the 2017 Corve Grand Prix', 'Mara Quell in the 2016 Lorne Grand Prix']),
    );
    expect(names.filter((name) => /^(result )?\d+$/.test(name))).toEqual([]);
  });

  it.each([
    [
      'orders.csv',
      'order_id,customer,placed,total',
      ['1,Varn,2023-05-03,9', '2,Reck,2023-05-03,7', '3,Varn,2023-06-01,8'],
      'the order of 3 May 2023 for Varn',
    ],
    ['regattas.csv', 'year,winner,crowd', ['1990,Lorne,900', '1991,Corve,700', '1992,Lorne,800'], 'the 1991 regatta'],
    [
      'a.csv',
      'year,month,passengers',
      range(24).map((index) => `${1990 + (index & 1)},${1 + (index >> 1)},${index}`),
      'March 1991',
    ],
    [
      'matches.csv',
      'date,home,away,goals',
      range(12).map(
        (index) =>
          `2020-03-1${index >> 1},${'Ash Elm Oak Yew'.split(' ').filter((_, team) => team === index % 4)},${'Elm Oak Yew Ash'.split(' ')[index % 4]},${index}`,
      ),
      'the match between Ash and Elm on 10 March 2020',
    ],
    ['regattas.csv', 'year,edition,winner', ['1990,I,Lorne', '1991,II,Corve', '1992,III,Lorne'], 'Regatta II'],
  ])('is an event in %s', async (name, header, rows, expected) => {
    expect(listNames(await createProfile({ [name]: toCsv(header, rows) }))).toContain(expected);
  });

  it('is described in a database', async () => {
    const names = listNames(await createProfile({ 'harbor.db': createHarborDatabase().serialize() }));
    expect(names).toEqual(expect.arrayContaining(['the invoice of 10 January 2023', 'Uskay in 2010']));
  });

  it('cannot be named if another row has the same description', async () => {
    const names = listNames(await createProfile({ 'a.csv': `${CENSUS}\nSpain,2015,1` }));
    expect(names.filter((name) => name.startsWith('Spain in'))).toEqual(['Spain in 2010']);
  });

  it('is never called by a serial number, unless the lexicon asks for it', async () => {
    const createTickets = (prefix: string) => ({
      'tickets.csv': toCsv(
        'ticket_id,hours',
        range(5).map((index) => `${prefix}${index + 1},${index + 3}`),
      ),
    });
    expect(listNames(await createProfile(createTickets('')))).not.toContain('ticket 2');
    expect(listNames(await createProfile(createTickets(''), { ticket: { nameTemplate: '{name}' } }))).toContain(
      'ticket 2',
    );
    expect(listNames(await createProfile(createTickets('INC')))).toContain('ticket INC2');
  });

  it('takes its noun, key and template from the lexicon', async () => {
    const entry = { noun: 'finish', rowKind: 'event' };
    expect(listNames(await createProfile(RACING, { row: entry }))).toContain(
      "Mara Quell's finish in the 2016 Lorne Grand Prix",
    );
    const profile = await createProfile(RACING, { race: { nameTemplate: 'the {name} of {year}' } });
    expect(listNames(profile)).toContain('Mara Quell in the Lorne Grand Prix of 2016');
    expect(inferredLexicon(profile).tables.row).toEqual({
      rowKind: 'observation',
      key: ['driver', 'race'],
      nameTemplate: '{driver} in {race}',
    });
  });
});

describe('questions about rows', () => {
  const listQuestions = async (files, shape) =>
    (await generateUpTo(await createProfile(files), { count: 40, shapes: [shape] }))
      .map(({ question }) => question)
      .join('\n');

  it('rank the observations of one year, or of one entity', async () => {
    const rows = ['France', 'Spain', 'Kenya', 'Peru'].flatMap((country, index) =>
      range(8).map((row) =>
        [country, 2010 + (row >> 1), row % 2 ? 'Male' : 'Female', 5000 + (mix(index, row) % 900)].join(),
      ),
    );
    const questions = await listQuestions({ 'a.csv': toCsv('entity,year,sex,population', rows) }, 'superlative');
    expect(questions).toMatch(/which country had the \w+ population .*in 201\d\?/i);
    expect(questions).toMatch(/which year did (France|Spain|Kenya|Peru) have/);
    expect(questions).not.toMatch(/did (Fem|M)ale/);
  });

  it('take a description as a topic', async () => {
    const questions = await generateUpTo(await createProfile(RACING), {
      count: 1,
      topics: ['the 2016 Corve Grand Prix'],
    });
    expect(questions.map(({ facts }) => facts.join().includes('2016 Corve Grand Prix'))).toEqual([true]);
  });

  it('put a day after "on"', async () => {
    const rows = range(6).map((index) => `2023-05-1${index},${7 * index + 2}`);
    expect(await listQuestions({ 'a.csv': toCsv('date,rainfall_mm', rows) }, 'single')).toContain(
      'rainfall on 13 May 2023, in millimeters?',
    );
  });
});

describe('in RDF', () => {
  const PREFIXES = `@prefix : <http://e.org/> . @prefix dcat: <http://www.w3.org/ns/dcat#> .
    @prefix xsd: <http://www.w3.org/2001/XMLSchema#> .`;

  it('a qualified relation is asked as the direct relation that its role names', async () => {
    const triples = `:Archive :relation [ dcat:hadRole :partOf ; :agent :Ministry ], [ dcat:hadRole :funder ; :agent :Trust ] .`;
    const profile = await createProfile({ 'a.ttl': PREFIXES + triples });
    const asked = profile.predicates.filter(({ skipReason }) => !skipReason);
    expect(asked.map(({ phrasing }) => phrasing.label).sort()).toEqual(['funder', 'part of']);
    expect(listValues(profile, 'part of').map(({ text }) => text)).toEqual(['Ministry']);
    const converted = text(profile.graph);
    expect(lines(await read({ 'a.nt': converted }))).toEqual(lines(profile.graph));
  });

  it('an event with no label is described by its date and party', async () => {
    const events = range(6).map(
      (index) =>
        `[] a :Inspection ; :site :${['Mill', 'Quay'][index % 2]} ; :date "2021-0${1 + (index >> 1)}-04"^^xsd:date ; :faults ${index} .`,
    );
    const names = listNames(await createProfile({ 'a.ttl': PREFIXES + events.join('\n') }));
    expect(names).toContain('the inspection of 4 February 2021 in Quay');
  });
});

describe('display', () => {
  it.each([
    ['painters.csv', ['"Varn, Ilsa"', '"Reck, Tobin, Jr."', 'Quell'], ['Ilsa Varn', 'Tobin Reck Jr.', 'Quell']],
    ['towns.csv', ['"Paris, Texas"', '"Rome, Ohio"'], ['Paris, Texas', 'Rome, Ohio']],
    ['majors.csv', ['HISTORY OF ART', 'MINING ENGINEERING II'], ['History of Art', 'Mining Engineering II']],
    ['agencies.csv', ['NASA', 'ESA', 'JAXA'], ['NASA', 'ESA', 'JAXA']],
    ['firms.csv', ['Ash &amp; Elm', 'R&D'], ['Ash & Elm', 'R&D']],
  ])('gives the names in %s as people write them', async (file, stored, expected) => {
    const { names } = await createProfile({
      [file]: toCsv(
        'name,size',
        stored.map((name, index) => `${name},${index + 2}`),
      ),
    });
    expect(expected.map((name) => names.getEntity(names.find(name)[0]).answer.label)).toEqual(expected);
  });

  it('names months, and rounds a quotient but does not offer it as a clue', async () => {
    const profile = await createProfile({
      'a.csv': 'name,birth month,rent per month,share\nAda,8,8,28.5714285714\nBo,12,12,0.00123456',
    });
    const listLabels = (key: string) => listValues(profile, key).map(({ answer }) => answer.label);
    expect(['birth month', 'rent per month', 'share'].map(listLabels)).toEqual([
      ['August', 'December'],
      ['8', '12'],
      ['28.57', '0.00123'],
    ]);
    expect(listValues(profile, 'share').map(({ isUnique }) => isUnique)).toEqual([false, false]);
  });

  it('does not offer a value as a clue if a list in another cell contains it', async () => {
    const composers = ['Varn', 'Ilsa Varn & Tobin Reck', 'Quell', 'Fenn/Ashe', 'Ashe'];
    const triples = composers.map((name, index) => `<x:t${index}> <http://e.org/composer> "${name}" .`);
    const clues = listValues(await createProfile({ 'a.nt': triples.join('\n') }), 'composer').filter(
      ({ isUnique }) => isUnique,
    );
    expect(clues.map(({ answer }) => answer.label)).toEqual(['Ilsa Varn & Tobin Reck', 'Quell']);
  });
});
