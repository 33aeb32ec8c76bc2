import * as z from 'zod';
import { generateOptionsSchema } from '../../../common/index.ts';
import { applyDecision } from '../decision.ts';
import type { Graphs } from '../graphs.ts';
import { asJson, defineRoute, type Route } from '../http/route.ts';
import { HttpError } from '../http-error.ts';
import type { GraphSource } from '../jobs/graphs.ts';
import { LIMITS } from '../limits.ts';
import { createFeedback, createItem, markReply } from '../marking.ts';
import { attemptItemSchema } from '../quiz-schemas.ts';
import { getDistractor, setDistractor, setReplacement, setStatus, setWording } from '../review.ts';
import { decisionSchema, type SetInfo } from '../schemas.ts';

const PATH = '/api/sets/:id/questions/:question';
const textField = z.string().trim().min(1).max(LIMITS.wordingLength);
const returns = asJson(decisionSchema);

async function openSetGraph(graphs: Graphs, { graph }: SetInfo): Promise<GraphSource> {
  try {
    return (await graphs.open(graph)).source;
  } catch (error) {
    if ((error as HttpError).status !== 404) throw error;
    throw new HttpError(409, "This needs the set's graph, which was deleted.");
  }
}

export const reviewRoutes: Route[] = [
  defineRoute({
    method: 'patch',
    path: PATH,
    name: 'reviewQuestion',
    summary: 'Keep, drop or word a question. A wording that Querist did not write is marked as edited.',
    body: z.strictObject({ status: decisionSchema.shape.status, wording: textField.optional() }),
    returns,
    handle: ({ params, body: { status, wording }, sets }) =>
      sets.updateDecision(params.id, params.question, ({ generated, decision }) => {
        const updated = status ? setStatus(decision, status) : decision;
        return wording ? setWording(generated, updated, wording) : updated;
      }),
  }),
  defineRoute({
    method: 'delete',
    path: `${PATH}/changes`,
    name: 'restoreQuestion',
    summary: 'Undo every change to a question',
    returns,
    handle: ({ params, sets }) => sets.updateDecision(params.id, params.question, () => ({})),
  }),
  defineRoute({
    method: 'post',
    path: `${PATH}/rewordings`,
    name: 'findRewordings',
    summary: 'Find other checked wordings of a question',
    returns,
    handle: ({ params, sets, graphs, pool, signal }) =>
      sets.updateDecision(params.id, params.question, async ({ set: { info }, generated, decision }) => {
        const source = await openSetGraph(graphs, info);
        const input = { source, question: decision.replacement ?? generated, complete: info.options.complete };
        return { ...decision, rewordings: await pool.run('findRewordings', input, signal) };
      }),
  }),
  defineRoute({
    method: 'post',
    path: `${PATH}/choices/:index`,
    name: 'changeDistractor',
    summary: 'Change the distractor at an index: to `label`, which marks the question as edited, or to a drawn one',
    body: z.strictObject({ label: textField.optional() }),
    returns,
    handle: ({ params, body: { label }, sets, graphs, pool, signal }) =>
      sets.updateDecision(params.id, params.question, async ({ set, generated, decision }) => {
        const index = Number(params.index);
        if (label) return setDistractor(generated, decision, index, label);
        const question = applyDecision(generated, decision);
        getDistractor(question, index);
        const input = {
          source: await openSetGraph(graphs, set.info),
          question,
          rejectedLabels: decision.rejectedLabels,
        };
        return setDistractor(generated, decision, index, await pool.run('drawDistractor', input, signal));
      }),
  }),
  defineRoute({
    method: 'post',
    path: `${PATH}/replacement`,
    name: 'replaceQuestion',
    summary: "Replace a question by a new one with the set's options. Its path keeps the generated question's id.",
    returns,
    handle: ({ params, sets, graphs, pool, signal }) =>
      sets.updateDecision(params.id, params.question, async ({ set: { info, ...set }, generated, decision }) => {
        const source = await openSetGraph(graphs, info);
        const settings = generateOptionsSchema.parse(info.options);
        const input = { source, set, settings, question: decision.replacement ?? generated };
        return setReplacement(decision, await pool.run('drawReplacement', input, signal));
      }),
  }),
  defineRoute({
    method: 'post',
    path: '/api/sets/:id/items',
    name: 'getItems',
    summary: 'Reviewed questions as a quiz shows them, with their answers',
    body: z.strictObject({ questions: z.array(z.string()).max(LIMITS.quizSize).describe('their ids') }),
    returns: asJson(z.array(attemptItemSchema)),
    async handle({ params, body, sets }) {
      const set = await sets.open(params.id);
      return (await sets.findQuestions(set, body.questions)).map((generated, index) => {
        const question = applyDecision(generated, set.review[generated.id]);
        return { ...createItem(question, index), feedback: createFeedback(question, false) };
      });
    },
  }),
  defineRoute({
    method: 'post',
    path: `${PATH}/check`,
    name: 'checkReply',
    summary: 'Mark a typed reply',
    body: z.strictObject({ reply: z.string().trim().min(1).max(LIMITS.replyLength) }),
    returns: asJson(z.object({ right: z.boolean() })),
    async handle({ params, body, sets }) {
      const set = await sets.open(params.id);
      const [generated] = await sets.findQuestions(set, [params.question]);
      const question = applyDecision(generated, set.review[params.question]);
      return { right: markReply(question, body.reply) };
    },
  }),
];
