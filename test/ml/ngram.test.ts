import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { InputError, Random } from '../../src/common/index.ts';
import { readArpa, trainNgram, writeArpa } from '../../src/ml/ngram/index.ts';
import { createTempDirectory, createTempFile, runCli } from '../support/index.ts';

const random = new Random(1);
const sampleWord = () => `w${Math.floor(400 ** (random.next() ** 2))}`;
const sampleSentences = (count: number) =>
  Array.from({ length: count }, () => Array.from({ length: 1 + random.below(7) }, sampleWord));
const text = sampleSentences(400);

const directory = createTempDirectory();
async function trainModel(corpus: string[][], options = {}, name = 'model.arpa') {
  await writeArpa(join(directory, name), trainNgram(corpus, options));
  return readArpa(join(directory, name));
}

/** Chen and Goodman's recursion, with nothing stored. */
function createReferenceModel(corpus: string[][], order: number) {
  const padded = corpus.map((sentence) => ['<s>', ...sentence, '</s>']);
  const counts = Array.from({ length: order + 1 }, (_, n) => {
    const before = new Map<string, string[]>();
    for (const sentence of n ? padded : []) {
      for (let i = n === 1 ? 1 : 0; i + n <= sentence.length; i++) {
        const gram = sentence.slice(i, i + n).join(' ');
        before.set(gram, [...(before.get(gram) ?? []), sentence[i - 1]]);
      }
    }
    return new Map([...before].map(([gram, all]) => [gram, n === order || !all[0] ? all.length : new Set(all).size]));
  });
  const discounts = counts.map((ofOrder) => {
    const countOfCounts = (k: number) => [...ofOrder.values()].filter((count) => count === k).length;
    const y = countOfCounts(1) / (countOfCounts(1) + 2 * countOfCounts(2));
    const found = [1, 2, 3].map((k) => k - ((k + 1) * y * countOfCounts(k + 1)) / countOfCounts(k));
    return [0, ...(found.every((value) => value > 0) ? found : [0.5, 1, 1.5])];
  });
  const probability = (gram: string[]): number => {
    if (!gram.length) return 1 / (counts[1].size + 1);
    const discount = (count: number) => discounts[gram.length][Math.min(3, count)];
    const context = gram.slice(0, -1).map((item) => `${item} `);
    const siblings = [...counts[gram.length]].filter(([other]) => other.startsWith(context.join('')));
    const total = siblings.reduce((sum, [, count]) => sum + count, 0);
    const discountedMass = siblings.reduce((sum, [, count]) => sum + discount(count), 0);
    const own = counts[gram.length].get(gram.join(' ')) ?? 0;
    return total
      ? (own - discount(own) + discountedMass * probability(gram.slice(1))) / total
      : probability(gram.slice(1));
  };
  return (sentence: string[]) => {
    const all = ['<s>', ...sentence, '</s>'];
    return all
      .slice(1)
      .reduce((sum, _, i) => sum + Math.log10(probability(all.slice(Math.max(0, i + 2 - order), i + 2))), 0);
  };
}

test.each([1, 2, 4])('order %i is interpolated modified Kneser-Ney', async (order) => {
  const [model, expected] = [await trainModel(text, { order }), createReferenceModel(text, order)];
  for (const sentence of [...text.slice(0, 15), ...sampleSentences(15), []]) {
    expect(model.score(sentence)).toBeCloseTo(expected(sentence), 4);
  }
});

test('after any context the probabilities sum to one, pruned or not', async () => {
  const small = fc.array(fc.constantFrom('a', 'b', 'c', 'd', '<unk>', '<s>'), { minLength: 1, maxLength: 6 });
  const options = fc.record({
    order: fc.integer({ min: 1, max: 5 }),
    prune: fc.nat(2),
    minCount: fc.integer({ min: 1, max: 3 }),
  });
  await fc.assert(
    fc.asyncProperty(
      fc.array(small, { minLength: 1, maxLength: 30 }),
      small,
      options,
      async (corpus, context, settings) => {
        const model = await trainModel(corpus, settings);
        const next = model.vocabulary.words.filter((item) => item !== '<s>');
        const probabilities = next.map(
          (item) => 10 ** model.scoreWords([...context, item])[context.length].logProbability,
        );
        expect(probabilities.reduce((a, b) => a + b)).toBeCloseTo(1, 5);
      },
    ),
    { seed: 1, numRuns: 200 },
  );
});

test('a gzipped file gives the same scores, for words or strings, singly or batched', async () => {
  const [plain, packed] = [await trainModel(text), await trainModel(text, {}, 'model.arpa.gz')];
  const all = [...text, [], ...sampleSentences(50), ['é'.repeat(300)], Array(300).fill('w'), ['</s>', '<s>', 'w1']];
  expect(packed.scoreEach(all.map((sentence) => sentence.join('  ')))).toEqual(all.map((one) => plain.score(one)));
});

