import { readdir, stat } from 'node:fs/promises';
import { join } from 'node:path';
import MiniSearch from 'minisearch';
import { stemmer } from 'stemmer';
import { InputError, toFileError } from '../../common/index.ts';
import { type QueryCount, readQueryCounts } from './query-file.ts';
import type { SuggestionSource } from './types.ts';
import { STOP_WORDS, tokenizeQuery } from './words.ts';

/** About as many related searches as a results page shows. */
const SUGGESTIONS = 10;
/** A word in more queries than this, and than one in twenty, says little and is slow to search by. */
const COMMON_WORD_QUERIES = 2000;

const extractTerms = (text: string): string[] => [
  ...new Set(tokenizeQuery(text).flatMap((word) => (STOP_WORDS.has(word) ? [] : [stemmer(word)]))),
];

/** Suggests the logged queries that best match, by BM25 over stemmed words. Ties go to the one asked most. */
export function createLogSource(logged: Iterable<string | QueryCount>): SuggestionSource {
  const counts = new Map<string, number>();
  for (const entry of logged) {
    const [query, count] = typeof entry === 'string' ? [entry, 1] : entry;
    counts.set(query, (counts.get(query) ?? 0) + count);
  }
  const queries = [...counts].sort((a, b) => b[1] - a[1]).map(([query]) => query);
  const documentFrequencies = new Map<string, number>();
  const index = new MiniSearch<{ id: number; terms: string }>({
    fields: ['terms'],
    tokenize: (terms) => terms.split(' '),
    processTerm: (term) => term,
  });
  for (const [id, query] of queries.entries()) {
    const terms = extractTerms(query);
    for (const term of terms) documentFrequencies.set(term, (documentFrequencies.get(term) ?? 0) + 1);
    index.add({ id, terms: terms.join(' ') });
  }
  const common = Math.max(COMMON_WORD_QUERIES, queries.length / 20);

  return {
    name: 'log',
    counts,
    async suggest(query): Promise<string[]> {
      const terms = extractTerms(query).filter((term) => documentFrequencies.has(term));
      const selectiveTerms = terms.filter((term) => (documentFrequencies.get(term) ?? 0) <= common);
      return index
        .search((selectiveTerms.length > 0 ? selectiveTerms : terms).join(' '))
        .sort((a, b) => b.score - a.score || a.id - b.id)
        .slice(0, SUGGESTIONS)
        .map(({ id }) => queries[id]);
    },
  };
}

async function listFiles(path: string): Promise<string[]> {
  try {
    if (!(await stat(path)).isDirectory()) return [path];
    const entries = await readdir(path, { withFileTypes: true });
    const files = entries.filter((entry) => !entry.isDirectory() && !/^(?:\.|readme|licen[cs]e)/i.test(entry.name));
    return files.map(({ name }) => join(path, name)).sort();
  } catch (error) {
    throw toFileError(path, error);
  }
}

/** A query log, or a directory of them. */
export async function openLogSource(path: string): Promise<SuggestionSource> {
  const logs: QueryCount[][] = [];
  for (const file of await listFiles(path)) logs.push(await readQueryCounts(file));
  if (logs.length === 0) throw new InputError(`${path}: the directory holds no query logs`);
  return createLogSource(logs.flat());
}
