import * as z from 'zod';
import { asJson, defineRoute, type Route } from '../http/route.ts';
import { LIMITS } from '../limits.ts';
import { attemptItemSchema, attemptSchema, quizResultsSchema, quizSchema } from '../quiz-schemas.ts';
import { createDocumentRoutes, nameField } from './common.ts';

export const quizRoutes: Route[] = [
  ...createDocumentRoutes(['Quiz', 'Quizzes'], quizSchema, ({ quizzes }) => quizzes.store),
  defineRoute({
    method: 'post',
    path: '/api/quizzes',
    name: 'createQuiz',
    summary: "Copy a set's reviewed questions to a quiz for pupils, without those that have no answer",
    body: z.strictObject({
      set: z.string().describe("a stored set's id"),
      showsAnswers: quizSchema.shape.showsAnswers.default(false),
    }),
    returns: asJson(quizSchema),
    async handle({ body, sets, quizzes, pool, signal }) {
      const { info, ...set } = await sets.open(body.set);
      return quizzes.add({ ...body, title: info.title }, await pool.run('selectQuizQuestions', set, signal));
    },
  }),
  defineRoute({
    method: 'get',
    path: '/api/quizzes/:id',
    name: 'getQuizResults',
    summary: "A quiz's results, by question and by pupil",
    returns: asJson(quizResultsSchema),
    handle: ({ params, quizzes }) => quizzes.getResults(params.id),
  }),
  defineRoute({
    method: 'patch',
    path: '/api/quizzes/:id',
    name: 'updateQuiz',
    summary: 'Close a quiz, which shows its pupils the answers, or open it again',
    body: quizSchema.pick({ isOpen: true }).strict(),
    handle: ({ params: { id }, body, quizzes: { store } }) =>
      store.runExclusive(id, async () => store.put({ ...(await store.get(id)), ...body })),
  }),
  defineRoute({
    method: 'post',
    path: '/api/attempts/:quiz',
    name: 'startAttempt',
    summary: "Start one pupil's attempt at a quiz",
    body: z.strictObject({ name: nameField }),
    returns: asJson(attemptSchema),
    isOpen: true,
    handle: ({ params, body, quizzes }) => quizzes.startAttempt(params.quiz, body.name),
  }),
  defineRoute({
    method: 'get',
    path: '/api/attempts/:quiz/:id',
    name: 'getAttempt',
    summary: "A pupil's questions and replies, with the answers that are due",
    returns: asJson(attemptSchema),
    isOpen: true,
    handle: ({ params, quizzes }) => quizzes.getAttempt(params.quiz, params.id),
  }),
  defineRoute({
    method: 'put',
    path: '/api/attempts/:quiz/:id/:index',
    name: 'recordReply',
    summary: 'Store and mark a reply. The first reply to a question is final.',
    body: z.strictObject({
      reply: z.string().trim().max(LIMITS.replyLength).describe("an option's text, a typed answer, or empty to pass"),
    }),
    returns: asJson(attemptItemSchema),
    isOpen: true,
    handle: ({ params, body, quizzes }) =>
      quizzes.recordReply(params.quiz, params.id, Number(params.index), body.reply),
  }),
];
