import { join } from 'node:path';
import * as fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { SHAPES } from '../../src/common/index.ts';
import { generate, profileGraph, readGraph, TooFewQuestionsError } from '../../src/index.ts';
import { createChecker, generateUpTo, graphArbitrary, readTurtle } from '../support/graphs.ts';
import { PROJECT_ROOT } from '../support/index.ts';

const world = await readGraph(join(PROJECT_ROOT, 'examples/world.ttl'));

describe('on random graphs', () => {
  it('keeps guarantees 1 to 4 in every shape and at every length', async () => {
    const seen = new Set();
    await fc.assert(
      fc.asyncProperty(graphArbitrary, fc.integer(), async (turtle, seed) => {
        const graph = await readTurtle(turtle);
        const questions = await generateUpTo(graph, { count: 250, seed });
        for (const { shape, hops } of questions) seen.add(shape).add(hops);
        expect(createChecker(graph).findViolations(questions)).toEqual([]);
      }),
      { seed: 1, numRuns: 14, endOnFailure: true },
    );
    expect(seen).toEqual(new Set([...SHAPES.slice(0, SHAPES.indexOf('definition')), 1, 2, 3, 4]));
  });

  it('gives the exact count or says how many exist, and the same again (guarantee 7)', async () => {
    await fc.assert(
      fc.asyncProperty(graphArbitrary, fc.integer(), fc.integer({ min: 1, max: 150 }), async (turtle, seed, count) => {
        const questions = [];
        const outcome = await (async () => {
          for await (const question of generate(await readTurtle(turtle), { count, seed })) questions.push(question);
        })().catch((error) => error);
        if (outcome) expect(outcome).toBeInstanceOf(TooFewQuestionsError);
        expect(questions).toHaveLength(outcome ? outcome.found : count);
        expect(JSON.stringify(await generateUpTo(await readTurtle(turtle), { count, seed }))).toBe(
          JSON.stringify(questions),
        );
      }),
      { seed: 2, numRuns: 6, endOnFailure: true },
    );
  });

  it('offers exactly one right option, and none that the query would return (guarantee 5)', async () => {
    let checkedCount = 0;
    await fc.assert(
      fc.asyncProperty(graphArbitrary, async (turtle) => {
        const graph = await readTurtle(turtle);
        const questions = await generateUpTo(graph, { count: 120, choices: 3 });
        checkedCount += questions.filter(({ choices }) => choices.length === 3).length;
        expect(createChecker(graph).findViolations(questions)).toEqual([]);
      }),
      { seed: 3, numRuns: 8, endOnFailure: true },
    );
    expect(checkedCount).toBeGreaterThan(100);
  });
});

describe('on the example graph', () => {
  const profile = profileGraph(world);
  const checker = createChecker(world);

  it('has no violation in 800 questions', async () => {
    const questions = await generateUpTo(profile, { count: 800 });
    expect(questions).toHaveLength(800);
    expect(checker.findViolations(questions)).toEqual([]);
  });

  it('has a checker that detects each kind of violation', async () => {
    const [question] = await generateUpTo(profile, {
      count: 1,
      shapes: ['chain'],
      hops: [2],
      predicates: ['capital', 'currency'],
    });
    const first = question.sparql.match(/\{ (.*? \. )/)[1];
    const mutations = {
      '1:': { answers: [] },
      '2:': { question: 'What is it?' },
      '3:': { question: `${question.question} ${question.answers[0].label}` },
      '4: redundant': { sparql: question.sparql.replace('{ ', `{ ${first}`) },
      '4: names': { question: `${question.question} ${question.facts.flat().join(' ')}` },
    };
    for (const [kind, change] of Object.entries(mutations)) {
      expect(
        checker.findViolations([{ ...question, ...change }]).some((violation) => violation.startsWith(kind)),
        kind,
      ).toBe(true);
    }
  });

  it('reads like a quiz by default: short answers, few hops, many predicates', async () => {
    const questions = await generateUpTo(profile, { count: 100 });
    expect(questions.filter(({ hops }) => hops <= 2).length).toBeGreaterThan(80);
    expect(questions.filter(({ answers }) => answers.length <= 2).length).toBeGreaterThan(80);
    expect(new Set(questions.flatMap(({ facts }) => facts.map(([, predicate]) => predicate))).size).toBeGreaterThan(18);
  });

  it('gives a query one id and one level whatever the seed', async () => {
    const [a, b] = await Promise.all([1, 2].map((seed) => generateUpTo(profile, { count: 600, seed })));
    const common = a.flatMap((first) =>
      b.filter(({ sparql }) => sparql === first.sparql).map((second) => [first, second]),
    );
    expect(common.length).toBeGreaterThan(20);
    for (const [first, second] of common) expect([first.id, first.difficulty]).toEqual([second.id, second.difficulty]);
    expect(a.map(({ id }) => id)).not.toEqual(b.map(({ id }) => id));
  });
});
