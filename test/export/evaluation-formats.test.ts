import nunjucks from 'nunjucks';
import { describe, expect, test } from 'vitest';
import { scoreAnswer } from '../../src/common/matcher/index.ts';
import { parseQuestion } from '../../src/export/index.ts';
import { VERDICT_CASES } from '../evaluation/verdict-cases.ts';
import { csvRows, parquetRows } from './readers.ts';
import { AWKWARD_LABELS, about, exported, kinds, parseLines, question } from './samples.ts';

const record = question('q', { passages: ['p-1'], sql: 'SELECT 1 AS answer' });
const falsePremise = question('f', { answers: [], answerable: false, correction: 'Oslo is in Norway.' });
const getPassage = (id: string) => (id === 'p-1' ? { id, title: 'Norway', text: 'The whole passage.' } : undefined);

describe.each(['ragas', 'deepeval', 'inspect', 'promptfoo'] as const)('%s', (format) => {
  test('carries the gold passages and query', async () => {
    const file = String(await exported([record], format, { getPassage }));
    for (const part of ['The whole passage.', '["p-1"]', record.sql]) expect(file).toContain(part);
    expect(String(await exported([record], format))).toContain(record.explanation);
  });

  test('refuses a corpus of other data', () =>
    expect(exported([{ ...record, passages: ['p-2'] }], format, { getPassage })).rejects.toThrow(/lacks passage p-2/));
});

test("Ragas never gets a file's name as a context id", async () => {
  expect(parseLines(await exported([kinds.open], 'ragas'))[0]).not.toHaveProperty('reference_context_ids');
});

test('a question with no answer has a reference reply that the grader accepts', async () => {
  for (const each of [falsePremise, { ...falsePremise, correction: undefined }]) {
    const [{ messages }] = parseLines(await exported([each], 'chat'));
    expect(scoreAnswer(each, messages[1].content).verdict).toBe('right');
  }
  expect(csvRows(await exported([falsePremise], 'csv'))).toMatchObject([
    { answerable: 'false', correction: falsePremise.correction },
  ]);
  expect(await parquetRows(await exported([falsePremise], 'parquet'))).toMatchObject([
    { answers: [], answerable: false },
  ]);
  expect(JSON.parse(String(await exported([falsePremise], 'qald'))).questions[0].answers[0].results.bindings).toEqual(
    [],
  );
  expect(() => parseQuestion({ ...falsePremise, answerable: undefined }, 'line 1')).toThrow(/answerable/);
});

describe('promptfoo', () => {
  /** As promptfoo does: renders the assertion as a template, then runs it as a function body. */
  async function compileAssertion(each) {
    const [{ assert }] = parseLines(await exported([each], 'promptfoo'));
    return new Function(
      'output',
      new nunjucks.Environment(null, { autoescape: false }).renderString(assert[0].value, {}),
    );
  }

  test("gives the grader's verdicts", async () => {
    for (const { record, right = [], wrong = [], abstained = [] } of VERDICT_CASES) {
      const check = await compileAssertion(record);
      for (const [reason, replies] of Object.entries({ right, wrong, abstained }))
        for (const reply of replies)
          expect(check(reply), String(reply)).toMatchObject({ pass: reason === 'right', reason });
    }
  });

  test('an awkward label passes, and loads or expands nothing', async () => {
    for (const label of AWKWARD_LABELS) expect((await compileAssertion(about(label, 0)))(label).pass, label).toBe(true);
    const file = await exported(
      AWKWARD_LABELS.map((label, index) => about(label, index)),
      'promptfoo',
    );
    expect(/file:\/\/|\{[{%#]/.exec(String(file))?.[0]).toBeUndefined();
  });
});
