import { expect, test } from 'vitest';
import { simulateGate } from '../../bench/support/gate-simulation.ts';
import { compareVerdicts, computeSignTest, runGate } from '../../src/evaluation/index.ts';
import { question } from '../export/samples.ts';

test('the sign test is the binomial tail, at any size', () => {
  expect(computeSignTest(5, 0)).toBeCloseTo(1 / 32, 12);
  expect(computeSignTest(8, 2)).toBeCloseTo(56 / 1024, 12);
  expect(computeSignTest(0, 0)).toBe(1);
  expect(computeSignTest(50_001, 50_000)).toBeCloseTo(0.5, 6);
});

test.each([0, 0.1, 0.2])(
  'with noise %d, a 10-point drop fails 9 times in 10, and no drop at most once in 20',
  (noise) => {
    expect(simulateGate(noise, 0.1, 1000)).toBeGreaterThanOrEqual(0.9);
    expect(simulateGate(noise, 0, 1000)).toBeLessThanOrEqual(0.05);
  },
);

test('the variants of one question are one trial', () => {
  const failures = Array.from({ length: 6 }, (_, index) => ({ id: `q${index}`, wasRight: true, isRight: false }));
  expect(compareVerdicts(failures).isRegression).toBe(true);
  expect(compareVerdicts(failures.map((outcome) => ({ ...outcome, variantOf: 'q' }))).isRegression).toBe(false);
});

test('questions that the baseline lacks do not hide a regression', async () => {
  const questions = Array.from({ length: 20 }, (_, index) => question(`q${index}`));
  const baseline = questions.slice(0, 6).map(({ id }) => ({ id, answer: 'Oslo' }));
  const replies = questions.map(({ id }, index) => ({ id, answer: index < 6 ? 'Riga' : 'Oslo' }));
  expect((await runGate(questions, replies, { baseline })).report).toMatchObject({
    passed: false,
    baseline: { newlyPassing: [] },
  });
  expect((await runGate(questions, baseline, { baseline })).report.passed).toBe(true);
});
