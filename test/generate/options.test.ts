import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { generate, InputError, profileGraph, readGraph } from '../../src/index.ts';
import { generateUpTo, profileTurtle } from '../support/graphs.ts';
import { PROJECT_ROOT } from '../support/index.ts';

const world = profileGraph(await readGraph(join(PROJECT_ROOT, 'examples/world.ttl')));
const listDistinct = (items) => [...new Set(items)].sort();

describe('filtering', () => {
  it('by hops and shape', async () => {
    const questions = await generateUpTo(world, { count: 300, hops: [3, 4], shapes: ['chain', 'mixed'] });
    expect(questions).toHaveLength(300);
    expect(listDistinct(questions.map(({ hops }) => hops))).toEqual([3, 4]);
    expect(listDistinct(questions.map(({ shape }) => shape))).toEqual(['chain', 'mixed']);
  });

  it('by predicate, type and topic', async () => {
    const byPredicate = await generateUpTo(world, { count: 50, predicates: ['Capital', 'currency'] });
    expect(listDistinct(byPredicate.flatMap(({ facts }) => facts.map(([, predicate]) => predicate)))).toEqual([
      'capital',
      'currency',
    ]);
    const byType = await generateUpTo(world, { count: 30, types: ['Rivers'], shapes: ['single', 'chain'] });
    const nouns = byType.flatMap(({ answers }) =>
      answers.map(({ value }) => world.kinds.getNoun(world.graph.terms.findIri(value)).singular),
    );
    expect(listDistinct(nouns)).toEqual(['river']);
    const byTopic = await generateUpTo(world, { count: 15, topics: ['france'] });
    expect(byTopic.filter(({ mentions }) => mentions.some(({ label }) => label === 'France'))).toHaveLength(15);
  });

  it.each([
    { predicates: ['nonesuch'] },
    { types: ['dragon'] },
    { topics: ['Atlantis'] },
    { count: 0 },
    { hops: [5] },
    { cuont: 3 },
    { difficulty: {} },
  ])('refuses %j', async (options) => {
    await expect(generateUpTo(world, options)).rejects.toThrow(InputError);
  });

  it('stops at an abort', async () => {
    const controller = new AbortController();
    let takenCount = 0;
    const run = async () => {
      for await (const _ of generate(world, { count: 5000, signal: controller.signal }))
        if (++takenCount === 3) controller.abort();
    };
    await expect(run()).rejects.toThrow(/abort/);
    expect(takenCount).toBe(3);
  });
});

describe('difficulty', () => {
  it('gives just the levels asked for, in their shares, each with a reason', async () => {
    const questions = await generateUpTo(world, { count: 50, difficulty: { easy: 1, hard: 4 } });
    const selectLevel = (level) => questions.filter(({ difficulty }) => difficulty.level === level);
    expect([selectLevel('easy').length, selectLevel('hard').length]).toEqual([10, 40]);
    expect(Math.max(...selectLevel('easy').map(({ difficulty }) => difficulty.score))).toBeLessThan(
      Math.min(...selectLevel('hard').map(({ difficulty }) => difficulty.score)),
    );
    for (const { difficulty } of questions) expect(difficulty.reasons.length).toBeGreaterThan(0);
  });

  it('is calibrated, so that each level has a fair part of a default run', async () => {
    const levels = (await generateUpTo(world, { count: 600 })).map(({ difficulty }) => difficulty.level);
    for (const level of ['easy', 'medium', 'hard'])
      expect(levels.filter((own) => own === level).length).toBeGreaterThan(130);
  });

  it('asks for one answer at two levels, by a name and by a description', async () => {
    const questions = await generateUpTo(world, { count: 30, paired: true });
    const hard = questions.filter(({ variantOf }) => variantOf);
    expect(hard).toHaveLength(15);
    for (const described of hard) {
      const named = questions.find(({ id }) => id === described.variantOf);
      expect(named.answers).toEqual(described.answers);
      expect(['easy medium', 'easy hard', 'medium hard']).toContain(
        `${named.difficulty.level} ${described.difficulty.level}`,
      );
      // An intersection keeps its other names.
      expect(named.mentions.filter(({ label }) => !described.question.includes(label))).toHaveLength(1);
    }
  });
});

describe('multiple choice', async () => {
  const quiz = await generateUpTo(world, { count: 100, choices: 4, seed: 5 });
  const fourOptionQuestions = quiz.filter(({ choices }) => choices.length === 4);

  it('has the number asked for, or two where such a shape is requested', async () => {
    expect(fourOptionQuestions).toHaveLength(100);
    const claims = await generateUpTo(world, { count: 4, choices: 4, shapes: ['yes-no'] });
    expect(claims.map(({ choices }) => choices.length)).toEqual([2, 2, 2, 2]);
  });

  it('distributes the correct option evenly', () => {
    const indices = fourOptionQuestions.map(({ choices, answers }) =>
      choices.findIndex(({ value }) => value === answers[0].value),
    );
    for (const index of [0, 1, 2, 3])
      expect(Math.abs(indices.filter((own) => own === index).length - indices.length / 4)).toBeLessThan(1);
  });

  it("lets no question hold another's answer", () => {
    for (const { answers } of fourOptionQuestions.filter(({ shape }) => shape !== 'count')) {
      expect(quiz.filter(({ mentions }) => mentions.some(({ label }) => label === answers[0].label))).toEqual([]);
    }
  });

  it("offers options of the answer's type", () => {
    const getTypes = ({ value }) => world.types.getTypes(world.graph.terms.findIri(value));
    for (const { choices, answers } of fourOptionQuestions.filter(({ answers }) => !answers[0].datatype)) {
      for (const choice of choices)
        expect(getTypes(choice).some((type) => getTypes(answers[0]).includes(type))).toBe(true);
    }
  });

  it('offers nothing that a transitive relation or another spelling makes true', async () => {
    const towns = ['Ulm', 'Vik', 'Wye', 'Xai', 'York', 'Zug'].map(
      (town, i) => `:${town} :locatedIn :${['Alba', 'Brae', 'Cove', 'Dale', 'Eske', 'Fife'][i]} .`,
    );
    const turtle = `:Soho :locatedIn :London . :London :locatedIn :England . :England :locatedIn :Britain . :Kew :locatedIn :Londen . ${towns.join(' ')}`;
    const profile = await profileTurtle(turtle);
    const offered = [];
    for (let seed = 1; seed <= 20; seed++) {
      const found = await generateUpTo(profile, { seed, topics: ['Soho'], shapes: ['single'], choices: 4 });
      offered.push(...found.flatMap(({ choices }) => choices.map(({ label }) => label)));
    }
    expect(listDistinct(offered)).toEqual(['Alba', 'Brae', 'Cove', 'Dale', 'Eske', 'Fife', 'London']);
  });

  it('brings numbers closer as the level rises', async () => {
    const measureRange = async (difficulty) => {
      const found = await generateUpTo(world, {
        count: 150,
        choices: 4,
        difficulty,
        predicates: ['birth year', 'death year', 'birthplace', 'written by'],
      });
      const years = found
        .filter(({ answers, shape }) => answers[0].datatype && shape !== 'count' && shape !== 'yes-no')
        .map(({ choices }) => choices.map(({ value }) => Number(value)));
      return years.reduce((sum, values) => sum + Math.max(...values) - Math.min(...values), 0) / years.length;
    };
    expect(await measureRange('hard')).toBeLessThan((await measureRange('easy')) / 2);
  });
});
