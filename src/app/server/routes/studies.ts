import * as z from 'zod';
import { blindItems, CRITERIA, SCALES } from '../../../evaluation/rating/index.ts';
import { createDownloadResponse } from '../http/responses.ts';
import { asJson, defineRoute, type Route } from '../http/route.ts';
import { LIMITS } from '../limits.ts';
import { type BlindBallot, ballotSchema, scoresSchema, studyDetailSchema, studySchema } from '../schemas.ts';
import { getRaterKey } from '../studies.ts';
import { createDocumentRoutes, nameField } from './common.ts';

const raterQuery = z.strictObject({
  rater: nameField.describe("the rater's name"),
  key: z.string().max(64).optional().describe('any secret; once a ballot is saved with it, the ballot requires it'),
});
const systemSchema = z.union([
  z.strictObject({ name: nameField, set: z.string().describe("a stored set's id") }),
  z.strictObject({
    name: nameField,
    text: z.string().describe('JSON Lines, one question a line, or a table if `name` ends in .csv or .tsv'),
  }),
]);

export const studyRoutes: Route[] = [
  ...createDocumentRoutes(['Study', 'Studies'], studySchema, ({ studies }) => studies.store),
  defineRoute({
    method: 'post',
    path: '/api/studies',
    name: 'createStudy',
    summary: 'Draw a blind, shuffled sample from several systems, for people to rate',
    body: z.strictObject({
      title: nameField.default('Study'),
      systems: z.array(systemSchema).min(1).max(LIMITS.systems),
      size: z.int().min(1).max(LIMITS.sampleSize).default(25).describe('questions from each system'),
      seed: z.int().default(1),
      aligned: z.boolean().default(true).describe('equal line numbers or serial ids mean the same input'),
      criteria: z.array(z.enum(CRITERIA)).min(1).optional().describe('by default, all that the systems allow'),
    }),
    maxBodyBytes: LIMITS.jsonWithFilesBytes,
    returns: asJson(studySchema),
    async handle({ body: { title, ...design }, sets, studies, pool, signal }) {
      const systems = await Promise.all(
        design.systems.map(async (system) =>
          'set' in system ? { ...system, set: await sets.open(system.set) } : system,
        ),
      );
      const sample = await pool.run('sampleSystems', { ...design, systems }, signal);
      return studies.add(
        title,
        systems.map(({ name }) => name),
        sample,
      );
    },
  }),
  defineRoute({
    method: 'get',
    path: '/api/studies/:id',
    name: 'reportStudy',
    summary: "Means, percentage agreement and Krippendorff's alpha, for each system and criterion",
    returns: asJson(studyDetailSchema),
    async handle({ params: { id }, studies, pool, signal }) {
      const ratings = { sample: await studies.readSample(id), ballots: await studies.listBallots(id) };
      return { ...(await studies.store.get(id)), ...(await pool.run('reportStudy', ratings, signal)) };
    },
  }),
  defineRoute({
    method: 'get',
    path: '/api/studies/:id/export',
    name: 'exportStudy',
    summary: "A study's figures, or every rating, as CSV",
    query: z.strictObject({ table: z.enum(['figures', 'ratings']).default('figures') }),
    returns: { 'text/csv': z.string() },
    async handle({ params: { id }, query: { table }, studies, pool, signal }) {
      const { title } = await studies.store.get(id);
      const input = { table, sample: await studies.readSample(id), ballots: await studies.listBallots(id) };
      return createDownloadResponse(
        await pool.run('exportStudy', input, signal),
        'text/csv; charset=utf-8',
        `${title} ${table}`,
        '.csv',
      );
    },
  }),
  // Raters hold the study's id and not the token, which would show them whose question is whose.
  defineRoute({
    method: 'get',
    path: '/api/ballots/:id',
    name: 'getBallot',
    summary: "A study's questions for one rater, with no sign of their systems",
    query: raterQuery,
    returns: asJson(ballotSchema),
    isOpen: true,
    async handle({ params: { id }, query, studies }): Promise<BlindBallot> {
      const sample = await studies.readSample(id);
      return {
        scales: sample.criteria.map((criterion) => ({ criterion, ...SCALES[criterion] })),
        items: blindItems(sample, getRaterKey(query.rater)),
        scores: (await studies.readBallot(id, query)).scores,
      };
    },
  }),
  defineRoute({
    method: 'put',
    path: '/api/ballots/:id/:item',
    name: 'rateItem',
    summary: "Store one rater's scores for one question",
    query: raterQuery,
    body: scoresSchema,
    isOpen: true,
    handle: ({ params, query, body, studies }) => studies.rate(params.id, query, Number(params.item), body),
  }),
];
