import { describe, expect, it } from 'vitest';
import { formatLexicon } from '../../src/generate/inspect/index.ts';
import { inferredLexicon, profileGraph, readLexicon } from '../../src/index.ts';
import { parseLexicon } from '../../src/schema/index.ts';
import { readTurtle } from '../support/graphs.ts';
import { findPredicate, formatReply, getFixturePath, listQuestions, readTable, VALID_ENTRIES } from './support.ts';

const lighthouses = await readTable();
const createLexicon = (predicates: object, sections = {}) => ({ version: 2, predicates, ...sections });
const profileWith = (graph, predicates: object, sections = {}) =>
  profileGraph(graph, { lexicon: createLexicon(predicates, sections) });

function listValueLabels(profile, key: string) {
  const { statistics, values } = findPredicate(profile, key);
  return [...statistics.objects].map((literal) => values.getLabel(literal));
}

describe("the user's lexicon", () => {
  it('replaces the symmetry that came with an inferred sentence', async () => {
    const graph = await readTurtle(':Acme :spouse :Bolt . :Cove :spouse :Dune .');
    expect(findPredicate(profileGraph(graph), 'spouse').symmetric).toBe(true);
    expect(findPredicate(profileWith(graph, { spouse: { says: ['#X# supplies #Y#'] } }), 'spouse').symmetric).toBe(
      false,
    );
  });

  it('overrides the symmetry, cardinality and inverses that the facts suggest', async () => {
    const pairs = [
      ['Ann', 'Bo'],
      ['Cy', 'Di'],
      ['Ed', 'Flo'],
    ];
    const graph = await readTurtle(
      pairs
        .map(([a, b]) => `:${a} :likes :${b} ; :teaches :${b}2 . :${b} :likes :${a} . :${b}2 :pays :${a} .`)
        .join('\n'),
    );
    const describeProfile = (profile) => {
      const [likes, teaches] = ['likes', 'teaches'].map((key) => findPredicate(profile, key));
      return [likes.symmetric, likes.forward.isSingleValued, teaches.inverses.length, teaches.semantics.transitive];
    };
    const [likes, teaches, pays] = ['likes', 'teaches', 'pays'].map((verb) => ({ says: [`#X# ${verb} #Y#`] }));
    expect(describeProfile(profileWith(graph, { likes, teaches, pays }))).toEqual([true, true, 1, false]);
    const overridden = profileWith(graph, {
      likes: { ...likes, symmetric: false, cardinality: 'many-to-many' },
      teaches: { ...teaches, inverse: false, transitive: true },
      pays,
    });
    expect(describeProfile(overridden)).toEqual([false, false, 0, true]);
    const linked = profileWith(graph, { likes: { ...likes, inverse: 'pays' }, pays });
    expect(findPredicate(linked, 'pays').inverses).toContain(findPredicate(linked, 'likes'));
  });

  it.each([
    ['year_built', {}, '1871'],
    ['year_built', { valueType: 'count' }, '1,871'],
    ['ws', { valueType: 'quantity', scale: 'million' }, '4 million'],
    ['ws', { valueType: 'category', valueLabels: { 4: 'exposed' } }, 'exposed'],
    ['ws', { nullValues: ['4'] }, undefined],
  ])('shows a value of %s under %j as %s', (key, entry, expected) => {
    expect(listValueLabels(profileWith(lighthouses, { [key]: entry }), key)).toContain(expected);
  });

  it('shows a column of 0 and 1 as a category', async () => {
    const graph = await readTable('name,sex\nAlder,0\nBirch,1\nCedar,0\n', 'cats.csv');
    const sex = { valueType: 'category', valueLabels: { true: 'male', false: 'female' } };
    const questions = await listQuestions(profileWith(graph, { sex }));
    expect(questions.find(({ question }) => /of Birch/.test(question)).answers).toMatchObject([{ label: 'male' }]);
  });

  it("sets roles, removes a unit, and gives a class's names an article", async () => {
    const entries = { height_m: { role: 'answer', unit: '', summable: true }, country: { role: 'skip' } };
    const profile = profileWith(lighthouses, entries, { types: { lighthouse: { article: true } } });
    expect(findPredicate(profile, 'height_m').semantics).toMatchObject({
      role: 'answer',
      unit: undefined,
      summable: true,
    });
    const text = (await listQuestions(profile)).map(({ question }) => question).join('\n');
    expect(text).toMatch(/the Ardal Light/);
    expect(text).not.toMatch(/Norway|meters|(?<!the )Ardal/);
  });

  it('names entities by a predicate with the role name', async () => {
    const graph = await readTurtle(':e1 :nom "Alder" ; :mayor :Ann . :e2 :nom "Birch" ; :mayor :Bo .');
    expect(JSON.stringify(await listQuestions(profileWith(graph, { nom: { role: 'name' } })))).toMatch(
      /mayor of Alder/,
    );
  });

  it("uses the wording for the run's language", () => {
    const keeper = { label: 'warden', languages: { es: { label: 'farero', forms: { forward: '¿Quién cuidó #X#?' } } } };
    const getPhrasing = (lang) =>
      findPredicate(profileGraph(lighthouses, { lang, lexicon: createLexicon({ keeper }) }), 'keeper').phrasing;
    expect(getPhrasing('es')).toMatchObject({ label: 'farero', lang: 'es', says: [] });
    expect(getPhrasing('en')).toMatchObject({ label: 'warden', forms: {} });
  });

  it('applies to a profile that was made without it', async () => {
    const lexicon = createLexicon({ keeper: { says: ['#X# employs #Y#'] } });
    const questions = await listQuestions(profileGraph(lighthouses), { lexicon });
    expect(JSON.stringify(questions)).toMatch(/employ/);
    expect(questions).toEqual(await listQuestions(lighthouses, { lexicon }));
  });

  it('affects only the predicates that it has entries for', async () => {
    const terms = ['ache', 'cough', 'fever', 'rash'];
    const graph = await readTurtle(
      `:onto a owl:Ontology ; :savedBy "Kim Lee" . :Ann :likes :Bo .
      ${terms.map((term) => `:${term} a owl:Class ; rdfs:subClassOf :symptom ; rdfs:comment "A sign ${term.length}" .`).join('\n')}`,
    );
    const listSkipped = (profile) => ['savedBy', 'subClassOf'].map((key) => findPredicate(profile, key).skipReason);
    for (const entries of [{ likes: { skip: true } }, { comment: { says: ['#X# means #Y#'] } }])
      expect(listSkipped(profileWith(graph, entries))).toEqual(listSkipped(profileGraph(graph)));
  });
});

