import * as z from 'zod';
import { InputError, type PredicateEntry } from '../../../common/index.ts';
import { lexiconSchema } from '../../../schema/index.ts';
import { INDEX_FILE } from '../graphs.ts';
import { createDownloadResponse } from '../http/responses.ts';
import { asJson, defineRoute, JSON_TYPE, type Route, readBody } from '../http/route.ts';
import type { GraphSettings } from '../jobs/graphs.ts';
import { LIMITS } from '../limits.ts';
import { graphDetailSchema, graphSchema, readOptionsSchema } from '../schemas.ts';
import { describeIssue } from '../validation.ts';
import { createDocumentRoutes } from './common.ts';

function parseEntry(entry: object): PredicateEntry {
  const { data, error } = lexiconSchema.safeParse(
    { predicates: { entry } },
    { error: (issue) => `The wording ${describeIssue(issue)}.` },
  );
  if (error) throw new InputError(error.issues[0].message);
  return data.predicates?.entry ?? {};
}

export const graphRoutes: Route[] = [
  ...createDocumentRoutes(['Graph', 'Graphs'], graphSchema, ({ graphs }) => graphs),
  defineRoute({
    method: 'post',
    path: '/api/graphs',
    name: 'uploadGraph',
    summary: 'Read files as one graph, and store it',
    takesFiles: true,
    query: readOptionsSchema.extend({
      inherit: z.string().optional().describe('the id of an earlier version, whose corrections are copied'),
    }),
    returns: asJson(graphSchema),
    handle: ({ query: { inherit, ...options }, request, graphs, pool, signal }) =>
      graphs.store.create(async (stored) => {
        const contentType = request.headers.get('content-type') ?? '';
        const names = await pool.run(
          'storeUpload',
          async () => {
            const body = await readBody(request, LIMITS.uploadBytes);
            return { body, contentType, options, indexPath: await graphs.store.preparePath(stored.id, INDEX_FILE) };
          },
          signal,
        );
        if (inherit) await graphs.copyCorrections(inherit, stored.id);
        return { ...stored, name: names.join(', '), origin: 'upload', readOptions: options };
      }),
  }),
  defineRoute({
    method: 'get',
    path: '/api/graphs/:id',
    name: 'describeGraph',
    summary: 'What was understood of a graph, what was skipped, and why',
    returns: asJson(graphDetailSchema),
    handle: ({ params, graphs, signal }) => graphs.describe(params.id, signal),
  }),
  defineRoute({
    method: 'patch',
    path: '/api/graphs/:id/wording',
    name: 'changeWording',
    summary: "Change a predicate's wording, or switch it off. With only `predicate`, undo its changes.",
    body: z.strictObject({
      predicate: z.string().describe('its IRI'),
      says: z.array(z.string()).max(20).optional().describe('sentences such as "#X# was born in #Y#"'),
      forms: z.record(z.string(), z.string()).optional().describe('whole forms, as in a lexicon'),
      unit: z.string().optional().describe('empty to remove the unit'),
      skip: z.boolean().optional(),
    }),
    returns: asJson(graphDetailSchema),
    handle: ({ body: { predicate, ...entry }, params, graphs, signal }) =>
      graphs.changeWording(params.id, predicate, parseEntry(entry), signal),
  }),
  defineRoute({
    method: 'patch',
    path: '/api/graphs/:id',
    name: 'changeGraphSettings',
    summary: "Set a graph's language, its lexicon or a chat model's reply. Null removes one.",
    body: z.strictObject({
      lang: z
        .string()
        .regex(/^[a-z]{2,3}(?:-\w{2,8}){0,3}$/i)
        .nullish()
        .describe('a BCP 47 tag'),
      lexicon: z.string().nullish().describe("a lexicon file's text"),
      reply: z.string().nullish().describe('the reply to the prompt, as pasted'),
    }),
    maxBodyBytes: LIMITS.jsonWithFilesBytes,
    returns: asJson(graphDetailSchema),
    async handle({ body, params, graphs, pool, signal }) {
      const change: GraphSettings = body.lang === undefined ? {} : { lang: body.lang ?? undefined };
      for (const field of ['lexicon', 'reply'] as const) {
        const text = body[field];
        if (text === null) change[field] = undefined;
        if (typeof text !== 'string') continue;
        const parsed = await pool.run('parseLexiconText', { text, isReply: field === 'reply' }, signal);
        change[parsed.source === 'llm' ? 'reply' : 'lexicon'] = parsed;
      }
      return graphs.changeSettings(params.id, change, signal);
    },
  }),
  defineRoute({
    method: 'get',
    path: '/api/graphs/:id/prompt',
    name: 'getPrompt',
    summary: "A prompt that asks a chat model to word a graph's predicates. Querist sends it nowhere.",
    returns: asJson(z.object({ prompt: z.string(), disclosure: z.string().describe('what it holds of the data') })),
    handle: async ({ params, graphs, pool, signal }) =>
      pool.run('getPrompt', (await graphs.open(params.id)).source, signal),
  }),
  defineRoute({
    method: 'get',
    path: '/api/graphs/:id/lexicon',
    name: 'exportLexicon',
    summary: "A graph's wording, as a file for --lexicon",
    returns: asJson(z.looseObject({ version: z.int() })),
    async handle({ params, graphs, pool, signal }) {
      const { source } = await graphs.open(params.id);
      return createDownloadResponse(await pool.run('getLexicon', source, signal), JSON_TYPE, 'lexicon', '.json');
    },
  }),
];
