// What the benchmarks of the metrics, the n-gram model and skip-gram have in common.
import { readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { readText } from '../src/common/index.ts';
import { tokenize } from '../src/ml/metrics/index.ts';
import { root, type Timing } from './context.ts';

/** Imports a module of the built library, which is what users run. */
export function importBuiltModule<Module>(directory: string): Promise<Module> {
  return import(pathToFileURL(join(root, 'dist', directory, 'index.js')).href);
}

/** The different lines of every file in the directories, as tokens between spaces. */
export async function readTokenizedLines(directories: string[]): Promise<string[]> {
  const lines = new Set<string>();
  for (const directory of directories) {
    for (const file of readdirSync(directory).sort()) {
      const text = (await readText(join(directory, file))).replaceAll('<::::>', '').replaceAll('<unk>', '');
      for (const line of text.split(/[\n\t]/)) lines.add(tokenize(line).join(' '));
    }
  }
  lines.delete('');
  return [...lines];
}

export function saveLines(directory: string, name: string, lines: string[]): string {
  writeFileSync(join(directory, name), `${lines.join('\n')}\n`);
  return join(directory, name);
}

/** The CPU seconds of each of several rounds, all threads counted. */
export function measureCpuRounds(rounds: number, work: () => unknown): number[] {
  return Array.from({ length: rounds }, () => {
    const before = process.cpuUsage();
    work();
    const { user, system } = process.cpuUsage(before);
    return (user + system) / 1e6;
  });
}

/** For each side, its minimum CPU seconds over interleaved rounds. */
export function measureMinCpu(turns: Timing[][]): number[] {
  return turns[0].map((_, side) => Math.min(...turns.map((turn) => turn[side].cpuSeconds)));
}

export const formatSpeedup = (peer: number, ours: number): string =>
  `${ours.toFixed(3)} s against ${peer.toFixed(3)} s: ${(peer / ours).toFixed(2)}x`;
