// Classifies an endpoint's HTTP responses.
import { extractText } from '../http/reply.ts';
import type { ServiceReply, Verdict } from '../http/types.ts';

/** A term of SPARQL's JSON results. Virtuoso still uses the type `typed-literal`. */
export interface SparqlTerm {
  type: string;
  value: string;
  datatype?: string;
  'xml:lang'?: string;
}

export type Row = Record<string, SparqlTerm | undefined>;

/** What Wikidata asks of a client that gets a 429 with no Retry-After. */
const THROTTLE_WAIT_MS = 60_000;
const TIMEOUT_MESSAGE = /timed? ?out|time limit/i;
const CREDENTIALS_HINT = 'Set QUERIST_SPARQL_TOKEN, or QUERIST_SPARQL_USER and QUERIST_SPARQL_PASSWORD';

export function parseRows({ text }: ServiceReply): Row[] {
  const { bindings } = JSON.parse(text).results;
  const isRow = (row: Row): boolean => Object.values(row).every((term) => typeof term?.value === 'string');
  if (!bindings.every(isRow)) throw new TypeError('The response is not SPARQL JSON results');
  return bindings;
}

/** Virtuoso's "anytime" queries return a partial result when they time out. */
function isPartialResult({ headers }: ServiceReply): boolean {
  return headers.get('x-sql-state') === 'S1TAT';
}

/** Blazegraph reports a query timeout with 500, Fuseki and RDF4J with 503, and QLever with 429. */
function isReportedTimeout({ status, headers, text }: ServiceReply): boolean {
  return status >= 400 && !headers.has('retry-after') && (status === 504 || TIMEOUT_MESSAGE.test(text));
}

export function classifyResponse(reply: ServiceReply): Verdict | undefined {
  const { status, headers } = reply;
  if (status === 401 || status === 403) {
    const contactHint = status === 403 ? '; a public endpoint may need --contact' : '';
    const reason = `it refuses access. ${CREDENTIALS_HINT}${contactHint}. Status ${status} ${extractText(reply)}`;
    return { kind: 'fatal', reason };
  }
  if (isReportedTimeout(reply)) return { kind: 'timeout' };
  if (status === 429) return { kind: 'retry', waitMs: THROTTLE_WAIT_MS };
  if (status >= 300) return undefined;
  if (headers.get('content-type')?.includes('text/html'))
    return {
      kind: 'fatal',
      reason: "it answers with a web page. Give the query service's address, or download the file.",
    };
  if (isPartialResult(reply)) return { kind: 'retry', reason: 'it timed out and sent a partial result' };
  parseRows(reply);
  return undefined;
}

/** For a query that can be split: any response that may mean a timeout counts as one, and is not retried. */
export function classifyBatchResponse(reply: ServiceReply): Verdict | undefined {
  const { status, headers, text } = reply;
  const isUnexplained = [429, 503].includes(status) && !headers.has('retry-after');
  // Blazegraph appends a stack trace to the results that it has already sent.
  const isAborted = status === 200 && (isPartialResult(reply) || /^java\.[\w.]*TimeoutException/m.test(text));
  return isUnexplained || isAborted ? { kind: 'timeout' } : classifyResponse(reply);
}
