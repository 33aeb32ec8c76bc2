import { generateOptionsSchema } from '../../../common/index.ts';
import { createStreamResponse, toJsonLine } from '../http/responses.ts';
import { defineRoute, JSON_TYPE, LINES_TYPE, type Route } from '../http/route.ts';
import type { Batch } from '../jobs/questions.ts';
import { LIMITS } from '../limits.ts';
import { generatedSchema, questionLineSchema } from '../schemas.ts';
import { createDocumentMetadata } from '../store.ts';
import { graphField, nameField, narrowOption } from './common.ts';

const { count } = generateOptionsSchema.shape;

async function* serializeAsLines(batches: AsyncIterable<Batch>): AsyncGenerator<string> {
  for await (const { lines, shortfall } of batches) {
    yield lines.map((line) => `${line}\n`).join('') + (shortfall ? toJsonLine({ shortfall }) : '');
  }
}

async function* serializeAsObject(batches: AsyncIterable<Batch>): AsyncGenerator<string> {
  let opening = '{"questions":[';
  let ending = ']}';
  for await (const { lines, shortfall } of batches) {
    if (shortfall) ending = `],"shortfall":${JSON.stringify(shortfall)}}`;
    if (!lines.length) continue;
    yield (opening || ',') + lines.join(',');
    opening = '';
  }
  yield opening + ending;
}

export const generateRoutes: Route[] = [
  defineRoute({
    method: 'post',
    path: '/api/generate',
    name: 'generate',
    summary: 'Write questions, the same as `querist generate` would. Nothing is stored.',
    body: generateOptionsSchema.extend({ count: narrowOption(count, LIMITS.count), graph: graphField }),
    returns: { [JSON_TYPE]: generatedSchema, [LINES_TYPE]: questionLineSchema },
    async handle({ body: { graph, ...settings }, graphs, pool, request, signal }) {
      const { source } = await graphs.open(graph);
      const batches = pool.stream('generateBatches', { source, settings }, signal);
      if (request.headers.get('accept')?.includes(LINES_TYPE)) {
        return createStreamResponse(serializeAsLines(batches), { signal, headers: { 'content-type': LINES_TYPE } });
      }
      const closeWith = (error: string): string => `],"error":${JSON.stringify(error)}}`;
      return createStreamResponse(serializeAsObject(batches), {
        signal,
        closeWith,
        headers: { 'content-type': JSON_TYPE },
      });
    },
  }),
  defineRoute({
    method: 'post',
    path: '/api/sets',
    name: 'createSet',
    summary: 'Write questions and store them as the set that Location names. A run that is stopped keeps what it has.',
    body: generateOptionsSchema.extend({
      count: narrowOption(count, LIMITS.setSize),
      graph: graphField,
      title: nameField.optional(),
    }),
    returns: { [LINES_TYPE]: questionLineSchema },
    async handle({ body: { graph, title, ...settings }, graphs, sets, pool, signal }) {
      const { info, source } = await graphs.open(graph);
      await sets.store.checkCapacity();
      const name = title ?? info.name.replace(/(?:\.[a-z]\w{0,7}){1,3}(?=, |$)/gi, '');
      const set = { ...createDocumentMetadata(), title: name, graph: info.id, options: settings, size: 0 };
      const batches = sets.recordBatches(set, pool.stream('generateBatches', { source, settings }, signal));
      return createStreamResponse(serializeAsLines(batches), {
        signal,
        headers: { 'content-type': LINES_TYPE, location: `/api/sets/${set.id}` },
      });
    },
  }),
];
