import * as fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { loadReferenceQuestions } from '../../src/explore/assets.ts';
import { findGrammarRuleError } from '../../src/explore/grammar-errors.ts';
import {
  classifyDomains,
  createLogSource,
  createScorer,
  explore,
  loadEmbedder,
  loadFluency,
  loadModels,
  select,
} from '../../src/explore/index.ts';
import { createTempFile } from '../support/index.ts';

const thresholds = { relevance: 0.3, unlinkedRelevance: 0.6, fluency: 0.5 };
const createScored = (question: string, relevance = 0.9, fluency = 0.9, more = {}) =>
  ({
    question,
    seed: 'why saw',
    parent: 'why saw',
    source: 'log',
    depth: 1,
    found: true,
    relevance,
    fluency,
    ...more,
  }) as Parameters<typeof select>[0][number];
const listRejections = (...args: Parameters<typeof select>) => select(...args).map(({ rejected }) => rejected);

describe('thresholds', () => {
  it('give each rejected question its reason', () => {
    const scored = [
      createScored('how do i sharpen a saw', 0.9, 0.8),
      createScored('How to sharpen saws?'),
      createScored('saw blades for sale'),
      createScored('who won the cup', 0.1),
      createScored('how saw is cut', 0.9, 0.1),
      createScored('which blade is best', 0.5, 0.9, { mentions: [] }),
      createScored('what does the saw weigh', 0.1, 0.1, { answered: true }),
    ];
    const expected = ['near-duplicate', undefined, 'not-a-question', 'off-topic', 'not-fluent', 'off-topic', undefined];
    expect(listRejections(scored, thresholds)).toEqual(expected);
    expect(select(scored, thresholds)[0].duplicateOf).toBe('How to sharpen saws?');
    expect(listRejections(scored, thresholds, { minRelevance: 0.4 }).slice(-2)).toEqual(['off-topic', 'off-topic']);
    expect(listRejections(scored, thresholds, { filter: false }).join('')).toBe('');
  });

  it.each([
    ['how to convert metres to feet', 'how to convert feet to metres'],
    ['who did spain beat', 'who beat spain'],
    ['when was munch born', 'where was munch born'],
    ['how to learn c++', 'how to learn c#'],
    ['what is hepatitis a', 'what is hepatitis'],
  ])('keep both "%s" and "%s"', (a, b) => {
    expect(listRejections([createScored(a), createScored(b)], thresholds)).toEqual([undefined, undefined]);
  });

  it('are higher for a question that names only places, and fall together', () => {
    const scored = [
      createScored('who rules peru', 0.4, 0.9, { placesOnly: true }),
      createScored('who makes saws', 0.4),
    ];
    const calibrated = { ...thresholds, placeRelevance: 0.5 };
    expect(listRejections(scored, calibrated)).toEqual(['off-topic', undefined]);
    expect(listRejections(scored, calibrated, { minRelevance: 0.15 })).toEqual([undefined, undefined]);
  });

  it('are replaced by a top k', () => {
    const scored = [
      createScored('why is a so', 0.25, 0.1),
      createScored('why is b so', 0.2, 0.2),
      createScored('why is c so', 0.1, 0.3),
    ];
    const best = (rankBy: 'fluency' | 'relevance' | 'both') =>
      listRejections(scored, thresholds, { top: 1, rankBy }).indexOf(undefined);
    expect([best('relevance'), best('both'), best('fluency')]).toEqual([0, 1, 2]);
  });

  it('only remove questions as they rise', async () => {
    const score = fc.nat(20).map((n) => n / 20);
    const kind = fc.constantFrom({}, { answered: true }, { mentions: [] }, { placesOnly: true }, { source: 'seed' });
    const wording = fc
      .tuple(fc.constantFrom('', 'the ', 'a '), fc.nat(3))
      .map(([article, n]) => `why is ${article}${n} so`);
    const scored = fc.array(fc.tuple(wording, score, score, kind).map((fields) => createScored(...fields)));
    const calibrated = { ...thresholds, placeRelevance: 0.45 };
    const limit = fc.option(score, { freq: 3 });
    const names = fc.constantFrom(['minRelevance', 'relevance'], ['minFluency', 'fluency']);
    const property = fc.property(scored, names, limit, limit, (items, [option, name], first, second) => {
      const [lower, higher] = [first, second]
        .toSorted((a, b) => (a ?? calibrated[name]) - (b ?? calibrated[name]))
        .map((value) => listRejections(items, calibrated, { [option]: value ?? undefined }));
      expect(higher.filter((reason, index) => !reason && lower[index])).toEqual([]);
    });
    await fc.assert(property, { seed: 1, numRuns: 500 });
  });

  it('can be moved again on their own result', async () => {
    const share = fc.nat(100).map((n) => n / 100);
    const scored = fc.array(fc.tuple(fc.nat(9), share, share).map(([n, r, f]) => createScored(`why is ${n} so`, r, f)));
    const options = fc.record({ minRelevance: share, minFluency: share });
    const property = fc.property(scored, options, options, (items, first, second) => {
      expect(select(select(items, thresholds, first), thresholds, second)).toEqual(select(items, thresholds, second));
    });
    await fc.assert(property, { seed: 1 });
  });
});

