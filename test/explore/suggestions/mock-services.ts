// Local servers that speak as each service's documentation says that it does.
import { createServer, type IncomingHttpHeaders } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';
import { onTestFinished } from 'vitest';

export interface Seen {
  url: URL;
  method?: string;
  headers: IncomingHttpHeaders;
  body: string;
}
export interface Reply {
  status?: number;
  headers?: Record<string, string>;
  body: unknown;
}

/** Serves until the test ends. */
export async function serve(answer: (request: Seen, count: number) => Reply | Promise<Reply>) {
  const seen: Seen[] = [];
  const server = createServer(async (request, response) => {
    const { method, headers } = request;
    const one = { url: new URL(request.url ?? '', 'http://127.0.0.1'), method, headers, body: await text(request) };
    const reply = await answer(one, seen.push(one));
    response.writeHead(reply.status ?? 200, { 'content-type': 'application/json', ...reply.headers });
    response.end(typeof reply.body === 'string' ? reply.body : JSON.stringify(reply.body));
  });
  await new Promise<void>((resolve) => server.listen(0, '127.0.0.1', resolve));
  const close = () => {
    server.closeAllConnections();
    server.close();
  };
  onTestFinished(close);
  return { url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`, seen, close };
}

export const KEY = 'key-7d41c09e';
export const env = { SERPAPI_API_KEY: KEY, SERPER_API_KEY: KEY, BRAVE_API_KEY: KEY };
export const asked = ({ url }: Seen) => url.searchParams.get('q') ?? '';

type Related = (query: string) => string[];
const list = (field: string, texts: string[]) => (texts.length ? texts.map((one) => ({ [field]: one })) : undefined);

export const standIns: Record<string, { path: string; answer(request: Seen, related: Related): Reply }> = {
  opensearch: {
    path: '/complete?client=x&q={query}',
    answer: (request, related) => ({ body: [asked(request), related(asked(request)), [], []] }),
  },
  searxng: {
    path: '/',
    answer: (request, related) =>
      request.url.pathname === '/search' && request.url.searchParams.get('format') === 'json'
        ? { body: { results: [], suggestions: related(asked(request)), unresponsive_engines: [] } }
        : { status: 404, body: 'Not found' },
  },
  serpapi: {
    path: '/search.json',
    answer(request, related) {
      if (request.url.searchParams.get('api_key') !== KEY) return { status: 401, body: { error: 'Invalid API key.' } };
      const found = related(asked(request));
      const body = {
        search_metadata: { status: 'Success' },
        related_questions: list('question', found.slice(0, 1)),
        related_searches: list('query', found.slice(1)),
        error: found.length ? undefined : 'No results for this query.',
      };
      return { body };
    },
  },
  serper: {
    path: '/search',
    answer({ method, headers, body }, related) {
      if (method !== 'POST' || headers['x-api-key'] !== KEY) return { status: 403, body: { message: 'Unauthorized.' } };
      const found = related(JSON.parse(body).q);
      const [peopleAlsoAsk, relatedSearches] = [list('question', found.slice(0, 1)), list('query', found.slice(1))];
      return { body: { organic: [], peopleAlsoAsk, relatedSearches } };
    },
  },
  brave: {
    path: '/res/v1/suggest/search',
    answer: (request, related) =>
      request.headers['x-subscription-token'] === KEY
        ? { body: { type: 'suggest', results: list('query', related(asked(request))) ?? [] } }
        : { status: 401, body: { type: 'ErrorResponse' } },
  },
};
