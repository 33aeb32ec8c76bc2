import { execFile, spawn } from 'node:child_process';
import { existsSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { createTempDirectory } from '../support/index.ts';

const HOME = '/usr/share/mediawiki';
export const hasMediaWiki = existsSync(join(HOME, 'api.php'));

/** Installs Debian's MediaWiki on SQLite in a scratch directory, with these pages, and serves it on the loopback address. */
export async function startMediaWiki(pages: string[]) {
  const directory = createTempDirectory();
  const settings = join(directory, 'LocalSettings.php');
  const env = { ...process.env, MW_CONFIG_FILE: settings };
  const maintain = (script: string, args: string[]) =>
    promisify(execFile)('php', [join(HOME, 'maintenance', script), ...args], { env });
  const database = ['--dbtype=sqlite', `--dbpath=${directory}`, `--confpath=${directory}`];
  await maintain('install.php', [
    ...database,
    '--server=http://127.0.0.1',
    '--scriptpath=',
    '--pass=only-for-this-test',
    'Test',
    'Admin',
  ]);
  writeFileSync(settings, `\n$wgCacheDirectory = ${JSON.stringify(directory)};\n$wgJobRunRate = 0;\n`, { flag: 'a' });
  const files = pages.map((text, index) => {
    const path = join(directory, `Page ${index}.txt`);
    writeFileSync(path, text);
    return path;
  });
  await maintain('importTextFiles.php', files);
  const server = spawn('php', ['-S', '127.0.0.1:0', '-t', HOME], { env, stdio: ['ignore', 'ignore', 'pipe'] });
  const address = await new Promise<string>((resolve, reject) => {
    server.on('exit', () => reject(new Error('PHP stopped')));
    server.stderr.on('data', (data) => {
      const started = /http:\/\/127\.0\.0\.1:\d+/.exec(String(data));
      if (started) resolve(started[0]);
    });
  });
  return { url: `${address}/api.php`, stop: () => server.kill() };
}
