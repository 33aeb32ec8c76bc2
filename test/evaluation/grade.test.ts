import { readFileSync } from 'node:fs';
import { DatabaseSync } from 'node:sqlite';
import { describe, expect, test } from 'vitest';
import { validateXML } from 'xmllint-wasm';
import { grade, listVerdicts, QueryExecutor, readReplies } from '../../src/evaluation/index.ts';
import { computeWilsonInterval } from '../../src/evaluation/scores.ts';
import { jsonLines, literal, parseLines, question, thing } from '../export/samples.ts';
import { createTempDirectory, createTempFile, runCli } from '../support/index.ts';
import { startLocalServer } from './local-server.ts';

const set = [
  question('a', { sources: ['t.csv, row 2'] }),
  question('b', {
    hops: 2,
    shape: 'chain',
    difficulty: { level: 'hard', score: 0.9 },
    sources: ['t.csv, row 2', 't.csv, row 3'],
  }),
  question('c'),
];

test('a report groups the scores, and covers retrieval', async () => {
  const report = await grade(set, [
    { id: 'a', answer: 'Oslo', sources: ['t.csv, row 2'] },
    { question: 'What is b?', answer: 'Riga', sources: ['t.csv, row 3', 'x', 'y', 'z'] },
    { id: 'other', answer: 'Oslo' },
  ]);
  expect(report).toMatchObject({
    overall: {
      questions: 3,
      exactMatch: 33.33,
      retrieval: { questions: 2, recall: 75, precision: 62.5, complete: 50 },
    },
    byLevel: { easy: { questions: 2, exactMatch: 50 }, hard: { exactMatch: 0 } },
    byHops: { 1: { f1: 50 }, 2: { retrieval: { recall: 50 } } },
    byShape: { chain: { questions: 1 } },
    unanswered: 1,
    unmatched: 1,
  });
});

test('replies that cannot be paired are refused', async () => {
  const reply = { id: 'a', answer: 'Oslo' };
  await expect(grade(set, [reply, reply])).rejects.toThrow(/two replies to "a"/);
  await expect(grade(set, [{ id: 'z', answer: '' }])).rejects.toThrow(/No reply matches/);
});

test('abstention and hallucination are told apart, and a missing reply is never right', async () => {
  const questions = [...set, question('d', { answers: [], answerable: false })];
  const replyToAll = (answer: string) =>
    grade(
      questions,
      questions.map(({ id }) => ({ id, answer })),
    );
  expect((await replyToAll("I don't know")).overall).toMatchObject({ accuracy: 25, abstention: 75, hallucination: 0 });
  expect((await replyToAll('Riga')).overall).toMatchObject({ accuracy: 0, abstention: 0, hallucination: 100 });
  expect(await grade(questions, [{ id: 'd', answer: '', error: 'timeout' }])).toMatchObject({
    overall: { accuracy: 0 },
    unanswered: 4,
  });
});

test('retrieval is ranked against the gold passages', async () => {
  const passages = ['x', 'corpus/p-1.md', 'x', 'y', 'p-2'];
  const { overall, byPredicate } = await grade(
    [question('a', { passages: ['p-1', 'p-2'] })],
    [{ id: 'a', answer: 'Oslo', passages }],
  );
  expect(overall.retrieval).toMatchObject({ mrr: 50, recallAt: { 1: 0, 3: 50, 5: 100 } });
  expect(byPredicate.capital.accuracy).toBe(100);
});

test("the interval is Wilson's, as in Newcombe (1998)", () => {
  expect(computeWilsonInterval(81, 263)).toEqual([25.53, 36.62]);
  expect(computeWilsonInterval(0, 20)).toEqual([0, 16.11]);
});

test('a surname is right only if no other entity of the set has it', async () => {
  const questions = ['Charles Dickens', 'Jane Austen', 'Monica Dickens'].map((label, index) =>
    question(`q${index}`, { question: `Who wrote book ${index}?`, answers: [thing(label)] }),
  );
  const results = await listVerdicts(questions, [
    { id: 'q0', answer: 'Dickens' },
    { id: 'q1', answer: 'Austen' },
  ]);
  expect(results.map(({ verdict }) => verdict)).toEqual(['wrong', 'right']);
});

test.each([
  ['a JSON array', '[\n{"id": "a", "answer": [["Oslo"]], "retrieved": [{"id": "p-1"}]}]'],
  ['CSV', 'ID;Answer;passages\r\na;"It is\nOslo";p-1 | p-2\r\n'],
  [
    'SPARQL results',
    '{"id":"a","passages":["p-1"],"answer":{"head":{},"results":{"bindings":[{"x":{"type":"uri","value":"http://example.org/Oslo"}}]}}}',
  ],
])('replies are read from %s', async (_, content) => {
  const { overall } = await grade(
    [question('a', { passages: ['p-1'] })],
    readReplies(createTempFile('replies', content)),
  );
  expect(overall).toMatchObject({ accuracy: 100, retrieval: { recall: 100 } });
});

