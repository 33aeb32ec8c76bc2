import { readSheet } from 'read-excel-file/node';
import { describe, expect, test } from 'vitest';
import { all, giftQuestions, parseMarkup, readers, unzipText } from './readers.ts';
import { exported, kinds, literal, question, thing } from './samples.ts';

const options = (...labels: string[]) => labels.map((label) => thing(label));

describe("a platform's limits", () => {
  const questions = [
    kinds.choice,
    kinds.open,
    { ...kinds.choice, question: `${'Why '.repeat(30)}?` },
    question('five', { choices: options('Bern', 'Riga', 'Rome', 'Lima', 'Oslo') }),
    question('none', { answers: [], answerable: false }),
  ];

  test('are reported by question', async () => {
    const notes: string[] = [];
    const file = await exported(questions, 'kahoot', { onNote: (note) => notes.push(note) });
    expect(notes).toEqual([
      expect.stringMatching(/^Left out question 2, .* options/),
      expect.stringMatching(/^Left out question 3, .* 120 characters/),
      expect.stringMatching(/^Removed wrong options from question 4,/),
      expect.stringMatching(/^Left out question 5, .* no answer/),
    ]);
    expect((await readSheet(file)).slice(8)).toEqual([
      [1, 'What is choice?', 'Bergen', 'Oslo', 'Riga', null, 30, 2],
      [2, 'What is five?', 'Oslo', 'Bern', 'Riga', 'Rome', 30, 1],
    ]);
  });

  test('never omit a question silently, or all of them', async () => {
    await expect(exported(questions, 'canvas')).rejects.toThrow(/none: .* no answer/);
    await expect(exported([kinds.open], 'kahoot', { onNote() {} })).rejects.toThrow(/No question can be exported/);
  });
});

describe.each(['moodle', 'gift', 'qti', 'canvas'] as const)('%s', (format) => {
  const readCard = async (changes: object) =>
    (await readers[format](await exported([question('q', changes)], format)))[0];

  test('accepts what a keyboard types', async () => {
    const { right } = await readCard({ answers: [thing('Côte d’Ivoire')] });
    expect(right).toEqual(['Côte d’Ivoire', "Côte d'Ivoire", "Cote d'Ivoire"]);
    expect((await readCard({ lang: 'es', answers: [thing('Logroño')] })).right).toEqual(['Logroño']);
  });

  test('states the precision of a rounded number, in the language of the question', async () => {
    const file = await exported(
      [question('q', { lang: 'de', answers: [literal('1234.5678', 'decimal', '1.234,57 km')] })],
      format,
    );
    const text = file[0] === 0x50 ? Object.values(unzipText(file)).join() : String(file);
    expect(text).toMatch(/Einheit\\?: km\. Auf 2 Nachkommastellen\./);
    expect(text).toMatch(
      {
        moodle: /1234\.57<.*>0\.005</,
        gift: /=1234\.57:0\.005/,
        qti: /"1\.234,57"/,
        canvas: /1234\.565<.*>1234\.575</,
      }[format],
    );
  });
});

test('a slash in a title is no Moodle subcategory, and a GIFT question is named by its text', async () => {
  expect(String(await exported([kinds.open], 'moodle', { title: 'Week 1/2' }))).toContain('$course$/Week 1//2');
  const entries = giftQuestions(await exported([kinds.open], 'gift', { title: 'Week 1/2' }));
  expect(entries.map(({ title }) => title)).toEqual(['Week 1//2', 'What is open?']);
});

test.each(['qti', 'canvas'] as const)('two %s packages share no resource identifier', async (format) => {
  const identifiers = [];
  for (const each of [kinds.open, kinds.choice]) {
    const manifest = parseMarkup(unzipText(await exported([each], format))['imsmanifest.xml']);
    identifiers.push(...[manifest, ...all(manifest, 'resource')].map((element) => element.getAttribute('identifier')));
  }
  expect(new Set(identifiers).size).toBe(identifiers.length);
});

test('paper B moves every question and every option of paper A', async () => {
  const questions = [...'abcdef'].map((id) => question(id, { choices: options('Bern', 'Oslo', 'Rome') }));
  const a = await readers.docx(await exported(questions, 'docx', { paper: 'A' }));
  const b = await readers.docx(await exported(questions, 'docx', { paper: 'B' }));
  expect(b.map(({ stem }) => stem).sort()).toEqual(a.map(({ stem }) => stem));
  for (const [index, card] of b.entries()) {
    expect(card.stem).not.toBe(a[index].stem);
    expect(card.options?.[1]).not.toBe('Oslo');
    expect(card.right).toEqual(['Oslo']);
  }
});

test('a printed quiz has headings in the language of its questions', async () => {
  const page = String(await exported([{ ...kinds.several, lang: 'fr' }], 'html'));
  expect(page).toMatch(/lang="fr".*Nom.*3 réponses.*Corrigé.*facile/s);
});

test('Anki cards name their deck, and merge reversed cards that have the same front', async () => {
  const questions = ['Norway', 'Norge'].map((name) => question(name, { mentions: [thing(name)] }));
  const lines = String(await exported(questions, 'anki', { title: 'My "deck"', bothDirections: true }))
    .trim()
    .split('\n');
  expect(lines[0]).toBe('#deck column:4');
  expect(lines.slice(7)).toEqual(['? → capital → Oslo\tNorway; Norge\treversed\t"My ""deck"""']);
  const continued = await exported(questions, 'anki', { continued: true, headerLine: '#separator:Tab' });
  expect(String(continued).split('\n')[0].split('\t')).toHaveLength(3);
});
