import { join } from 'node:path';
import { type BenchContext, timeQuerist } from './context.ts';
import { corrupt, FAITHFUL, type Verdicts } from './neural/corruptions.ts';
import { generateWordingPairs, loadProfile, UNSEEN_GRAPHS } from './neural/graphs.ts';
import { scoreHeldOut } from './neural/held-out.ts';

const SEED = 4107;
const RUNS = [
  ['star-wars.ttl.gz', 1],
  ['star-wars.ttl.gz', 100],
  ['wikidata-27k.nt.gz', 10_000],
] as const;

function formatShare(flags: boolean[], expected = true): string {
  const count = flags.filter((flag) => flag === expected).length;
  return `${((100 * count) / flags.length).toFixed(1)}% (${count} of ${flags.length})`;
}

export async function run(context: BenchContext): Promise<void> {
  const { data, report } = context;
  for (const which of ['cleaned', 'all'] as const)
    report(`BLEU-4 on held-out predicates, ${which}`, await scoreHeldOut(data, 'test', which));

  const verdicts: Verdicts = new Map();
  const changed: boolean[] = [];
  for (const name of UNSEEN_GRAPHS) {
    const profile = await loadProfile(data, name);
    await corrupt(profile, 100, SEED, verdicts);
    for (const [{ question }, drafted] of await generateWordingPairs(profile, 200, SEED)) {
      changed.push(question !== drafted);
    }
  }
  report("Different from the grammar's wording", formatShare(changed));
  const corrupted = [...verdicts].filter(([kind]) => kind !== FAITHFUL);
  report(
    'Corruptions caught',
    formatShare(
      corrupted.flatMap(([, accepted]) => accepted),
      false,
    ),
  );
  for (const [kind, accepted] of corrupted) report(`Caught: ${kind}`, formatShare(accepted, false));
  report("The grammar's other wordings accepted", formatShare(verdicts.get(FAITHFUL) ?? []));

  for (const [name, count] of RUNS) {
    for (const writer of ['grammar', 'neural']) {
      const args = ['generate', join(data, 'graphs', name), '-n', String(count), '--writer', writer];
      const { seconds, cpuSeconds, peakMegabytes } = timeQuerist(context, args);
      const figure = `${seconds.toFixed(2)} s, ${cpuSeconds.toFixed(2)} s of CPU, ${Math.round(peakMegabytes)} MB`;
      report(`${count} from ${name}, ${writer}`, figure);
    }
  }
}
