import * as fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { fold, toFoldedWords } from '../../src/common/english/index.ts';
import { FALLBACK_START, Sampler } from '../../src/generate/sampling/index.ts';
import { Sweep } from '../../src/generate/sampling/sweep.ts';
import { leaksAnswer, mayLeakAnswer } from '../../src/generate/validation/index.ts';
import { profileGraph } from '../../src/index.ts';
import { generateUpTo, graphArbitrary, profileTurtle, readTurtle } from '../support/graphs.ts';

/** Every draw of a stratum and of its fallback pool. */
function* listDraws(sampler, stratum) {
  for (const first of sampler.strata[stratum].hasFallbackPool ? [0, FALLBACK_START] : [0]) {
    for (
      let next = sampler.findNextDraw(stratum, first);
      next !== undefined;
      next = sampler.findNextDraw(stratum, next + 1)
    )
      yield next;
  }
}

const drawSparql = (sampler, stratum, number) => {
  const draw = sampler.draw(stratum, number);
  return typeof draw === 'string' ? undefined : draw.template.toSparql(draw.parameters);
};

describe('a sweep', () => {
  it('gives each draw of each source once, the first draws first', async () => {
    await fc.assert(
      fc.property(fc.array(fc.nat(40), { minLength: 1 }), fc.nat(), (widths, seed) => {
        const sweep = new Sweep(Uint32Array.from(widths.keys()), seed, (start) => ({
          mayHave: (index) => index < widths[start],
          get: (index) => (index < widths[start] ? `${index} of ${start}` : undefined),
        }));
        const taken = [];
        for (let next = sweep.findNext(0); next !== undefined; next = sweep.findNext(next + 1))
          taken.push(sweep.draw(next));
        const given = taken.filter(Boolean);
        const all = widths.flatMap((width, start) =>
          Array.from({ length: width }, (_, index) => `${index} of ${start}`),
        );
        expect(given.toSorted()).toEqual(all.toSorted());
        expect(given.slice(0, widths.filter(Boolean).length).filter((name) => !name.startsWith('0 '))).toEqual([]);
      }),
      { seed: 1 },
    );
  });
});

describe('a sampler', () => {
  it('gives the same query for a number, whatever was drawn before', async () => {
    let comparedCount = 0;
    await fc.assert(
      fc.asyncProperty(graphArbitrary, async (turtle) => {
        const profile = profileGraph(await readTurtle(turtle));
        const [forwards, backwards] = [0, 1].map(() => new Sampler(profile, { maxAnswers: 8 }, 5));
        const numbers = Array.from({ length: 40 }, (_, index) => index * 3);
        const getOutcome = (sampler, stratum) => (number) => [
          sampler.findNextDraw(stratum, number),
          drawSparql(sampler, stratum, number),
        ];
        for (const stratum of forwards.strata.keys()) {
          const expected = numbers.map(getOutcome(forwards, stratum));
          expect(numbers.toReversed().map(getOutcome(backwards, stratum)).reverse()).toEqual(expected);
          comparedCount += expected.filter(([, query]) => query).length;
        }
      }),
      { seed: 2, numRuns: 4 },
    );
    expect(comparedCount).toBeGreaterThan(500);
  });

  const people = Array.from({ length: 36 }, (_, n) => ({ name: `Person_${n}`, town: n % 6, firm: Math.floor(n / 6) }));
  const places = ['Alba', 'Brae', 'Cove', 'Dale', 'Eske', 'Fife'];
  const firms = ['Acme', 'Bolt', 'Crux', 'Dyno', 'Etna', 'Flux'];
  const grid = people.map(({ name, town, firm }) => `:${name} :bornIn :${places[town]} ; :worksFor :${firms[firm]} .`);

  it('finds every intersection, and past the first pass none twice', async () => {
    const sampler = new Sampler(
      await profileTurtle(grid.join('\n')),
      { maxAnswers: 8, shapes: ['intersection'], hops: [2] },
      1,
    );
    const drawn = sampler.strata.flatMap(({ sources }, stratum) =>
      [...listDraws(sampler, stratum)]
        .map((number) => ({ query: drawSparql(sampler, stratum, number), isLate: number >= sources.length }))
        .filter(({ query }) => query),
    );
    expect(new Set(drawn.map(({ query }) => query)).size).toBe(36);
    const late = drawn.filter(({ isLate }) => isLate).map(({ query }) => query);
    expect(new Set(late).size).toBe(late.length);
  });

  it('answers "yes" as often as "no" until each fact has been asked about', async () => {
    const questions = await generateUpTo(await profileTurtle(grid.join('\n')), { count: 120, shapes: ['yes-no'] });
    const yes = questions.filter(({ answers }) => answers[0].value === 'true').length;
    expect(Math.abs(yes - 60)).toBeLessThan(10);
  });
});

it('has no false negative in its fast test for answer leaks', async () => {
  const labels = ['Italy', 'The Who', 'Île-de-France', '東京', 'R2-D2', 'Greenland Sea', 'of the'];
  const { names, graph } = await profileTurtle(
    labels.map((label, n) => `:n${n} rdfs:label "${label}" ; :near :n${(n + 1) % labels.length} .`).join('\n'),
  );
  const mentions = [...Array(graph.terms.size).keys()].flatMap((node) =>
    graph.terms.isLiteral(node) ? [] : (names.getEntity(node) ?? []),
  );
  const word = fc.constantFrom(
    ...labels,
    'Italian',
    'who',
    'ile',
    'FRANCE',
    '東京都',
    'd2',
    'Eastgreenlandic',
    'sea',
    'x',
  );
  let leakCount = 0;
  await fc.assert(
    fc.property(fc.array(word, { maxLength: 3 }), (words) => {
      const text = words.join(' ');
      const leaked = mentions.filter((mention) => leaksAnswer(names, toFoldedWords(text), mention));
      leakCount += leaked.length;
      return leaked.every((mention) => mayLeakAnswer(fold(text), mention));
    }),
    { seed: 3, numRuns: 300 },
  );
  expect(leakCount).toBeGreaterThan(100);
});
