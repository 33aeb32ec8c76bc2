// Gives the PyTorch and CTranslate2 peers the inputs of Querist's model, and times both sides in the same
// way.
import type { EncodedExample, ModelConfig } from '../src/ml/model/index.ts';

export interface Duration {
  seconds: number;
  cpuSeconds: number;
}

export function serializeForPeer(
  { encoding, vocabularies }: ModelConfig,
  { rows, level, target }: EncodedExample,
): object {
  return {
    ids: rows.map(({ symbols }) => encoding.columns.map((kind, column) => vocabularies[kind].id(symbols[column]))),
    marks: rows.map(({ marks }) => Array.from({ length: encoding.markCount }, (_, at) => Number(marks.includes(at)))),
    level,
    target: target.map((token) => vocabularies.words.id(token)),
  };
}

export async function measureDuration(work: () => Promise<unknown>): Promise<Duration> {
  const [started, usage] = [performance.now(), process.cpuUsage()];
  await work();
  const { user, system } = process.cpuUsage(usage);
  return { seconds: (performance.now() - started) / 1000, cpuSeconds: (user + system) / 1e6 };
}

/** Each side's best round, and how many times faster Querist's is. */
export function describeSpeed(count: number, rounds: Duration[], own: Duration[]): string {
  return (['cpuSeconds', 'seconds'] as const)
    .map((clock) => {
      const [best, ownBest] = [rounds, own].map((list) => Math.min(...list.map((round) => round[clock])));
      const ratio = rounds === own ? '' : ` (Querist ${(best / ownBest).toFixed(2)}x)`;
      return `${(count / best).toFixed(1)} a ${clock === 'seconds' ? 'second' : 'CPU second'}${ratio}`;
    })
    .join(', ');
}
