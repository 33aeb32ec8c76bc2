import { Store } from 'oxigraph';
import { beforeAll, expect, it } from 'vitest';
import { Answerer, generateSeeds } from '../../src/explore/index.ts';
import { readGraph } from '../../src/graph/index.ts';
import { type Profile, profileGraph } from '../../src/schema/index.ts';
import { createTempFile } from '../support/index.ts';

const entities = {
  Country: ['Norway', 'Sweden', 'Bolivia'],
  City: ['Oslo', 'Bergen', 'Sucre', 'La_Paz', 'Malmö'],
  Person: ['Edvard_Munch', 'Edvard_Grieg', 'Liv_Berg'],
  Film: ['Fjord', 'Time'],
};
const TURTLE = `@prefix : <http://example.org/> . @prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .
${Object.entries(entities)
  .flatMap(([type, ids]) => ids.map((id) => `:${id} a :${type} ; rdfs:label "${id.replace('_', ' ')}" .`))
  .join('\n')}
:Norway :capital :Oslo ; :callingCode "NO-47" . :Bolivia :capital :Sucre, :La_Paz . :Sweden :callingCode "SE-46" .
:Oslo :country :Norway ; :elevation 23 . :Bergen :country :Norway ; :elevation -2 . :Malmö :country :Sweden .
:Edvard_Munch :birthPlace :Oslo ; :influencedBy :Edvard_Grieg . :Edvard_Grieg :birthPlace :Bergen .
:Fjord :director :Liv_Berg . :Time :director :Liv_Berg .
:Vik1 a :City ; rdfs:label "Vik" ; :country :Norway ; :elevation 5 .
:Vik2 a :City ; rdfs:label "Vik" ; :country :Sweden ; :elevation 9 .`;

let profile: Profile;
let answerer: Answerer;
const store = new Store();
const solve = (sparql = '') =>
  (store.query(sparql) as Map<string, { value: string }>[]).map((row) => row.get('answer')?.value).sort();

beforeAll(async () => {
  const templates = [{ text: 'Wo wurde #X# geboren?', asks: 'object' as const }, { text: 'did #X# like #Y#' }];
  const lexicon = { version: 1 as const, predicates: { birthPlace: { templates }, elevation: { unit: 'm' } } };
  profile = profileGraph(await readGraph([createTempFile('graph.ttl', TURTLE)]), { lexicon });
  answerer = new Answerer(profile);
  store.load(TURTLE, { format: 'text/turtle' });
});

it.each([
  ['what is the capital of norway', 'Oslo'],
  ["What's Norway's capital city?", 'Oslo'],
  ['what is oslo the capital of', 'Norway'],
  ['what are the capitals of bolivia', 'La Paz; Sucre'],
  ['where was edvard munch born', 'Oslo'],
  ['in which city was edvard grieg born', 'Bergen'],
  ['malmo is in what country', 'Sweden'],
  ['who was born in bergen', 'Edvard Grieg'],
  ['who influenced edvard munch', 'Edvard Grieg'],
  ['who did edvard grieg influence', 'Edvard Munch'],
  ['who directed the film fjord', 'Liv Berg'],
  ["who directed liv berg's fjord", 'Liv Berg'],
  ['who directed the liv berg film fjord', 'Liv Berg'],
  ['can you tell me where edvard munch was born', 'Oslo'],
  ['what films did liv berg direct', 'Fjord; Time'],
  ['what is the elevation of vik sweden', '9 m'],
  ['which city has an elevation of 23', 'Oslo'],
  ['norway capital', 'Oslo'],
  ['how high is oslo', '23 m'],
  ['movies directed by liv berg', 'Fjord; Time'],
  ['which movies has liv berg directed', 'Fjord; Time'],
  ['what is the elevation of the capital of norway', '23 m'],
  ["who was born in norway's capital", 'Edvard Munch'],
  ['where was the person who influenced edvard munch born', 'Bergen'],
  ['what country is the city where edvard grieg was born in', 'Norway'],
  ['wo wurde edvard munch geboren', 'Oslo'],
])('answers "%s", as another engine does', (question, expected) => {
  const { answers = [], sparql } = answerer.link(question);
  expect(
    answers
      .map(({ label }) => label)
      .sort()
      .join('; '),
  ).toBe(expected);
  expect(solve(sparql)).toEqual(answers.map(({ value }) => value).sort());
});

