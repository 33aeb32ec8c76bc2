import { type BigIntStats, fstatSync } from 'node:fs';
import { realpath, stat } from 'node:fs/promises';
import { dirname } from 'node:path';
import { InputError } from '../../common/index.ts';

async function statInput(path: string): Promise<BigIntStats> {
  return path === '-' ? fstatSync(0, { bigint: true }) : stat(path, { bigint: true });
}

/** Refuses an output file that is an input, also through standard input (`-`) or as part of an input directory. */
export async function protectInputs(paths: (string | undefined)[], output: string | undefined): Promise<void> {
  const target = output && output !== '-' && (await realpath(output).catch(() => undefined));
  if (!target) return;
  const [file, directory, ...inputs] = await Promise.all(
    [target, dirname(target), ...paths].map((path) => (path ? statInput(path).catch(() => undefined) : undefined)),
  );
  // A terminal or /dev/null may be both input and output.
  if (file?.isCharacterDevice()) return;
  const isInput = (stats?: BigIntStats): boolean =>
    inputs.some((input) => input && input.dev === stats?.dev && input.ino === stats.ino);
  if (isInput(file) || (isInput(directory) && (await import('../../graph/index.ts')).isGraphFile(target)))
    throw new InputError(`${output}: this is an input. Name another output file.`);
}
