import { existsSync } from 'node:fs';
import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { bleu4, gleu, rougeL, scoreAll, tokenize } from '../../src/ml/metrics/index.ts';
import { createTempFile, isMissing } from '../support/index.ts';

const words = fc.array(fc.constantFrom('a', 'b', 'c'), { maxLength: 12 });
const corpus = fc.array(fc.tuple(words, fc.array(words, { minLength: 1, maxLength: 3 })), {
  minLength: 1,
  maxLength: 6,
});
type Corpus = [string[], string[][]][];
const texts = (rows: Corpus) =>
  [rows.map(([h]) => h.join(' ')), rows.map(([, rs]) => rs.map((r) => r.join(' ')))] as const;
const sum = (values: number[]) => values.reduce((a, b) => a + b, 0);

// The metrics as their papers define them, slowly.
const listNgrams = (tokens: string[], n: number) => tokens.slice(n - 1).map((_, i) => tokens.slice(i, i + n).join(' '));
const count = (gram: string, tokens: string[], n: number) =>
  listNgrams(tokens, n).filter((other) => other === gram).length;
const countClipped = (h: string[], rs: string[][], n: number) =>
  sum([...new Set(listNgrams(h, n))].map((g) => Math.min(count(g, h, n), Math.max(...rs.map((r) => count(g, r, n))))));
function computeLcs(a: string[], b: string[]) {
  let row = Array(b.length + 1).fill(0);
  for (const word of a) {
    const next = [0];
    for (const [j, other] of b.entries()) next.push(word === other ? row[j] + 1 : Math.max(row[j + 1], next[j]));
    row = next;
  }
  return row[b.length];
}
const ORDERS = [1, 2, 3, 4];
const check = (fast: typeof bleu4, slow: (rows: Corpus) => number) =>
  fc.assert(
    fc.property(corpus, (rows) => void expect(fast(...texts(rows))).toBeCloseTo(100 * slow(rows) || 0, 9)),
    { seed: 1, numRuns: 300 },
  );

test('BLEU-4 agrees with its definition', () => {
  check(bleu4, (rows) => {
    const precisions = ORDERS.map(
      (n) => sum(rows.map(([h, rs]) => countClipped(h, rs, n))) / sum(rows.map(([h]) => listNgrams(h, n).length)),
    );
    const closest = ([h, rs]: Corpus[number]) =>
      rs.map((r) => r.length).sort((a, b) => Math.abs(a - h.length) - Math.abs(b - h.length) || a - b)[0];
    const brevity = Math.min(1, Math.exp(1 - sum(rows.map(closest)) / sum(rows.map(([h]) => h.length))));
    return brevity * Math.exp(sum(precisions.map(Math.log)) / 4);
  });
});

test('ROUGE-L agrees with its definition', () => {
  check(rougeL, (rows) => {
    const scores = rows.map(([h, rs]) => {
      const precision = Math.max(...rs.map((r) => computeLcs(h, r) / h.length || 0));
      const recall = Math.max(...rs.map((r) => computeLcs(h, r) / r.length || 0));
      return (2.44 * precision * recall) / (recall + 1.44 * precision) || 0;
    });
    return sum(scores) / rows.length;
  });
});

test('GLEU is the lesser of n-gram precision and recall', () => {
  // 3 words and 1 pair match, of the reference's 4 + 3 + 2 + 1.
  expect(gleu(['a b d'], ['a b c d'])).toBeCloseTo(40);
  expect(gleu(['a b c d'], [['x y', 'a b d']])).toBeCloseTo(40);
});

test('tokens are runs of word characters and runs of punctuation, in lower case', () => {
  expect(tokenize("Padmé's  3.5-star_film?!")).toEqual(['padmé', "'", 's', '3', '.', '5', '-', 'star_film', '?!']);
});

test('stem METEOR matches stems and applies the fragmentation penalty', () => {
  const score = (hypothesis: string) => scoreAll([hypothesis], ['cats chase small mice']).stemMeteor?.value;
  expect(score('cat chased small mice')).toBeCloseTo(100 * (1 - 0.5 / 4 ** 3));
  expect(score('small mice cats chase')).toBeCloseTo(100 * (1 - 0.5 / 2 ** 3));
  expect(score('')).toBe(0);
});

test('the interval is as wide as sampling theory says, and repeats by seed', () => {
  const hypotheses = Array.from({ length: 400 }, (_, i) => (i % 2 ? 'yes' : 'no'));
  const rouge = (seed: number) => scoreAll(hypotheses, Array(400).fill('yes'), { seed }).rougeL;
  const [low, high] = rouge(1).interval ?? [];
  expect(Math.abs(low - 45.1)).toBeLessThan(1);
  expect(Math.abs(high - 54.9)).toBeLessThan(1);
  expect(rouge(1)).toEqual(rouge(1));
  expect(rouge(2).signature).toContain('seed:2');
});

test('bad input is refused', () => {
  expect(() => bleu4(['a'], [])).toThrow(/1 hypotheses for 0/);
  expect(() => bleu4([], [])).toThrow(/nothing to score/);
  expect(() => rougeL(['a '.repeat(3000)], ['a'])).toThrow(/Line 1 has more than 2000 tokens/);
  expect(() => scoreAll(['a'], ['a'], { meteorJar: createTempFile('meteor.jar', '') })).toThrow(
    /paraphrase-en.gz: not found/,
  );
});

const meteorJar = process.env.METEOR_JAR ?? '';
describe.skipIf(isMissing('METEOR 1.5 (set METEOR_JAR)', existsSync(meteorJar)))('METEOR 1.5', () => {
  test("gives the jar's own corpus score", () => {
    const hypotheses = ['who wrote the book ?', 'what films did he direct ?', '', 'a ||| b'];
    const references = ['who wrote the book ?', 'which movie was directed by him ?', 'where is it ?', 'a b'];
    const { meteor, stemMeteor } = scoreAll(hypotheses, references, { meteorJar });
    expect(meteor?.value).toBeCloseTo(35.43116, 4);
    expect(stemMeteor).toBeUndefined();
  });
});
