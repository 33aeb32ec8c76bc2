import type { Probe } from '../../common/sparql/index.ts';

const ASK_PREFIX = 'ASK ';

/** For a query that `compileSparql` wrote. */
export function isAsk(sparql: string): boolean {
  return sparql.startsWith(ASK_PREFIX);
}

/** A question's query in a form that can share a request. An ASK gives the answer `true` or none. */
export function toProbe(sparql: string, limit: number): Probe {
  return isAsk(sparql)
    ? `SELECT ("true" AS ?answer) WHERE ${sparql.slice(ASK_PREFIX.length)} LIMIT 1`
    : `${sparql} LIMIT ${limit}`;
}
