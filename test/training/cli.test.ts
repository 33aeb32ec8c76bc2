import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { gzipSync } from 'node:zlib';
import { beforeAll, describe, expect, it, vi } from 'vitest';
import type { Example } from '../../src/common/index.ts';
import { formatExample } from '../../src/training/datasets/index.ts';
import { createSubgraph, createToyExamples, TINY } from '../ml/toy.ts';
import { CLI_PATH, createTempDirectory, createTempFile, runCli } from '../support/index.ts';

const formatExamples = (examples: Example[]) =>
  examples.map((example) => `${formatExample(example).trim()}\n`).join('');
const dev = createToyExamples(12, 2);
const data = createTempDirectory();
const devFile = join(data, 'dev.json');
writeFileSync(join(data, 'train.json.gz'), gzipSync(formatExamples(createToyExamples(320, 1))));
writeFileSync(devFile, formatExamples(dev));

const settings = Object.entries({ ...TINY, learningRate: 0.01 }).map((pair) => pair.join('='));
const buildTrainArguments = (output: string) => [
  'train',
  data,
  '-o',
  output,
  '--epochs',
  '20',
  '--threads',
  '1',
  '--set',
  `${settings}`,
];
const model = createTempDirectory();
const write = (file: string, ...flags: string[]) => runCli(['write', file, '--model', model, ...flags]);

beforeAll(async () => {
  const { status, stderr } = await runCli(buildTrainArguments(model));
  expect(stderr).toMatch(/holds the model/);
  expect(status).toBe(0);
});

describe('train', () => {
  it('writes a loss curve that falls', () => {
    const [header, ...rows] = readFileSync(join(model, 'loss.csv'), 'utf8').trim().split('\n');
    expect(header).toBe('step,epoch,train_loss,dev_perplexity');
    const losses = rows.map((row) => Number(row.split(',')[2]));
    expect(losses.at(-1)).toBeLessThan(losses[0] / 2);
  });

  it('resumes after a kill to the same bytes', async () => {
    const output = createTempDirectory();
    const child = spawn(process.execPath, [CLI_PATH, ...buildTrainArguments(output)], { stdio: 'ignore' });
    const exit = once(child, 'exit');
    const saveInput = () => expect(existsSync(join(output, 'checkpoint.safetensors'))).toBe(true);
    await vi.waitFor(saveInput, { timeout: 60_000, interval: 5 });
    child.kill('SIGKILL');
    await exit;
    expect((await runCli(buildTrainArguments(output))).stderr).toMatch(/Resuming at step/);
    for (const file of ['weights.safetensors', 'model.json', 'loss.csv']) {
      expect(readFileSync(join(output, file)).equals(readFileSync(join(model, file)))).toBe(true);
    }
  });

  it('names a missing split', async () => {
    const result = await runCli(['train', createTempDirectory(), '-o', createTempDirectory()]);
    expect(result).toMatchObject({ status: 2, stderr: expect.stringMatching(/has no train\.json/) });
  });
});

describe('write', () => {
  it("gives one line an example, without reading the examples' questions", async () => {
    const file = createTempFile(
      'blind.json',
      formatExamples(dev.map((example) => ({ ...example, question: 'Never mind.' }))),
    );
    expect((await write(file)).stdout).toBe(dev.map(({ question }) => `${question}\n`).join(''));
  });

  it('follows --difficulty', async () => {
    expect((await write(devFile, '--difficulty', 'hard', '--beam', '3')).stdout).toMatch(/^(Name .*\n){12}$/);
    expect(await write(devFile, '--difficulty', 'medium')).toMatchObject({ status: 2, stdout: '' });
  });

  it('keeps a name with a line break on one line', async () => {
    const subgraph = createSubgraph(['Upper\nVolta', 'capital', '?Ouagadougou']);
    const file = createTempFile('one.json', formatExamples([{ id: '1', subgraph, question: '', level: 'easy' }]));
    expect((await write(file)).stdout).toBe('What is the capital of Upper Volta?\n');
  });

  it('words a SPARQL query, with a model or with the grammar', async () => {
    const file = createTempFile('q.rq', 'PREFIX : <http://example.org/> SELECT ?x WHERE { :Upper_Volta :capital ?x }');
    expect((await write(file, '--difficulty', 'easy')).stdout).toBe('What is the capital of Upper Volta?\n');
    expect((await runCli(['write', file])).stdout).toMatch(/^[^\n]*capital[^\n]*\?\n$/);
  });

  it('loads the runtime only for a model', async () => {
    const spy = `import { createRequire } from 'node:module';
      const loaded = () => Object.keys(createRequire(import.meta.url).cache).some((path) => path.includes('onnxruntime'));
      process.on('exit', () => console.error('runtime:', loaded()));`;
    const env = { NODE_OPTIONS: `--import=${pathToFileURL(createTempFile('spy.mjs', spy))}` };
    expect((await runCli(['write', devFile], { env })).stderr).toMatch(/runtime: false/);
    expect((await runCli(['write', devFile, '--model', model], { env })).stderr).toMatch(/runtime: true/);
  });
});
