import { expect, it } from 'vitest';
import { read, text } from '../graph/support.ts';
import { generateUpTo } from '../support/graphs.ts';
import { GLOSSARY, QUESTION_SHEET, WORD_LIST } from './fixtures.ts';
import { askAll, listLabels, toAnswerTable } from './support.ts';

it('asks a glossary in both directions, and not about its units', async () => {
  const graph = await read({ 'biology.csv': GLOSSARY });
  expect(toAnswerTable(await askAll(graph))).toEqual({
    'Which term means "the movement of water across a membrane"?': 'Osmosis',
    'What does the term "Osmosis" mean?': 'the movement of water across a membrane',
    'Which term means "the molecule that carries genetic instructions"?': 'Deoxyribonucleic acid (DNA)',
    'What does the term "Deoxyribonucleic acid (DNA)" mean?': 'the molecule that carries genetic instructions',
    'Which term completes the definition "a protein that speeds up a reaction, each ___ fitting one substrate"?':
      'Enzyme',
  });
  expect(graph.notes).toContainEqual(expect.stringContaining('row 5'));
  const selected = await askAll(graph, { where: ['Unit=1'] });
  expect(selected.size).toBe(4);
});

it('does not quote a definition that also fits another term', async () => {
  const graph = await read({ 'prefixes.csv': 'prefix,meaning\ninfra-,below\nsub-,"under, below"\n' });
  expect([...(await askAll(graph)).keys()].sort()).toEqual([
    'What does the prefix "infra-" mean?',
    'What does the prefix "sub-" mean?',
    'Which prefix means "under, below"?',
  ]);
});

const PAIRS = [...'abcdefghij'].map((letter) => [`zor${letter}`, `a tool that cuts ${letter.repeat(3)} into strips`]);

it.each([
  ['a JSON object', 'terms.json', JSON.stringify(Object.fromEntries(PAIRS))],
  ['JSON records', 'terms.json', JSON.stringify(PAIRS.map(([word, meaning]) => ({ word, meaning })))],
  ['pairs with no header', 'cards.tsv', PAIRS.map((pair) => pair.join('\t')).join('\n')],
])('reads a glossary from %s', async (_, name, content) => {
  const answers = toAnswerTable(await askAll(await read({ [name]: content })));
  expect(Object.entries(answers)).toContainEqual([
    expect.stringContaining('means "a tool that cuts aaa into strips"'),
    'zora',
  ]);
});

it.each([
  'name,description,price\nAnvil,A heavy block for shaping metal,90\nTongs,A tool for gripping,12\n',
  'country,English,French\nCanada,56,21\nBelgium,2,40\n',
])('leaves a table of entities to the table reader: %j', async (content) => {
  expect(text(await read({ 'data.csv': content }))).not.toContain('/derived/');
});

it('asks a word list in both directions, and accepts synonyms', async () => {
  const questions = await askAll(await read({ 'words.csv': WORD_LIST }));
  const accepted = [...questions].map(([question, { answers }]) => [
    question,
    answers.map(({ label, aliases = [] }) => [label, ...aliases].join('|')),
  ]);
  expect(Object.fromEntries(accepted)).toEqual({
    'How do you say "car" in Spanish?': ['coche|carro'],
    'How do you say "coche" in English?': ['car|automobile'],
    'How do you say "only" in Spanish?': ['solamente|únicamente'],
    'How do you say "solamente" in English?': ['only'],
    'How do you say "únicamente" in English?': ['only'],
    'How do you say "Hello, how are you?" in Spanish?': ['Hola, ¿qué tal?'],
    'How do you say "Hola, ¿qué tal?" in English?': ['Hello, how are you?'],
    'How do you say "none" in Spanish?': ['ninguno'],
    'How do you say "ninguno" in English?': ['none'],
  });
});

it('covers each selected row of a word list before any twice', async () => {
  const questions = await generateUpTo(await read({ 'words.csv': WORD_LIST }), {
    where: ['Lesson=2'],
    cover: true,
    count: 4,
  });
  // The prompt "only" is in both lessons, and its first row is its source.
  expect(questions.map(({ sources }) => sources[0].at(-1)).sort()).toEqual(['3', '4', '5', '6']);
});

async function listStatedQuestions(graph) {
  const questions = await generateUpTo(graph);
  return questions
    .map(({ question, answers, choices }) => [question, answers[0].label, choices && listLabels(choices)])
    .sort();
}

it('passes a sheet of questions through with its options', async () => {
  const graph = await read({ 'quiz.csv': QUESTION_SHEET });
  expect(await listStatedQuestions(graph)).toEqual([
    ['Name the gas that plants absorb.', 'Carbon dioxide', ['Carbon dioxide', 'Helium', 'Oxygen']],
    ['Which is larger, the Sun or the Moon?', 'The Sun', ['The Moon', 'The Sun']],
    ['Which of these is a prime?', '7', ['4', '7', '9']],
  ]);
  expect(graph.notes).toEqual([expect.stringContaining('not one of its options: row 5')]);
});

it.each([
  ['counted from 0', [0, 1], ['two', 'five']],
  ['counted from 1', [1, 3], ['two', 'six']],
  ['that could count from either', [1, 2], undefined],
])('reads numeric keys %s', async (_, keys, expected) => {
  const options = [
    ['two', 'three', 'nine'],
    ['four', 'five', 'six'],
  ];
  const records = keys.map((answer, index) => ({ question: `Pick number ${index}?`, options: options[index], answer }));
  const reading = read({ 'quiz.json': JSON.stringify(records) });
  if (expected) expect((await listStatedQuestions(await reading)).map(([, answer]) => answer)).toEqual(expected);
  else await expect(reading).rejects.toThrow('not one of its options');
});
