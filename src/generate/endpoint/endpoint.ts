import { hash } from 'node:crypto';
import { join } from 'node:path';
import * as z from 'zod';
import { InputError, parseOptions } from '../../common/index.ts';
import { runProbes, SparqlClient, type SparqlOptions } from '../../common/sparql/index.ts';
import type { GraphSource, Round, RunContext, Value } from '../index.ts';
import { EndpointRun } from './endpoint-run.ts';
import { isAsk, toProbe } from './queries.ts';
import { getTermText, toTerm } from './terms.ts';

export type EndpointOptions = Omit<SparqlOptions, 'cacheFolder' | 'signal'>;

const limitsSchema = z.object({
  budget: z.int().min(1).optional(),
  requestsPerSecond: z.number().positive().optional(),
  timeoutMs: z.number().min(1).max(3_600_000).optional(),
});

const DEFAULT_BUDGET = { fixed: 1000, perQuestion: 3 };
/** One more than a question may have. */
const MAX_ANSWERS_READ = 1001;

class Endpoint implements GraphSource {
  /** Over all runs and checks. */
  get requestsSent(): number {
    return this.clients.reduce((sum, { requestsSent }) => sum + requestsSent, 0);
  }

  /** The source name in questions. It omits the URL's credentials and query string, which may hold a key. */
  private readonly name: string;
  private readonly clients: SparqlClient[] = [];
  private checker?: { client: SparqlClient; signal?: AbortSignal };
  private readonly url: string;
  private readonly options: EndpointOptions;

  constructor(url: string, options: EndpointOptions) {
    this.url = url;
    this.options = options;
    const { origin, pathname } = new URL(url);
    this.name = options.graphs?.length === 1 ? options.graphs[0] : origin + pathname;
  }

  /** A server cannot say cheaply whether its data has changed, so a resumed run verifies every question again. */
  fingerprint(): string {
    const { host, pathname, search } = new URL(this.url);
    return hash('sha256', JSON.stringify([host, pathname, search, this.options.graphs]));
  }

  rounds(context: RunContext): AsyncGenerator<Round> {
    const { settings, checkpointDirectory, signal, crew } = context;
    if (crew) throw new InputError('A run on an endpoint cannot use a queue: the server does most of its work.');
    const { budget = DEFAULT_BUDGET.fixed + DEFAULT_BUDGET.perQuestion * settings.count } = this.options;
    const client = this.createClient({
      budget,
      signal,
      cacheFolder: checkpointDirectory && join(checkpointDirectory, 'replies'),
    });
    return new EndpointRun(client, context, { name: this.name, budget }).run();
  }

  async solve(queries: string[], signal?: AbortSignal): Promise<(Value[] | undefined)[]> {
    if (!this.checker || this.checker.signal !== signal)
      this.checker = { client: this.createClient({ signal }), signal };
    const { parseSparql } = await import('../../query/sparql/index.ts');
    // A saved set may have been edited. Only text that `generate` could have written is sent to a server.
    const probes = queries.filter((query) => parseSparql(query)).map((query) => toProbe(query, MAX_ANSWERS_READ));
    const answered = await runProbes(this.checker.client, probes);
    return queries.map((query) => {
      const rows = answered.get(toProbe(query, MAX_ANSWERS_READ));
      if (rows && isAsk(query))
        return [rows.length ? { value: 'true', label: 'Yes' } : { value: 'false', label: 'No' }];
      return rows?.map((row) => ({ value: getTermText(toTerm(row, 'answer')) ?? row.answer?.value ?? '' }));
    });
  }

  private createClient(options: SparqlOptions): SparqlClient {
    const client = new SparqlClient(this.url, { ...this.options, ...options });
    this.clients.push(client);
    return client;
  }
}

/**
 * A graph that stays on its server, for `generate`, `generateToFile` and `verify`. Nothing is sent until they run.
 *
 * @example
 * const wikidata = openEndpoint('https://query.wikidata.org/sparql');
 * for await (const { question } of generate(wikidata, { topics: ['Oslo'] })) console.log(question);
 */
export function openEndpoint(
  url: string,
  options: EndpointOptions = {},
): GraphSource & { readonly requestsSent: number } {
  if (!URL.canParse(url) || !/^https?:\/\//i.test(url))
    throw new InputError("An endpoint's address must be a URL that starts with http:// or https://");
  parseOptions(limitsSchema, options);
  return new Endpoint(url, options);
}
