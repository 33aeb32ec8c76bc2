import * as fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { createDerivedIri } from '../../src/graph/index.ts';
import { lines, read, text } from '../graph/support.ts';
import { createChecker, readTurtle } from '../support/graphs.ts';
import { PLANT_OBO, SANDWICHES } from './fixtures.ts';
import { askAll, listLabels, toAnswerTable } from './support.ts';

const sandwiches = await readTurtle(SANDWICHES);

describe('OWL', async () => {
  const answers = toAnswerTable(await askAll(sandwiches));

  it('asks for all descendants, or says "directly"', () => {
    expect(answers['Which terms are classified as a kind of "Meat"?']).toBe('Bacon; Ham');
    expect(answers['Which terms are classified as a kind of "Sandwich"?']).toBe(
      'Croque Madame; Croque Monsieur; Melt; Ploughman; Surprise; Toastie',
    );
    expect(answers['Which terms fall directly under "Filling"?']).toBe('Cheese; Meat; Vegetable');
    expect(answers['Which category does "Brie" fall directly under?']).toBe('Cheese');
  });

  it('states the quantifier of a restriction', () => {
    expect(answers).toMatchObject({
      'Which fillings does "Croque Monsieur" always have?': 'Gouda; Ham',
      'What are the only fillings that "Croque Monsieur" can have?': 'Gouda; Ham',
      'What country of origin does "Croque Monsieur" always have?': 'France',
    });
  });

  it('counts inherited restrictions and subclasses of the filler', () => {
    expect(answers['Which kinds of sandwich always have "Cheese" as a filling?']).toBe(
      'Croque Madame; Croque Monsieur; Melt; Ploughman; Toastie',
    );
  });

  it('does not list fillers if one has no name', () => {
    expect(answers).not.toHaveProperty(['Which fillings does "Surprise" always have?']);
    expect(answers['Which kinds of sandwich always have "Lettuce" as a filling?']).toBe('Surprise');
  });

  it('takes a comment for a definition only if it is one, and omits obsolete terms', () => {
    expect(answers['Which term is defined as "a crumbly white curd that is aged in brine"?']).toBe('Feta');
    expect(JSON.stringify(answers)).not.toMatch(/review|Spam/);
  });

  it('prefers disjoint siblings as distractors', async () => {
    const questions = await askAll(sandwiches, { choices: 4 });
    const { choices } = questions.get('Which term is defined as "a crumbly white curd that is aged in brine"?');
    expect(listLabels(choices)).toEqual(['Brie', 'Cheddar', 'Feta', 'Gouda']);
  });

  it('keeps a disjoint sibling of the parent as a distractor', async () => {
    const questions = await askAll(sandwiches, { choices: 2, shapes: ['single'], predicates: ['direct superclass'] });
    const records = [...questions.values()].filter(({ answers }) => answers[0].label === 'Cheese');
    expect(records.length).toBeGreaterThan(0);
    for (const { choices } of records) expect(listLabels(choices)).toEqual(['Cheese', 'Meat']);
  });

  it('never denies that a class is a kind of a defined class', async () => {
    const questions = [...(await askAll(sandwiches, { shapes: ['yes-no'] })).values()];
    const denied = questions.filter(({ answers }) => answers[0].value === 'false').map(({ question }) => question);
    expect(denied.length).toBeGreaterThan(0);
    expect(denied.filter((question) => /"(Toastie|Melt)"\?/.test(question))).toEqual([]);
  });

  it('infers nothing new from its own output', async () => {
    expect(lines(await read({ 'converted.nt': text(sandwiches) }))).toEqual(lines(sandwiches));
  });

  it('leaves instance data with a small schema unchanged', async () => {
    const cities = Array.from({ length: 9 }, (_, index) => `:city${index} a :City ; :size ${index} .`).join('');
    expect(text(await readTurtle(`:City rdfs:subClassOf :Place . ${cities}`))).not.toContain('/derived/');
  });
});

it('reads OBO', async () => {
  const questions = await askAll(await read({ 'plant.obo': PLANT_OBO }));
  expect(toAnswerTable(questions)).toMatchObject({
    'Which term is defined as "the \'reproductive\' structure of an angiosperm"?': 'flower',
    'What is another name for "flower"?': 'blossom',
    'What is "anther" directly part of?': 'stamen',
    'What is always part of "flower"?': 'anther; stamen',
  });
  expect(questions.get('What is another name for "flower"?').sources).toEqual(['plant.obo, line 9']);
  expect(JSON.stringify([...questions.values()])).not.toMatch(/bract|someone|bouquet/);
  await expect(read({ 'bad.obo': '[Term]\nname: a\n' })).rejects.toThrow(
    'bad.obo, line 1: the [Term] stanza has no id',
  );
});

it('reads SKOS links in either direction, and omits editorial notes', async () => {
  const graph = await readTurtle(`
    :a skos:prefLabel "Music" ; skos:narrower :b ; skos:editorialNote "check" ; <http://purl.org/dc/terms/creator> "Ann" .
    :b skos:prefLabel "Jazz" . :c skos:prefLabel "Bebop" ; skos:broader :b .`);
  const answers = toAnswerTable(await askAll(graph));
  expect(answers).toMatchObject({
    'Which terms fall under "Music"?': 'Bebop; Jazz',
    'Which category does "Jazz" fall directly under?': 'Music',
  });
  expect(JSON.stringify(answers)).not.toMatch(/check|Ann/);
});

it('infers the restrictions that property paths entail, in any hierarchy', async () => {
  const pairs = fc.array(fc.tuple(fc.nat(7), fc.nat(7)), { minLength: 1, maxLength: 10 });
  const property = fc.asyncProperty(pairs, pairs, async (links, restrictions) => {
    const graph = await readTurtle(
      [
        ...Array.from({ length: 8 }, (_, index) => `:c${index} a owl:Class .`),
        ...links.map(([child, parent]) => `:c${child} rdfs:subClassOf :c${parent} .`),
        ...restrictions.map(
          ([term, filler]) => `:c${term} rdfs:subClassOf [ owl:onProperty :eats ; owl:someValuesFrom :c${filler} ] .`,
        ),
      ].join('\n'),
    );
    const selectPairs = (where) =>
      createChecker(
        graph,
      ).selectValues(`PREFIX rdfs: <http://www.w3.org/2000/01/rdf-schema#> PREFIX owl: <http://www.w3.org/2002/07/owl#>
        SELECT ?answer { ${where} BIND(CONCAT(STR(?x), STR(?y)) AS ?answer) }`);
    expect(selectPairs(`?x <${createDerivedIri('impliedSome', 'http://example.org/eats')}> ?y`)).toEqual(
      selectPairs('?x rdfs:subClassOf+/owl:someValuesFrom/rdfs:subClassOf* ?y . ?any owl:someValuesFrom ?y .'),
    );
  });
  await fc.assert(property, { seed: 1, numRuns: 40 });
});

it('omits a property whose inheritance is quadratic, and says so', async () => {
  const stanzas = Array.from(
    { length: 3000 },
    (_, index) => `[Term]\nid: T:${index}\nis_a: T:${(index + 1) % 3000}\nrelationship: eats T:${index}\n`,
  );
  const graph = await read({ 'cycle.obo': stanzas.join('') });
  expect(graph.notes).toEqual([expect.stringMatching(/step limit.*restrictions on .*eats/)]);
  expect(graph.tripleCount).toBeLessThan(10 * stanzas.length);
});
