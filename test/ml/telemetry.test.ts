import { spawnSync } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { createTempDirectory, createTempFile } from '../support/index.ts';

const importing = `const nn = await import('${new URL('../../dist/ml/nn/index.js', import.meta.url)}');`;
const compiling = `${importing}
  const graph = new nn.Graph();
  await nn.Program.compile(graph, { y: nn.relu(graph.input('x', [1])) });`;
const wrapInWorker = () =>
  `new (await import('node:worker_threads')).Worker(${JSON.stringify(createTempFile('worker.mjs', compiling))});`;

/** With telemetry on, the runtime keeps a device's identity and a queue of events in the home directory. */
function runWithHomeDirectory(script: string) {
  const HOME = createTempDirectory();
  const { status, stderr } = spawnSync(process.execPath, [createTempFile('main.mjs', script)], { env: { HOME } });
  return { status, stderr: String(stderr), files: readdirSync(HOME) };
}

describe("the runtime's telemetry", () => {
  it('is off in the main thread, and in its workers', () => {
    expect(runWithHomeDirectory(compiling)).toMatchObject({ status: 0, files: [] });
    expect(runWithHomeDirectory(importing + wrapInWorker())).toMatchObject({ status: 0, files: [] });
  });

  it('keeps a model from running where it cannot be turned off', () => {
    expect(runWithHomeDirectory(wrapInWorker())).toMatchObject({
      stderr: expect.stringContaining('ORT_DISABLE_TELEMETRY=1'),
      files: [],
    });
  });
});
