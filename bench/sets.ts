// What it costs to export a large set.
import { join } from 'node:path';
import { writeAtomically } from '../src/common/index.ts';
import { type BenchContext, root, timeQuerist } from './context.ts';

const DISTINCT = 1000;
const COPIES = 100;

export async function run(context: BenchContext): Promise<void> {
  const { stdout } = timeQuerist(context, [
    'generate',
    join(root, 'examples/world.ttl'),
    '-n',
    `${DISTINCT}`,
    '--choices',
    '4',
  ]);
  const set = join(context.scratch, 'set.jsonl');
  await writeAtomically(set, Array(COPIES).fill(stdout));
  for (const format of ['jsonl', 'csv', 'parquet', 'xlsx']) {
    const { cpuSeconds, peakMegabytes } = timeQuerist(context, [
      'export',
      set,
      '-o',
      join(context.scratch, `out.${format}`),
    ]);
    const figure = `${cpuSeconds.toFixed(1)} CPU s, ${peakMegabytes.toFixed(0)} MB`;
    context.report(`read, check and export ${DISTINCT * COPIES} questions as ${format}`, figure);
  }
}
