import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { markReply } from '../../src/app/server/marking.ts';
import { QUESTION_TYPES, type Question, type QuestionType } from '../../src/common/index.ts';
import { scoreAnswer } from '../../src/common/matcher/index.ts';
import { parseQuestion } from '../../src/export/index.ts';
import { generate, profileGraph, readGraph, verify } from '../../src/index.ts';
import { all, giftQuestions, parseMarkup, readers, textOf, unzipText } from '../export/readers.ts';
import { exported } from '../export/samples.ts';
import { createTempFile, PROJECT_ROOT } from '../support/index.ts';

const profile = profileGraph(await readGraph(join(PROJECT_ROOT, 'examples/world.ttl')));
const generateType = (questionType: QuestionType, count = 10) =>
  Array.fromAsync(generate(profile, { questionType, count }));
const listLabels = ({ answers }: Question) => answers.map(({ label }) => label);
const getStatuses = (source: typeof profile, questions: Question[]) =>
  Array.fromAsync(verify(source, questions), ({ status }) => status);

test.each(QUESTION_TYPES)(
  '%s questions are confirmed by Oxigraph, can be read back, and accept their answers',
  async (type) => {
    const questions = await generateType(type, 30);
    expect(await getStatuses(profile, questions)).toEqual(Array(30).fill('same'));
    for (const question of questions) {
      expect(parseQuestion(question, question.id).type).toBe(type);
      expect(scoreAnswer(question, listLabels(question).join('; ')).verdict, question.question).toBe('right');
      expect(markReply(question, listLabels(question).join('\n'))).toBe(true);
    }
  },
);

test('true and false statements are about equally frequent, and a gap hides its answer', async () => {
  const trueCount = (await generateType('true-false', 30)).filter(({ answers }) => answers[0].label === 'True').length;
  expect(Math.abs(trueCount - 15)).toBeLessThanOrEqual(2);
  for (const { question, answers } of await generateType('gap'))
    expect(question).toMatch(new RegExp(`^(?!.*\\b${RegExp.escape(answers[0].label)}\\b).*_____`));
});

test('select-all needs every answer, and no distractor', async () => {
  for (const question of await generateType('select-all')) {
    const [labels, options] = [listLabels(question), question.options?.map(({ label }) => label) ?? []];
    expect(options).toHaveLength(6);
    for (const reply of [labels.slice(1), options]) {
      expect(scoreAnswer(question, reply.join('; ')).verdict).toBe('wrong');
      expect(markReply(question, reply.join('\n'))).toBe(false);
    }
  }
});

describe.each(['matching', 'ordering'] as const)('%s', (type) => {
  test('is wrong in another order, such as that of its options', async () => {
    const questions = await generateType(type);
    for (const question of questions) {
      const options = question.options?.map(({ label }) => label) ?? [];
      expect(scoreAnswer(question, options.join('; ')).verdict).toBe('wrong');
      expect(markReply(question, options.join('\n'))).toBe(false);
    }
    const reversed = questions.map((question) => ({ ...question, answers: question.answers.toReversed() }));
    expect(new Set(await getStatuses(profile, reversed))).toEqual(new Set(['changed']));
  });

  test('never joins two rows that have the same value', async () => {
    const rows = ['Alder', 'Birch', 'Cedar', 'Dogwood', 'Elm', 'Fir'].map(
      (name, index) => `${name} School,${1900 + 10 * (index % 3)}`,
    );
    const graph = await readGraph(createTempFile('schools.csv', `School,Year founded\n${rows.join('\n')}\n`));
    const questions = await Array.fromAsync(generate(graph, { questionType: type, count: 1, choices: 3 }));
    for (const { facts } of questions) expect(facts.map(([, , year]) => year).sort()).toEqual(['1900', '1910', '1920']);
    await expect(Array.fromAsync(generate(graph, { questionType: type, choices: 4 }))).rejects.toThrow(/Found 0/);
  });

  test('is exported with each answer at its prompt', async () => {
    const [question] = await generateType(type, 1);
    const expected = listLabels(question);
    const moodle = parseMarkup(String(await exported([question], 'moodle')));
    expect(all(moodle, 'answer').map(textOf)).toEqual(expected);
    const [{ matchPairs }] = giftQuestions(await exported([question], 'gift'));
    expect(matchPairs.map(({ subanswer }) => subanswer)).toEqual(expected);
    const canvas = parseMarkup(Object.values(unzipText(await exported([question], 'canvas')))[1]);
    const options = all(all(canvas, 'render_choice')[0], 'mattext').map(textOf);
    expect(all(canvas, 'varequal').map((key) => options[textOf(key).charCodeAt(0) - 65])).toEqual(expected);
    await expect(exported([question], 'kahoot')).rejects.toThrow(/Kahoot/);
  });
});

test('select-all is exported with every answer right', async () => {
  const [question] = await generateType('select-all', 1);
  const expected = listLabels(question).sort();
  const moodle = all(parseMarkup(String(await exported([question], 'moodle'))), 'answer');
  expect(
    moodle
      .filter((answer) => Number(answer.getAttribute('fraction')) > 0)
      .map(textOf)
      .sort(),
  ).toEqual(expected);
  const [{ choices }] = giftQuestions(await exported([question], 'gift'));
  expect(
    choices
      .filter(({ weight }) => weight > 0)
      .map(({ text }) => text.text)
      .sort(),
  ).toEqual(expected);
  expect((await readers.html(await exported([question], 'html')))[0].right[0].split('; ').sort()).toEqual(expected);
});

test.each([{ paired: true }, { shapes: ['count'] }, { choices: 2 }])('matching refuses %j', async (options) => {
  await expect(Array.fromAsync(generate(profile, { questionType: 'matching', ...options }))).rejects.toThrow(
    /of the type matching/,
  );
});
