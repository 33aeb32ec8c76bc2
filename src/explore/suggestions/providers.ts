// Each service's request format, response format and error classification.
import * as z from 'zod';
import type { ServiceReply, ServiceRequest, Verdict } from '../../common/http/index.ts';

interface RequestParameters {
  address: string;
  query: string;
  lang: string;
  key: string;
}

export interface Provider {
  title: string;
  /** Absent where the user must give one. */
  address?: string;
  /** The environment variable that holds the key. */
  keyVariable?: string;
  requestsPerSecond: number;
  /** Undefined for a query that the service would reject. */
  request(parameters: RequestParameters): ServiceRequest | undefined;
  /** Throws if the body is not in the service's form. */
  read(body: unknown): string[];
  /** Errors that the status alone does not explain. */
  classify?(reply: ServiceReply): Verdict | undefined;
}

/** A list that may be missing, of objects whose `field` may be missing too. */
function extractTexts(list: unknown, field: string): string[] {
  const items = z.array(z.record(z.string(), z.unknown())).parse(list ?? []);
  return items.map((item) => item[field]).filter((text) => typeof text === 'string');
}

const asObject = (body: unknown): Record<string, unknown> => z.record(z.string(), z.unknown()).parse(body);

export const QUERY_PLACEHOLDER = /\{(?:query|searchTerms)\}/g;

const opensearch: Provider = {
  title: 'The suggestion service',
  requestsPerSecond: 10,
  request: ({ address, query }) => ({
    url: address.replace(QUERY_PLACEHOLDER, encodeURIComponent(Buffer.from(query).toString())),
  }),
  read: (body) =>
    z
      .tuple([z.unknown(), z.array(z.unknown())], z.unknown())
      .parse(body)[1]
      .filter((text) => typeof text === 'string'),
};

const searxReply = z.object({
  suggestions: z.array(z.string()),
  results: z.array(z.unknown()).default([]),
  unresponsive_engines: z.array(z.unknown()).default([]),
});

const searxng: Provider = {
  title: 'SearXNG',
  requestsPerSecond: 2,
  request({ address, query, lang }) {
    // A word that starts with one of these picks an engine, a language, a time-out or a redirect to another site.
    const q = query.replace(/(?<=^|\s)[!?:<]+/g, '').trim();
    const url = address.replace(/(?:\/search)?\/?(?=\?|$)/, '/search');
    return q ? { url, query: { q, format: 'json', language: lang } } : undefined;
  },
  // The server keeps them in a set, whose order changes when it restarts.
  read: (body) => searxReply.parse(body).suggestions.sort(),
  classify({ status, text, headers }) {
    if (status === 403) return { kind: 'fatal', reason: 'status 403: add json to search.formats in its settings.yml' };
    // The limiter sends no Retry-After, and its window is an hour.
    if (status === 429 && !headers.has('retry-after')) {
      const remedy = 'Set server.limiter to false in its settings.yml, or add this address to pass_ip in limiter.toml';
      return { kind: 'fatal', reason: `status 429: its limiter allows 4 API requests an hour. ${remedy}` };
    }
    if (status !== 200) return undefined;
    const { suggestions, results, unresponsive_engines: failed } = searxReply.parse(JSON.parse(text));
    if (suggestions.length > 0 || results.length > 0 || failed.length === 0) return undefined;
    return { kind: 'retry', reason: `its engines did not respond: ${failed.flat().join(', ')}` };
  },
};

const serpapi: Provider = {
  title: 'SerpApi',
  address: 'https://serpapi.com/search.json',
  keyVariable: 'SERPAPI_API_KEY',
  requestsPerSecond: 2,
  request: ({ address, query, lang, key }) => ({
    url: address,
    query: { engine: 'google', q: query, hl: lang, api_key: key },
  }),
  read(body) {
    const { related_questions, related_searches } = asObject(body);
    return [...extractTexts(related_questions, 'question'), ...extractTexts(related_searches, 'query')];
  },
  classify({ status, text }) {
    // 429 is either the hourly limit or the end of the plan, and only the first is worth another try.
    if (status === 429 && /run out|no searches/i.test(text)) return { kind: 'fatal', reason: 'no searches are left' };
    if (status !== 200) return undefined;
    // A search that finds nothing has an `error` too, with the status Success.
    const { error, search_metadata: metadata = {} } = asObject(JSON.parse(text));
    return error && asObject(metadata).status !== 'Success' ? { kind: 'retry', reason: String(error) } : undefined;
  },
};

const serper: Provider = {
  title: 'Serper',
  address: 'https://google.serper.dev/search',
  keyVariable: 'SERPER_API_KEY',
  requestsPerSecond: 5,
  request: ({ address, query, lang, key }) => ({
    url: address,
    headers: { 'x-api-key': key },
    json: { q: query, hl: lang },
  }),
  read(body) {
    const { peopleAlsoAsk, relatedSearches } = asObject(body);
    return [...extractTexts(peopleAlsoAsk, 'question'), ...extractTexts(relatedSearches, 'query')];
  },
};

const BRAVE_LIMITS = { characters: 400, words: 50 };

const brave: Provider = {
  title: 'Brave',
  address: 'https://api.search.brave.com/res/v1/suggest/search',
  keyVariable: 'BRAVE_API_KEY',
  requestsPerSecond: 1,
  request({ address, query, lang, key }) {
    if (query.length > BRAVE_LIMITS.characters || query.split(/\s+/).length > BRAVE_LIMITS.words) return undefined;
    const headers = { 'x-subscription-token': key, accept: 'application/json' };
    return { url: address, headers, query: { q: query, lang, count: 10 } };
  },
  read: (body) => extractTexts(asObject(body).results, 'query'),
  classify({ status, headers }) {
    // Each header holds the figure for this second, then for this month. A monthly limit of 0 means none.
    const getMonthlyValue = (name: string): string | undefined =>
      headers.get(`x-ratelimit-${name}`)?.split(',')[1]?.trim();
    const isSpent = status === 429 && getMonthlyValue('remaining') === '0' && getMonthlyValue('limit') !== '0';
    return isSpent ? { kind: 'fatal', reason: "this month's quota is spent" } : undefined;
  },
};

export const PROVIDERS: ReadonlyMap<string, Provider> = new Map(
  Object.entries({ opensearch, searxng, serpapi, serper, brave }),
);
