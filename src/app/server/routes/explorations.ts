import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import * as z from 'zod';
import { InputError } from '../../../common/index.ts';
import type { ExploredQuestion } from '../../../explore/index.ts';
import { exploreOptionsSchema } from '../../../explore/options.ts';
import { FORMAT_INFO } from '../../../export/index.ts';
import { createDownloadResponse, createStreamResponse, toJsonLine } from '../http/responses.ts';
import { asJson, defineRoute, LINES_TYPE, type RequestContext, type Route } from '../http/route.ts';
import type { ExploreJob } from '../jobs/exploring.ts';
import { LIMITS } from '../limits.ts';
import {
  type ExplorationDetail,
  explorationDetailSchema,
  explorationLineSchema,
  explorationSchema,
} from '../schemas.ts';
import { createDocumentRoutes, graphField, nameField, narrowOption } from './common.ts';

const QUESTIONS_FILE = 'questions.json';
const { maxIterations, maxSeeds, seed, order, minRelevance, minFluency } = exploreOptionsSchema.shape;

const requestSchema = z.strictObject({
  graph: graphField,
  source: z.union([
    z.string().describe('an id from GET /api/status'),
    z.strictObject({ name: nameField, text: z.string() }).describe("a query log's name and content"),
  ]),
  seeds: z.array(z.string().trim().min(1)).min(1).max(LIMITS.seeds).optional().describe("in place of the graph's"),
  maxIterations: narrowOption(maxIterations, LIMITS.searches, 200),
  maxSeeds: narrowOption(maxSeeds, LIMITS.seeds, 50),
  seed,
  order,
});
type ExploreContext = RequestContext<z.output<typeof requestSchema>, unknown>;

async function* streamExploration(
  call: ExploreContext,
  source: Pick<ExploreJob, 'source' | 'logName'>,
  name: string,
): AsyncGenerator<string> {
  const { graphs, pool, explorations, sourceOptions, signal } = call;
  const { graph: id, source: _given, seeds, ...options } = call.body;
  const { info, source: graph } = await graphs.open(id);
  await explorations.checkCapacity();
  for await (const event of pool.stream('explore', { ...source, graph, sourceOptions, seeds, options }, signal)) {
    if ('progress' in event) {
      yield toJsonLine(event);
      continue;
    }
    const { questions, ...outcome } = event;
    const exploration = await explorations.create(async (stored) => {
      await explorations.write(stored.id, QUESTIONS_FILE, questions);
      return { ...stored, ...outcome, title: `${info.name}: ${name}`, chosen: {} };
    });
    yield toJsonLine({ exploration });
  }
}

/** A source is one that the operator named, or a log's content. No request names a path or a URL. */
async function* searchChosenSource(call: ExploreContext): AsyncGenerator<string> {
  const { source } = call.body;
  if (typeof source === 'string') {
    const named = call.sources.find(({ id }) => id === source);
    if (!named) throw new InputError(`Option source: use one of ${call.sources.map(({ id }) => id).join(', ')}.`);
    return yield* streamExploration(call, { source: named.description }, named.name);
  }
  const directory = await mkdtemp(join(tmpdir(), 'querist-log-'));
  try {
    const path = join(directory, /\.csv(\.gz)?$/i.test(source.name) ? 'log.csv' : 'log.txt');
    await writeFile(path, source.text);
    yield* streamExploration(call, { source: `log:${path}`, logName: source.name }, source.name);
  } finally {
    await rm(directory, { recursive: true, force: true });
  }
}

async function readExploration({
  params: { id },
  explorations,
}: RequestContext<unknown, unknown>): Promise<Omit<ExplorationDetail, 'groups'>> {
  const info = await explorations.get(id);
  return { ...info, questions: (await explorations.read<ExploredQuestion[]>(id, QUESTIONS_FILE)) ?? [] };
}

async function getExplorationDetail(call: RequestContext<unknown, unknown>): Promise<ExplorationDetail> {
  const stored = await readExploration(call);
  return { ...stored, ...(await call.pool.run('selectExplored', stored, call.signal)) };
}

export const explorationRoutes: Route[] = [
  ...createDocumentRoutes(['Exploration', 'Explorations'], explorationSchema, ({ explorations }) => explorations),
  defineRoute({
    method: 'post',
    path: '/api/explorations',
    name: 'explore',
    summary: 'Find the questions that people ask around a graph, and store them. Progress comes line by line.',
    body: requestSchema,
    maxBodyBytes: LIMITS.jsonWithFilesBytes,
    returns: { [LINES_TYPE]: explorationLineSchema },
    handle: (call) =>
      createStreamResponse(searchChosenSource(call), { signal: call.signal, headers: { 'content-type': LINES_TYPE } }),
  }),
  defineRoute({
    method: 'get',
    path: '/api/explorations/:id',
    name: 'getExploration',
    summary: 'All that an exploration found, each question with its scores and its verdict',
    returns: asJson(explorationDetailSchema),
    handle: getExplorationDetail,
  }),
  defineRoute({
    method: 'put',
    path: '/api/explorations/:id/thresholds',
    name: 'setThresholds',
    summary: 'Set the two thresholds. One that is left out goes back to its calibrated value.',
    body: z.strictObject({ relevance: minRelevance, fluency: minFluency }),
    returns: asJson(explorationDetailSchema),
    handle: (call) => {
      const { explorations, params, body } = call;
      return explorations.runExclusive(params.id, async () => {
        await explorations.put({ ...(await explorations.get(params.id)), chosen: body });
        return getExplorationDetail(call);
      });
    },
  }),
  defineRoute({
    method: 'get',
    path: '/api/explorations/:id/export',
    name: 'exportExploration',
    summary: 'The kept questions as JSON Lines, or all that was asked as a spreadsheet',
    query: z.strictObject({
      format: z.enum(['jsonl', 'xlsx', 'csv']).default('jsonl'),
      status: z
        .enum(['gap', 'answered', 'off-topic'])
        .optional()
        .describe("the only status among a spreadsheet's rows"),
    }),
    returns: { [LINES_TYPE]: explorationDetailSchema.shape.questions.element, '*/*': z.file() },
    async handle(call) {
      const { format, status } = call.query;
      const content = await call.pool.run(
        'exportExplored',
        { ...(await readExploration(call)), format, status },
        call.signal,
      );
      const { mediaType, extension } = FORMAT_INFO[format];
      return createDownloadResponse(
        content,
        format === 'jsonl' ? LINES_TYPE : mediaType,
        `explored ${status ?? ''}`,
        extension,
      );
    },
  }),
];
