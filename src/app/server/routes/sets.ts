import { openAsBlob } from 'node:fs';
import * as z from 'zod';
import { FORMAT_INFO, FORMATS, PAPERS } from '../../../export/index.ts';
import { createDownloadResponse } from '../http/responses.ts';
import { asJson, defineRoute, LINES_TYPE, type Route } from '../http/route.ts';
import { questionLineSchema, setDetailSchema, setSchema } from '../schemas.ts';
import { createDocumentRoutes, nameField } from './common.ts';

export const setRoutes: Route[] = [
  ...createDocumentRoutes(['Set', 'Sets'], setSchema, ({ sets }) => sets.store),
  defineRoute({
    method: 'get',
    path: '/api/sets/:id',
    name: 'getSet',
    summary: 'A set, with its review',
    returns: asJson(setDetailSchema),
    async handle({ params, sets }) {
      const { info, review } = await sets.open(params.id);
      return { ...info, review };
    },
  }),
  defineRoute({
    method: 'patch',
    path: '/api/sets/:id',
    name: 'renameSet',
    summary: 'Rename a set. Exports carry its title.',
    body: z.strictObject({ title: nameField }),
    handle: ({ params: { id }, body, sets: { store } }) =>
      store.runExclusive(id, async () => store.put({ ...(await store.get(id)), ...body })),
  }),
  defineRoute({
    method: 'get',
    path: '/api/sets/:id/questions',
    name: 'getQuestions',
    summary: "A set's questions as they were generated, before any review",
    returns: { [LINES_TYPE]: questionLineSchema },
    async handle({ params, sets }) {
      const { path } = await sets.open(params.id);
      return new Response(await openAsBlob(path), { headers: { 'content-type': LINES_TYPE } });
    },
  }),
  defineRoute({
    method: 'get',
    path: '/api/sets/:id/export',
    name: 'exportSet',
    summary: 'The reviewed set as a file. Dropped questions are always left out.',
    query: z.strictObject({
      format: z.enum(FORMATS).default('jsonl'),
      only: z.literal('kept').optional().describe('also leave out the questions not yet reviewed'),
      paper: z.enum(PAPERS).optional().describe('B has the questions and options of A in another order'),
      bothDirections: z.stringbool().optional().describe('for Anki: add cards that ask for the subject'),
    }),
    returns: { '*/*': z.file() },
    async handle({ params, query: { format, only, ...options }, sets, pool, signal }) {
      const { info, ...set } = await sets.open(params.id);
      const input = { set: { ...set, keptOnly: only === 'kept' }, format, options: { ...options, title: info.title } };
      const { file, notes } = await pool.run('exportSet', input, signal);
      const { mediaType, extension } = FORMAT_INFO[format];
      const response = createDownloadResponse(file, mediaType, `${info.title} ${options.paper ?? ''}`, extension);
      if (notes.length) response.headers.set('querist-notes', encodeURIComponent(notes.join('\n').toWellFormed()));
      return response;
    },
  }),
];
