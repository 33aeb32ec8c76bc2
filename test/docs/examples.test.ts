// Runs the manual as a reader would: in a directory with the examples, where Querist is installed.
import { execFile } from 'node:child_process';
import { mkdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { describe, expect, onTestFinished, test } from 'vitest';
import { readGraph, toNTriples } from '../../src/index.ts';
import { CLI_PATH, createTempDirectory, createTempFile, isMissing, PROJECT_ROOT } from '../support/index.ts';
import { findProgram, startOxigraph, startRedis } from '../support/servers.ts';
import { entryPoints, extractCode, pages, readText } from './pages.ts';

const run = promisify(execFile);

function createProjectDirectory() {
  const directory = createTempDirectory();
  mkdirSync(join(directory, 'node_modules'));
  symlinkSync(PROJECT_ROOT, join(directory, 'node_modules/querist'));
  symlinkSync(join(PROJECT_ROOT, 'examples'), join(directory, 'examples'));
  return directory;
}

async function runShell(commands: string[]) {
  const script = [`querist() { "${process.execPath}" "${CLI_PATH}" "$@"; }`, ...commands].join('\n');
  const { stdout, stderr } = await run('bash', ['-euc', script], { cwd: createProjectDirectory() });
  return stdout + stderr;
}

const EXPECTED_OUTPUT = {
  'docs/guides/quiz.md': /architect/,
  'docs/guides/rag-test-set.md': /Newly failing.*FAIL baseline.*status 1.*Still right: 60/s,
  'docs/guides/training.md': /BLEU-4/,
  'docs/guides/web-exploration.md': /Answered: [1-9]/,
};

test.concurrent.each(pages.filter((page) => page.startsWith('docs/guides/')))('%s works', async (page) => {
  expect(await runShell(extractCode(readText(page), 'sh'))).toMatch(EXPECTED_OUTPUT[page]);
});

test("the README's commands work", async () => {
  const lines = extractCode(readText('README.md'), 'sh').flatMap((code) => code.match(/^querist (?!serve).*/gm) ?? []);
  expect(await runShell(lines)).toMatch(/Asked about/);
});

describe('the library', () => {
  const directory = createProjectDirectory();
  const redis = findProgram('valkey-server', 'redis-server');
  // An example that names a server is given one of the test's own.
  const cases = {
    querist: { expected: /\?/ },
    'querist/export': { expected: /\[id:q-/ },
    'querist/grade': { expected: /^[\d.]+\n$/ },
    'querist/paper-difficulty': { expected: /\[ \[ 0, 1 \], \[ 1, 0 \] \]/ },
    'querist/explore': { expected: /jigsaw/ },
    'querist/training': { expected: /^What is the capital of Norway\?/ },
    'querist/server': { expected: /\?/ },
    'querist/cluster': {
      expected: /\?/,
      skip: isMissing('Valkey or Redis', redis),
      start: () => startRedis(redis, createTempDirectory()),
    },
    'querist/endpoint': {
      expected: /\?/,
      skip: isMissing("Oxigraph's server", findProgram('oxigraph')),
      async start() {
        const server = await startOxigraph(createTempDirectory());
        const triples = [...toNTriples(await readGraph(join(PROJECT_ROOT, 'examples/world.ttl')))].join('');
        await server.load(createTempFile('world.nt', triples), 'http://example.org/world');
        return server;
      },
    },
  };

  for (const { name, section } of entryPoints) {
    const { expected, skip, start } = cases[name];
    test.skipIf(skip)(`${name} has examples that work`, async () => {
      const server = await start?.();
      if (server) onTestFinished(server.stop);
      const examples = extractCode(section, 'js').map((code) => code.replace(/\w+:\/\/localhost[^']*/g, server?.url));
      expect(examples).not.toEqual([]);
      for (const code of examples) {
        const { stdout } = await run(process.execPath, ['--input-type=module', '-e', code], { cwd: directory });
        expect(stdout).toMatch(expected);
      }
    });
  }
});
