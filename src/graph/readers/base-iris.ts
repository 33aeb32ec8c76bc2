import { basename } from 'node:path';
import { BASE } from '../store/index.ts';
import type { GraphInput } from './options.ts';
import { splitName } from './source.ts';

const TABLE_EXTENSION = /^(?:[ct]sv|tab|xls[xm]|ods|parquet|graphml|jsonl|ndjson|db|sqlite3?)$/;

/**
 * The IRI that each file's relative IRIs resolve against. Where several files may hold RDF, each is a document in one
 * directory: `<#it>` differs between them, and `<Alice>` and `<other.ttl#it>` do not.
 */
export function assignBaseIris(files: GraphInput[]): string[] {
  const names = files.map((file) => basename(typeof file === 'string' ? file : file.name).replace(/\.gz$/i, ''));
  const rdfFileCount = names.filter((name) => !TABLE_EXTENSION.test(splitName(name).extension)).length;
  const useCounts = new Map<string, number>();
  return names.map((name) => {
    const useCount = (useCounts.get(name) ?? 0) + 1;
    useCounts.set(name, useCount);
    return rdfFileCount < 2
      ? BASE
      : BASE + encodeURIComponent(name.toWellFormed()) + (useCount > 1 ? `~${useCount}` : '');
  });
}