describe('a written lexicon', () => {
  const writeAndRead = (profile) => parseLexicon(formatLexicon(inferredLexicon(profile)), 'written.json');

  it("counts only its edited entries as the user's", async () => {
    const lexicon = await writeAndRead(profileGraph(lighthouses));
    lexicon.predicates.keeper.says = ['#X# employs #Y#'];
    const profile = profileGraph(lighthouses, { lexicon });
    const userEntries = profile.predicates.filter(({ entry }) => entry.wording?.source === 'user');
    expect(userEntries).toEqual([findPredicate(profile, 'keeper')]);
  });

  it("keeps a language model's annotations", async () => {
    const reply = formatReply(VALID_ENTRIES, { tables: { lighthouse: { rowKind: 'entity', noun: 'beacon' } } });
    const annotated = profileGraph(lighthouses, { lexicon: await parseLexicon(reply, 'reply.txt') });
    const expected = await listQuestions(annotated);
    expect(JSON.stringify(expected)).toMatch(/beacon/);
    expect(await listQuestions(lighthouses, { lexicon: await writeAndRead(annotated) })).toEqual(expected);
  });

  it('opens whole in version 1, as release 0.1.0 wrote it', async () => {
    const lexicon = await readLexicon(getFixturePath('lexicon-v1.json'));
    const profile = profileGraph(lighthouses, { lexicon });
    for (const [key, { skip = false, label, says, unit }] of Object.entries(lexicon.predicates)) {
      const { skipReason, phrasing } = findPredicate(profile, key);
      expect(Boolean(skipReason)).toBe(skip);
      if (!skip) expect(phrasing).toMatchObject({ label, says, unit });
    }
    expect((await listQuestions(profile)).map(({ question }) => question)).toContain('When was Tresco Light built?');
  });
});

describe('without a lexicon', () => {
  it('reads numbers that look like years by their header', async () => {
    const table = 'name,deaths,seats,year opened\nAlder,640,1850,1901\nBirch,2150,2100,1950\nCedar,1200,1999,1988\n';
    const profile = profileGraph(await readTable(table, 'theatres.csv'));
    const listed = ['deaths', 'seats', 'year opened'].map((key) => findPredicate(profile, key).phrasing.values);
    expect(listed).toEqual(['number', 'number', 'time']);
  });

  it('keeps values that only resemble null markers', async () => {
    const table = 'name,english,town\nninguno,none,Nan\nperro,dog,Lampang\ngato,cat,NaN\ncasa,house,Phrae\n';
    const profile = profileGraph(await readTable(table, 'words.csv'));
    expect(listValueLabels(profile, 'english')).toContain('none');
    expect(listValueLabels(profile, 'town').sort()).toEqual(['Lampang', 'Nan', 'Phrae']);
  });

  it('uses a label in another language where the IRI is opaque', async () => {
    const profile = profileGraph(await readTurtle(':P36 rdfs:label "Hauptstadt"@de . :Peru :P36 :Lima .'));
    expect(findPredicate(profile, 'P36').phrasing.label).toMatch(/Hauptstadt/i);
  });
});
