import * as z from 'zod';
import { ServiceClient, type ServiceOptions, type ServiceReply, type Verdict } from '../../common/http/index.ts';
import type { EntityLinker, HitCounter, Link } from './types.ts';

export interface OnlineOptions
  extends Partial<Pick<ServiceOptions, 'cacheFolder' | 'budget' | 'signal' | 'rate' | 'timeoutMs' | 'backoffMs'>> {
  /** By default, the service's public address. */
  url?: string;
}

/** Both linkers may send a number as a string. */
const numeric = z.union([z.number(), z.string().min(1).transform(Number)]).pipe(z.number());

/** Throws on a malformed 200 response, so that the client retries it and never caches it. */
function createReplyValidator({ status, text }: ServiceReply, schema: z.ZodType): undefined {
  if (status === 200) schema.parse(JSON.parse(text));
}

function sortLinks(links: Link[]): Link[] {
  return links
    .map((link) => ({ ...link, confidence: Math.min(1, Math.max(0, link.confidence)) }))
    .sort((a, b) => a.start - b.start);
}

/** The cut-off on rho in the code of Kumar et al. */
const MIN_RHO = 0.2;

const tagmeReply = z.object({
  annotations: z.array(z.object({ start: numeric, end: numeric, rho: numeric, title: z.string().nullish() })),
});

/** Sends each question to TAGME. The confidence is its rho. */
export function tagmeLinker({
  url = 'https://tagme.d4science.org/tagme/tag',
  token,
  ...options
}: OnlineOptions & { token: string }): EntityLinker {
  const classify = (reply: ServiceReply): Verdict | undefined =>
    [400, 401, 403].includes(reply.status)
      ? { kind: 'fatal', reason: `status ${reply.status}. Check that the token is from D4Science's TagMe group.` }
      : createReplyValidator(reply, tagmeReply);
  const client = new ServiceClient({
    name: 'TAGME',
    rate: { requests: 10, perMs: 1000 },
    ...options,
    secrets: [token],
    classify,
  });
  return {
    async link(text): Promise<Link[]> {
      if (!text.trim()) return [];
      // In a form, since a URL would carry the token into the server's log.
      const reply = await client.request({ url, form: { text, lang: 'en', 'gcube-token': token } });
      const { annotations } = tagmeReply.parse(JSON.parse(reply.text));
      return sortLinks(
        annotations.flatMap(({ start, end, title, rho }) =>
          title && rho >= MIN_RHO ? { start, end, entity: title, confidence: rho } : [],
        ),
      );
    },
  };
}

/** Spotlight's own default. */
const SPOTLIGHT_CONFIDENCE = 0.5;

const spotlightReply = z.object({
  '@text': z.string(),
  Resources: z
    .array(
      z.object({ '@URI': z.string(), '@surfaceForm': z.string(), '@offset': numeric, '@similarityScore': numeric }),
    )
    .default([]),
});

/** Sends each question to DBpedia Spotlight. The confidence is its similarity score. */
export function spotlightLinker({
  url = 'https://api.dbpedia-spotlight.org/en/annotate',
  ...options
}: OnlineOptions = {}): EntityLinker {
  const client = new ServiceClient({
    name: 'DBpedia Spotlight',
    // The public host is a demo, and answers a burst with 403 instead of 429.
    ...(/\bdbpedia-spotlight\.org\b/.test(url) && { rate: { requests: 1, perMs: 1000 }, backoffMs: 5000 }),
    ...options,
    headers: { accept: 'application/json' },
    classify: (reply) => (reply.status === 403 ? { kind: 'retry' } : createReplyValidator(reply, spotlightReply)),
  });
  return {
    async link(text): Promise<Link[]> {
      if (!text.trim()) return [];
      const reply = await client.request({ url, form: { text, confidence: SPOTLIGHT_CONFIDENCE } });
      return sortLinks(
        spotlightReply.parse(JSON.parse(reply.text)).Resources.map((resource) => ({
          start: resource['@offset'],
          end: resource['@offset'] + resource['@surfaceForm'].length,
          entity: resource['@URI'],
          confidence: resource['@similarityScore'],
        })),
      );
    },
  };
}

const WIKIMEDIA = /\b(wik(ipedia|idata|imedia|tionary|ibooks|inews|iquote|isource|iversity|ivoyage)|mediawiki)\.org\b/i;
const TRANSIENT_ERRORS = /^(maxlag|ratelimited|readonly|cirrussearch-(too-busy|backend)-error|internal_api_error_.*)$/;
const MAX_PHRASE_LENGTH = 290;

const searchReply = z.object({ query: z.object({ searchinfo: z.object({ totalhits: z.int().min(0) }) }) });

/** MediaWiki reports its errors with status 200. */
function classifySearch(reply: ServiceReply): Verdict | undefined {
  if (reply.status !== 200) return undefined;
  const { error } = JSON.parse(reply.text) as { error?: { code: string; info: string } };
  if (error)
    return { kind: TRANSIENT_ERRORS.test(error.code) ? 'retry' : 'fatal', reason: `${error.code}: ${error.info}` };
  return createReplyValidator(reply, searchReply);
}

/** `url` is a wiki's api.php. `contact` is an e-mail address or a URL, which Wikimedia asks for in the User-Agent. */
export function mediaWikiCounter({
  url = 'https://en.wikipedia.org/w/api.php',
  contact,
  ...options
}: OnlineOptions & { contact?: string } = {}): HitCounter {
  const client = new ServiceClient({
    name: 'MediaWiki search',
    // Wikimedia allows 200 requests a minute to a client that gives a contact, and 10 to others.
    ...(WIKIMEDIA.test(url) && { rate: contact ? { requests: 3, perMs: 1000 } : { requests: 10, perMs: 61_000 } }),
    ...options,
    contact,
    classify: classifySearch,
  });
  return {
    async count(name): Promise<number> {
      // Quotes, wildcards and keywords such as `intitle:` would be read as search syntax.
      const phrase = name.replace(/["\\*?~:\s]+/g, ' ').trim();
      if (!/[\p{L}\p{N}]/u.test(phrase)) return 0;
      const srsearch = `"${phrase.slice(0, MAX_PHRASE_LENGTH)}"`;
      const query = {
        action: 'query',
        list: 'search',
        srsearch,
        srwhat: 'text',
        srinfo: 'totalhits',
        srlimit: 1,
        srprop: '',
        format: 'json',
        maxlag: 5,
      };
      const reply = await client.request({ url, query });
      return searchReply.parse(JSON.parse(reply.text)).query.searchinfo.totalhits;
    },
  };
}
