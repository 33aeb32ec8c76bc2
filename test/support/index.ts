import { execFile } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { afterAll } from 'vitest';

export const PROJECT_ROOT = fileURLToPath(new URL('../../', import.meta.url));
export const CLI_PATH = join(PROJECT_ROOT, 'dist/cli/main.js');

const tempRoot = mkdtempSync(join(tmpdir(), 'querist-'));
afterAll(() => rmSync(tempRoot, { recursive: true, force: true }));
// Child processes inherit this, so no test reads or writes the cached annotations of the user.
process.env.XDG_CACHE_HOME = join(tempRoot, 'cache');

/** A new empty directory, removed after the test file. */
export const createTempDirectory = () => mkdtempSync(join(tempRoot, 'case-'));

export function createTempFile(name: string, content: string | Uint8Array) {
  const path = join(createTempDirectory(), name);
  writeFileSync(path, content);
  return path;
}

/** Runs the built command line. */
export function runCli(args: string[], { input = '' as string | Uint8Array, env = {} } = {}) {
  return new Promise<{ status: number | null; stdout: string; stderr: string }>((resolve) => {
    const options = { env: { ...process.env, ...env }, maxBuffer: 2 ** 30 };
    const child = execFile(process.execPath, [CLI_PATH, ...args], options, (_error, stdout, stderr) =>
      resolve({ status: child.exitCode, stdout, stderr }),
    );
    child.stdin?.on('error', () => {}).end(input);
  });
}

/** For `describe.skipIf(isMissing(...))`: logs the missing `dependency`, and fails under CI, which installs everything. */
export function isMissing(dependency: string, found: unknown) {
  if (found) return false;
  if (process.env.CI) throw new Error(`${dependency} is not installed`);
  console.warn(`Skipping the tests that need ${dependency}, which is not installed.`);
  return true;
}
