// Tallies the judges' labels of the sheets that sheets.ts wrote.
//   node bench/quality/tally.ts OUTPUT
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { computeWilsonInterval, toPercent } from '../../src/evaluation/scores.ts';
import type { SheetKey } from './sheets.ts';

const LABELS = ['ok', 'wrong', 'unclear', 'awkward', 'pointless'];

const [directory] = process.argv.slice(2);
const { count, sources }: SheetKey = JSON.parse(readFileSync(join(directory, 'key.json'), 'utf8'));

function readLabels(source: string): Map<number, string> {
  const lines = readFileSync(join(directory, 'labels', `${source}.txt`), 'utf8')
    .trim()
    .split('\n');
  return new Map(lines.map((line) => line.split(/\s+/)).map(([number, label]) => [Number(number), label]));
}

const judged = Object.entries(sources).flatMap(([source, systems]) => {
  const labels = readLabels(source);
  const rows = Object.entries(systems).map(([system, questions]) =>
    questions.map(({ number, hops }) => {
      const label = labels.get(number) ?? '';
      if (!LABELS.includes(label)) throw new Error(`${source}: question ${number} has no valid label.`);
      return { system, hops, label };
    }),
  );
  const usableCounts = rows.map((questions) => questions.filter(({ label }) => label === 'ok').length);
  console.log(`${source}: ${Object.keys(systems).map((system, index) => `${system} ${usableCounts[index]}`)}`);
  return rows.flat();
});

// A question that was requested and not generated counts as not usable.
const requestedCount = count * Object.keys(sources).length;
for (const [system, questions] of Map.groupBy(judged, ({ system }) => system)) {
  const counts = LABELS.map((name) => questions.filter(({ label }) => label === name).length);
  const shares = LABELS.map((name, index) => `${name} ${toPercent(counts[index] / requestedCount)}%`);
  const multiHopShare = toPercent(questions.filter(({ hops }) => hops > 1).length / questions.length);
  console.log(`${system}: ${questions.length} of ${requestedCount} generated, ${shares.join(', ')}`);
  console.log(`  95% interval of ok: ${computeWilsonInterval(counts[0], requestedCount).join(' to ')}`);
  console.log(`  two or more hops: ${multiHopShare}%`);
}
