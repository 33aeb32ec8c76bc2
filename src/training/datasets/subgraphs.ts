import { type Example, InputError, readText, type Subgraph } from '../../common/index.ts';
import type { ConvertOptions } from './convert.ts';
import { type Item, readItems } from './items.ts';
import type { QuerySource } from './sparql/index.ts';
import { UnconvertibleError } from './unconvertible.ts';

export interface SubgraphOptions extends ConvertOptions {
  /** For a file of triples: its answers, by IRI or name. */
  answers?: string[];
  onNote?: (message: string) => void;
}

const QUERY_FILE = /\.(rq|sparql)(\.gz)?$/i;
const TRIPLES_FILE = /\.(ttl|turtle|n3|nt|nq|trig|rdf|owl|jsonld|csv|tsv)(\.gz)?$/i;
/** A language filter or an inequality of two variables needs no wording. */
const IGNORED_FILTER = /\b(UNION|MINUS|EXISTS|HAVING|ORDER\s+BY|REGEX|CONTAINS)\b|\s[<>]=?\s/i;

/** A blank line starts a new query if the preceding text is balanced and the following text starts one. */
async function readQueries(path: string): Promise<Item[]> {
  const queries: string[] = [];
  for (const block of (await readText(path)).split(/\n[ \t\r]*\n/)) {
    const last = queries.at(-1);
    if (
      last === undefined ||
      (/\}/.test(last) && isBalanced(last) && /^\s*(#.*\n\s*)*(PREFIX|BASE|SELECT|ASK)\b/i.test(block))
    ) {
      queries.push(block);
    } else queries[queries.length - 1] += `\n\n${block}`;
  }
  return queries.map((query, index) => ({
    id: String(index),
    question: '',
    place: `${path}, query ${index + 1}`,
    content: [query],
  }));
}

const isBalanced = (query: string): boolean => query.split('{').length === query.split('}').length;

async function buildQuerySubgraph(
  query: string,
  source: QuerySource | undefined,
  note: (text: string) => void,
): Promise<Subgraph> {
  const { buildMatchedSubgraph, NO_MATCH, buildPatternSubgraph } = await import('./sparql/index.ts');
  if (IGNORED_FILTER.test(query))
    note('a subgraph holds only facts, so the words may miss a comparison, a negation or a choice');
  if (!source) return buildPatternSubgraph(query);
  return buildMatchedSubgraph(query, source).catch((error) => {
    if (!(error instanceof UnconvertibleError && error.reason === NO_MATCH)) throw error;
    note(`${NO_MATCH}, so its own triples are worded`);
    return buildPatternSubgraph(query, source);
  });
}

/**
 * Reads what is to be put into words, one example each: examples in any form that `convertQuestionSets` takes, with or
 * without their questions; SPARQL queries, with or without a graph; or a file of triples, as one subgraph.
 */
export async function readSubgraphs(path: string, options: SubgraphOptions = {}): Promise<Example[]> {
  const { graph, endpoint, lang, answers, onNote, onProgress } = options;
  if (TRIPLES_FILE.test(path)) {
    const { readRdfSubgraph } = await import('./rdf-subgraph.ts');
    return [{ id: '0', question: '', subgraph: await readRdfSubgraph(path, answers) }];
  }
  const items = await (QUERY_FILE.test(path) ? readQueries(path) : readItems(path, lang));
  let source: QuerySource | undefined;
  const examples: Example[] = [];
  for (const { place: position, content, ...item } of items) {
    try {
      if (content instanceof UnconvertibleError) throw content;
      if (Array.isArray(content) && graph)
        source ??= await (await import('./sparql/index.ts')).openQuerySource(graph, endpoint);
      const note = (text: string): void => onNote?.(`${position}: ${text}.`);
      examples.push({
        ...item,
        subgraph: Array.isArray(content) ? await buildQuerySubgraph(content[0], source, note) : content,
      });
    } catch (error) {
      throw error instanceof UnconvertibleError ? new InputError(`${position}: ${error.message}.`) : error;
    }
    onProgress?.('Reading subgraphs', examples.length, items.length);
  }
  return examples;
}
