// The CPU time that the English pack takes for each request of a run: with an empty cache, and with a full one.
import { join } from 'node:path';
import { Random } from '../src/common/index.ts';
import { generate } from '../src/generate/index.ts';
import { readGraph } from '../src/graph/index.ts';
import { englishGrammar } from '../src/language/en/grammar.ts';
import { englishPack, type QuestionRequest } from '../src/language/index.ts';
import { createPack } from '../src/language/pack.ts';
import type { BenchContext } from './context.ts';

const RUNS = [
  ['wikidata-27k.nt.gz', 100_000],
  ['music.ttl.gz', 30_000],
] as const;

async function recordRequests(path: string, count: number): Promise<QuestionRequest[]> {
  const requests: QuestionRequest[] = [];
  const { writeQuestion } = englishPack;
  englishPack.writeQuestion = (request, options) => {
    requests.push(request);
    return writeQuestion.call(englishPack, request, options);
  };
  await Array.fromAsync(generate(await readGraph(path), { count, threads: 1 }), ({ id }) => id);
  englishPack.writeQuestion = writeQuestion;
  return requests;
}

export async function run({ data, report }: BenchContext): Promise<void> {
  for (const [name, count] of RUNS) {
    const requests = await recordRequests(join(data, 'graphs', name), count);
    const pack = createPack(englishGrammar);
    for (const cache of ['empty', 'full']) {
      const start = process.cpuUsage();
      for (const request of requests) pack.writeQuestion(request, { random: new Random(1), complete: false });
      report(`${name}, ${cache} cache`, `${(process.cpuUsage(start).user / requests.length).toFixed(1)} µs`);
    }
  }
}
