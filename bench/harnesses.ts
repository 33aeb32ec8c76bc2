// Loads the evaluation exports in the programs that they are for, and compares promptfoo's verdicts with the grader's.
// Usage: node bench/harnesses.ts PEERS_DIRECTORY
// The harnesses' dependencies conflict, so that directory has the virtual environments ragas-env, deepeval-env and
// inspect-env, and node_modules/promptfoo.
import assert from 'node:assert/strict';
import { execFileSync, spawnSync } from 'node:child_process';
import { mkdtempDisposableSync, readFileSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { writeAtomically } from '../src/common/index.ts';
import { listVerdicts } from '../src/evaluation/index.ts';
import { exportQuestions, type Format, formatAllAnswers } from '../src/export/index.ts';
import { createPassageLookup } from '../src/generate/index.ts';
import { generate, profileGraph, readGraph } from '../src/index.ts';
import { root } from './context.ts';

const peers = resolve(process.argv[2]);
using directory = mkdtempDisposableSync(join(tmpdir(), 'querist-harnesses-'));
const cwd = directory.path;
const profile = profileGraph(await readGraph(join(root, 'examples/world.ttl')));
const getPassage = createPassageLookup(profile);
const questions = [
  ...(await Array.fromAsync(generate(profile, { count: 80, preset: 'rag' }))),
  ...(await Array.fromAsync(generate(profile, { count: 20, choices: 4, seed: 2 }))),
].map((question, index) => ({ ...question, id: `q-${index}` }));

async function writeExport(format: Format): Promise<string> {
  const path = join(cwd, `${format}.jsonl`);
  await writeAtomically(path, exportQuestions(questions, format, { getPassage }));
  return path;
}

for (const format of ['ragas', 'deepeval', 'inspect'] as const) {
  const args = [join(root, 'bench/peers/harnesses.py'), format, await writeExport(format)];
  const samples = JSON.parse(execFileSync(join(peers, `${format}-env/bin/python`), args, { cwd, encoding: 'utf8' }));
  assert.equal(samples.length, questions.length);
  for (const [index, { passages = [], shape }] of questions.entries()) {
    const { contexts, passages: ids, group } = samples[index];
    assert.deepEqual([contexts ?? [], ids], [passages.map((id) => getPassage(id)?.text), passages]);
    assert.ok(group.includes(shape));
  }
  console.log(`${format}: ${samples.length} samples load, with their passages and shape`);
}

const replies = questions.map((question, index) => {
  const source = questions[index % 4 === 2 ? index - 1 : index];
  const answer = source.choices
    ? `The correct answer is ${'ABCD'[index % 3]}.`
    : `I believe: ${formatAllAnswers(source)}`;
  return { id: question.id, answer: index % 4 === 3 ? 'No information is available.' : answer };
});
writeFileSync(
  join(cwd, 'replies.json'),
  JSON.stringify(Object.fromEntries(replies.map(({ id, answer }) => [id, answer]))),
);
writeFileSync(
  join(cwd, 'provider.cjs'),
  `module.exports = class { id() { return 'replies'; } async callApi(_, { test }) { return { output: require('./replies.json')[test.description] }; } };`,
);
const config = {
  prompts: ['{{question}}'],
  providers: ['file://provider.cjs'],
  tests: `file://${await writeExport('promptfoo')}`,
};
writeFileSync(join(cwd, 'promptfooconfig.json'), JSON.stringify(config));
const settings = {
  PROMPTFOO_DISABLE_TELEMETRY: '1',
  PROMPTFOO_DISABLE_UPDATE: '1',
  PROMPTFOO_DISABLE_SHARING: '1',
  PROMPTFOO_CONFIG_DIR: cwd,
};
// Its exit status is not 0, since some replies are wrong.
spawnSync(join(peers, 'node_modules/.bin/promptfoo'), ['eval', '--no-cache', '--no-table', '-o', 'results.json'], {
  cwd,
  env: { ...process.env, ...settings },
  stdio: ['ignore', 'ignore', 'inherit'],
});
const results: { testIdx: number; success: boolean }[] = JSON.parse(readFileSync(join(cwd, 'results.json'), 'utf8'))
  .results.results;
const expected = (await listVerdicts(questions, replies)).map(({ verdict }) => verdict === 'right');
assert.deepEqual(
  results.sort((a, b) => a.testIdx - b.testIdx).map(({ success }) => success),
  expected,
);
console.log(
  `promptfoo: the grader's verdict on all ${expected.length} replies, of which ${expected.filter(Boolean).length} pass`,
);