it.each([
  'what was the first capital of norway',
  'what was the capital of norway',
  'what is not the capital of norway',
  'what is the capital of norway in 1200',
  'why is oslo the capital of norway',
  'what is the capital of sweden',
  'what is the capital of bolivia',
  'what is the capital of oslo',
  'what is the capital of new norway',
  'when was edvard munch born',
  'in which country was edvard munch born',
  "where was edvard munch's mother born",
  'where did edvard munch die',
  'who influenced edvard grieg',
  'who did edvard munch influence',
  'who directed the book fjord',
  "who directed edvard munch's fjord",
  "who directed liv berg's book fjord",
  "what is the elevation of norway's neighbour oslo",
  'who directed fjord made by edvard munch',
  'what is the elevation of vik',
  'what is the elevation of oslo in feet',
  'which city has an elevation of 2',
  'where is bergen norway',
  'bergen norway is where',
  'where is bergen sweden',
  'what is the elevation of the capital of bolivia',
  'what is the elevation of the former capital of norway',
  'where was the person who influenced edvard grieg born',
  '',
])('leaves "%s" unanswered', (question) => {
  expect(answerer.link(question)).toSatisfy(({ answered, answers, sparql }) => !answered && !answers && !sparql);
});

it('answers a paraphrase through a sentence encoder, unless it changes the unit or adds an operator', async () => {
  const topics = [/elevation|high|lofty/, /capital/, /born|geboren/, /direct/, /country/];
  const embed = async (texts) => texts.map((text) => Float32Array.from(topics, (topic) => Number(topic.test(text))));
  const questions = ['how lofty is oslo', 'how lofty is oslo in feet', 'how lofty was oslo in 1200', 'how wet is oslo'];
  const answers = await answerer.answerBySimilarity(questions, { name: 'topics', embed });
  expect([...answers]).toMatchObject([['how lofty is oslo', { answers: [{ label: '23 m' }], similarity: 1 }]]);
});

it('links names, but not a title that is an everyday word', () => {
  const { mentions } = answerer.link('what time did edvard munch leave oslo');
  expect(mentions.map(({ label }) => label)).toEqual(['Edvard Munch', 'Oslo']);
});

it('marks a question that names only places', () => {
  const questions = ['who rules norway and sweden', 'why did edvard munch leave norway', 'who rules'];
  expect(questions.map((question) => answerer.link(question).placesOnly)).toEqual([true, undefined, undefined]);
});

it('sees a name that runs into the next words', () => {
  expect(answerer.findGrammarError('when is liv berg new film')).toBeDefined();
  for (const fine of ["when is liv berg's new film", 'when did liv berg direct fjord', 'where was liv berg born']) {
    expect(answerer.findGrammarError(fine)).toBeUndefined();
  }
});

it('sees a needless article before a name', () => {
  expect(answerer.findGrammarError('how many people live in the norway')).toMatch(/needless article/);
  for (const fine of ['how many people live in norway', 'who coaches the norway team']) {
    expect(answerer.findGrammarError(fine)).toBeUndefined();
  }
});

it('seeds from templates where a predicate has them, and else from the grammar', () => {
  const seeds = generateSeeds(profile);
  const texts = seeds.map(({ question }) => question);
  expect(texts).toEqual(expect.arrayContaining(['Wo wurde Edvard Munch geboren?', 'did Edvard Grieg like Bergen']));
  expect(texts.join()).toMatch(/capital of Norway|Norway's capital/);
  expect(texts.join()).not.toMatch(/born/);
  expect(seeds.find(({ question }) => question.startsWith('did'))?.instance).toBeUndefined();
  expect(generateSeeds(profile, { maxSeeds: 5 }).map(({ question }) => question)).toEqual(texts.slice(0, 5));
});
