import * as z from 'zod';
import { errorSchema } from '../schemas.ts';
import { asJson, type Route } from './route.ts';

const PATH_PARAMETER = /:(\w+)/g;
const FILES = z.object({ files: z.array(z.file()) });

function toJsonSchema(schema: z.ZodType): z.core.JSONSchema.JSONSchema {
  const { $schema: _dialect, ...described } = z.toJSONSchema(schema, { io: 'input' });
  return described;
}

function describeContent(schemas: Route['returns'] = {}): object {
  return Object.fromEntries(Object.entries(schemas).map(([type, schema]) => [type, { schema: toJsonSchema(schema) }]));
}

function describeOperation({ name, path, summary, body, takesFiles, query, returns, isOpen }: Route): object {
  const { properties = {}, required = [] } = query ? toJsonSchema(query) : {};
  const takes = takesFiles ? { 'multipart/form-data': FILES } : body && asJson(body);
  return {
    operationId: name,
    summary,
    tags: [path.split('/')[2]],
    security: isOpen ? [] : undefined,
    parameters: [
      ...[...path.matchAll(PATH_PARAMETER)].map(([, key]) => ({
        name: key,
        in: 'path',
        required: true,
        schema: { type: 'string' },
      })),
      ...Object.entries(properties).map(([key, schema]) => ({
        name: key,
        in: 'query',
        required: required.includes(key),
        schema,
      })),
    ],
    requestBody: takes && { required: true, content: describeContent(takes) },
    responses: {
      ...(returns
        ? { 200: { description: 'Done', content: describeContent(returns) } }
        : { 204: { description: 'Done' } }),
      default: { $ref: '#/components/responses/Error' },
    },
  };
}

export function describeApi(routes: Route[], version: string): object {
  const paths: Record<string, object> = {};
  for (const route of routes) {
    const path = route.path.replace(PATH_PARAMETER, '{$1}');
    paths[path] = { ...paths[path], [route.method]: describeOperation(route) };
  }
  return {
    openapi: '3.1.0',
    info: { title: 'Querist', version, description: 'Questions from a knowledge graph, with answers that it proves.' },
    security: [{}, { token: [] }],
    paths,
    components: {
      securitySchemes: { token: { type: 'http', scheme: 'bearer', description: 'Needed if the server has a token.' } },
      responses: { Error: { description: 'Refused, or failed', content: describeContent(asJson(errorSchema)) } },
    },
  };
}
