// Servers truncate results, often with status 200 and no indication. So every query is sorted and ends in a sentinel
// row, and a result is accepted only once that row has arrived.
import { ReplyCache } from '../http/cache.ts';
import { ServiceClient } from '../http/client.ts';
import { RequestFailedError } from '../http/errors.ts';
import { isLoopbackUrl } from '../http/fetch.ts';
import type { ServiceReply } from '../http/types.ts';
import { InputError } from '../index.ts';
import { classifyBatchResponse, classifyResponse, parseRows, type Row, type SparqlTerm } from './responses.ts';

export interface Select {
  where: string;
  /** The variables that tell rows apart, without their `?`. */
  variables: string[];
  /** A variable that may be a number. Its lexical form is returned as `?digits` too, since Virtuoso prints only six. */
  numeric?: string;
  /** Whether a cached response is acceptable. */
  mayBeStale?: boolean;
  /** The caller splits the query if it fails, so a possible timeout is not retried. */
  isBatch?: boolean;
}

export interface SparqlOptions {
  /** Named graphs to use in place of the default graph. */
  graphs?: string[];
  /** Sent as a bearer token. */
  token?: string;
  /** Sent by basic authentication. */
  user?: string;
  password?: string;
  /** An e-mail address or a URL for the User-Agent header, which Wikidata asks for. */
  contact?: string;
  /** The most requests to send, retries included. */
  budget?: number;
  /** Default: 5, or no limit for a server on this machine. One request runs at a time. */
  requestsPerSecond?: number;
  /** For one request. Default 30 s. */
  timeoutMs?: number;
  /** Caches the responses that `mayBeStale` allows. */
  cacheFolder?: string;
  signal?: AbortSignal;
}

/** Virtuoso sorts at most 10,000 rows. */
export const MAX_ROWS = 5000;
const DEFAULT_REQUESTS_PER_SECOND = 5;
/** The client fails once failed queries outnumber the successful ones since by this many. */
const MAX_FAILED_QUERIES = 12;
/** Statuses that one query can cause on a healthy server. 200 is a truncated body; undefined is no response. */
const QUERY_ERROR_STATUSES = new Set([undefined, 200, 400, 413, 500, 502, 503]);
const HEALTH_CHECK_QUERY = 'SELECT ?end WHERE { BIND(1 AS ?end) }';

/** Blank node labels are ignored, since they are scoped to one response. */
function areRowsEqual(a: Row, b: Row | undefined, variables: string[]): boolean {
  const toKey = (term?: SparqlTerm): string => (term?.type === 'bnode' ? '' : JSON.stringify(term));
  return b !== undefined && variables.every((name) => toKey(a[name]) === toKey(b[name]));
}

export class SparqlClient {
  private readonly client: ServiceClient;
  private readonly cache?: ReplyCache;
  private readonly dataset: string;
  private hasAnswered = false;
  private failureCount = 0;
  private readonly url: string;

  constructor(url: string, options: SparqlOptions = {}) {
    this.url = url;
    const { graphs = [], token, user, password = '', contact, budget, timeoutMs, cacheFolder, signal } = options;
    const invalidIri = graphs.find((iri) => !/^[a-z][\w+.-]*:[^\s<>"{}|^`\\]+$/i.test(iri));
    if (invalidIri !== undefined) throw new InputError(`"${invalidIri}" is not the IRI of a named graph.`);
    this.dataset = graphs.map((iri) => `FROM <${iri}> `).join('');
    const rate = options.requestsPerSecond ?? (isLoopbackUrl(url) ? undefined : DEFAULT_REQUESTS_PER_SECOND);
    const login = user && Buffer.from(`${user}:${password}`).toString('base64');
    const authorization = token ? `Bearer ${token}` : login && `Basic ${login}`;
    this.client = new ServiceClient({
      name: 'The SPARQL endpoint',
      concurrency: 1,
      rate: rate ? { requests: 1, perMs: 1000 / rate } : undefined,
      headers: { accept: 'application/sparql-results+json', ...(authorization && { authorization }) },
      secrets: [token, login, password],
      classify: classifyResponse,
      contact,
      budget,
      timeoutMs,
      signal,
    });
    if (cacheFolder) this.cache = new ReplyCache(cacheFolder, Infinity);
  }

  get requestsSent(): number {
    return this.client.requestsSent;
  }

  /** All distinct rows, or undefined if there are more than MAX_ROWS or the server cannot return them all. */
  async select(select: Select): Promise<Row[] | undefined> {
    const { where, variables, numeric } = select;
    const names = variables.map((name) => `?${name}`).join(' ');
    const digits = numeric ? `(IF(isNumeric(?${numeric}), STR(?${numeric}), "") AS ?digits) ` : '';
    const query =
      `SELECT ${names} ${digits}?end ${this.dataset}WHERE { ` +
      `{ { SELECT DISTINCT ${names} WHERE { ${where} } LIMIT ${MAX_ROWS + 1} } BIND(0 AS ?end) } UNION { BIND(1 AS ?end) } ` +
      `} ORDER BY ?end ${names}`;
    const rows: Row[] = [];
    while (rows.length <= MAX_ROWS) {
      // Pages overlap by a row, which shows whether the order held between them.
      const last = rows.at(-1);
      const paged = last ? `${query} LIMIT ${MAX_ROWS + 3 - rows.length} OFFSET ${rows.length - 1}` : query;
      const page = await this.fetchPage(paged, select);
      if (!page || (last && !areRowsEqual(last, page.shift(), variables)) || !page.length) return undefined;
      const isComplete = page[page.length - 1].end?.value === '1';
      rows.push(...(isComplete ? page.slice(0, -1) : page));
      if (isComplete && rows.length <= MAX_ROWS) return rows;
    }
    return undefined;
  }

  private async fetchPage(query: string, { mayBeStale, isBatch }: Select): Promise<Row[] | undefined> {
    const cache = mayBeStale ? this.cache : undefined;
    const cached = await cache?.get(query);
    const reply = cached ?? (await this.sendQuery(query, isBatch));
    if (reply && !cached) await cache?.set(query, { ...reply, headers: new Headers() });
    return reply && parseRows(reply);
  }

  /** Undefined if the server is healthy but fails this query. */
  private async sendQuery(query: string, isBatch = false): Promise<ServiceReply | undefined> {
    const { client, url } = this;
    try {
      const classify = isBatch ? classifyBatchResponse : classifyResponse;
      const reply = await client.request({ url, form: { query }, classify, retriesTimeouts: false });
      this.hasAnswered = true;
      this.failureCount = Math.max(0, this.failureCount - 1);
      return reply;
    } catch (error) {
      const mayBeQueryError =
        error instanceof RequestFailedError &&
        (error.isTimeout || (this.hasAnswered && QUERY_ERROR_STATUSES.has(error.status)));
      if (!mayBeQueryError || ++this.failureCount > MAX_FAILED_QUERIES) throw error;
      // Waits while the server is throttling or unavailable, and throws if it does not recover.
      await client.request({ url, form: { query: HEALTH_CHECK_QUERY } });
      return undefined;
    }
  }
}
