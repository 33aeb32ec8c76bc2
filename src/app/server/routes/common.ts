import * as z from 'zod';
import { asJson, defineRoute, type RequestContext, type Route } from '../http/route.ts';
import type { DocumentMetadata, DocumentStore } from '../store.ts';

export const nameField = z.string().trim().min(1).max(120);
export const graphField = z
  .string()
  .optional()
  .describe("an id from GET /api/graphs; by default the operator's graph, without any change made to its wording");

/** One of the library's numeric options, with a lower limit and perhaps another default. */
export function narrowOption(
  option: z.ZodDefault<z.ZodInt>,
  most: number,
  usual = option.parse(undefined),
): typeof option {
  return option
    .unwrap()
    .max(most)
    .default(usual)
    .describe(option.description ?? '');
}

/** The routes that list and delete the stored things of one kind. */
export function createDocumentRoutes(
  [singular, plural]: [string, string],
  shape: z.ZodType,
  getStore: (call: RequestContext<unknown, unknown>) => Pick<DocumentStore<DocumentMetadata>, 'list' | 'remove'>,
): Route[] {
  const path = `/api/${plural.toLowerCase()}`;
  return [
    defineRoute({
      method: 'get',
      path,
      name: `list${plural}`,
      summary: `The ${plural.toLowerCase()}`,
      returns: asJson(z.array(shape)),
      handle: (call) => getStore(call).list(),
    }),
    defineRoute({
      method: 'delete',
      path: `${path}/:id`,
      name: `delete${singular}`,
      summary: `Delete a stored ${singular.toLowerCase()}`,
      handle: (call) => getStore(call).remove(call.params.id),
    }),
  ];
}
