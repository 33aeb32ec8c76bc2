import { JsonLdParser } from 'jsonld-streaming-parser';
import { InputError, memoize } from '../../../common/index.ts';
import { type RdfQuad, XSD } from '../../store/index.ts';
import { isObject, type JsonObject, parseJson, readWholeText } from '../json.ts';
import { MAX_JSON_LD_PIECE_BYTES } from '../limits.ts';
import type { Reader } from '../reading.ts';
import { addExpandedQuad } from './quads.ts';

const SCHEMA_ORG = /^https?:\/\/(?:www\.)?schema\.org\/?(?:docs\/jsonldcontext\.json(?:ld)?)?$/;
const SCHEMA_ORG_CONTEXT = {
  '@context': { '@vocab': 'http://schema.org/', schema: 'http://schema.org/', xsd: XSD, id: '@id', type: '@type' },
};

const NODES_PER_PIECE = 2000;

/** The library holds some 50 times a document's size, so a list of nodes is given to it in pieces. */
function* splitDocument(document: unknown): Iterable<unknown> {
  const wrapped = Array.isArray(document) ? { '@graph': document } : document;
  const { '@graph': nodes, ...rest } = isObject(wrapped) ? wrapped : ({} as JsonObject);
  const isList = Array.isArray(nodes) && Object.keys(rest).every((key) => key === '@context');
  if (!isList) return yield document;
  for (let start = 0; start < nodes.length; start += NODES_PER_PIECE)
    yield { ...rest, '@graph': nodes.slice(start, start + NODES_PER_PIECE) };
}

export const readJsonLd: Reader = async (source, { builder, options, report }) => {
  let contextError: InputError | undefined;
  const load = memoize(async (url: string): Promise<object> => {
    if (SCHEMA_ORG.test(url)) return SCHEMA_ORG_CONTEXT;
    if (options.remoteContexts) {
      const { ServiceClient } = await import('../../../common/http/index.ts');
      const headers = { accept: 'application/ld+json, application/json' };
      const client = new ServiceClient({ name: 'The JSON-LD context', headers, signal: options.signal });
      return JSON.parse((await client.request({ url })).text);
    }
    contextError = new InputError(
      `${source.label}: its context is at ${url}. Put the context in the file, or pass --remote-contexts to fetch it.`,
    );
    throw contextError;
  });
  const blankNodeLabels = new Map();
  for (const piece of splitDocument(parseJson(source, await readWholeText(source)))) {
    report();
    const json = JSON.stringify(piece);
    if (json.length > MAX_JSON_LD_PIECE_BYTES) {
      throw new InputError(
        `${source.label}: over ${MAX_JSON_LD_PIECE_BYTES / 2 ** 20} MB of it is one piece, which is the limit. List its nodes in a top-level @graph, or save it as N-Triples.`,
      );
    }
    const parser = new JsonLdParser({ baseIRI: source.baseIri, documentLoader: { load } as never });
    // The library scopes blank node labels to one parser, but they hold across the document's pieces.
    Object.assign((parser as unknown as { util: object }).util, { blankNodeLabels });
    try {
      parser.end(json);
      for await (const quad of parser as unknown as AsyncIterable<RdfQuad>) addExpandedQuad(builder, source, quad);
    } catch (error) {
      if (error instanceof InputError) throw error;
      throw contextError ?? new InputError(`${source.label}: this is not valid JSON-LD. ${(error as Error).message}`);
    }
  }
};
