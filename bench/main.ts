// Usage: npm run bench -- [NAME...] --data DIRECTORY [--python PYTHON]. Each bench/NAME.ts that exports `run` is a benchmark.
import { execFileSync } from 'node:child_process';
import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { type BenchContext, root } from './context.ts';

function installPeers(): string {
  const python = join(root, '.peers/bin/python');
  if (!existsSync(python)) execFileSync('python3', ['-m', 'venv', join(root, '.peers')], { stdio: 'inherit' });
  execFileSync(python, ['-m', 'pip', 'install', '-qr', join(root, 'bench/peers/requirements.txt')], {
    stdio: 'inherit',
  });
  return python;
}

const { values, positionals } = parseArgs({
  options: { data: { type: 'string' }, python: { type: 'string' } },
  allowPositionals: true,
});
const known = readdirSync(join(root, 'bench'))
  .filter((file) => file.endsWith('.ts'))
  .filter((file) => /^export async function run\(/m.test(readFileSync(join(root, 'bench', file), 'utf8')))
  .map((file) => basename(file, '.ts'));
if (!values.data || positionals.some((name) => !known.includes(name))) {
  console.error(`Usage: npm run bench -- [${known.join('|')}]... --data DIRECTORY [--python PYTHON]`);
  process.exit(2);
}

const python = values.python ?? installPeers();
for (const name of positionals.length ? positionals : known) {
  const { run } = (await import(`./${name}.ts`)) as { run(context: BenchContext): Promise<void> };
  const scratch = mkdtempSync(join(tmpdir(), 'querist-bench-'));
  const report = (what: string, figure: string): void => console.log(`| ${name} | ${what} | ${figure} |`);
  try {
    await run({ data: resolve(values.data), scratch, python, report });
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}
