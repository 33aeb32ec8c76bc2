import { describe, expect, it } from 'vitest';
import { embeddedAnnotator } from '../../src/schema/annotators/embedded/index.ts';
import { collectWordings as listQuestions } from '../support/graphs.ts';

/** An empty layer replaces the embedded annotator's, so that the frames come from the rules. */
const annotations = [{ name: embeddedAnnotator.name, source: 'embedded' }];
const collectWordings = (turtle, options) => listQuestions(turtle, { ...options, annotations });

const single = { shapes: ['single'] };

describe('each class of label, forward and reversed', () => {
  it.each([
    [
      'noun',
      ':Norway :capital :Oslo .',
      { 'What is the capital of Norway?': 'Oslo', 'Oslo is the capital of which place?': 'Norway' },
    ],
    ['unknown noun', ':Acme :mascot :Rex .', { 'Who is the mascot of Acme?': 'Rex' }],
    [
      'relational noun',
      ':Aspirin :inhibitorOf :Cox .',
      { 'What is an inhibitor of Cox?': 'Aspirin', 'What is Aspirin an inhibitor of?': 'Cox' },
    ],
    ['verb', ':Aspirin :treats :Gout . :Gout a :Disease .', { 'Which disease does Aspirin treat?': 'Gout' }],
    [
      'shouted verb',
      ':Ann :ACTED_IN :Blue_Sky . :Ann a :Person . :Blue_Sky a :Film .',
      { 'Who acted in Blue Sky?': 'Ann' },
    ],
    ['verb with an object', ':Ann :lecturesAtCollege :Eton .', { 'Which college does Ann lecture at?': 'Eton' }],
    [
      'passive',
      ':Gout :diagnosedBy :Ann . :Ann a :Person . :Gout a :Disease .',
      { 'Who diagnosed Gout?': 'Ann', 'Which disease did Ann diagnose?': 'Gout' },
    ],
    ['phrasal passive', ':Orders :backedUpBy :Vault .', { 'What is backed up by Vault?': 'Orders' }],
    ['has', ':Acme :hasSlogan :Onward .', { 'What is the slogan of Acme?': 'Onward' }],
    ['is', ':Kiwi :isNativeTo :Nelson .', { 'What is native to Nelson?': 'Kiwi' }],
    ['adjective', ':Poodle :broader :Dog .', { 'Which concept does Poodle fall under?': 'Dog' }],
    [
      'boolean',
      ':Chai a :Product ; :discontinued true . :Tofu a :Product ; :discontinued false .',
      { 'Which product is discontinued?': 'Chai' },
    ],
    ['count', ':Gatwick :runways 2 .', { 'How many runways does Gatwick have?': '2' }],
    ['unit', ':Everest :height_m 8849 .', { 'How tall is Everest, in meters?': '8,849' }],
    ['date', ':Ann :birthDate "1969-07-20"^^xsd:date .', { 'When was Ann born?': '20 July 1969' }],
    ['year', ':Ann :joined 2012 .', { 'In what year did Ann join?': '2012' }],
  ])('%s', async (_, turtle, expected) => {
    expect(await collectWordings(turtle, single)).toMatchObject(expected);
  });
});

describe('clauses', () => {
  const munch = `:Munch :birthPlace :Loten . :Loten :country :Norway . :Norway :capital :Oslo .
    :Monet :birthPlace :Giverny . :Giverny :country :France . :France :capital :Paris .`;

  it('nests a chain without a string of "of"', async () => {
    expect(await collectWordings(munch, { hops: [2] })).toMatchObject({
      'What is the capital of the country where Loten is located?': 'Oslo',
    });
  });

  it('joins two names under one verb', async () => {
    const turtle =
      ':Ann :wrote :Emma, :Dune . :Bob :wrote :Emma . :Cy :wrote :Dune . :Ann a :Person . :Bob a :Person . :Cy a :Person .';
    expect(await collectWordings(turtle, { shapes: ['intersection'] })).toEqual({
      'Who wrote both Dune and Emma?': 'Ann',
    });
  });

  it('asks for several answers in the plural', async () => {
    const turtle = ':Nile a :River ; :flowsThrough :Egypt, :Sudan . :Egypt a :Country . :Sudan a :Country .';
    expect(await collectWordings(turtle, single)).toMatchObject({
      'Which countries does the Nile flow through?': 'Egypt; Sudan',
    });
  });

  it('speaks of the dead in the past', async () => {
    expect(await collectWordings(':Ann :residence :Bath ; :deathDate "1817-07-18"^^xsd:date .', single)).toHaveProperty(
      ['Where did Ann live?'],
    );
  });

  it('orders by a measure, and says when that is only about the data', async () => {
    const turtle = ':Ob a :River ; :length_km 3650 . :Po a :River ; :length_km 652 . :Cam a :River ; :length_km 69 .';
    expect(await collectWordings(turtle, { shapes: ['superlative', 'comparison'] })).toMatchObject({
      'Which river is the longest?': 'Ob',
      'Which river is longer than 1,000 kilometers?': 'Ob',
    });
    for (const text of Object.keys(await collectWordings(turtle, { shapes: ['superlative'], complete: false })))
      expect(text).toMatch(/this data/);
  });

  it('names both ends of a fact about an edge', async () => {
    const review = (who, film, rating) =>
      `:${who} :reviewed :${film} . [] rdf:subject :${who} ; rdf:predicate :reviewed ; rdf:object :${film} ; :rating ${rating} .`;
    const turtle = review('Ann', 'Jaws', 80) + review('Ann', 'Alien', 70) + review('Bob', 'Jaws', 60);
    expect(await collectWordings(turtle, { shapes: ['mediator'] })).toEqual({
      'With what rating did Ann review Jaws?': '80',
    });
  });

  it('passes through a mediator in one hop', async () => {
    const turtle = ':Ann :address [ :street "Elm Road" ] . :Bob :address [ :street "Oak Lane" ] .';
    expect(await collectWordings(turtle, { hops: [1] })).toMatchObject({
      'What is the street of the address of Ann?': 'Elm Road',
    });
  });
});