test('words of any length and characters get distinct ids', async () => {
  const sampleWord = fc.string({
    unit: fc.constantFrom(...'ab!é😀\x01\x1f'),
    minLength: 1,
    maxLength: 20,
    size: 'max',
  });
  const property = fc.property(fc.uniqueArray(sampleWord, { minLength: 2, size: 'medium' }), ([absent, ...words]) => {
    const { vocabulary } = trainNgram([words]);
    expect(vocabulary.words.slice(3)).toEqual(words);
    expect(vocabulary.has(absent)).toBe(false);
  });
  await fc.assert(property, { seed: 1, numRuns: 200 });
});

const ARPA = String.raw`A remark.
\data\
ngram 1=4
ngram 2=1
ngram 3=1

\1-grams:
-99 <s> -0.5
-1 </s>
-0.7 a -0.25
-0.9 b

\2-grams:
-0.2 <s> a -0.125

\3-grams:
-0.1 a b </s>

\end\
`;

test("another tool's file backs off as the form says, without <unk> and with a context missing", async () => {
  const model = await readArpa(createTempFile('m.arpa', `\ufeff${ARPA.replaceAll('\n', '\r\n')}`));
  expect(model.scoreWords('a b').map(({ length }) => length)).toEqual([2, 1, 3]);
  expect(model.score('a b')).toBeCloseTo(-0.2 + (-0.125 - 0.25 - 0.9) - 0.1);
  expect(model.scoreWords('zebra')[0]).toEqual({ logProbability: -100.5, length: 1, known: false });
});

test('a weight is read in any form of number', async () => {
  const spellings = [
    '-1',
    '-1.',
    '-.5',
    '-0.25',
    '-2.5e-1',
    '-1E1',
    '0',
    '-0.12345678901234567890',
    '-12345678901234567',
  ];
  for (const spelling of [...spellings, '-inf']) {
    const model = await readArpa(createTempFile('m.arpa', ARPA.replace('-0.2 <s>', `${spelling}\t<s>`)));
    expect(model.scoreWords('a')[0].logProbability).toBe(Math.fround(Number(spelling.replace('inf', 'Infinity'))));
  }
});

test.each([
  [ARPA.replace('\\end\\', ''), /cut short/],
  [ARPA.replace('ngram 2=1', 'ngram 2=99999999999'), /m.arpa, line 16: the header promises 99999999999 2-grams/],
  [ARPA.replace('<s> a', '<s> c'), /m.arpa, line 14: "c" is not among the 1-grams/],
  [ARPA.replace('-0.7', '0.7'), /m.arpa, line 10: expected a log probability/],
  ['plain text', /no \\data\\ line/],
])('a damaged file is refused by line (%#)', async (content, message) => {
  await expect(readArpa(createTempFile('m.arpa', content))).rejects.toThrow(message);
});

test('any corruption gives a usable model or an InputError', async () => {
  const pieces = ARPA.split(/(\s)/);
  const edit = fc.tuple(
    fc.nat(pieces.length - 1),
    fc.oneof(fc.constantFrom(...pieces, '', '1e99', 'NaN'), fc.string()),
  );
  await fc.assert(
    fc.asyncProperty(fc.array(edit, { maxLength: 3 }), async (edits) => {
      const content = edits.reduce((all, [at, piece]) => all.with(at, piece), pieces).join('');
      await readArpa(createTempFile('m.arpa', content)).then(
        (model) => expect(model.score('a b c')).not.toBeNaN(),
        (error) => expect(error).toBeInstanceOf(InputError),
      );
    }),
    { seed: 1, numRuns: 400 },
  );
});

test('the commands train a model that prefers the word order it saw', async () => {
  const corpus = createTempFile('text.txt', 'Who built the house?\nWho built the boat?\n\nWho sold the house?\n');
  const model = join(createTempDirectory(), 'model.arpa');
  expect((await runCli(['ngram', 'train', corpus, '-o', model])).status).toBe(0);
  expect(readFileSync(model, 'utf8')).toContain('\twho built the house\n');
  const { stdout } = await runCli([
    'ngram',
    'score',
    model,
    createTempFile('s.txt', 'Who sold the boat?\nThe sold boat who?'),
  ]);
  const [fluent, scrambled] = stdout.split('\n').map(Number.parseFloat);
  expect(fluent).toBeGreaterThan(scrambled + 2);
  expect((await runCli(['ngram', 'train', corpus, '-o', corpus])).status).toBe(2);
});
