// Has Kuzu run the Cypher of questions from real property graphs.
import { join } from 'node:path';
import { parse } from 'csv-parse/sync';
import { readText } from '../src/common/index.ts';
import { generate, readGraph } from '../src/index.ts';
import { openKuzu, type PropertyGraph, parseApoc } from '../test/support/kuzu.ts';
import type { BenchContext } from './context.ts';

const COUNT = 1000;

async function readGremlinElements(path: string): Promise<(PropertyGraph['nodes'][0] & PropertyGraph['edges'][0])[]> {
  const rows: Record<string, string>[] = parse(await readText(path), { columns: true, relax_column_count: true });
  return rows.map(({ '~id': id, '~label': label, '~from': from, '~to': to, ...cells }) => {
    const typed = Object.entries(cells)
      .filter(([, text]) => text)
      .map(([heading, text]) => [heading.split(':')[0], /:(int|double)$/.test(heading) ? Number(text) : text]);
    return { id, label, from, to, properties: Object.fromEntries(typed) };
  });
}

export async function run({ data, report }: BenchContext): Promise<void> {
  const graphs: Record<string, (path: string) => Promise<PropertyGraph>> = {
    'neo4j-movies/apoc.json': async (path) => parseApoc(await readText(path)),
    'air-routes': async (path) => ({
      nodes: await readGremlinElements(join(path, 'air-routes-latest-nodes.csv.gz')),
      edges: await readGremlinElements(join(path, 'air-routes-latest-edges.csv.gz')),
    }),
  };
  for (const [name, read] of Object.entries(graphs)) {
    const path = join(data, 'graphs', name);
    const { findCypherMismatch } = await openKuzu(await read(path));
    const mismatches: string[] = [];
    for await (const question of generate(await readGraph(path), { count: COUNT })) {
      const mismatch = findCypherMismatch(question);
      if (mismatch) mismatches.push(mismatch);
    }
    for (const mismatch of mismatches.slice(0, 12)) console.error(mismatch);
    report(name, `${COUNT - mismatches.length} of ${COUNT} agree`);
  }
}
