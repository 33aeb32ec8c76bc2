// Whole processes, interleaved so that machine load affects both sides equally. MILLIONS=10,50 names the
// larger graphs (default: 10). Fifty million triples need 9 GB of disk.
import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { type BenchContext, describeTiming, root, type Timing, timePeer, timeProcess, timeQuerist } from './context.ts';
import { writeSyntheticGraph } from './support/synthetic.ts';

const ROUNDS = 5;

function timeLoad(context: BenchContext, path: string): Timing {
  const script = `const { readGraph } = await import('${pathToFileURL(join(root, 'dist/graph/index.js'))}');
    const { tripleCount, terms } = await readGraph(process.argv[1]);
    console.log(tripleCount.toLocaleString('en'), 'triples,', terms.size.toLocaleString('en'), 'terms');`;
  return timeProcess(context, process.execPath, ['--input-type=module', '-e', script, path]);
}

function computeMedian(timings: Timing[]): Timing {
  return timings.toSorted((a, b) => a.cpuSeconds - b.cpuSeconds)[timings.length >> 1];
}

function compare(ours: Timing, peer: Timing): string {
  const [wall, cpu] = [peer.seconds / ours.seconds, peer.cpuSeconds / ours.cpuSeconds].map((ratio) => ratio.toFixed(1));
  const memory = ((100 * ours.peakMegabytes) / peer.peakMegabytes).toFixed(0);
  return `${describeTiming(ours)}: ${wall}x by the clock, ${cpu}x by CPU, in ${memory}% of the memory`;
}

async function measureSize(context: BenchContext, triples: number): Promise<void> {
  const isHuge = triples > 10_000_000;
  const [graph, index] = ['large.nt', 'large.qidx'].map((name) => join(context.scratch, name));
  // A huge graph has more terms than a JavaScript Map can hold.
  await writeSyntheticGraph(graph, { triples, triplesPerEntity: isHuge ? 5 : 8 });
  const saveTiming = timeQuerist(context, ['index', graph, '-o', index]);
  const generateTiming = !isHuge && timeQuerist(context, ['generate', graph, '-n', '100', '--writer', 'grammar']);
  if (generateTiming)
    context.report(`100 questions from ${triples.toLocaleString('en')} triples`, describeTiming(generateTiming));
  await rm(graph);
  const openTiming = timeLoad(context, index);
  const indexedGenerateTiming = timeQuerist(context, ['generate', index, '-n', '5', '--writer', 'grammar']);
  await rm(index);
  context.report(`Load ${openTiming.stdout.trim()}, and save the index`, describeTiming(saveTiming));
  context.report('Reopen that index', describeTiming(openTiming));
  context.report('Five questions from that index', describeTiming(indexedGenerateTiming));
}

export async function run(context: BenchContext): Promise<void> {
  const path = join(context.scratch, 'million.nt');
  await writeSyntheticGraph(path, { triples: 1_000_000 });
  const rounds = Array.from({ length: ROUNDS }, () => [
    timePeer(context, 'load.py', [path]),
    timeLoad(context, path),
    timeQuerist(context, ['generate', path, '-n', '1', '--writer', 'grammar']),
    timeQuerist(context, ['generate', path, '-n', '1']),
  ]);
  const [peer, load, grammar, byDefault] = [0, 1, 2, 3].map((side) =>
    computeMedian(rounds.map((round) => round[side])),
  );
  context.report("One million N-Triples: pyoxigraph's bulk load", describeTiming(peer));
  context.report('One million N-Triples: load', compare(load, peer));
  context.report('One million N-Triples: to the first question, grammar', compare(grammar, peer));
  context.report('One million N-Triples: to the first question, default writer', compare(byDefault, peer));

  for (const millions of (process.env.MILLIONS ?? '10').split(',')) await measureSize(context, Number(millions) * 1e6);
}
