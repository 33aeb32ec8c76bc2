import * as z from 'zod';
import { generateOptionsSchema, getPackageVersion } from '../../../common/index.ts';
import { FORMAT_INFO, FORMATS } from '../../../export/index.ts';
import { describeApi } from '../http/openapi.ts';
import { asJson, defineRoute, type Route } from '../http/route.ts';
import { LIMITS } from '../limits.ts';
import { type ServerStatus, statusSchema } from '../schemas.ts';
import { explorationRoutes } from './explorations.ts';
import { generateRoutes } from './generate.ts';
import { graphRoutes } from './graphs.ts';
import { quizRoutes } from './quizzes.ts';
import { reviewRoutes } from './review.ts';
import { setRoutes } from './sets.ts';
import { studyRoutes } from './studies.ts';

const version = getPackageVersion();
let description: object | undefined;

export const ROUTES: Route[] = [
  ...generateRoutes,
  ...graphRoutes,
  ...setRoutes,
  ...reviewRoutes,
  ...quizRoutes,
  ...explorationRoutes,
  ...studyRoutes,
  defineRoute({
    method: 'get',
    path: '/api/status',
    name: 'getStatus',
    summary: 'The limits, the running jobs, and the writers, formats and sources on offer',
    returns: asJson(statusSchema),
    handle: async ({ pool, sources, token }): Promise<ServerStatus> => ({
      version,
      token,
      jobs: pool.running,
      limits: LIMITS,
      writers: generateOptionsSchema.shape.writer.unwrap().options,
      formats: FORMATS.map((id) => ({
        id,
        extension: FORMAT_INFO[id].extension,
        description: FORMAT_INFO[id].description,
      })),
      sources: sources.map(({ id, name }) => ({ id, name })),
    }),
  }),
  defineRoute({
    method: 'get',
    path: '/api/openapi.json',
    name: 'getDescription',
    summary: 'This description',
    returns: asJson(z.looseObject({ openapi: z.string() })),
    isOpen: true,
    handle: async () => {
      description ??= describeApi(ROUTES, version);
      return description;
    },
  }),
];
