import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Validator } from '@seriousme/openapi-schema-validator';
import { beforeAll, describe, expect, it } from 'vitest';
import * as shapes from '../../src/app/server/schemas.ts';
import { FORMATS } from '../../src/export/index.ts';
import { createTempFile, runCli } from '../support/index.ts';
import { startMockServer } from '../support/mock-server.ts';
import { COUNTRIES, parseLines, type Server, startServer, world } from './running.ts';

let server: Server;
beforeAll(async () => {
  server = await startServer([world]);
});

const uploadCountries = async () =>
  shapes.graphSchema.parse(await (await server.upload({ 'c.csv': COUNTRIES })).json());

describe('POST /api/generate', () => {
  it.each([
    [{ count: 20, seed: 7 }, '-n 20 --seed 7'],
    [{ count: 1 }, '-n 1'],
    [{ count: 250, hops: [2], choices: 4, difficulty: 'hard' }, '-n 250 --hops 2 --choices 4 --difficulty hard'],
  ])('gives the same questions as the command line for %j', async (options, flags) => {
    const { stdout } = await runCli(['generate', world, ...flags.split(' ')]);
    expect(shapes.generatedSchema.parse(await server.json('POST', 'generate', options))).toEqual({
      questions: parseLines(stdout),
    });
    const lines = await server.send('POST', 'generate', options, { headers: { accept: 'application/x-ndjson' } });
    expect(await lines.text()).toBe(stdout);
  });

  it('reports a shortfall beside the questions that it found', async () => {
    const { questions, shortfall } = await server.json('POST', 'generate', {
      graph: (await uploadCountries()).id,
      count: 9000,
    });
    expect(questions.length).toBeGreaterThan(10);
    expect(shortfall).toEqual({ found: questions.length, wanted: 9000, reason: expect.any(String) });
  });

  it.each([
    [{ count: 0 }, 400, 'count'],
    [{ count: 1_000_001 }, 400, '1000000'],
    [{ cuont: 5 }, 400, 'cuont'],
    [{ topics: ['Nowhere at all'] }, 400, 'Nowhere at all'],
    [{ graph: 'unknown' }, 404, 'graphs'],
  ])('refuses %j', async (options, status, cause) => {
    const response = await server.send('POST', 'generate', options);
    expect([response.status, await response.json()]).toEqual([status, { error: expect.stringContaining(cause) }]);
  });

  it("applies changed wording only where the graph is named, so that the default stays the command line's", async () => {
    const [{ id }] = await server.json('GET', 'graphs');
    const change = (entry: object) =>
      server.send('PATCH', `graphs/${id}/wording`, { predicate: 'http://example.org/world/capital', ...entry });
    const ask = async (graph?: string) =>
      JSON.stringify(await server.json('POST', 'generate', { graph, count: 5, hops: [1], predicates: ['capital'] }));
    expect((await change({ says: ['no placeholders'] })).status).toBe(400);
    shapes.graphDetailSchema.parse(await (await change({ says: ['#Y# is the chief town of #X#'] })).json());
    expect(await ask(id)).toContain('chief town');
    expect(await ask()).not.toContain('chief town');
    await change({});
    expect(await ask(id)).toBe(await ask());
  });
});

