// Published question sets hold SPARQL as Virtuoso and the public endpoints take it. This makes it standard.
import { Parser } from '@traqula/parser-sparql-1-1';
import type { QuerySelect, SparqlQuery } from '@traqula/rules-sparql-1-1';
import { OWL, RDF, RDFS, XSD } from '../../../graph/index.ts';
import { UnconvertibleError } from '../unconvertible.ts';

const MAX_QUERY_LENGTH = 20_000;
const MAX_NESTING = 40;

export const COMPUTED_ANSWER = 'the query computes its answer, as a count does, so no node is its answer';

/** Those that public endpoints declare for their users. */
const DEFAULT_PREFIXES: Record<string, string> = {
  rdf: RDF,
  rdfs: RDFS,
  xsd: XSD,
  owl: OWL,
  skos: 'http://www.w3.org/2004/02/skos/core#',
  foaf: 'http://xmlns.com/foaf/0.1/',
  dct: 'http://purl.org/dc/terms/',
  dbo: 'http://dbpedia.org/ontology/',
  dbp: 'http://dbpedia.org/property/',
  dbr: 'http://dbpedia.org/resource/',
  dbc: 'http://dbpedia.org/resource/Category:',
  wd: 'http://www.wikidata.org/entity/',
  wdt: 'http://www.wikidata.org/prop/direct/',
  p: 'http://www.wikidata.org/prop/',
  ps: 'http://www.wikidata.org/prop/statement/',
  pq: 'http://www.wikidata.org/prop/qualifier/',
  wikibase: 'http://wikiba.se/ontology#',
  bd: 'http://www.bigdata.com/rdf#',
};

/** Strings, IRIs and comments, whose insides are not syntax. */
const OPAQUE = /("""[\s\S]*?"""|'''[\s\S]*?'''|"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'|<[^\s<>]*>|(?<!\\)#.*)/;
const BARE_AGGREGATE = /\bSELECT\s+(DISTINCT\s+)?(COUNT|SUM|AVG|MIN|MAX)\s*\(/i;
const LOOSE_DATES = /xsd:datetime\s*\(|"[\d-]+"\^\^xsd:dateTime/;

function standardizeQuery(query: string): string {
  // Virtuoso takes a year or a day for a dateTime. As text, such dates sort rightly on any engine.
  const datesAsText = LOOSE_DATES.test(query);
  let depth = 0;
  const repair = (code: string): string => {
    for (const [bracket] of code.matchAll(/[{}()[\]]/g)) {
      depth += '{(['.includes(bracket) ? 1 : -1;
      if (depth > MAX_NESTING) throw new UnconvertibleError(`the query nests more than ${MAX_NESTING} deep`);
    }
    const repaired = code.replace(/(?<=[\s)])(OR|AND)(?=[\s(])/gi, (word) => (word.length === 2 ? '||' : '&&'));
    return datesAsText
      ? repaired.replace(/\^\^xsd:datetime/gi, '').replace(/xsd:datetime(?=\s*\()/gi, 'STR')
      : repaired;
  };
  return query
    .split(OPAQUE)
    .map((part, index) => (index % 2 ? part : repair(part)))
    .join('');
}

/** A deep copy of part of a syntax tree, with each term replaced by what `change` makes of it. */
export function mapTerms<Tree>(tree: Tree, change: (term: Record<string, string>) => object): Tree {
  if (Array.isArray(tree)) return tree.map((item) => mapTerms(item, change)) as Tree;
  if (typeof tree !== 'object' || !tree) return tree;
  const copy = Object.fromEntries(Object.entries(tree).map(([key, value]) => [key, mapTerms(value, change)]));
  return (copy.type === 'term' ? change(copy) : copy) as Tree;
}

let parser: Parser | undefined;

/** The query's tree, with every IRI written in full. */
export function parseSelect(text: string): QuerySelect {
  if (text.length > MAX_QUERY_LENGTH)
    throw new UnconvertibleError(`the query is longer than ${MAX_QUERY_LENGTH} characters`);
  const standard = standardizeQuery(text);
  if (BARE_AGGREGATE.test(standard)) throw new UnconvertibleError(COMPUTED_ANSWER);
  let query: SparqlQuery;
  try {
    parser ??= new Parser();
    query = parser.parse(standard, { prefixes: { ...DEFAULT_PREFIXES } });
  } catch (error) {
    const { message } = error as Error;
    const found = /but found:? (?:--> )?('.*')/.exec(message)?.[1];
    throw new UnconvertibleError(
      'the query is not valid SPARQL',
      found ? `unexpected ${found}` : message.split('\n')[0],
    );
  }
  if (query.type !== 'query' || query.subType !== 'select') {
    throw new UnconvertibleError('the query is not a SELECT, so no node is its answer');
  }
  const prefixes = new Map(Object.entries(DEFAULT_PREFIXES));
  for (const entry of query.context) if (entry.subType === 'prefix') prefixes.set(entry.key, entry.value.value);
  const context = query.context.filter(({ subType }) => subType === 'base');
  return mapTerms({ ...query, context }, ({ prefix, ...term }) =>
    prefix === undefined ? term : { ...term, value: prefixes.get(prefix) + term.value.replaceAll('\\', '') },
  );
}
