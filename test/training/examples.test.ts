import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { type Example, InputError } from '../../src/common/index.ts';
import {
  applyLevels,
  convertQuestionSets,
  formatExample,
  getSubgraphKey,
  readExamples,
  readQuestionLines,
  readSubgraphs,
  splitExamples,
} from '../../src/training/datasets/index.ts';
import { labelLevels } from '../../src/training/label-levels.ts';
import { createTempDirectory, createTempFile, runCli } from '../support/index.ts';

const createExample = (id: string | number, question: string, from = `s${id}`, to = `o${id}`): Example => ({
  id: String(id),
  question,
  subgraph: {
    nodes: [from, to].map((name, index) => ({ id: `n/${name}`, name, isAnswer: index === 1 })),
    edges: [{ subject: 0, object: 1, predicate: 'p' }],
  },
});
const save = (examples: Example[]) => createTempFile('examples.json', examples.map(formatExample).join(''));

describe('examples', () => {
  test('answers go by id, or else by name; none is no name; no line is dropped', async () => {
    const inGraph = {
      g_node_names: { a: 'Ann', m: 'none', b: 'Ann' },
      g_adj: { a: { m: 'p' }, m: { b: ['q', 'q'], c: 'r' } },
    };
    const records = [
      { qId: 7, outSeq: 'who ?', level: 'Hard', answers: ['Ann'], answer_ids: ['b'], inGraph },
      { answers: ['ann'], inGraph },
      { answers: [], inGraph: { g_adj: {} } },
    ];
    const content = `\ufeff${records.map((record) => JSON.stringify(record)).join('\r\n\r\n')}`;
    const path = createTempFile('e.json.gz', gzipSync(content));
    const [first, second, third] = await readExamples(path);
    expect(first).toMatchObject({ id: '7', question: 'who ?', level: 'hard' });
    expect(first.subgraph.nodes.map(({ name, isAnswer }) => `${name} ${isAnswer}`)).toEqual([
      'Ann false',
      'undefined false',
      'Ann true',
      'c false',
    ]);
    expect(first.subgraph.edges.map(({ predicate }) => predicate)).toEqual(['p', 'q', 'q', 'r']);
    expect(second.subgraph.nodes.filter(({ isAnswer }) => isAnswer)).toHaveLength(2);
    expect(third).toEqual({ id: '2', question: '', subgraph: { nodes: [], edges: [] } });
    expect(await readSubgraphs(path)).toEqual([first, second, third]);
  });

  test('round-trip, whatever their names', async () => {
    const name = fc
      .oneof(fc.constantFrom('constructor', 'toString', '12'), fc.string({ minLength: 1 }))
      .filter((text) => !!text.trim());
    await fc.assert(
      fc.asyncProperty(fc.string(), fc.uniqueArray(name, { minLength: 2, maxLength: 2 }), async (question, names) => {
        const written = createExample(1, question, ...(names as [string, string]));
        expect(await readExamples(save([written]))).toEqual([written]);
      }),
      { seed: 1, numRuns: 60 },
    );
  });

  test('a bad line is named', async () => {
    const path = createTempFile(
      'e.json',
      `${formatExample(createExample(1, 'q'))}{"inGraph": {"g_adj": {"a": {"b": 3}}}}`,
    );
    await expect(readExamples(path)).rejects.toThrow(/e.json, line 2: inGraph.g_adj.a.b/);
  });

  test('any content gives examples or an InputError', async () => {
    const field = fc.constantFrom('question', 'questions', 'sparql', 'query', 'Parses', 'inGraph', 'g_adj', 'id');
    const record = fc.dictionary(field, fc.oneof(fc.jsonValue(), fc.dictionary(field, fc.jsonValue())));
    const content = fc.oneof(
      fc.array(fc.oneof(record, fc.jsonValue())).map((records) => JSON.stringify(records)),
      fc.array(fc.constantFrom('a', '\t', '#', '\n', '<end>', '{', '}', 'null')).map((pieces) => pieces.join('')),
    );
    await fc.assert(
      fc.asyncProperty(content, async (text) => {
        await readSubgraphs(createTempFile('set.txt', text)).catch((error) => expect(error).toBeInstanceOf(InputError));
      }),
      { seed: 1, numRuns: 300 },
    );
  });
});

describe('levels', () => {
  test.each([
    'qId\tlevel\n1\teasy\r\n2\thard\n',
    'easy,1\rhard,2',
    '\ufeffMy levels\r\n\r\nid;level\r\n"1";"Easy"\r\n;\r\n2; HARD\r\n',
  ])('come from a table (%#)', async (table) => {
    const examples = await applyLevels(
      [1, 2, 3].map((id) => createExample(id, 'q')),
      createTempFile('levels.tsv', table),
    );
    expect(examples.map(({ level }) => level)).toEqual(['easy', 'hard', undefined]);
  });

  test('a wrong level or a wrong table is refused', async () => {
    const apply = (table: string) => applyLevels([createExample(1, 'q')], createTempFile('l.tsv', table));
    await expect(apply('1\teasy\n2\ttough')).rejects.toThrow(/l.tsv:2: "tough" is not a level/);
    await expect(apply('1\teasy.\n2\thard')).rejects.toThrow(/l.tsv:1: "easy." is not a level/);
    await expect(apply('9\teasy')).rejects.toThrow(/no row has the id of an example/);
  });

  test('the estimator calls a question hard if it names nothing that can be linked', async () => {
    const train = [
      createExample(1, 'where is oslo ?', 'Oslo', 'Norway'),
      createExample(2, 'where is it ?', 'Riga', 'Latvia'),
    ];
    const other = createExample(3, 'where is bern ?', 'Bern', 'Switzerland');
    await labelLevels(train, [other]);
    expect([...train, other].map(({ level }) => level)).toEqual(['easy', 'hard', 'easy']);
  });
});