describe('a set', () => {
  it('loses none of many changes at once, and exports in every format', async () => {
    const { id, questions } = await server.makeSet({ count: 12, choices: 4, title: 'Été "quiz"' });
    const decide = (index: number, body: object) =>
      server.json('PATCH', `sets/${id}/questions/${questions[index].id}`, body);
    await Promise.all(questions.map((_, index) => decide(index, { status: ['kept', 'dropped', 'open'][index % 3] })));
    expect(await decide(0, { wording: 'Mine?' })).toEqual({ status: 'kept', wording: 'Mine?', edited: true });
    await decide(3, { wording: 'Also mine?' });
    expect(await decide(3, { wording: questions[3].question })).toEqual({ status: 'kept' });
    expect(Object.keys(shapes.setDetailSchema.parse(await server.json('GET', `sets/${id}`)).review)).toHaveLength(12);

    const kept = await server.send('GET', `sets/${id}/export?only=kept`);
    expect(kept.headers.get('content-disposition')).toBe("attachment; filename*=UTF-8''%C3%89t%C3%A9-quiz.jsonl");
    expect(parseLines(await kept.text())).toEqual([
      { ...questions[0], question: 'Mine?', edited: true },
      questions[3],
      questions[6],
      questions[9],
    ]);
    for (const format of FORMATS) {
      const response = await server.send('GET', `sets/${id}/export?format=${format}`);
      expect([format, response.status, (await response.blob()).size > 200]).toEqual([format, 200, true]);
    }
  });

  it('redraws only distractors that the data proves wrong, and refuses a typed one that is right', async () => {
    const { id, questions } = await server.makeSet({
      count: 1,
      choices: 4,
      shapes: ['single'],
      predicates: ['capital'],
    });
    const [{ answers, choices }] = questions;
    const correctIndex = choices.findIndex(({ value }) => value === answers[0].value);
    const index = (correctIndex + 1) % 4;
    const change = (choiceIndex: number, body = {}) =>
      server.json('POST', `sets/${id}/questions/${questions[0].id}/choices/${choiceIndex}`, body);
    const labels = choices.map(({ label }) => label);
    for (let count = 0; count < 3; count++) labels.push((await change(index)).choices[index].label);
    expect(new Set(labels).size).toBe(7);
    expect((await change(correctIndex)).error).toMatch(/right option/);
    expect((await change(index, { label: answers[0].label.toUpperCase() })).error).toMatch(/is a right answer/);
    expect((await change(index, { label: '' })).error).toBe('“label” must not be empty.');
    const [exported] = parseLines(await (await server.send('GET', `sets/${id}/export`)).text());
    expect([exported.choices[index].label, exported.edited]).toEqual([labels[6], undefined]);
  });

  it('replaces a question by one that the set has not had', async () => {
    const { id, questions } = await server.makeSet({ count: 5, choices: 3 });
    const replace = async () =>
      (await server.json('POST', `sets/${id}/questions/${questions[1].id}/replacement`)).replacement;
    const replacements = [await replace(), await replace()];
    expect(new Set([...questions, ...replacements].map((question) => question.id)).size).toBe(7);
    expect(parseLines(await (await server.send('GET', `sets/${id}/export`)).text())).toEqual(
      questions.with(1, replacements[1]),
    );
    expect(replacements[1].choices).toHaveLength(3);
  });

  it('takes any of several answers as right, but not beside a wrong one', async () => {
    const { id, questions } = await server.makeSet({ count: 10, shapes: ['single'], predicates: ['borders'] });
    const question = questions.find(({ answers }) => answers.length > 2);
    const [first, second] = question.answers.map(({ label }) => label);
    const isRight = async (reply: string) =>
      (await server.json('POST', `sets/${id}/questions/${question.id}/check`, { reply })).right;
    const replies = [first.toLowerCase(), `${second} and ${first}`, `${first}, Atlantis`, 'Atlantis'];
    expect(await Promise.all(replies.map(isRight))).toEqual([true, true, false, false]);
  });

  it('outlives its graph, though it can then no longer be reworded', async () => {
    const graph = (await uploadCountries()).id;
    const { id, questions } = await server.makeSet({ graph, count: 3 });
    expect((await server.send('DELETE', `graphs/${graph}`)).status).toBe(204);
    expect(parseLines(await (await server.send('GET', `sets/${id}/export`)).text())).toEqual(questions);
    expect((await server.send('POST', `sets/${id}/questions/${questions[0].id}/rewordings`)).status).toBe(409);
  });
});

