import { join } from 'node:path';
import * as fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { SHAPES } from '../../src/common/index.ts';
import { listVerdicts } from '../../src/evaluation/index.ts';
import { recoverInstance } from '../../src/generate/instances/recover.ts';
import { generate, InputError, profileGraph, readGraph, TooFewQuestionsError } from '../../src/index.ts';
import { createChecker, generateUpTo, graphArbitrary, profileTurtle, readTurtle } from '../support/graphs.ts';
import { PROJECT_ROOT } from '../support/index.ts';

const world = profileGraph(await readGraph(join(PROJECT_ROOT, 'examples/world.ttl')));
const checker = createChecker(world.graph);
const OPERATOR_SHAPES = SHAPES.slice(SHAPES.indexOf('aggregate'));
const readTable = async (content) => profileGraph(await readGraph({ name: 'towns.csv', content }));
const getShare = (items, test) => items.filter(test).length / items.length;

describe('the shapes beyond joins', () => {
  it.each(OPERATOR_SHAPES)('%s keeps the guarantees on the example graph', async (shape) => {
    const questions = await generateUpTo(world, { count: 25, shapes: [shape] });
    expect(questions).toHaveLength(25);
    expect(questions.filter((question) => question.shape !== shape)).toEqual([]);
    expect(checker.findViolations(questions)).toEqual([]);
  });

  it('keep the guarantees on random graphs', async () => {
    const seen = new Set();
    const property = fc.asyncProperty(graphArbitrary, fc.integer(), async (turtle, seed) => {
      const graph = await readTurtle(turtle);
      const questions = await generateUpTo(graph, { count: 120, seed, shapes: OPERATOR_SHAPES });
      for (const { shape } of questions) seen.add(shape);
      expect(createChecker(graph).findViolations(questions)).toEqual([]);
    });
    await fc.assert(property, { seed: 4, numRuns: 6, endOnFailure: true });
    expect(seen).toEqual(new Set(OPERATOR_SHAPES));
  });

  it('mark a question with no answer, and correct a false premise', async () => {
    const questions = await generateUpTo(world, { count: 40, shapes: ['unanswerable', 'false-premise'] });
    for (const { answerable, answers, shape, correction, facts } of questions) {
      expect([answerable, answers]).toEqual([false, []]);
      if (shape === 'unanswerable') expect([correction, facts]).toEqual([undefined, []]);
      else expect(correction).toContain(facts.at(-1)[2]);
    }
  });

  it('are recovered from their records', async () => {
    const questions = (await generateUpTo(world, { count: 150, preset: 'rag' })).filter(
      ({ answers }) => answers.length,
    );
    const toSparql = (instance) => instance?.template.toSparql(instance.parameters);
    expect(questions.map((question) => toSparql(recoverInstance(world, question)))).toEqual(
      questions.map(({ sparql }) => sparql),
    );
  });
});

describe('a preset', () => {
  it('rag has every shape that the graph allows, and none dominates', async () => {
    const shapes = Map.groupBy(await generateUpTo(world, { count: 400, preset: 'rag' }), ({ shape }) => shape);
    expect(SHAPES.filter((shape) => !shapes.has(shape))).toEqual(['mediator', 'definition']);
    expect(Math.max(...shapes.values().map(({ length }) => length))).toBeLessThan(120);
  });

  it('quiz has only short questions with an answer', async () => {
    const questions = await generateUpTo(world, { count: 100, preset: 'quiz' });
    expect(questions.filter(({ shape }) => OPERATOR_SHAPES.includes(shape) || shape === 'yes-no')).toEqual([]);
    expect(getShare(questions, ({ hops }) => hops === 1)).toBeGreaterThan(0.55);
  });
});

it('follows each question by its variants, with the same answers', async () => {
  const questions = await generateUpTo(world, { count: 120, variants: ['paraphrase', 'alias', 'keywords', 'typo'] });
  const originals = new Map(questions.filter(({ variant }) => !variant).map((question) => [question.id, question]));
  const variants = questions.filter(({ variant }) => variant);
  expect(originals.size).toBe(120);
  expect(new Set(variants.map(({ variant }) => variant)).size).toBe(4);
  expect(new Set(questions.map(({ id }) => id)).size).toBe(questions.length);
  for (const { variantOf, question, answers } of variants) {
    expect(question).not.toBe(originals.get(variantOf).question);
    expect(answers).toEqual(originals.get(variantOf).answers);
  }
  expect(checker.findViolations(variants)).toEqual([]);
});

