// 1,000 questions from real servers that hold wikidata-27k, checked against the whole graph by oxigraph.
import { mkdtempSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { readText } from '../src/common/index.ts';
import { openEndpoint } from '../src/generate/endpoint/index.ts';
import { generate, type Question } from '../src/index.ts';
import { GuaranteeChecker } from '../test/support/guarantees.ts';
import { type SparqlServer, startOxigraph, startVirtuoso } from '../test/support/servers.ts';
import type { BenchContext } from './context.ts';

const SERVERS: Record<string, (directory: string) => Promise<SparqlServer>> = {
  Virtuoso: (directory) => startVirtuoso(directory),
  'Virtuoso, cutting results at 100 rows': (directory) => startVirtuoso(directory, 100),
  Oxigraph: startOxigraph,
};
const RUNS = [{ count: 1000 }, { count: 1000, choices: 4 }, { count: 20 }];
const GRAPH = 'urn:wikidata-27k';

export async function run({ data, scratch, report }: BenchContext): Promise<void> {
  const triples = await readText(join(data, 'graphs/wikidata-27k.nt.gz'));
  const file = join(scratch, 'graph.nt');
  writeFileSync(file, triples);
  const checker = new GuaranteeChecker(triples);
  for (const [name, start] of Object.entries(SERVERS)) {
    const server = await start(mkdtempSync(join(scratch, 'server-')));
    try {
      await server.load(file, GRAPH);
      for (const options of RUNS) {
        const endpoint = openEndpoint(server.url, { graphs: [GRAPH] });
        const questions: Question[] = [];
        let fetched = 0;
        const onProgress = (stage: string, done: number): void => {
          if (stage === 'Triples fetched') fetched = done;
        };
        for await (const question of generate(endpoint, { ...options, onProgress })) questions.push(question);
        const violations = checker.findViolations(questions);
        for (const violation of violations) console.error(violation);
        report(
          `${name}: ${JSON.stringify(options)}`,
          `${violations.length} breaches, ${endpoint.requestsSent} requests, ${fetched} triples sampled`,
        );
      }
    } finally {
      await server.stop();
    }
  }
}
