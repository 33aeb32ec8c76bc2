// Generation through the library, the command line and HTTP, as whole processes, beside pyoxigraph loading
// the graph and only answering the questions' queries. The graphs are worst cases, each at two sizes to show
// growth.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { text } from 'node:stream/consumers';
import { pathToFileURL } from 'node:url';
import { type BenchContext, program, root, type Timing, timePeer, timeProcess, timeQuerist } from './context.ts';
import { type SyntheticGraph, writeSyntheticGraph } from './support/synthetic.ts';

const SMALL = { triples: 50_000, count: 1000 };
const GROWTH = 10;
const KINDS: Record<string, (scale: number) => Partial<SyntheticGraph>> = {
  'hub-heavy': () => ({ skew: 12 }),
  'many predicates': (scale) => ({ predicates: 500 * scale }),
  'long labels': () => ({ labelWords: 12 }),
};

interface Settings {
  count: number;
  writer?: 'grammar';
}

/** `stdout` holds the questions, as JSON Lines. */
type Cost = Omit<Timing, 'cpuSeconds'>;
type Interface = (context: BenchContext, graph: string, settings: Settings) => Cost | Promise<Cost>;

const runLibrary: Interface = (context, graph, settings) => {
  const script = `const { generate, readGraph } = await import('${pathToFileURL(join(root, 'dist/index.js'))}');
    for await (const question of generate(await readGraph(process.argv[2]), ${JSON.stringify(settings)})) {
      process.stdout.write(JSON.stringify(question) + '\\n');
    }`;
  const path = join(context.scratch, 'library.mjs');
  writeFileSync(path, script);
  return timeProcess(context, process.execPath, [path, graph]);
};

const runCommandLine: Interface = (context, graph, { count, writer }) =>
  timeQuerist(context, ['generate', graph, '-n', String(count), ...(writer ? ['--writer', writer] : [])]);

/** From starting the server to the last byte of its first answer. */
const runHttp: Interface = async ({ scratch }, graph, settings) => {
  const started = performance.now();
  const args = [program, 'serve', graph, '--port', '0', '--data', join(scratch, 'data')];
  const server = spawn(process.execPath, args);
  const exit = once(server, 'exit');
  try {
    const failure = text(server.stderr).then((message) => Promise.reject(new Error(`The server stopped: ${message}`)));
    const [url] = await Promise.race([once(createInterface(server.stdout), 'line'), failure]);
    const response = await fetch(`${url}/api/generate`, {
      method: 'POST',
      headers: { accept: 'application/x-ndjson' },
      body: JSON.stringify(settings),
    });
    const stdout = await response.text();
    if (!response.ok) throw new Error(`Status ${response.status}: ${stdout}`);
    const seconds = (performance.now() - started) / 1000;
    const [, kilobytes] = /VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${server.pid}/status`, 'utf8')) ?? [];
    return { seconds, peakMegabytes: Number(kilobytes) / 1024, stdout };
  } finally {
    server.kill();
    await exit;
  }
};

const INTERFACES = { library: runLibrary, 'command line': runCommandLine, HTTP: runHttp };

function extractQueries({ stdout }: Cost): string {
  return stdout
    .trim()
    .split('\n')
    .map((line) => (JSON.parse(line) as { sparql: string }).sparql)
    .join('\n');
}

/** Each interface's cost, and last the peer's. */
async function measure(context: BenchContext, graph: string, settings: Settings): Promise<Map<string, Cost>> {
  const costs = new Map<string, Cost>();
  for (const [name, ask] of Object.entries(INTERFACES)) costs.set(name, await ask(context, graph, settings));
  const [queries, ...others] = [...costs.values()].map(extractQueries);
  if (others.some((other) => other !== queries)) throw new Error('The interfaces gave different questions.');
  const path = join(context.scratch, 'queries.txt');
  writeFileSync(path, queries);
  return costs.set('pyoxigraph', timePeer(context, 'answer.py', [graph, path]));
}

function reportCosts(
  { report }: BenchContext,
  what: string,
  costs: Map<string, Cost>,
  small?: Map<string, Cost>,
): void {
  const peer = costs.get('pyoxigraph') as Cost;
  for (const [name, cost] of costs) {
    const before = small?.get(name);
    const formatGrowth = (field: 'seconds' | 'peakMegabytes'): string =>
      before ? ` (${(cost[field] / before[field]).toFixed(1)} times the small)` : '';
    const ratio = cost === peer ? '' : `: ${(peer.seconds / cost.seconds).toFixed(2)}x`;
    const [time, memory] = [cost.seconds.toFixed(2), cost.peakMegabytes.toFixed(0)];
    report(
      `${what}, ${name}`,
      `${time} s${formatGrowth('seconds')}, ${memory} MB${formatGrowth('peakMegabytes')}${ratio}`,
    );
  }
}

export async function run(context: BenchContext): Promise<void> {
  const graph = join(context.scratch, 'graph.nt');
  for (const [kind, shape] of Object.entries(KINDS)) {
    const measureAt = async (
      scale: number,
      writer?: 'grammar',
      small?: Map<string, Cost>,
    ): Promise<Map<string, Cost>> => {
      const [triples, count] = [scale * SMALL.triples, scale * SMALL.count];
      await writeSyntheticGraph(graph, { triples, ...shape(scale) });
      const costs = await measure(context, graph, { count, writer });
      reportCosts(
        context,
        `${kind}, ${count} questions from ${triples} triples, ${writer ?? 'default writer'}`,
        costs,
        small,
      );
      return costs;
    };
    await measureAt(1);
    await measureAt(GROWTH, 'grammar', await measureAt(1, 'grammar'));
  }
}