describe('grammar errors', () => {
  it.each([
    'when did norway became a kingdom',
    'where is this tea come from',
    'how many state do we have',
    'what is the symptoms of flu',
    'what are the main cause of rust',
    'what county is the old mill located',
    'where is tin found in',
  ])('are found in "%s"', (question) => expect(findGrammarRuleError(question)).toBeDefined());

  it.each([
    ['what is capital of norway', 'what is the capital of norway'],
    ['who was first president of kenya', 'who was the first president of kenya'],
    ['which is longest river in asia', 'which is the longest river in asia'],
  ])('include the dropped article of "%s"', async (faulty, repaired) => {
    const scorer = await createScorer(['why saw'], await loadModels());
    const errors = (await scorer.score([createScored(faulty), createScored(repaired)])).map(({ slip }) => slip);
    expect(errors).toEqual([expect.stringMatching(/^no article before/), undefined]);
  });

  it('are found in no reference question', async () => {
    const fine = [...(await loadReferenceQuestions()), 'who does the voice of the robot', 'who sang love is a place'];
    expect(fine.filter(findGrammarRuleError)).toEqual([]);
  });
});

it('whitening discounts a direction in which every domain varies', async () => {
  const embedder = {
    name: 'numbers',
    embed: async (texts: readonly string[]) => texts.map((text) => Float32Array.from(text.split(' '), Number)),
  };
  const train = ['a 9 1', 'a -7 1', 'b 7 -1', 'b -9 -1'].map((line) => ({ label: line[0], text: line.slice(2) }));
  const accuracy = async (whiten: boolean) =>
    (await classifyDomains(train, [{ label: 'a', text: '-2 1' }], embedder, { whiten })).accuracy;
  expect([await accuracy(false), await accuracy(true)]).toEqual([0, 100]);
});

describe('scores', () => {
  it("follow the paper's two equations with the user's models", async () => {
    const vectors = createTempFile('v.txt', 'saw 1 0\nwood 0 1\ncake -1 0\n');
    const lm = createTempFile(
      'm.arpa',
      '\\data\\\nngram 1=4\n\n\\1-grams:\n-99\t<s>\n-1\t</s>\n-2\tsaw\n-5\t<unk>\n\n\\end\\\n',
    );
    const scorer = await createScorer(['saw', 'wood'], await loadModels({ vectors, lm, plainMean: true }));
    const scored = await scorer.score([createScored('Saw wood?'), createScored('saw'), createScored('cake')]);
    expect(scored.map(({ relevance }) => relevance)).toEqual([
      1,
      Number(Math.SQRT1_2.toFixed(4)),
      -Number(Math.SQRT1_2.toFixed(4)),
    ]);
    expect(scored.map(({ fluency }) => fluency)).toEqual([-4, -3, -6]);
  });

  it.each(['classifier', 'ngram'] as const)('from the embedded %s prefer words in order', async (fluency) => {
    const { score } = await loadFluency({ fluency });
    for (const question of ['what is the best way to cut wood', 'how many people live in the city']) {
      expect(score(question)).toBeGreaterThan(score(question.split(' ').reverse().join(' ')));
      expect(score(`${question.toUpperCase()}?`)).toBe(score(question));
    }
  });

  // The encoder is a download, so this runs only where a directory or a hub name is given.
  const encoder = process.env.QUERIST_TEST_ENCODER;
  it.each([{}, ...(encoder ? [{ encoder }] : [])])('tell domains apart with %j', async (choice) => {
    const texts = (food: string, sport: string) => [
      { label: 'food', text: food },
      { label: 'sport', text: sport },
    ];
    const [train, test] = [
      texts('bread with cheese', 'football league match'),
      texts('tomato soup', 'soccer goalkeeper'),
    ];
    expect((await classifyDomains(train, test, await loadEmbedder(choice))).accuracy).toBe(100);
  });

  it('send no mistyped path to the hub', async () => {
    await expect(loadEmbedder({ encoder: './models/none' })).rejects.toThrow(/neither a directory nor a hub name/);
  });

  it('do not hold another language to English', async () => {
    const sources = [createLogSource(['welches sägeblatt braucht eine stichsäge'])];
    const { questions } = await explore({ seeds: ['wie benutzt man eine stichsäge'], sources });
    expect(questions[1]).toMatchObject({ fluency: null, depth: 1 });
    expect(questions[1].rejected).toBeUndefined();
  });
});
