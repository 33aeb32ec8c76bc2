import * as fc from 'fast-check';
import { describe, expect, test, vi } from 'vitest';
import { type Question, TooFewQuestionsError } from '../../src/common/index.ts';
import { exportQuestions, FORMAT_INFO, FORMATS, formatForPath } from '../../src/export/index.ts';
import { readers } from './readers.ts';
import { AWKWARD_LABELS, about, exported, kinds, question, thing } from './samples.ts';

const words = (text: string) => text.replace(/\s+/g, ' ').trim();

describe.each(FORMATS)('%s', (format) => {
  const isSupported = ({ choices }: Question) => format !== 'kahoot' || choices;

  async function expectReadBack(labels: string[]) {
    const questions = labels
      .flatMap((label, index) => [about(label, 2 * index), about(label, 2 * index + 1, `${label} not`)])
      .filter(isSupported);
    const cards = await readers[format](await exported(questions, format));
    expect(cards).toHaveLength(questions.length);
    for (const [index, { stem, right, options }] of cards.entries()) {
      const { question, answers, choices = [] } = questions[index];
      expect(words(stem)).toBe(words(question));
      const label = words(answers[0].label);
      // A box also takes the label without its accents.
      expect(right.map(words).filter((text, position) => !position || text !== label.replaceAll('é', 'e'))).toEqual([
        label,
      ]);
      if (options) expect(options.map(words)).toEqual(choices.map(({ label }) => words(label)));
    }
  }

  test('awkward labels stay text', () => expectReadBack(AWKWARD_LABELS));

  test('so does any run of syntax', async () => {
    const piece = fc.constantFrom(...`{}[]<>=~#:%*"',;|@+-/&é東a `, '\n', '{{', '->', '[plain]', '&lt;');
    const label = fc.string({ unit: piece, maxLength: 8 }).map((text) => `${text}z`.trim());
    await expectReadBack(await fc.sample(label, { seed: 1, numRuns: 150 }));
  });

  test('no questions make a sound file', async () => {
    const file = await exported([], format);
    expect(file.length ? await readers[format](file) : []).toEqual([]);
  });

  test('the bytes do not depend on the time', async () => {
    const first = await exported(Object.values(kinds).filter(isSupported), format);
    vi.useFakeTimers({ toFake: ['Date'], now: Date.now() + 1e9 });
    const later = await exported(Object.values(kinds).filter(isSupported), format).finally(() => vi.useRealTimers());
    expect(later.equals(first)).toBe(true);
  });

  test('a shortfall is reported after the file is complete', async () => {
    const questions = [kinds.open, kinds.choice].filter(isSupported);
    function* tooFew() {
      yield* questions;
      throw new TooFewQuestionsError(2, 3, 'the graph is small');
    }
    const chunks: Buffer[] = [];
    await expect(async () => {
      for await (const chunk of exportQuestions(tooFew(), format)) chunks.push(Buffer.from(chunk));
    }).rejects.toThrow(TooFewQuestionsError);
    expect(Buffer.concat(chunks).equals(await exported(questions, format))).toBe(true);
  });

  test('its extension picks it, in any letter case', () => {
    expect(formatForPath(`my.set${FORMAT_INFO[format].extension.toUpperCase()}`)).toBe(format);
  });

  test('it is continued if it says that it can be', async () => {
    const rest = exported([kinds.choice], format, { title: 'T', continued: true });
    if (!FORMAT_INFO[format].appendable) return expect(rest).rejects.toThrow(/cannot be continued/);
    const parts = await Promise.all([exported([kinds.open], format, { title: 'T' }), rest]);
    expect(parts.join('')).toBe(String(await exported([kinds.open, kinds.choice], format, { title: 'T' })));
  });
});

test('two right choices are refused', async () => {
  const both = [thing('Chad'), thing('Niger')];
  await expect(exported([question('q', { answers: both, choices: both })], 'moodle')).rejects.toThrow(
    /2 right choices/,
  );
});

test.each(['jsonl', 'csv'] as const)('%s streams from an endless source', async (format) => {
  let made = 0;
  function* endless() {
    for (;;) yield question(`q-${made++}`);
  }
  let written = 0;
  for await (const chunk of exportQuestions(endless(), format)) {
    written += String(chunk).split('\n').length - 1;
    if (written > 20_000) break;
  }
  expect(made - written).toBeLessThan(200);
});