describe('replies that are queries', () => {
  const gradeQueries = (executor, record, answers: string[]) =>
    listVerdicts(
      answers.map((_, index) => ({ ...record, id: `q${index}` })),
      answers.map((answer, index) => ({ id: `q${index}`, answer })),
      { executor },
    );

  test('SQL runs read-only and under a timeout', async () => {
    const directory = createTempDirectory();
    const path = `${directory}/data.db`;
    using database = new DatabaseSync(path);
    database.exec("CREATE TABLE city (name, size); INSERT INTO city VALUES ('Oslo', 2), ('Bergen', 1)");
    using executor = new QueryExecutor([path], { timeoutMs: 1000 });
    const endless = 'WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n) SELECT max(i) FROM n';
    expect(await executor.execute({ language: 'sql', text: endless })).toEqual({
      error: expect.stringMatching(/timeout/),
    });
    for (const text of [
      'DELETE FROM city',
      `ATTACH '${directory}/other.db' AS other`,
      `VACUUM INTO '${directory}/copy.db'`,
    ])
      expect(await executor.execute({ language: 'sql', text })).toEqual({ error: expect.stringMatching(/authoriz/) });
    const results = await gradeQueries(executor, set[0], [
      'Here it is:\n```sql\nselect * from city order by size desc limit 1;\n```',
      'SELECT name FROM city',
      'SELECT nothing FROM city',
      'SELECT name FROM city WHERE size > 5',
    ]);
    expect(results.map(({ verdict }) => verdict)).toEqual(['right', 'wrong', 'wrong', 'abstained']);
  });

  test('SPARQL runs on the graph, and sends no request', async () => {
    await using server = await startLocalServer(() => '{}');
    using executor = new QueryExecutor([
      createTempFile('graph.ttl', '@prefix : <http://example.org/> . :Norway :capital :Oslo .'),
    ]);
    const results = await gradeQueries(executor, set[0], [
      set[0].sparql,
      `SELECT ?o { SERVICE <${server.url}> { ?s ?p ?o } }`,
    ]);
    expect(results).toMatchObject([
      { verdict: 'right' },
      { verdict: 'wrong', queryResult: { error: expect.any(String) } },
    ]);
    expect(server.requests).toEqual([]);
    const count = question('n', { answers: [literal('1', 'integer')] });
    expect(await gradeQueries(executor, count, ['SELECT (COUNT(*) AS ?n) { ?s ?p ?o }'])).toMatchObject([
      { verdict: 'right' },
    ]);
    await expect(gradeQueries(executor, count, ['SELECT 1'])).rejects.toThrow(/needs one SQLite database/);
  });

  test('they are refused without data to run on', () =>
    expect(gradeQueries(undefined, set[0], [set[0].sparql])).rejects.toThrow(/--data/));
});

describe('querist grade', () => {
  const path = createTempFile('set.jsonl', jsonLines(set));

  test('takes the usual names of fields, and writes a table and details', async () => {
    const input = jsonLines([
      { id: 'a', reply: 'Oslo' },
      { user_input: 'What is b?', response: 'Oslo' },
      { id: 'c', answer: null },
    ]);
    const { status, stdout } = await runCli(['grade', path, '-', '--details', `${path}.details`], { input });
    expect(status).toBe(0);
    expect(stdout).toMatch(/all +3 +66\.7 +21-94 +33\.3 +0\.0 +66\.7 +66\.7 +66\.7\n/);
    expect(parseLines(readFileSync(`${path}.details`)).map(({ exactMatch }) => exactMatch)).toEqual([1, 1, 0]);
  });

  test('gives a set full marks against itself', async () => {
    expect(JSON.parse((await runCli(['grade', path, path, '--json'])).stdout).overall).toMatchObject({
      exactMatch: 100,
      retrieval: { recall: 100 },
    });
  });

  test('fails a gate with status 1, and escapes replies in JUnit XML and HTML', async () => {
    const input = jsonLines([
      { id: 'a', answer: '<script>"\u0007' },
      { id: 'b', answer: 'Oslo' },
    ]);
    const flags = ['--min-score', '50', '--baseline', path, '--junit', `${path}.xml`, '--html', `${path}.html`];
    const { status, stdout } = await runCli(['grade', path, '-', ...flags], { input });
    expect(status).toBe(1);
    expect(stdout).toMatch(/Newly failing \(2\).*FAIL min-score.*PASS baseline/s);
    const contents = readFileSync(`${path}.xml`, 'utf8');
    expect(contents).toContain('tests="5" failures="3"');
    expect((await validateXML({ xml: [{ fileName: 'junit.xml', contents }], normalization: 'c14n' })).errors).toEqual(
      [],
    );
    expect(readFileSync(`${path}.html`, 'utf8')).toMatch(/&lt;script&gt;.*The capital of Norway is Oslo/s);
  });

  test('names the line of a reply without an answer', async () => {
    const outcome = await runCli(['grade', path, '-'], { input: '\n{"id": "a", "text": "Oslo"}' });
    expect(outcome).toMatchObject({ status: 2, stderr: expect.stringMatching(/line 2: answer/) });
  });
});