describe('on a table', async () => {
  const names = 'Alder Birchby Corve Dunmow Elstow Fenton Garrow Hinton Ickham Jevons Kelby Lanton'.split(' ');
  const rows = names.map(
    (name, index) => `${name},${['Kent', 'Essex', 'Devon'][index % 3]},${1000 + 731 * index},${1 + (index % 2)}`,
  );
  const towns = await readTable(`town,county,population,unit\n${rows.join('\n')}`);
  const listTowns = ({ mentions, answers }) =>
    [...mentions, ...answers].map(({ label }) => label).filter((label) => names.includes(label));

  it('where selects rows', async () => {
    const questions = await generateUpTo(towns, { where: ['Unit=1', 'county=kent', 'county=Essex'] });
    expect(new Set(questions.flatMap(listTowns))).toEqual(new Set(['Alder', 'Garrow', 'Elstow', 'Kelby']));
    await expect(generateUpTo(towns, { where: ['county=Kint'] })).rejects.toThrow('Did you mean "Kent"?');
  });

  it('cover asks about every row before any twice', async () => {
    const subjects = (await generateUpTo(towns, { count: 24, cover: true })).map((question) => listTowns(question)[0]);
    expect(subjects.slice(0, 12).sort()).toEqual(names);
    expect(subjects.slice(12).sort()).toEqual(names);
  });

  it('a value or a class is a topic, and a misspelled one gets a suggestion', async () => {
    const questions = await generateUpTo(towns, { topics: ['essex'] });
    expect(questions.length).toBeGreaterThan(2);
    expect(questions.filter(({ question }) => !question.includes('Essex'))).toEqual([]);
    expect(await generateUpTo(world, { count: 10, topics: ['rivers'] })).toHaveLength(10);
    await expect(generateUpTo(world, { topics: ['Frnace'] })).rejects.toThrow('Did you mean "France"?');
  });

  it('a shortfall names its most frequent cause', async () => {
    const run = Array.fromAsync(generate(towns, { count: 5, choices: 8, shapes: ['single'], predicates: ['county'] }));
    await expect(run).rejects.toThrow(TooFewQuestionsError);
    await expect(run).rejects.toThrow('too few safe distractors. Lower --choices');
  });
});

it('keeps the share and the balance of yes/no questions as other shapes run out', async () => {
  const questions = await generateUpTo(world, { count: 6000 });
  const claims = questions.filter(({ shape }) => shape === 'yes-no');
  expect(claims.length).toBeLessThanOrEqual(0.12 * 6000);
  expect(Math.abs(getShare(claims, ({ answers }) => answers[0].value === 'true') - 0.5)).toBeLessThan(0.04);
});

it('does not order events by the years in their names', async () => {
  const rows = [1896, 1900, 1904, 1908].map((year, index) => `${year} Corve Games,${year},${index * 70 + 200}`);
  const questions = await generateUpTo(await readTable(`games,year,athletes\n${rows.join('\n')}`), {
    shapes: ['comparison', 'superlative'],
  });
  expect(new Set(questions.flatMap(({ facts }) => facts.map(([, predicate]) => predicate)))).toEqual(
    new Set(['athletes']),
  );
});

it('counts the neighbours of a hub', async () => {
  const members = Array.from(
    { length: 250 },
    (_, index) => `:Runner_${index} a :Person ; :memberOf :${index < 240 ? 'Harriers' : 'Striders'} .`,
  );
  const questions = await generateUpTo(await profileTurtle(members.join('\n')), { shapes: ['count'] });
  expect(questions.map(({ answers }) => answers[0].value).sort()).toEqual(['10', '240']);
});

it('refuses an odd number of paired questions', async () => {
  await expect(generateUpTo(world, { count: 5, paired: true })).rejects.toThrow(InputError);
});

it('finds where a system fails, and writes new questions like those', async () => {
  const isKnown = ({ hops, facts }) => hops === 1 && facts[0][1] !== 'currency';
  const set = await generateUpTo(world, { count: 300 });
  const replies = set.map((question) => ({
    id: question.id,
    answer: isKnown(question) ? question.answers.map(({ label }) => label) : 'Atlantis',
  }));
  const notes = [];
  const questions = await generateUpTo(world, {
    count: 150,
    hardFor: await listVerdicts(set, replies),
    onNote: (note) => notes.push(note),
  });
  expect(questions).toHaveLength(150);
  expect(getShare(questions, isKnown)).toBeLessThan(0.1);
  expect(questions.filter(({ id }) => set.some((seen) => seen.id === id))).toEqual([]);
  const predicates = Map.groupBy(
    questions.flatMap(({ facts }) => [...new Set(facts.map((fact) => fact[1]))]),
    String,
  );
  expect(Math.max(...predicates.values().map(({ length }) => length))).toBeLessThanOrEqual(30);
  expect(notes.join()).toMatch(/100% of \d+ questions of 2 hops/);
});
