// Each file that Querist reads is first written by Querist, then damaged. Graph formats are in graph/bad-input.test.ts.
import { cpSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { InputError } from '../src/common/index.ts';
import { grade, readReplies } from '../src/evaluation/index.ts';
import { parseEntries } from '../src/evaluation/rating/index.ts';
import { readLabelledTexts, readQueries } from '../src/explore/index.ts';
import { exportQuestions, FORMATS, readQuestions } from '../src/export/index.ts';
import { generateToFile, reword } from '../src/generate/index.ts';
import { formatLexicon, inferredLexicon } from '../src/generate/inspect/index.ts';
import { readGraph, saveIndex, toNTriples } from '../src/graph/index.ts';
import { wordSubgraph } from '../src/language/index.ts';
import { Rephrasings } from '../src/language/neural/index.ts';
import { readOpenKeTriples, readVectors, Vectors, writeVectors } from '../src/ml/embeddings/index.ts';
import { ModelConfig, readModel, saveModel, Transformer } from '../src/ml/model/index.ts';
import { readArpa, trainNgram, writeArpa } from '../src/ml/ngram/index.ts';
import { initializeWeights } from '../src/ml/nn/index.ts';
import { profileGraph, readLexicon } from '../src/schema/index.ts';
import { applyLevels, convertQuestionSets, formatExample, readSubgraphs } from '../src/training/datasets/index.ts';
import { PRESETS } from '../src/training/index.ts';
import { RunDirectory } from '../src/training/run-directory.ts';
import { createToyExamples, TINY } from './ml/toy.ts';
import { createHarborDatabase } from './support/database.ts';
import { generateUpTo } from './support/graphs.ts';
import { createTempDirectory, createTempFile, PROJECT_ROOT } from './support/index.ts';
import { createMutationArbitrary, getFuzzParameters } from './support/mutations.ts';
import { createTownGraph } from './support/towns.ts';

const writer = 'grammar';
const graph = await readGraph({ name: 'towns.nt', content: createTownGraph(20) });
const profile = profileGraph(graph);
const questions = await generateUpTo(profile, { count: 6, choices: 3, writer });
const examples = createToyExamples(3, 1);
const jsonLines = (records) => records.map((record) => `${JSON.stringify(record)}\n`).join('');
const all = async (items) => {
  const found = [];
  for await (const item of items) found.push(item);
  return found;
};

/** `use` may throw an InputError, and nothing else. */
async function fuzz(path: string, runs: number, use: (path: string) => Promise<unknown>) {
  await use(path);
  const property = fc.asyncProperty(createMutationArbitrary(readFileSync(path)), async (bytes) => {
    writeFileSync(path, bytes);
    await use(path).catch((error) => {
      if (!(error instanceof InputError)) throw error;
    });
  });
  await fc.assert(property, { ...getFuzzParameters(runs), endOnFailure: true });
}

async function written(name: string, write: (path: string) => Promise<unknown>) {
  const path = join(createTempDirectory(), name);
  await write(path);
  return path;
}

test('a lexicon', () =>
  fuzz(createTempFile('lexicon.json', formatLexicon(inferredLexicon(profile))), 100, async (path) => {
    const asked = await generateUpTo(profileGraph(graph, { lexicon: await readLexicon(path) }), { count: 3, writer });
    for (const { question } of asked) expect(question).not.toMatch(/undefined|\[object/);
  }));

test('an ARPA file', async () => {
  const sentences = questions.slice(0, 3).map(({ question }) => question.split(' '));
  await fuzz(await written('m.arpa', (path) => writeArpa(path, trainNgram(sentences))), 200, async (path) => {
    const model = await readArpa(path);
    for (const words of [...sentences, ['unseen']]) expect(model.score(words)).not.toBeNaN();
  });
});

test.each(['word2vec', 'glove', 'binary'] as const)('vectors as %s', async (format) => {
  const vectors = new Vectors(['a', 'é', '7'], 2, Float32Array.of(1, -0.5, 2e-9, 3, 0, 4));
  const path = await written(format === 'binary' ? 'v.bin' : 'v.txt', (to) => writeVectors(to, vectors, format));
  await fuzz(path, 100, async () => {
    const { keys, width, data } = await readVectors(path);
    expect(data.filter(Number.isFinite)).toHaveLength(keys.length * width);
  });
});

test.each(['entity2id.txt', 'train2id.txt'])("OpenKE's %s", async (name) => {
  const folder = createTempDirectory();
  const files = { entity2id: '2\na\t0\nb\t1\n', relation2id: '1\nr\t0\n', train2id: '2\n0 1 0\n1 0 0\n' };
  for (const [stem, text] of Object.entries(files)) writeFileSync(join(folder, `${stem}.txt`), text);
  await fuzz(join(folder, name), 60, async () => {
    const { keys, train } = await readOpenKeTriples(folder);
    for (const id of train) expect(keys[id]).toBeTypeOf('string');
  });
});

test('a SQLite database', async () => {
  const content = createHarborDatabase().serialize();
  // An edit that changes the length shifts every later page, so bytes are only overwritten.
  const edits = fc.array(fc.tuple(fc.noBias(fc.nat(content.length - 1)), fc.nat(255)), { minLength: 1, maxLength: 40 });
  const overwritten = edits.map((pairs) => pairs.reduce((bytes, [offset, byte]) => bytes.with(offset, byte), content));
  const property = fc.asyncProperty(
    fc.oneof(overwritten, overwritten, createMutationArbitrary(content)),
    async (bytes) => {
      const result = await readGraph({ name: 'a.db', content: bytes }).catch((error) => error);
      if (result instanceof InputError) expect(result.message).toContain('a.db');
      else if (result instanceof Error) throw result;
    },
  );
  await fc.assert(property, { ...getFuzzParameters(100), endOnFailure: true });
});

test('an index', async () => {
  const triples = [...toNTriples(graph)].join('');
  await fuzz(await written('g.qidx', (path) => saveIndex(graph, path)), 100, async (path) => {
    expect([...toNTriples(await readGraph(path))].join('')).toBe(triples);
  });
});

const config = ModelConfig.fromExamples({ ...PRESETS.best, ...TINY, width: 8, feedForward: 8 }, examples);
const weights = initializeWeights(new Transformer(config).computeLosses().losses.graph, 1);
const isSame = (read) => [...weights].every(([name, { data }]) => String(read.get(name)?.data) === String(data));

test.each(['model.json', 'weights.safetensors'])("a model's %s", async (name) => {
  const folder = createTempDirectory();
  await saveModel(folder, { config, weights }, {});
  await fuzz(join(folder, name), 100, async () => expect(isSame((await readModel(folder)).weights)).toBe(true));
});

test("a model's rephrasings.json", async () => {
  const folder = createTempDirectory();
  const { changes } = await Rephrasings.read(join(PROJECT_ROOT, 'assets/model'));
  await new Rephrasings([...changes].slice(0, 3)).write(folder);
  await fuzz(join(folder, 'rephrasings.json'), 60, async () => {
    for (const change of (await Rephrasings.read(folder)).changes) expect(change).toBeTypeOf('string');
  });
});

test("a training run's checkpoint", async () => {
  const folder = new RunDirectory(createTempDirectory(), 'run');
  const state = new Map([...weights].slice(-1));
  const standing = {
    step: 12,
    recentLosses: [2.5],
    curve: [{ step: 8, epoch: 1, trainLoss: 3 }],
    seconds: 1,
    cpuSeconds: 1,
  };
  await folder.saveCheckpoint(state, standing);
  await fuzz(join(folder.path, 'checkpoint.safetensors'), 150, async () => {
    const filled = structuredClone(state);
    expect([await folder.open(filled), filled]).toEqual([standing, state]);
  });
});

test.each(['journal', 'questions'])('the %s of a stopped run, which goes on to the same bytes', async (name) => {
  const source = profileGraph(await readGraph({ name: 'towns.nt', content: createTownGraph(100) }));
  const options = { count: 260, hops: [1], writer, threads: 1 };
  const whole = readFileSync(await written('set.jsonl', (path) => generateToFile(source, path, options)));
  const stop = new AbortController();
  const stopped = await written('set.jsonl', (path) => {
    const onProgress = (_stage, done) => done > 130 && stop.abort();
    return expect(generateToFile(source, path, { ...options, onProgress, signal: stop.signal })).rejects.toThrow();
  });
  const output = join(createTempDirectory(), 'set.jsonl');
  await fuzz(join(`${stopped}.partial`, name), 20, async () => {
    rmSync(`${output}.partial`, { recursive: true, force: true });
    cpSync(`${stopped}.partial`, `${output}.partial`, { recursive: true });
    await generateToFile(source, output, { ...options, resume: true });
    expect(readFileSync(output).equals(whole)).toBe(true);
  });
});

test('a saved set, exported and graded', () =>
  fuzz(createTempFile('set.jsonl', jsonLines(questions)), 80, async (path) => {
    const read = await all(readQuestions(path));
    for (const format of FORMATS.filter((each) => each !== 'xlsx')) await buffer(exportQuestions(read, format));
    await grade(read, [{ id: questions[0].id, answer: 'A' }]);
  }));

test("a question's query, read back into its pattern", async () => {
  const [question] = await generateUpTo(profile, { count: 1, hops: [2], writer });
  await fuzz(createTempFile('q.rq', question.sparql), 60, (path) =>
    reword(profile, { ...question, sparql: readFileSync(path, 'utf8') }),
  );
});

test('replies', () => {
  const replies = questions.map(({ id, answers, sources }) => ({ id, answer: answers, sources }));
  return fuzz(createTempFile('replies.jsonl', jsonLines(replies)), 100, async (path) => {
    expect((await grade(questions, readReplies(path))).overall.f1).not.toBeNaN();
  });
});

test("a system's questions for a study", () =>
  fuzz(createTempFile('set.jsonl', jsonLines(questions)), 100, async (path) => {
    for (const { question } of parseEntries(readFileSync(path, 'utf8'), 'a')) expect(question).toBeTruthy();
  }));

test.each([
  ['examples.json', examples.map(formatExample).join('')],
  ['paths.txt', "who owns a 's b ?\tc\ta#has#b#owner#c#<end>#c\n".repeat(2)],
  ['queries.rq', 'PREFIX : <http://e.org/> SELECT ?x { :Oslo :mayor/:party ?y . OPTIONAL { ?y :leader ?x } } LIMIT 3'],
])('%s, put into words', (name, content) =>
  fuzz(createTempFile(name, content), 100, async (path) => {
    for (const { subgraph } of await readSubgraphs(path)) expect(wordSubgraph(subgraph)).not.toMatch(/undefined/);
  }),
);

test('questions with their queries, as a data set', () =>
  fuzz(createTempFile('set.jsonl', jsonLines(questions.slice(0, 2))), 20, (path) =>
    convertQuestionSets([path], { graph }),
  ));

test('a table of levels', () =>
  fuzz(
    createTempFile('levels.tsv', examples.map(({ id, level }) => `${id}\t${level}\n`).join('')),
    100,
    async (path) => {
      for (const { level } of await applyLevels(structuredClone(examples), path)) expect(level).toMatch(/^[a-z]+$/);
    },
  ));

test.each([
  ['log.csv', `time,query\n${questions.map(({ question }, at) => `${at},"${question}"\n`).join('')}`],
  ['log.json', JSON.stringify(questions.map(({ question }) => ({ question })))],
])('the query %s', (name, content) =>
  fuzz(createTempFile(name, content), 100, async (path) => {
    for (const query of await readQueries(path)) expect(query).toMatch(/\S/);
  }),
);

test('texts by domain', () =>
  fuzz(createTempFile('texts.txt', 'sport:a ball\nart\ta brush\n'), 50, async (path) => {
    expect(await readLabelledTexts(path)).not.toEqual([]);
  }));
