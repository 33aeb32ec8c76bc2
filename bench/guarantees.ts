// Has oxigraph check 2,000 questions, or all there are, from each real graph.
import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import type { Question } from '../src/common/index.ts';
import { GuaranteeChecker } from '../test/support/guarantees.ts';
import { type BenchContext, program, timeQuerist } from './context.ts';

const GRAPHS = [
  'wikidata-27k.nt.gz',
  'star-wars.ttl.gz',
  'music.ttl.gz',
  'world-cup-2014.tsv.gz',
  'umls.tsv.gz',
  'periodic-table.csv',
  'neo4j-movies/apoc.json',
  'air-routes',
  'northwind',
];

export async function run(context: BenchContext): Promise<void> {
  for (const name of GRAPHS) {
    const path = join(context.data, 'graphs', name);
    const { status, stdout, stderr } = spawnSync(process.execPath, [program, 'generate', path, '-n', '2000'], {
      encoding: 'utf8',
      maxBuffer: 2 ** 30,
    });
    if (status !== 0 && status !== 3) throw new Error(stderr);
    const questions = stdout
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line) as Question);
    const violations = new GuaranteeChecker(timeQuerist(context, ['convert', path]).stdout).findViolations(questions);
    for (const violation of violations.slice(0, 5)) console.error(violation);
    context.report(name, `${violations.length} breaches in ${questions.length} questions`);
  }
}
