import { Store } from 'oxigraph';
import { describe, expect, test } from 'vitest';
import { openEndpoint } from '../../src/generate/endpoint/index.ts';
import { readGraph, toNTriples } from '../../src/index.ts';
import { generateUpTo } from '../support/graphs.ts';
import { startMockServer } from '../support/mock-server.ts';

const PREFIXES = Object.entries({
  wd: 'http://www.wikidata.org/entity/',
  wds: 'http://www.wikidata.org/entity/statement/',
  wdv: 'http://www.wikidata.org/value/',
  wdt: 'http://www.wikidata.org/prop/direct/',
  p: 'http://www.wikidata.org/prop/',
  ps: 'http://www.wikidata.org/prop/statement/',
  psv: 'http://www.wikidata.org/prop/statement/value/',
  wikibase: 'http://wikiba.se/ontology#',
  rdfs: 'http://www.w3.org/2000/01/rdf-schema#',
  xsd: 'http://www.w3.org/2001/XMLSchema#',
}).map(([name, iri]) => `@prefix ${name}: <${iri}> .`);
const UNITS = { m: 'wd:Q11573', cm: 'wd:Q174728' };

/** `label` is the only correct way to show the date, if there is one. */
const PEOPLE = [
  { name: 'Alda Brenn', date: '1450-01-01', precision: 9, label: '1450', height: 166, unit: 'cm' },
  { name: 'Boris Calder', date: '1721-06-01', precision: 10, label: 'June 1721', height: 1.89, unit: 'm' },
  { name: 'Cora Dunmore', date: '1900-01-01', precision: 11, label: '1 January 1900', height: 1.71, unit: 'm' },
  { name: 'Dario Ellery', date: '1801-01-01', precision: 7, height: 1.58, unit: 'm' },
  { name: 'Edith Farrow', date: '1564-05-03', precision: 11, isJulian: true, height: 1.64, unit: 'm' },
  { name: 'Felix Garnet', date: '1950-03-14', precision: 11, label: '14 March 1950', height: 190, unit: 'cm' },
  { name: 'Greta Holm', date: '1950-01-01', precision: 9, height: 1.77, unit: 'm' },
  { name: 'Hugo Ivers', date: '1972-11-23', precision: 11, label: '23 November 1972', height: 1.93, unit: 'm' },
  { name: 'Ines Jarrow', date: '1988-08-09', precision: 11, label: '9 August 1988', height: 1.52, unit: 'm' },
];

function createTurtle(hasStatements: boolean) {
  const claims = PEOPLE.flatMap(({ name, date, precision, isJulian, height, unit }, index) => {
    const [subject, time, amount] = [
      `wd:Q90${index}`,
      `"${date}T00:00:00Z"^^xsd:dateTime`,
      `"+${height}"^^xsd:decimal`,
    ];
    const direct = `${subject} rdfs:label "${name}"@en ; wdt:P31 wd:Q5 ; wdt:P569 ${time} ; wdt:P2048 ${amount} .`;
    const statements = `${subject} p:P569 wds:t${index} ; p:P2048 wds:h${index} .
      wds:t${index} ps:P569 ${time} ; psv:P569 wdv:t${index} .
      wdv:t${index} wikibase:timeValue ${time} ; wikibase:timePrecision ${precision} ;
        wikibase:timeCalendarModel wd:${isJulian ? 'Q1985786' : 'Q1985727'} .
      wds:h${index} ps:P2048 ${amount} ; psv:P2048 wdv:h${index} .
      wdv:h${index} wikibase:quantityAmount ${amount} ; wikibase:quantityUnit ${UNITS[unit]} .`;
    return hasStatements ? [direct, statements] : direct;
  });
  const properties = Object.entries({ P31: 'instance of', P569: 'date of birth', P2048: 'height' }).map(
    ([id, label]) => `wd:${id} rdfs:label "${label}"@en ; wikibase:directClaim wdt:${id} ; wikibase:claim p:${id} .`,
  );
  return [...PREFIXES, ...claims, ...properties, 'wd:Q5 rdfs:label "human"@en .'].join('\n');
}

const readDump = (hasStatements: boolean) => readGraph({ name: 'dump.ttl', content: createTurtle(hasStatements) });

async function serveDump(hasStatements: boolean) {
  const store = new Store();
  store.load([...toNTriples(await readDump(hasStatements))].join(''), { format: 'application/n-triples' });
  const { url } = await startMockServer((response, { body }) =>
    response.end(store.query(new URLSearchParams(body).get('query'), { results_format: 'json' })),
  );
  return openEndpoint(url);
}

const listFacts = (questions, predicate: RegExp) =>
  questions.flatMap(({ facts }) => facts.filter((fact) => predicate.test(fact[1])));
const findPerson = (name: string) => PEOPLE.find((person) => person.name === name);

describe.each([
  ['a dump', readDump],
  ['an endpoint', serveDump],
])('Wikidata as %s', (_name, openSource) => {
  test('gives dates at their precision, and quantities in one named unit', async () => {
    const questions = await generateUpTo(await openSource(true), { count: 300, writer: 'grammar' });
    const dates = new Map(listFacts(questions, /birth/).map(([name, , date]) => [name, date]));
    expect(dates).toEqual(new Map(PEOPLE.flatMap(({ name, label }) => (label ? [[name, label]] : []))));

    const heightQuestions = questions.filter(({ sparql }) => sparql.includes('P2048'));
    const units = listFacts(heightQuestions, /height/).map(([name]) => findPerson(name).unit);
    expect(new Set(units)).toEqual(new Set(['m']));
    const lookups = heightQuestions.filter(({ answers }) => answers[0].datatype?.endsWith('decimal'));
    expect(lookups.length).toBeGreaterThan(0);
    for (const { question } of lookups) expect(question).toContain('meters');

    const isOrdering = ({ sparql }) => /MAX|MIN|FILTER|IF\(|ORDER/.test(sparql);
    const orderings = questions.filter(isOrdering);
    // Each predicate has inexact values, so only pairs of exact ones can be ordered.
    expect(orderings.length).toBeGreaterThan(0);
    for (const { mentions, question } of orderings)
      expect(
        mentions.filter(({ label }) => findPerson(label)),
        question,
      ).toHaveLength(2);
    for (const [name] of listFacts(orderings, /birth/)) expect(findPerson(name).precision).toBe(11);
    for (const { sparql } of questions) expect(sparql).not.toMatch(/\/prop\/(statement|P\d)/);
  });

  test('with no statement nodes asks about no quantity, and no date that may be padded', async () => {
    const questions = await generateUpTo(await openSource(false), { count: 300, writer: 'grammar' });
    expect(listFacts(questions, /height/)).toEqual([]);
    const dates = new Set(listFacts(questions, /birth/).map(([, , date]) => date));
    expect(dates).toEqual(new Set(['June 1721', '14 March 1950', '23 November 1972', '9 August 1988']));
  });
});
