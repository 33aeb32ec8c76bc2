// Whole-process generation, beside pyoxigraph loading the same graph and only answering the questions' queries.
// GRAPHS=wikidata-27k,hubs names the graphs to run (default: all).
import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { type BenchContext, describeTiming, type Timing, timePeer, timeQuerist } from './context.ts';
import { type SyntheticGraph, writeSyntheticGraph } from './support/synthetic.ts';

const COUNT = 100_000;
const ROUNDS = 2;
const TRIPLES = 200_000;
/** A public graph's path, or the parameters of a synthetic one. */
const GRAPHS: Record<string, string | SyntheticGraph> = {
  'wikidata-27k': 'wikidata-27k.nt.gz',
  music: 'music.ttl.gz',
  'air-routes': 'air-routes',
  northwind: 'northwind',
  hubs: { triples: TRIPLES, skew: 6 },
  'many-predicates': { triples: TRIPLES, predicates: 1500 },
  'long-labels': { triples: TRIPLES, labelWords: 12 },
};

function findFastest(timings: Timing[]): Timing {
  return timings.reduce((best, timing) => (timing.seconds < best.seconds ? timing : best));
}

function compareWithPeer(context: BenchContext, name: string, graph: string): void {
  const [questions, triples, queries] = ['questions.jsonl', 'graph.nt', 'queries.txt'].map((file) =>
    join(context.scratch, file),
  );
  timeQuerist(context, ['convert', graph, '-o', triples]);
  const ours: Timing[] = [];
  const theirs: Timing[] = [];
  for (let round = 0; round < ROUNDS; round++) {
    ours.push(timeQuerist(context, ['generate', graph, '-n', String(COUNT), '--writer', 'grammar', '-o', questions]));
    const records = readFileSync(questions, 'utf8').trim().split('\n');
    rmSync(questions);
    writeFileSync(queries, records.map((line) => (JSON.parse(line) as { sparql: string }).sparql).join('\n'));
    theirs.push(timePeer(context, 'answer.py', [triples, queries]));
  }
  const [querist, peer] = [findFastest(ours), findFastest(theirs)];
  context.report(`100,000 questions from ${name}`, describeTiming(querist));
  context.report(
    'pyoxigraph answering them',
    `${describeTiming(peer)}: ${(peer.seconds / querist.seconds).toFixed(2)}x`,
  );
}

export async function run(context: BenchContext): Promise<void> {
  const { data, scratch, report } = context;
  const synthetic = join(scratch, 'made-up.nt');
  for (const name of process.env.GRAPHS?.split(',') ?? Object.keys(GRAPHS)) {
    const graph = GRAPHS[name];
    if (!graph) throw new Error(`No graph is called "${name}". Use some of: ${Object.keys(GRAPHS).join(', ')}.`);
    if (typeof graph !== 'string') await writeSyntheticGraph(synthetic, graph);
    compareWithPeer(context, name, typeof graph === 'string' ? join(data, 'graphs', graph) : synthetic);
  }

  const first = Array.from({ length: 5 }, () =>
    timeQuerist(context, ['generate', join(data, 'graphs/star-wars.ttl.gz'), '-n', '1']),
  );
  report('one question from star-wars', describeTiming(findFastest(first)));
}
