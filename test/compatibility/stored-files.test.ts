// Release 0.1.0 wrote everything in `files` from the project's examples. Never regenerate or reformat them. Only the
// `questions` of each unfinished run were compressed afterwards.
import { cpSync, existsSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { parse as parseCsv } from 'csv-parse/sync';
import { describe, expect, test } from 'vitest';
import { readQuestions } from '../../src/export/index.ts';
import { generateToFile, readGraph, toNTriples, verify } from '../../src/index.ts';
import { parseLines, startServer } from '../server/running.ts';
import { generateUpTo } from '../support/graphs.ts';
import { createTempDirectory, runCli } from '../support/index.ts';

const getPath = (name: string) => join(import.meta.dirname, 'files', name);
const readText = (path: string) => readFileSync(path, 'utf8');
const world = await readGraph(getPath('world.ttl.gz'));

function copyToScratch(name: string) {
  const copy = join(createTempDirectory(), name);
  cpSync(getPath(name), copy, { recursive: true });
  return copy;
}

test.each(['questions.jsonl', 'choices.jsonl'])('the question set %s is read whole, and verifies', async (name) => {
  const questions = await Array.fromAsync(readQuestions(getPath(name)));
  expect(questions).toEqual(parseLines(readText(getPath(name))));
  const verdicts = await Array.fromAsync(verify(world, questions));
  expect(verdicts.map(({ status }) => status)).toEqual(questions.map(() => 'same'));
});

test('a saved index has all its triples, and gives questions that cite their rows', async () => {
  const graph = await readGraph(getPath('landmarks.qidx'));
  expect([...toNTriples(graph)].join('')).toBe(String(gunzipSync(readFileSync(getPath('landmarks.nt.gz')))));
  const questions = await generateUpTo(graph, { count: 10 });
  expect(questions).toHaveLength(10);
  expect(JSON.stringify(questions)).toMatch(/landmarks\.csv, row \d+/);
});

test.each(['model-v1', 'model-v2'])('%s writes the same questions', async (name) => {
  const { stdout } = await runCli(['write', getPath('examples/dev.json'), '--model', getPath(name), '--beam', '2']);
  expect(stdout).toBe(readText(getPath(`${name}.txt`)));
});

test('paused training resumes from its checkpoint', async () => {
  const output = copyToScratch('training-paused');
  const settings =
    'width=8,heads=1,feedForward=8,encoderLayers=1,decoderLayers=1,batchSize=8,learningRate=0.03,warmupSteps=5,dropout=0,wordDropout=0';
  const args = ['train', getPath('examples'), '-o', output, '--threads', '1', '--epochs', '60', '--set', settings];
  const { status, stderr } = await runCli(args);
  expect(status).toBe(0);
  expect(stderr).not.toContain('Epoch 1:');
  const readLosses = (directory: string) =>
    parseCsv(readText(join(directory, 'loss.csv')), { columns: true }).map((row) => Number(row.train_loss));
  // model-v1 is the same run without a pause. Rounding differs between processors, so only its start is compared.
  const expected = readLosses(getPath('model-v1'));
  expect(readLosses(output)).toHaveLength(expected.length);
  expect(readLosses(output).slice(0, 10)).toEqual(expected.slice(0, 10).map((loss) => expect.closeTo(loss, 1)));
});

describe('an unfinished run', () => {
  function restoreRun(name: string) {
    const directory = copyToScratch(`${name}.partial`);
    const questionsFile = join(directory, 'questions');
    renameSync(`${questionsFile}.gz`, questionsFile);
    writeFileSync(questionsFile, gunzipSync(readFileSync(questionsFile)));
    return { path: directory.replace(/\.partial$/, ''), savedText: readText(questionsFile) };
  }
  const OPTIONS = { count: 200, writer: 'grammar', resume: true } as const;

  test('keeps its questions and repeats none, even if it is interrupted again', async () => {
    const { path, savedText } = restoreRun('run.jsonl');
    const controller = new AbortController();
    const onProgress = (stage) => stage === 'Questions' && controller.abort();
    await expect(generateToFile(world, path, { ...OPTIONS, onProgress, signal: controller.signal })).rejects.toThrow();
    expect(readText(`${path}.partial/journal`)).toMatch(/^\{"version":3,/);
    await generateToFile(world, path, OPTIONS);
    expect(readText(path).startsWith(savedText)).toBe(true);
    const questions = parseLines(readText(path));
    expect([questions.length, new Set(questions.map(({ id }) => id)).size]).toEqual([200, 200]);
    expect(existsSync(`${path}.partial`)).toBe(false);
  });

  test('keeps its difficulty quotas and its CSV columns', async () => {
    const { path, savedText } = restoreRun('run.csv');
    await generateToFile(world, path, { ...OPTIONS, choices: 3, difficulty: { easy: 1, medium: 1 } });
    expect(readText(path).startsWith(savedText)).toBe(true);
    const levels = parseCsv(readText(path), { columns: true, bom: true }).map((row) => row.level);
    expect(['easy', 'medium'].map((level) => levels.filter((own) => own === level).length)).toEqual([100, 100]);
  });

  test('is refused, and left unchanged, if an option differs', async () => {
    const { path } = restoreRun('run.jsonl');
    await expect(generateToFile(world, path, { ...OPTIONS, hops: [1] })).rejects.toThrow('began: option hops.');
    expect(readText(`${path}.partial/journal`)).toBe(readText(getPath('run.jsonl.partial/journal')));
  });
});

test("the page's saved work opens whole", async () => {
  const server = await startServer([], copyToScratch('server-data'));
  const getText = async (path: string) => (await server.send('GET', path)).text();
  const readStored = (path: string) => JSON.parse(readText(getPath(`server-data/${path}`))).content;
  const [graphs, [set], [study], [exploration]] = await Promise.all(
    ['graphs', 'sets', 'studies', 'explorations'].map((kind) => server.json('GET', kind)),
  );

  const graph = graphs.find(({ origin }) => origin === 'upload');
  const { report, changed } = await server.json('GET', `graphs/${graph.id}`);
  expect([report.triples, changed]).toEqual([125, ['http://querist.example/property/city']]);
  expect(await getText(`graphs/${graph.id}/lexicon`)).toContain('#X# stands in #Y#');

  expect(await server.json('GET', `sets/${set.id}`)).toMatchObject({
    ...readStored(`sets/${set.id}/about.json`),
    review: readStored(`sets/${set.id}/review.json`),
  });
  const exported = parseLines(await getText(`sets/${set.id}/export`));
  expect([exported.length, exported[0].question]).toEqual([5, 'A reviewer wrote this?']);
  const { rewordings } = await server.json('POST', `sets/${set.id}/questions/${exported[2].id}/rewordings`);
  expect(rewordings).toBeInstanceOf(Array);

  expect((await server.json('GET', `studies/${study.id}`)).raters).toMatchObject([
    { name: 'Ann', rated: 3 },
    { name: 'Bo', rated: 3 },
  ]);

  const { questions, chosen } = await server.json('GET', `explorations/${exploration.id}`);
  const listTexts = (items) => items.map(({ question }) => question).sort();
  expect(listTexts(questions)).toEqual(listTexts(readStored(`explorations/${exploration.id}/questions.json`)));
  expect(chosen).toEqual({ relevance: 0.2 });
});
