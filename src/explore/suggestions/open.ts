import { InputError } from '../../common/index.ts';
import { openLogSource } from './log.ts';
import { PROVIDERS, QUERY_PLACEHOLDER } from './providers.ts';
import { createServiceSource } from './service.ts';
import type { SourceOptions, SuggestionSource } from './types.ts';

/**
 * Opens a source by the name that `--search` takes. No request is sent yet.
 *
 * @example
 * const source = await openSource('opensearch:https://example.org/suggest?q={query}', { rate: 2 });
 * await source.suggest('how to use a jigsaw');
 */
export async function openSource(description: string, options: SourceOptions = {}): Promise<SuggestionSource> {
  const [prefix, ...rest] = description.split(':');
  const kind = prefix.toLowerCase().replace(/^searx$/, 'searxng');
  const given = rest.join(':');
  if (kind === 'log' && given) return openLogSource(given);
  const provider = PROVIDERS.get(kind);
  const address = given || provider?.address;
  if (!provider || !address) {
    throw new InputError('A search source is one of log:FILE, opensearch:URL, searxng:URL, serpapi, serper and brave');
  }
  if (!/^https?:\/\//i.test(address) || !URL.canParse(address)) {
    throw new InputError(`After ${kind}: comes a URL that starts with http:// or https://`);
  }
  const hasPlaceholder = (text: string): boolean => text.search(QUERY_PLACEHOLDER) >= 0;
  if (kind === 'opensearch' && (!hasPlaceholder(address) || hasPlaceholder(address.split(/[/?]/)[2]))) {
    throw new InputError('An OpenSearch URL needs {query} after its host, as in https://example.org/suggest?q={query}');
  }
  return createServiceSource(kind, provider, address, options);
}
