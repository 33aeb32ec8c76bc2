import { spawnSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { afterEach, describe, expect, it, vi } from 'vitest';
import { QuestionModel } from '../../src/ml/model/index.ts';
import { Graph, Program, relu } from '../../src/ml/nn/index.ts';
import { formatExample } from '../../src/training/datasets/index.ts';
import { train } from '../../src/training/index.ts';
import { createTempDirectory, createTempFile, PROJECT_ROOT, runCli } from '../support/index.ts';
import { createToyExamples, TINY } from './toy.ts';

const dev = createToyExamples(8, 2);

afterEach(() => vi.unstubAllEnvs());

async function runOnBothRuntimes<Result>(compute: () => Promise<Result>) {
  vi.stubEnv('QUERIST_RUNTIME', 'native');
  const native = await compute();
  vi.stubEnv('QUERIST_RUNTIME', 'wasm');
  return { native, wasm: await compute() };
}

function compileRelu(options = {}) {
  const graph = new Graph();
  return Program.compile(graph, { y: relu(graph.input('x', [1])) }, { threads: 1, ...options });
}

describe('the WebAssembly runtime', () => {
  it('trains and decodes as the native runtime does', async () => {
    const { native, wasm } = await runOnBothRuntimes(async () => {
      const output = createTempDirectory();
      const settings = { ...TINY, epochs: 2 };
      const { kept } = await train({ train: createToyExamples(64, 1), dev, settings, output, threads: 1 });
      return { output, perplexity: Number(kept?.devPerplexity) };
    });
    expect(wasm.perplexity / native.perplexity).toBeCloseTo(1, 2);

    for (const int8 of [false, true]) {
      const results = await runOnBothRuntimes(async () => {
        const model = await QuestionModel.load(native.output, { int8, threads: 1 });
        const wordings = await model.word(dev, { beam: 2 });
        const scores = await model.score(dev);
        await model.release();
        return { texts: wordings.map(([{ text }]) => text), scores: scores.map((score) => score.logProbability) };
      });
      expect(results.wasm.scores).toEqual(results.native.scores.map((score) => expect.closeTo(score, int8 ? 1 : 3)));
      if (!int8) expect(results.wasm.texts).toEqual(results.native.texts);
    }
  });

  it('yields to the event loop on each run', async () => {
    vi.stubEnv('QUERIST_RUNTIME', 'wasm');
    const program = await compileRelu();
    const callback = vi.fn();
    setImmediate(callback);
    await program.run({ x: { shape: [1], data: Float32Array.of(1) } });
    expect(callback).toHaveBeenCalled();
  });

  it('runs in a script given with --input-type', () => {
    const script = `const nn = await import('${pathToFileURL(join(PROJECT_ROOT, 'dist/ml/nn/index.js'))}');
      const graph = new nn.Graph();
      const program = await nn.Program.compile(graph, { y: nn.relu(graph.input('x', [2])) }, { threads: 2 });
      console.log(String((await program.run({ x: { shape: [2], data: Float32Array.of(-1, 3) } })).y.data));`;
    const options = { env: { QUERIST_RUNTIME: 'wasm' }, encoding: 'utf8', timeout: 60_000 } as const;
    const result = spawnSync(process.execPath, ['--input-type=module', '--eval', script], options);
    expect(result).toMatchObject({ status: 0, stdout: '0,3\n', stderr: '' });
  });

  it('is shipped with its licence', () => {
    const licences = readFileSync(join(PROJECT_ROOT, 'dist/runtime/licences.txt'), 'utf8');
    expect(licences).toMatch(/onnxruntime-web\s+MIT License\s+Copyright \(c\) Microsoft Corporation\s+Permission/);
  });
});

describe('QUERIST_RUNTIME', () => {
  it('rejects an unknown value, and wasm on a GPU', async () => {
    vi.stubEnv('QUERIST_RUNTIME', 'cuda');
    await expect(compileRelu()).rejects.toThrow('QUERIST_RUNTIME must be native or wasm, not "cuda"');
    vi.stubEnv('QUERIST_RUNTIME', 'wasm');
    await expect(compileRelu({ device: 'gpu' })).rejects.toThrow('--device gpu needs the native runtime');
  });
});

describe('without onnxruntime-node', () => {
  const hook = `import { registerHooks } from 'node:module';
    registerHooks({
      resolve: (specifier, context, next) => next(specifier === 'onnxruntime-node' ? 'not-installed' : specifier, context),
    });`;
  const env = { NODE_OPTIONS: `--import=${pathToFileURL(createTempFile('hook.mjs', hook))}` };
  const directory = createTempDirectory();
  const examples = dev.map((example) => `${formatExample(example).trim()}\n`).join('');
  for (const name of ['train.json', 'dev.json']) writeFileSync(join(directory, name), examples);
  const runTrain = (...flags: string[]) =>
    runCli(['train', directory, '--set', 'width=32', '--epochs', '1', '-o', createTempDirectory(), ...flags], { env });

  it('trains, and recommends it once', async () => {
    const { status, stderr } = await runTrain();
    expect(stderr.match(/npm install .*onnxruntime-node/g)).toHaveLength(1);
    expect(status).toBe(0);
  });

  it('rejects --device gpu with the install command', async () => {
    expect(await runTrain('--device', 'gpu')).toMatchObject({
      status: 2,
      stderr: expect.stringMatching(/--device gpu needs the native ONNX Runtime.*npm install/),
    });
  });
});
