import { build } from 'esbuild';
import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { isAcceptable, scoreAnswer } from '../../src/common/matcher/index.ts';
import { listSpellings } from '../../src/export/answers.ts';
import { AWKWARD_LABELS, kinds, question, thing } from '../export/samples.ts';
import { PROJECT_ROOT } from '../support/index.ts';
import { askFor, VERDICT_CASES } from './verdict-cases.ts';

describe.each(VERDICT_CASES)('$name', ({ record, right = [], wrong = [], abstained = [] }) => {
  test('gets the expected verdicts', () => {
    const expected = Object.entries({ right, wrong, abstained }).flatMap(([verdict, replies]) =>
      replies.map((reply) => ({ reply, verdict })),
    );
    expect(expected.filter(({ reply, verdict }) => scoreAnswer(record, reply).verdict !== verdict)).toEqual([]);
  });
});

test('an exact match has the answers and nothing else', () => {
  for (const reply of ['Oslo', 'in Oslo', 'Answer: Oslo', '**Oslo**'])
    expect(scoreAnswer(kinds.open, reply)).toEqual({ verdict: 'right', exactMatch: 1, f1: 1, contains: 1 });
  expect(scoreAnswer(kinds.open, 'It is Christiania')).toEqual({
    verdict: 'right',
    exactMatch: 0,
    f1: 0.5,
    contains: 1,
  });
  expect(scoreAnswer(kinds.open, 'Oslo or Bergen')).toMatchObject({ exactMatch: 0, contains: 1 });
  expect(scoreAnswer(askFor('Chad', 'Niger'), ['Chad', 'Peru']).f1).toBe(0.5);
});

test('an echo of an either-or question does not contain its answer', () => {
  const { record } = VERDICT_CASES.find(({ name }) => name === 'either-or');
  expect(scoreAnswer(record, record.question)).toEqual({ verdict: 'wrong', exactMatch: 0, f1: 0, contains: 0 });
});

test('a quiz accepts one of several answers, but no wrong one beside it', () => {
  expect(['Chad', 'niger and chad', 'Chad, Peru', 'Peru'].map((reply) => isAcceptable(kinds.several, reply))).toEqual([
    true,
    true,
    false,
    false,
  ]);
});

test('every spelling that an exported quiz accepts is right', () => {
  for (const record of [kinds.open, kinds.negative, kinds.height, kinds.count, kinds.date])
    for (const spelling of listSpellings(record.answers[0]))
      expect(scoreAnswer(record, spelling).exactMatch, spelling).toBe(1);
});

test('any label matches itself, and any reply scores from 0 to 1', async () => {
  const label = fc.oneof(
    fc.constantFrom(...AWKWARD_LABELS),
    fc.string({ unit: 'grapheme', minLength: 1 }).map((text) => `${text}x`),
  );
  const word = fc.constantFrom(...'Oslo Nile Volga not or and , . \n 5 - / May 1789 than no Answer: A'.split(' '));
  const reply = fc.oneof(
    fc.string({ unit: 'binary' }),
    fc.array(word).map((words) => words.join(' ')),
  );
  const property = fc.property(label, reply, fc.constantFrom(...VERDICT_CASES), (name, text, { record }) => {
    expect(scoreAnswer(question('q', { answers: [thing(name)] }), [name]).exactMatch).toBe(1);
    for (const key of [askFor(name), record]) {
      const { verdict: _verdict, ...scores } = scoreAnswer(key, text);
      for (const score of Object.values(scores)) expect(score >= 0 && score <= 1).toBe(true);
    }
  });
  await fc.assert(property, { seed: 1, numRuns: 1500 });
});

test('the matcher bundles for a browser', async () => {
  const entryPoints = [`${PROJECT_ROOT}src/common/matcher/index.ts`];
  const { outputFiles } = await build({
    entryPoints,
    bundle: true,
    platform: 'browser',
    globalName: 'matcher',
    write: false,
  });
  const matcher = new Function(`${outputFiles[0].text}; return matcher;`)();
  expect(matcher.isAcceptable(kinds.open, 'It is Oslo.')).toBe(true);
});