test('a split is 80/10/10, repeats by seed, and by default shares no subgraph', () => {
  const examples = Array.from({ length: 300 }, (_, i) => createExample(i, 'q', `s${i % 200}`, 'o'));
  const countLeaks = ({ train, test }: ReturnType<typeof splitExamples>) =>
    test.filter((a) => train.some((b) => getSubgraphKey(a.subgraph) === getSubgraphKey(b.subgraph))).length;
  const splits = splitExamples(examples, { seed: 3 });
  expect(Object.values(splits).map(({ length }) => length)).toEqual([240, 30, 30]);
  expect(new Set(Object.values(splits).flat()).size).toBe(300);
  expect(countLeaks(splits)).toBe(0);
  expect(countLeaks(splitExamples(examples, { splitBy: 'example' }))).toBeGreaterThan(0);
  expect(splitExamples(examples, { seed: 3 })).toEqual(splits);
  expect(splitExamples(examples, { seed: 4 })).not.toEqual(splits);
});

describe('PathQuestion', () => {
  const row = (i: number) =>
    `where was ann_lee_${i} 's  mother born ?\tst_ives(st_ives/)\tann_lee_${i}#parents#may#__people__person__birthplace#st_ives#<end>#st_ives\r\n`;

  test('a path becomes a subgraph', async () => {
    const { examples } = await convertQuestionSets([createTempFile('PQ.txt', row(1))]);
    expect(examples[0].question).toBe("where was ann lee 1 's mother born ?");
    expect(examples[0].subgraph.nodes[2]).toEqual({ id: 'st_ives', name: 'st ives', isAnswer: true });
    expect(examples[0].subgraph.edges[1]).toEqual({ subject: 1, object: 2, predicate: '/people/person/birthplace' });
  });

  test('the command splits, labels, reports, and overwrites nothing without --force', async () => {
    const path = createTempFile('PQ.txt', `${Array.from({ length: 20 }, (_, i) => row(i)).join('')}why ?\tx\ta#b\n`);
    const directory = join(createTempDirectory(), 'set');
    const { stderr } = await runCli(['dataset', path, '-o', directory, '--levels', 'estimate']);
    expect(stderr).toMatch(/1 not converted: the third column is not a path.*line 21/);
    const train = await readExamples(join(directory, 'train.json'));
    expect(train.filter(({ level }) => level)).toHaveLength(16);
    expect(JSON.parse(readFileSync(join(directory, 'skipped.jsonl'), 'utf8'))).toMatchObject({ question: 'why ?' });
    expect((await runCli(['dataset', path, '-o', directory])).stderr).toMatch(/already has dev.json/);
  });
});

describe('querist evaluate', () => {
  const examples = [
    createExample(1, 'who is it ?', 'a', 'b'),
    createExample(2, "it 's who ?", 'a', 'b'),
    createExample(3, 'where is that ?'),
  ];
  const score = async (lines: string, ...options: string[]) =>
    runCli(['evaluate', createTempFile('q.txt', lines), save(examples), '--json', ...options]);
  const lines = 'Who is it?\r\nwho is it ?\r\nwhere is that ?\r\n\r\n';

  test('prints scores, intervals and signatures', async () => {
    const report = JSON.parse((await score(lines)).stdout);
    expect(report).toMatchObject({ count: 3, signatures: { bleu4: expect.stringContaining('tokens:wordpunct') } });
    expect(report.rougeL).toBeCloseTo((200 + (244 * 0.5 * 0.4) / (0.4 + 1.44 * 0.5)) / 3);
    expect(report.intervals.rougeL[0]).toBeLessThan(report.rougeL);
    expect(report).not.toHaveProperty('meteor');
  });

  test('computes only the metrics named, to the same scores and intervals', async () => {
    const [all, some] = [await score(lines), await score(lines, '--metrics', 'rougeL')].map((run) =>
      JSON.parse(run.stdout),
    );
    expect(some).toMatchObject({ rougeL: all.rougeL, intervals: { rougeL: all.intervals.rougeL } });
    expect(some).not.toHaveProperty('bleu4');
  });

  test('names the line of an example with no question', async () => {
    const { stderr } = await runCli([
      'evaluate',
      createTempFile('q.txt', 'a\nb'),
      save([examples[0], createExample(2, ' ')]),
    ]);
    expect(stderr).toMatch(/line 2: it has no outSeq/);
  });

  test("JointGT's protocol pools references, and --unseen-in leaves out known subgraphs", async () => {
    const swapped = "it 's who ?\nwho is it ?\nwhere is that ?";
    expect(JSON.parse((await score(swapped, '--protocol', 'jointgt')).stdout).bleu4).toBe(100);
    const unseen = JSON.parse((await score(swapped, '--unseen-in', save([createExample(9, 'x', 'a', 'b')]))).stdout);
    expect(unseen).toMatchObject({ count: 1, bleu4: 100 });
  });

  test('refuses another encoding instead of scoring garbled words', async () => {
    const path = createTempFile('q.txt', Buffer.from('où ?\nqui ?\nquoi ?', 'latin1'));
    await expect(readQuestionLines(path, 3)).rejects.toThrow(/q.txt, line 1: the text is not UTF-8/);
  });

  test('refuses a file with the wrong number of lines', async () => {
    const { status, stderr } = await score('one\n');
    expect([status, stderr]).toEqual([2, expect.stringMatching(/1 lines for 3 examples/)]);
  });
});
