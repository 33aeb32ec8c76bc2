// A route is declared once. Its schemas check what comes in, and describe it in OpenAPI.
import type { Context } from 'hono';
import type * as z from 'zod';
import { InputError } from '../../../common/index.ts';
import { HttpError } from '../http-error.ts';
import { formatMegabytes, LIMITS } from '../limits.ts';
import type { Services } from '../services.ts';
import { parseRequestData } from '../validation.ts';

export interface RequestContext<Body, Query> extends Omit<Services, 'stores'> {
  body: Body;
  query: Query;
  params: Record<string, string>;
  request: Request;
  /** The server's token. */
  token: string;
  /** Aborts when the client goes away. */
  signal: AbortSignal;
}

export interface Route<Body = unknown, Query = unknown> {
  method: 'get' | 'post' | 'put' | 'patch' | 'delete';
  path: string;
  name: string;
  summary: string;
  body?: z.ZodType<Body>;
  maxBodyBytes?: number;
  /** It reads a multipart body itself. */
  takesFiles?: boolean;
  query?: z.ZodType<Query> & z.ZodObject;
  /** The answer's schema, by media type. With none, the status is 204. */
  returns?: Record<string, z.ZodType>;
  /** It needs no token. */
  isOpen?: boolean;
  /** Whatever is not a Response is sent as JSON. */
  handle(call: RequestContext<Body, Query>): Promise<unknown>;
}

export const defineRoute = <Body, Query>(declared: Route<Body, Query>): Route => declared as Route;

export const JSON_TYPE = 'application/json';
export const LINES_TYPE = 'application/x-ndjson';
export const asJson = (schema: z.ZodType): Route['returns'] => ({ [JSON_TYPE]: schema });

export async function readBody(request: Request, limit: number): Promise<Buffer<ArrayBuffer>> {
  const tooLarge = new HttpError(413, `The request holds over ${formatMegabytes(limit)}, which is the limit.`);
  if (Number(request.headers.get('content-length')) > limit) throw tooLarge;
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of request.body?.values({ preventCancel: true }) ?? []) {
    size += chunk.length;
    if (size > limit) break;
    chunks.push(chunk);
  }
  if (size <= limit) return Buffer.concat(chunks);
  // The rest is discarded, so that a client which is still sending receives the response.
  request.body?.pipeTo(new WritableStream()).catch(() => {});
  throw tooLarge;
}

/** Whatever its media type, so that `curl -d` works. The check of Origin is what keeps other sites' forms out. */
async function readJson(request: Request, limit: number): Promise<unknown> {
  const text = new TextDecoder().decode(await readBody(request, limit));
  try {
    return JSON.parse(text || '{}');
  } catch (error) {
    throw new InputError(`The body is not valid JSON: ${(error as Error).message}`);
  }
}

export async function handleRequest(
  declared: Route,
  context: Context,
  services: Services,
  token: string,
): Promise<Response> {
  const { raw: request } = context.req;
  const { body, query, maxBodyBytes = LIMITS.jsonBytes } = declared;
  const result = await declared.handle({
    ...services,
    request,
    token,
    signal: request.signal,
    params: context.req.param(),
    query: query && parseRequestData(query, context.req.query()),
    body: body && parseRequestData(body, await readJson(request, maxBodyBytes)),
  });
  if (result instanceof Response) return result;
  return declared.returns ? context.json(result) : context.body(null, 204);
}
