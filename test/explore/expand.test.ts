import { setTimeout as sleep } from 'node:timers/promises';
import * as fc from 'fast-check';
import { expect, it } from 'vitest';
import { RequestFailedError } from '../../src/common/http/index.ts';
import { expand } from '../../src/explore/expand.ts';

const webs = fc.array(fc.array(fc.nat(29), { maxLength: 5 }), { minLength: 30, maxLength: 30 });
const name = (n: number) => `q${n}`;

function source(web: number[][], delay = (_: number) => 0) {
  const asked: string[] = [];
  async function suggest(query: string) {
    asked.push(query);
    const n = Number(query.slice(1));
    for (let tick = delay(n); tick > 0; tick--) await Promise.resolve();
    return (web[n] ?? []).map(name);
  }
  return { name: 'web', asked, suggest };
}

/** The paper's pseudocode, line by line. */
function algorithm1(web: number[][], seeds: number[], limit: number) {
  const [E, Q] = [[...seeds], [...seeds]];
  for (let I = 0; Q.length > 0 && I < limit; I++) {
    for (const next of web[Q.shift() as number]) if (!E.includes(next)) Q.push(next) && E.push(next);
  }
  return E.map(name);
}

const questions = ({ candidates }: { candidates: { question: string }[] }) => candidates.map((one) => one.question);
const relevanceOf = async (texts: string[]) => texts.map((text) => Number(text.slice(1)) % 7);

it("gives the paper's result at any concurrency, and searches for nothing more", async () => {
  const property = fc.asyncProperty(
    webs,
    fc.nat(35),
    fc.integer({ min: 1, max: 9 }),
    async (web, limit, concurrency) => {
      const slow = source(web, (n) => (n * 37) % 50);
      const expected = algorithm1(web, [0, 1], limit);
      expect(questions(await expand(['q0', 'q1'], [slow], { maxIterations: limit, concurrency }))).toEqual(expected);
      expect(slow.asked).toEqual(expected.slice(0, limit));
    },
  );
  await fc.assert(property, { seed: 1 });
});

it('gives the same best-first order at any latency, and a longer run extends a shorter one', async () => {
  const property = fc.asyncProperty(webs, fc.nat(30), async (web, limit) => {
    const run = async (maxIterations: number, concurrency: number, pace: number) => {
      const options = { order: 'best-first' as const, maxIterations, concurrency };
      return questions(
        await expand(['q0', 'q1', 'q2'], [source(web, (n) => (n * pace) % 50)], options, {
          scoreRelevance: relevanceOf,
        }),
      );
    };
    const whole = await run(30, 1, 0);
    expect(await run(30, 8, 37)).toEqual(whole);
    const part = await run(limit, 3, 11);
    expect(part).toEqual(whole.slice(0, part.length));
  });
  await fc.assert(property, { seed: 2, numRuns: 50 });
});

it('spends few searches on the most relevant questions', async () => {
  const web = source([[1, 6, 3], [], [], [], [], [], [2, 5]]);
  await expand(['q0'], [web], { order: 'best-first', maxIterations: 4 }, { scoreRelevance: relevanceOf });
  expect(web.asked).toEqual(['q0', 'q6', 'q5', 'q3']);
});

it('records where each question came from, and takes two spellings as one', async () => {
  const replies: Record<string, string[]> = {
    'Why A?': ['why a', 'why  b', '', 'x'.repeat(401)],
    'why b': ['Why B?', 'why c'],
  };
  const first = { name: 'first', suggest: async (query: string) => replies[query] ?? [] };
  const second = { name: 'second', suggest: async (query: string) => (query === 'why c' ? ['why d', 'why e'] : []) };
  expect((await expand(['Why A?', 'Why E?'], [first, second])).candidates).toEqual([
    { question: 'Why A?', seed: 'Why A?', parent: null, source: 'seed', depth: 0, found: false },
    { question: 'Why E?', seed: 'Why E?', parent: null, source: 'seed', depth: 0, found: true },
    { question: 'why b', seed: 'Why A?', parent: 'Why A?', source: 'first', depth: 1, found: true },
    { question: 'why c', seed: 'Why A?', parent: 'why b', source: 'first', depth: 2, found: true },
    { question: 'why d', seed: 'Why A?', parent: 'why c', source: 'second', depth: 3, found: true },
  ]);
});

it('goes past one query that a service cannot take, and stops when it takes none', async () => {
  const failing = (bad: RegExp) => ({
    name: 'web',
    async suggest(query: string) {
      await sleep(1);
      if (bad.test(query)) throw new RequestFailedError('refused', 500);
      return query.length === 1 ? [`${query}+`] : [];
    },
  });
  const once = await expand([...'abc'], [failing(/b/)]);
  expect(questions(once)).toEqual(['a', 'b', 'c', 'a+', 'c+']);
  expect([once.failures.map(({ question }) => question), once.stoppedBy]).toEqual([['b'], undefined]);
  const always = await expand([...'abcdef'], [failing(/[b-d]/)]);
  expect(questions(always)).toEqual([...'abcdef', 'a+']);
  expect(always.stoppedBy?.message).toBe('refused');
});
