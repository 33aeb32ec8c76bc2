import { Parser } from 'n3';
import {
  RequestFailedError,
  ServiceClient,
  type ServiceOptions,
  type ServiceReply,
} from '../../../common/http/index.ts';
import { InputError } from '../../../common/index.ts';
import { COMMON_LABEL_PREDICATES } from '../../../common/sparql/index.ts';
import { type Graph, RDFS, readGraph, toNTriples } from '../../../graph/index.ts';
import { createIriNaming, createNaming, type Naming, type RdfFact } from '../naming.ts';
import { UnconvertibleError } from '../unconvertible.ts';

/** What CONSTRUCT queries run on. */
export interface QuerySource {
  /** The triples, in a canonical order. */
  construct(query: string): Promise<RdfFact[]>;
  naming(iris: string[]): Promise<Naming>;
}

/** The files of a graph, the graph itself, or the URL of a SPARQL endpoint. */
export type GraphSource = string | string[] | Graph;
export type EndpointOptions = Omit<ServiceOptions, 'name'>;

function parseFacts(turtle: string): RdfFact[] {
  const getSortKey = (fact: RdfFact): string => fact.map(({ value }) => value).join(' ');
  return new Parser({ blankNodePrefix: '' })
    .parse(turtle)
    .map(({ subject, predicate, object }): RdfFact => [subject, predicate, object])
    .sort((a, b) => (getSortKey(a) < getSortKey(b) ? -1 : 1));
}

async function createLocalSource(graph: Graph): Promise<QuerySource> {
  const store = new (await import('oxigraph')).Store();
  for (const chunk of toNTriples(graph)) store.load(chunk, { format: 'application/n-triples' });
  const naming = createNaming(graph);
  return {
    async construct(query) {
      try {
        return parseFacts(store.query(query, { results_format: 'application/n-triples' }) as string);
      } catch (error) {
        throw new UnconvertibleError('the query failed', (error as Error).message.split('\n')[0].slice(0, 200));
      }
    },
    naming: async () => naming,
  };
}

/** The usage limits of public endpoints. Wikidata's query timeout is one minute. */
const ENDPOINT_DEFAULTS: EndpointOptions = { concurrency: 1, rate: { requests: 10, perMs: 1000 }, timeoutMs: 70_000 };

function buildLabelQuery(iris: string[]): string {
  const list = (items: readonly string[]): string => items.map((iri) => `<${iri}>`).join(' ');
  return `CONSTRUCT { ?thing <${RDFS}label> ?label } WHERE {
  VALUES ?thing { ${list(iris)} }
  VALUES ?naming { ${list(COMMON_LABEL_PREDICATES)} }
  { ?thing ?naming ?label } UNION { ?holder <http://wikiba.se/ontology#directClaim> ?thing . ?holder ?naming ?label }
  FILTER (lang(?label) = "" || lang(?label) = "mul" || langMatches(lang(?label), "en"))
}`;
}

async function createEndpointSource(url: string, options: EndpointOptions): Promise<QuerySource> {
  const client = new ServiceClient({ name: 'The SPARQL endpoint', ...ENDPOINT_DEFAULTS, ...options });
  const send = (query: string): Promise<ServiceReply> =>
    client.request({ url, form: { query }, headers: { accept: 'application/n-triples, text/turtle;q=0.9' } });
  const probe = await send('CONSTRUCT { ?s ?p ?o } WHERE { ?s ?p ?o } LIMIT 1');
  try {
    parseFacts(probe.text);
  } catch {
    throw new InputError(`${new URL(url).host} does not answer a CONSTRUCT with Turtle. Is it a SPARQL endpoint?`);
  }

  const fetchTurtle = async (query: string): Promise<string> => {
    const { cutOff, headers, text } = await send(query).catch((error) => {
      // The endpoint is reachable, so these two errors are specific to the query. Any other would affect
      // every query.
      const isQueryError = error instanceof RequestFailedError && [400, 500].includes(error.status ?? 0);
      throw isQueryError ? new UnconvertibleError('the query failed', error.message) : error;
    });
    if (cutOff || headers.has('x-sparql-maxrows') || headers.has('x-sql-state')) {
      throw new UnconvertibleError('the endpoint truncated its response');
    }
    return text;
  };
  const read = async <Result>(query: string, parse: (turtle: string) => Result): Promise<Awaited<Result>> => {
    const turtle = await fetchTurtle(query);
    try {
      return await parse(turtle);
    } catch (error) {
      throw new UnconvertibleError("the endpoint's reply is not Turtle", (error as Error).message);
    }
  };
  return {
    construct: (query) => read(query, parseFacts),
    naming: (iris) => read(buildLabelQuery(iris), (labels) => createIriNaming(iris, labels)),
  };
}

export async function openQuerySource(source: GraphSource, options: EndpointOptions = {}): Promise<QuerySource> {
  if (typeof source !== 'string' && !Array.isArray(source)) return createLocalSource(source);
  const names = [source].flat();
  if (!names.some((name) => /^https?:\/\//i.test(name))) return createLocalSource(await readGraph(names));
  if (names.length > 1) throw new InputError('Name one endpoint, or files, but not both.');
  return createEndpointSource(names[0], options);
}
