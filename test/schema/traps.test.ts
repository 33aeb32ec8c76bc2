import { describe, expect, it } from 'vitest';
import { inspect } from '../../src/index.ts';
import { collectWordings, generateUpTo, profileTurtle } from '../support/graphs.ts';

const texts = async (turtle, options = {}) => Object.keys(await collectWordings(turtle, options)).join('\n');
const answers = async (turtle, options = {}) => Object.values(await collectWordings(turtle, options));
const predicates = async (turtle) =>
  Object.fromEntries(inspect(await profileTurtle(turtle)).predicates.map((entry) => [entry.label, entry]));
const times = (count, line) =>
  Array.from({ length: count }, (_, i) =>
    line(['Ada', 'Bea', 'Cal', 'Dot', 'Eve', 'Fay'][i], ['Ulm', 'Vik', 'Wye', 'Xai', 'York', 'Zug'][i], i),
  ).join('\n');

describe('metadata', () => {
  it('is skipped by vocabulary, name and value, each with its reason', async () => {
    const found =
      await predicates(`:Luke :height 172 ; owl:sameAs :Other ; :edited "2014-12-20T21:17:56Z"^^xsd:dateTime ;
      :created "2014-12-09T13:50:51.644Z"^^xsd:dateTime ; :source "https://example.org/1" ; :blob "0x151C2F0002000000" ;
      :xpos 3 ; :password "hunter2" ; :crawl "${'It is a period of civil war. '.repeat(9)}" .`);
    expect(
      Object.values(found)
        .filter(({ skipped }) => !skipped)
        .map(({ label }) => label),
    ).toEqual(['height']);
    expect(found.created.skipped).toMatch(/time stamps/);
    expect(found.crawl.skipped).toMatch(/too long/);
  });

  it('leaves out deprecated entities', async () => {
    expect(await texts(':Peru :capital :Lima . :Prussia :capital :Berlin ; owl:deprecated true .')).not.toMatch(
      /Prussia/,
    );
  });
});

describe('values', () => {
  it('never asks for or ranks by a placeholder', async () => {
    const turtle =
      ':Hoth a :Planet ; :diameter 7200 ; :climate "unknown" . :Endor a :Planet ; :diameter 4900 ; :climate "mild" . :Tund a :Planet ; :diameter 0 .';
    expect(await answers(turtle)).toContain('mild');
    expect(await answers(turtle)).not.toContain('0');
    expect(await texts(turtle)).not.toMatch(/Tund|unknown|smallest/);
  });

  it('does not name a value that other spellings or lists also hold', async () => {
    const found = await texts(
      ':Ann :eyeColor "blue" . :Bob :eyeColor "blue, green" . :Cy :eyeColor "Red" . :Di :eyeColor "red" . :Ed :eyeColor "hazel" .',
    );
    expect(found).toMatch(/hazel/);
    expect(found).not.toMatch(/blue|red/i);
  });

  it('knows years by their values', async () => {
    expect(await answers(':Lune :vintage 2015 . :Alto :vintage 2018 . :Berg :vintage 1999 .')).toContain('2015');
  });

  it('skips a value unlike its predicate', async () => {
    const found = await answers(
      ':Iron :discoveredBy "5000 BC" . :Neon :discoveredBy "Morris Travers" . :Argon :discoveredBy "Lord Rayleigh" .',
    );
    expect(found).toContain('Morris Travers');
    expect(found).not.toContain('5000 BC');
  });
});

describe('names', () => {
  it('qualifies a shared name by kind or by a fact, or does not use it', async () => {
    const found =
      await texts(`:a a :Planet ; rdfs:label "Mercury" ; :nickname "Swift" . :b a :Person ; rdfs:label "mercury" ; :nickname "Freddie" .
      :c rdfs:label "Line 1" ; :city :Madrid ; :stops 33 . :d rdfs:label "Line 1" ; :city :Paris ; :stops 25 .
      :e rdfs:label "Twin" ; :floors 3 . :f rdfs:label "Twin" ; :floors 4 .`);
    expect(found).toContain('Mercury (planet)');
    expect(found).toContain('Line 1 (Madrid)');
    expect(found).not.toMatch(/Twin|Line 1(?! \()/);
  });

  it('keeps to one language, and carries aliases', async () => {
    const turtle =
      ':a rdfs:label "Austria"@en, "Österreich"@de ; :capital :b . :b rdfs:label "Vienna"@en, "Wien"@de ; skos:altLabel "Vindobona"@en .';
    expect(await collectWordings(turtle, { lang: 'de' })).toMatchObject({
      'What is the capital of Österreich?': 'Wien',
    });
    const found = await generateUpTo(await profileTurtle(turtle));
    expect(found.flatMap((question) => question.answers)).toContainEqual(
      expect.objectContaining({ label: 'Vienna', aliases: ['Vindobona'] }),
    );
  });

  it('joins split names, and never shows an id', async () => {
    const found = await texts(
      ':p1 :firstName "Nancy" ; :lastName "Davolio" ; :title "Manager" ; :homeworld :planet-28 . :Q42 :age 49 .',
    );
    expect(found).toContain('Nancy Davolio');
    expect(found).not.toMatch(/planet-28|Q42|p1/);
  });

  it('gives no answer away by a word of a name', async () => {
    const turtle =
      ':Vaxholm :locatedIn :Vaxholm_Municipality . :Italian_Navy :country :Italy . :r rdfs:label "Revolver (Beatles album)" ; :artist :The_Beatles .';
    expect(await collectWordings(turtle)).toEqual({});
  });
});

describe('structure', () => {
  it('asks an inverse pair one way, and never goes there and back', async () => {
    const turtle = times(
      5,
      (person, place) => `:${person} :homeworld :${place} . :${place} :homeworld_inverse :${person} .`,
    );
    expect((await predicates(turtle))['homeworld inverse'].skipped).toMatch(/home ?world/);
    expect(await collectWordings(turtle, { hops: [2, 3, 4] })).toEqual({});
  });

  it('finds a symmetric predicate, and asks only where its answers are whole', async () => {
    const turtle = `${times(5, (a, b) => `:${a} :duels :${b} . :${b} :duels :${a} .`)} :Gus :duels :Ulm .`;
    expect((await predicates(turtle)).duels.symmetric).toBe(true);
    const aboutUlm = Object.entries(await collectWordings(turtle, { shapes: ['single'], topics: ['Ulm'] }));
    expect(new Set(aboutUlm.map(([, found]) => found))).toEqual(new Set(['Ada; Gus']));
  });

  it('takes no detour where the direct fact exists', async () => {
    const turtle = times(
      4,
      (city, region, i) =>
        `:${city} :region :${region} ; :continent :Land_${'ABCD'[i]}x . :${region} :continent :Land_${'ABCD'[i]}x .`,
    );
    const chains = await generateUpTo(await profileTurtle(turtle), { shapes: ['chain'] });
    expect(chains.filter(({ sparql }) => /region> \?x1 \. \?x1 <[^>]*continent>/.test(sparql))).toEqual([]);
  });

  it('infers a type from predicates', async () => {
    const { types } = inspect(await profileTurtle(':Pele :plays_in_club :Santos .'));
    expect(types.map(({ noun }) => noun).sort()).toEqual(['club', 'player']);
  });
});
