import { execFile } from 'node:child_process';
import { existsSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { promisify } from 'node:util';
import { describe, expect, test } from 'vitest';
import { validateXML } from 'xmllint-wasm';
import type { Question } from '../../src/common/index.ts';
import { createTempDirectory, createTempFile, isMissing } from '../support/index.ts';
import { all, csvRows, giftQuestions, parquetRows, parseMarkup, readers, sheetRows, unzipText } from './readers.ts';
import { AWKWARD_LABELS, about, exported, kinds, literal, question } from './samples.ts';

const everyKind = Object.values(kinds);
const awkward = AWKWARD_LABELS.flatMap((label, index) => [about(label, index), about(label, index, 'other')]);

describe.each(['moodle', 'gift', 'qti', 'canvas'] as const)('%s marks', (format) => {
  const card = async (one: Question) => (await readers[format](await exported([one], format)))[0];

  test('one option right, even where there are several answers', async () => {
    expect(await card(kinds.severalChoice)).toMatchObject({ options: ['Nigeria', 'Peru', 'Niger'], right: ['Niger'] });
    expect(await card(kinds.no)).toMatchObject({ options: ['Yes', 'No'], right: ['No'] });
  });

  test('any answer, alias or spelling of a date right in a box', async () => {
    expect((await card(kinds.open)).right).toEqual(['Oslo', 'Christiania']);
    expect(await card(kinds.several)).toMatchObject({
      stem: 'What is several? (Give one answer.)',
      right: ['Chad', 'Niger', 'Trinidad and Tobago'],
    });
    expect((await card(kinds.date)).right).toEqual(['14 July 1789', '1789-07-14', 'July 14, 1789']);
  });
});

describe('Moodle', () => {
  const numbers = [kinds.negative, kinds.height, question('bc', { answers: [literal('-0043', 'gYear', '44 BC')] })];

  test('numbers are numerical questions', async () => {
    const file = await exported(numbers, 'moodle');
    expect(all(parseMarkup(String(file)), 'question').map((item) => item.getAttribute('type'))).toEqual([
      'numerical',
      'numerical',
      'shortanswer',
    ]);
    expect(String(file)).toContain('(Unit: m.)');
    const gift = giftQuestions(await exported(numbers, 'gift'));
    expect(gift.map(({ type }) => type)).toEqual(['Numerical', 'Numerical', 'Short']);
    expect(gift[0].choices[0].text).toMatchObject({ number: -1430.5, range: 0.05 });
  });

  test('no text is declared as HTML', async () => {
    const quiz = parseMarkup(String(await exported(awkward, 'moodle')));
    const texts = ['questiontext', 'generalfeedback', 'answer'].flatMap((name) => all(quiz, name));
    expect(new Set(texts.map((element) => element.getAttribute('format')))).toEqual(new Set(['plain_text']));
    const formats = JSON.stringify(giftQuestions(await exported(awkward, 'gift'))).match(/"format":"\w+"/g);
    expect(new Set(formats)).toEqual(new Set(['"format":"plain"']));
  });

  test('a title becomes a category', async () => {
    expect(giftQuestions(await exported([kinds.open], 'gift', { title: 'Week\n\n1' }))[0]).toMatchObject({
      type: 'Category',
      title: 'Week 1',
    });
  });
});

test('libxml2 accepts the XML, control characters and all', async () => {
  const questions = [...awkward, question('q', { question: 'bell \x07, null \0, half \ud800 and \uffff?' })];
  const files = {
    ...unzipText(await exported(questions, 'qti', { title: '<"&>' })),
    ...unzipText(await exported(questions, 'canvas', { title: '<"&>' })),
    ...unzipText(await exported(questions, 'docx', { title: '<"&>' })),
    'quiz.xml': String(await exported(questions, 'moodle')),
  };
  const xml = Object.entries(files).map(([fileName, contents]) => ({
    fileName: fileName.replaceAll('/', '-'),
    contents,
  }));
  expect((await validateXML({ xml, normalization: 'c14n' })).errors).toEqual([]);
});

test("a QTI package's manifest lists its files", async () => {
  const { 'imsmanifest.xml': manifest, ...files } = unzipText(await exported(everyKind, 'qti'));
  expect(
    all(parseMarkup(manifest), 'file')
      .map((file) => file.getAttribute('href'))
      .sort(),
  ).toEqual(Object.keys(files).sort());
});

describe('tables', () => {
  test('no CSV cell starts a formula, but a negative number stays one', async () => {
    const cells = csvRows(await exported([...awkward, about(' =1', 0), about('-1+1', 1)], 'csv')).flatMap(
      Object.values,
    );
    expect(cells.filter((cell) => /^\s*[-=+@]/.test(cell))).toEqual([]);
    const rows = csvRows(
      await exported(
        [kinds.negative, question('q', { answers: [literal('-5', 'string')] }), kinds.severalChoice],
        'csv',
      ),
    );
    expect(rows.map(({ answers, correct }) => [answers, correct])).toEqual([
      ['-1430.5', ''],
      ['-5', ''],
      ['Chad | Niger', 'C'],
    ]);
  });

  test('a workbook has no formula, and numbers as numbers', async () => {
    const file = await exported([kinds.negative, ...awkward], 'xlsx');
    expect(unzipText(file)['xl/worksheets/sheet1.xml']).not.toMatch(/<f[ >]/);
    expect((await sheetRows(file))[0]).toMatchObject({ answers: -1430.5, hops: 1 });
    await expect(exported([about('x'.repeat(40_000), 0)], 'xlsx')).rejects.toThrow(/32,767/);
  });

  test('Parquet keeps lists, across row groups', async () => {
    const rows = await parquetRows(await exported([...Array(10_500).fill(kinds.open), kinds.severalChoice], 'parquet'));
    expect(rows).toHaveLength(10_501);
    expect(rows[0]).toMatchObject({ aliases: [['Christiania']], facts: [['open', 'capital', 'Oslo']], correct: null });
    expect(rows.at(-1)).toMatchObject({
      answers: ['Chad', 'Niger'],
      choices: ['Nigeria', 'Peru', 'Niger'],
      correct: 2,
    });
  });
});

test('QALD answers are SPARQL results', async () => {
  const { questions } = JSON.parse(String(await exported([kinds.open, kinds.no, kinds.count, kinds.date], 'qald')));
  expect(questions.map(({ answertype }) => answertype)).toEqual(['resource', 'boolean', 'number', 'date']);
  expect(questions[1].answers).toEqual([{ head: {}, results: {}, boolean: false }]);
  expect(questions[2].answers[0].results.bindings).toEqual([
    { answer: { type: 'literal', value: '5', datatype: kinds.count.answers[0].datatype } },
  ]);
});

test('a stored boolean is a QALD binding, since its query is a SELECT', async () => {
  const stored = { ...kinds.open, answers: kinds.no.answers };
  const [{ answers }] = JSON.parse(String(await exported([stored], 'qald'))).questions;
  expect(answers[0].results.bindings.map(({ answer }) => answer.value)).toEqual(['false']);
});

test('Anki finds no sound, LaTeX or MathJax in a label', async () => {
  expect(String(await exported(awkward, 'anki'))).not.toMatch(/\[|\\\(/);
});

test('a label cannot steer a terminal', async () => {
  expect(String(await exported([about('\x1b[2J\x9b', 0)], 'text'))).not.toMatch(/[^\P{Cc}\n]/u);
});

const CHROMIUM = '/usr/bin/chromium';

test.skipIf(isMissing('Chromium', existsSync(CHROMIUM)))('a browser shows the quiz as text', async () => {
  const page = createTempFile('quiz.html', await exported(awkward, 'html', { title: '</title><b>Quiz' }));
  const flags = [
    '--headless',
    '--no-sandbox',
    '--disable-background-networking',
    `--user-data-dir=${createTempDirectory()}`,
    '--dump-dom',
  ];
  const { stdout } = await promisify(execFile)(CHROMIUM, [...flags, pathToFileURL(page).href]);
  expect(stdout).not.toMatch(/<script|<b>/);
  expect((await readers.html(Buffer.from(stdout))).map(({ stem }) => stem)).toEqual(
    awkward.map((each) => each.question),
  );
});