it('keeps one ballot for each rater, and refuses scores that are off the scale', async () => {
  const systems = [
    { name: 'One', text: 'Who?\nWhy?' },
    { name: 'Two', text: 'How?\nWhen?' },
  ];
  const { id } = shapes.studySchema.parse(await server.json('POST', 'studies', { systems, criteria: ['naturalness'] }));
  const rate = async (rater: string, item: unknown, scores: object) =>
    (await server.send('PUT', `ballots/${id}/${item}?rater=${rater}`, scores)).status;
  expect(await Promise.all([0, 1, 2].map((item) => rate('Ada', item, { naturalness: 4 })))).toEqual([204, 204, 204]);
  expect(await rate('ada', 0, { naturalness: 2 })).toBe(204);
  expect(await rate('Ada', 3, { naturalness: 5 })).toBe(400);
  expect(await rate('Ada', 3, { naturalness: 1, syntax: 1 })).toBe(400);
  expect(await rate('Ada', 'length', { naturalness: 1 })).toBe(404);
  const ballot = await server.json('GET', `ballots/${id}?rater=ADA`);
  expect(JSON.stringify(ballot)).not.toMatch(/One|Two/);
  expect(shapes.ballotSchema.parse(ballot).scores[0]).toEqual({ naturalness: 2 });
  expect(shapes.studyDetailSchema.parse(await server.json('GET', `studies/${id}`)).raters).toEqual([
    { name: 'Ada', rated: 3 },
  ]);
});

it('pairs files by line only if they are aligned, and reads only the question column of a table', async () => {
  const createStudy = (text: string, aligned: boolean) =>
    server.json('POST', 'studies', {
      aligned,
      systems: [
        { name: 'a.txt', text: 'Who?\nWhy?' },
        { name: 'b.csv', text },
      ],
    });
  const table = 'Question,Answer\n"How, then?",So\nWhen?,Now\n';
  expect([(await createStudy(table, true)).paired, (await createStudy(table, false)).paired]).toEqual([true, false]);
  expect((await createStudy(COUNTRIES, false)).error).toMatch(/^b\.csv: .* column named/);
});

it("explores the operator's service, and tells clients nothing of its address but the host", async () => {
  const service = await startMockServer((response) =>
    response.end(JSON.stringify(['', ['how do you sharpen a chisel']])),
  );
  const own = await startServer(['--search', `opensearch:${service.url}hidden?q={query}`]);
  const { sources } = shapes.statusSchema.parse(await own.json('GET', 'status'));
  expect(sources[0]).toEqual({ id: 'source-1', name: 'opensearch (127.0.0.1)' });
  const body = { graph: 'power-tools', source: 'source-1', seeds: ['What is a chisel for?'], maxIterations: 1 };
  const { exploration } = parseLines(await (await own.send('POST', 'explorations', body)).text()).at(-1);
  const { questions } = shapes.explorationDetailSchema.parse(await own.json('GET', `explorations/${exploration.id}`));
  expect(questions[1]).toMatchObject({ question: 'how do you sharpen a chisel', parent: 'What is a chisel for?' });
  const emptyLog = await own.json('POST', 'explorations', { ...body, source: { name: 'mine.txt', text: '' } });
  expect(emptyLog.error).toMatch(/^mine\.txt: found no queries/);
});

it('describes itself in valid OpenAPI, and docs/reference/web.md lists every group of routes', async () => {
  const description = await server.json('GET', 'openapi.json');
  expect(await new Validator().validate(description)).toEqual({ valid: true });
  const manual = readFileSync(new URL('../../docs/reference/web.md', import.meta.url), 'utf8');
  for (const path of Object.keys(description.paths)) expect(manual).toContain(`\`${path.split('/', 3).join('/')}\``);
});

describe('querist serve', () => {
  it('refuses a data folder from a newer version, and leaves it as it is', async () => {
    const first = await startServer();
    const { id } = await first.makeSet({ graph: 'power-tools', count: 1 });
    expect(await first.stop()).toEqual([0, null]);
    const path = join(first.data, 'sets', id as string, 'about.json');
    writeFileSync(path, '{"version":2}');
    const { status, stderr } = await runCli(['serve', '--port', '0', '--data', first.data]);
    expect([status, readFileSync(path, 'utf8')]).toEqual([2, '{"version":2}']);
    expect(stderr).toContain('has version 2');
  });

  it('says at once that its port is taken, or that its data folder is a file', async () => {
    const taken = await runCli(['serve', '--port', new URL(server.url).port, '--data', server.data]);
    expect([taken.status, taken.stderr]).toEqual([2, expect.stringContaining('in use')]);
    const file = await runCli(['serve', '--port', '0', '--data', createTempFile('notes.txt', '')]);
    expect([file.status, file.stderr]).toEqual([2, expect.stringContaining('not a directory')]);
  });
});
