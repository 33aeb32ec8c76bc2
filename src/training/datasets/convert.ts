import { type Example, InputError, type OnProgress, type Subgraph } from '../../common/index.ts';
import { type Item, readItems } from './items.ts';
import type { EndpointOptions, GraphSource, QuerySource } from './sparql/index.ts';
import { UnconvertibleError } from './unconvertible.ts';

export interface ConvertOptions {
  /** What SPARQL queries run on: a graph, its files, or an endpoint's URL. */
  graph?: GraphSource;
  endpoint?: EndpointOptions;
  /** Which of QALD's translations to take. Default `en`. */
  lang?: string;
  onProgress?: OnProgress;
}

export interface Skipped {
  id: string;
  place: string;
  question: string;
  reason: string;
  detail?: string;
}

export interface Conversion {
  examples: Example[];
  skipped: Skipped[];
}

/** The subgraph of the first query that gives one, or else the first query's failure. */
async function findFirstMatch(queries: string[], source: QuerySource): Promise<Subgraph | UnconvertibleError> {
  const { buildMatchedSubgraph } = await import('./sparql/index.ts');
  let failure: UnconvertibleError | undefined;
  for (const query of queries) {
    try {
      return await buildMatchedSubgraph(query, source);
    } catch (error) {
      if (!(error instanceof UnconvertibleError)) throw error;
      failure ??= error;
    }
  }
  return failure as UnconvertibleError;
}

/** Turns question sets into examples. Every record ends up in one of the two lists. */
export async function convertQuestionSets(paths: string[], options: ConvertOptions = {}): Promise<Conversion> {
  const { graph, endpoint, lang, onProgress } = options;
  let items: Item[] = [];
  for (const path of paths) items = items.concat(await readItems(path, lang));
  const needsGraph = items.find(({ content }) => Array.isArray(content));
  if (needsGraph && !graph) {
    throw new InputError(`${needsGraph.place}: a SPARQL query needs a data source. Name a graph or an endpoint.`);
  }
  const source = needsGraph && graph && (await (await import('./sparql/index.ts')).openQuerySource(graph, endpoint));

  const conversion: Conversion = { examples: [], skipped: [] };
  for (const [index, { place: position, content, ...item }] of items.entries()) {
    let outcome =
      item.question.trim() || content instanceof Error ? content : new UnconvertibleError('the record has no question');
    if (Array.isArray(outcome)) outcome = await findFirstMatch(outcome, source as QuerySource);
    if (outcome instanceof UnconvertibleError) {
      const { reason, detail } = outcome;
      conversion.skipped.push({ id: item.id, place: position, question: item.question, reason, detail });
    } else conversion.examples.push({ ...item, subgraph: outcome });
    onProgress?.('Converting', index + 1, items.length);
  }
  return conversion;
}
