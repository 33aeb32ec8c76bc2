import { beforeAll, describe, expect, it } from 'vitest';
import { attemptItemSchema, attemptSchema, quizResultsSchema } from '../../src/app/server/quiz-schemas.ts';
import { type Server, startServer, world } from './running.ts';

const BROWSER = { 'sec-fetch-site': 'same-origin' };
const SYSTEMS = [
  { name: 'Alpha system', text: 'Who?\nWhy?' },
  { name: 'Beta system', text: 'How?\nWhen?' },
];

describe('a server started with --host', () => {
  let server: Server;
  let set: Awaited<ReturnType<Server['makeSet']>>;
  const sendAsTeacher = async (method: string, path: string, body?: unknown) => {
    const response = await server.send(method, path, body, { headers: { authorization: `Bearer ${server.token}` } });
    return response.status === 204 ? undefined : response.json();
  };
  beforeAll(async () => {
    server = await startServer([world, '--host', '0.0.0.0']);
    set = await server.makeSet({ count: 4, choices: 4 }, { headers: { authorization: `Bearer ${server.token}` } });
  });

  it('stores the replies of thirty pupils at once, and withholds the answers until the quiz is closed', async () => {
    const quiz = await sendAsTeacher('POST', 'quizzes', { set: set.id });
    const responses: unknown[] = [];
    const takeQuiz = async (_: unknown, pupil: number) => {
      const attempt = attemptSchema.parse(await server.json('POST', `attempts/${quiz.id}`, { name: 'Ann' }));
      const path = `attempts/${quiz.id}/${attempt.id}`;
      const replies = attempt.items.map(async ({ index, options = [] }) =>
        attemptItemSchema.parse(await server.json('PUT', `${path}/${index}`, { reply: options[pupil % 2] })),
      );
      responses.push(attempt, await Promise.all(replies), await server.json('GET', path));
      return path;
    };
    const [path] = await Promise.all(Array.from({ length: 30 }, takeQuiz));
    expect(JSON.stringify(responses)).not.toMatch(/feedback|isRight|example\.org|q-[\da-f]{12}/);

    const { pupils, questions } = quizResultsSchema.parse(await sendAsTeacher('GET', `quizzes/${quiz.id}`));
    expect(new Set(pupils.map(({ name }) => name)).size).toBe(30);
    const countRight = ({ choices, answers }) =>
      15 * choices.slice(0, 2).filter(({ value }) => answers.some((answer) => answer.value === value)).length;
    expect(questions.map(({ replyCount, rightCount }) => [replyCount, rightCount])).toEqual(
      set.questions.map((question) => [30, countRight(question)]),
    );

    await sendAsTeacher('PATCH', `quizzes/${quiz.id}`, { isOpen: false });
    const { items } = await server.json('GET', path);
    for (const { index, feedback } of items) expect(feedback.explanation).toBe(set.questions[index].explanation);
    expect((await server.send('POST', `attempts/${quiz.id}`, { name: 'Late' })).status).toBe(409);
  });

  it('in practice shows only the answer to a question that has its final reply', async () => {
    const quiz = await sendAsTeacher('POST', 'quizzes', { set: set.id, showsAnswers: true });
    const path = `attempts/${quiz.id}/${(await server.json('POST', `attempts/${quiz.id}`, { name: 'Ben' })).id}`;
    const { feedback } = await server.json('PUT', `${path}/0`, { reply: '' });
    expect((await server.json('PUT', `${path}/0`, { reply: feedback.answers[0] })).feedback.isRight).toBe(false);
    expect((await server.json('GET', path)).items.filter((item) => item.feedback)).toHaveLength(1);
    expect((await server.send('GET', `quizzes/${quiz.id}`)).status).toBe(401);
  });

  it("shows a rater no system's name, and no ballot of another browser", async () => {
    const { id } = await sendAsTeacher('POST', 'studies', { systems: SYSTEMS, criteria: ['naturalness'] });
    const rate = async (query: string, naturalness: number) =>
      (await server.send('PUT', `ballots/${id}/0?${query}`, { naturalness })).status;
    expect([await rate('rater=Ann&key=1', 4), await rate('rater=ann&key=2', 1), await rate('rater=ann', 1)]).toEqual([
      204, 409, 409,
    ]);
    const ballot = await server.json('GET', `ballots/${id}?rater=Ann&key=1`);
    expect(ballot.scores).toEqual({ 0: { naturalness: 4 } });
    expect(JSON.stringify(ballot)).not.toMatch(/system/i);
    expect((await server.send('GET', `studies/${id}`)).status).toBe(401);
  });
});

it('a server started with no options requires its token once it has a link for others', async () => {
  const server = await startServer();
  const getStatuses = async () => [await server.raw('/api/sets', BROWSER), await server.raw('/api/sets')];
  const { token } = await server.json('GET', 'status');
  const set = await server.makeSet({ graph: 'power-tools', count: 2 });
  expect(await getStatuses()).toEqual([200, 200]);
  await server.json('POST', 'studies', { systems: SYSTEMS });
  expect(await getStatuses()).toEqual([401, 200]);
  await server.json('POST', 'quizzes', { set: set.id });
  expect(await getStatuses()).toEqual([401, 401]);
  expect(await server.raw('/api/sets', { ...BROWSER, authorization: `Bearer ${token}` })).toBe(200);
  await server.stop();
  expect((await startServer([], server.data)).link).toContain('#token=');
});
