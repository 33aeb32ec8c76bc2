import { readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import * as fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { Random } from '../../src/common/index.ts';
import {
  buildTrainingFeeds,
  MAX_TOKENS,
  ModelConfig,
  QuestionModel,
  readModel,
  saveModel,
  Transformer,
} from '../../src/ml/model/index.ts';
import { unmaskNames } from '../../src/ml/model/tokens.ts';
import { initializeWeights, Program } from '../../src/ml/nn/index.ts';
import { PRESETS, train } from '../../src/training/index.ts';
import { createTempDirectory } from '../support/index.ts';
import { computeMaxGradientError } from './finite-differences.ts';
import { createSubgraph, createToyExamples, TINY } from './toy.ts';

const facts: [string, string, string][] = [
  ['Ann Lee', 'author', '_1'],
  ['_1', 'owner', '?Bo'],
  ['?Bo', 'capital', 'Cusco'],
  ['Dan', 'owner', '?Bo'],
];
const branching = { id: 'x', subgraph: createSubgraph(...facts), question: 'What is the owner of Lee and Dan?' };
const examples = createToyExamples(30, 1);

function createUntrainedModel(preset: string, changes = {}) {
  const config = ModelConfig.fromExamples({ ...PRESETS[preset], ...TINY, decoderLayers: 2, ...changes }, examples);
  const { losses } = new Transformer(config).computeLosses();
  return { config, losses, weights: initializeWeights(losses.graph, 1) };
}

const scoreQuestion = async (model: QuestionModel, changes: object) =>
  (await model.score([{ ...branching, ...changes }]))[0].logProbability;

describe.each(['mhqg-ae', 'best'])('%s', (preset) => {
  const model = new QuestionModel(createUntrainedModel(preset), { threads: 1 });

  it('has the right gradient for every weight', async () => {
    const { config, losses, weights } = createUntrainedModel(preset, { width: 8, feedForward: 8, decoderLayers: 1 });
    const batch = [branching, examples[0]].map((example) => config.encodeExample(example));
    const feeds = buildTrainingFeeds(config, batch);
    expect(await computeMaxGradientError(losses, weights, feeds, { probes: 3, step: 0.0005 })).toBeLessThan(0.03);
  });

  it('gives a question the same probability when decoding with the cache as when reading it whole', async () => {
    // Brief training makes the model emit the end token, and leaves enough entropy for its beams to branch.
    const output = createTempDirectory();
    const settings = { ...TINY, decoderLayers: 2, epochs: 30, schedule: 'linear' as const, learningRate: 0.003 };
    await train({ train: examples, dev: examples, preset, settings, output, threads: 1 });
    const stored = await readModel(output);
    const brief = new QuestionModel(stored, { threads: 1 });
    // More than one batch, so that late prompts take over the cache rows of early ones.
    const prompts = examples.slice(0, 8);
    const wordings = await brief.word(prompts, { beam: 80 });
    const decoded = wordings
      .flatMap((list, index) => list.map((wording) => ({ ...prompts[index], ...wording, question: wording.text })))
      .filter((one) => {
        // A name that was copied word by word is read back as its slot.
        const { target, names } = stored.config.encodeExample(one);
        const isReadBack = target.length === one.length && unmaskNames(target.slice(0, -1), names) === one.text;
        return isReadBack && one.length < MAX_TOKENS;
      });
    expect(decoded.filter(({ length }) => length > 2).length).toBeGreaterThan(3);
    for (const [index, { logProbability }] of (await brief.score(decoded)).entries()) {
      expect(logProbability, decoded[index].text).toBeCloseTo(decoded[index].logProbability, 3);
    }
  });

  it('scores a question as training does, whether its words are known, copied or neither', async () => {
    const { config, weights } = createUntrainedModel(preset);
    const batch = [branching, { ...branching, question: 'Cusco, Lee or Zed?' }, examples[0]];
    const { logProbabilities } = new Transformer(config).computeLosses();
    const program = await Program.compile(logProbabilities.graph, { logProbabilities });
    for (const [index, { logProbability }] of (await model.score(batch)).entries()) {
      const feeds = buildTrainingFeeds(config, [config.encodeExample(batch[index])]);
      const { data } = (await program.run(feeds, weights)).logProbabilities;
      expect(logProbability).toBeCloseTo(
        data.reduce((a, b) => a + b),
        3,
      );
    }
  });

  it.each([false, true])('gives the same bits whatever shares the batch (int8: %s)', async (int8) => {
    const one = new QuestionModel(createUntrainedModel(preset), { threads: 1, int8 });
    const chain = Array.from({ length: 30 }, (_, i): [string, string, string] => [`N${i}`, `p${i}`, `N${i + 1}`]);
    const batch = [branching, { ...branching, subgraph: createSubgraph(...chain) }, ...examples];
    const asks = [
      (given: typeof batch) => one.score(given),
      (given: typeof batch) => one.word(given.slice(0, 4), { beam: 1 }),
      (given: typeof batch) => one.word(given.slice(0, 4), { beam: 3 }),
      (given: typeof batch) => one.word(given.slice(0, 4), { samples: 5 }),
    ];
    for (const ask of asks) {
      for (const [index, together] of (await ask(batch)).entries())
        expect(await ask([batch[index]])).toEqual([together]);
    }
  });

  it('scores nearly alike in 8 bits', async () => {
    const rounded = await scoreQuestion(
      new QuestionModel(createUntrainedModel(preset), { threads: 1, int8: true }),
      {},
    );
    const exact = await scoreQuestion(model, {});
    expect(rounded).not.toBe(exact);
    expect(rounded / exact).toBeCloseTo(1, 2);
  });

  it('conditions on the level, and rejects an unknown one', async () => {
    expect(await scoreQuestion(model, { level: 'easy' })).not.toBeCloseTo(
      await scoreQuestion(model, { level: 'hard' }),
      2,
    );
    await expect(scoreQuestion(model, { level: 'medium' })).rejects.toThrow(/knows the levels .* but not medium/);
  });

  it('generates a question for any subgraph: empty, cyclic, unnamed or large', async () => {
    const node = fc.constantFrom('A', 'B c', '?D', '?E', '_1', '_2', '...');
    const small = fc.array(fc.tuple(node, fc.constantFrom('owner', '/a/b/new_one', '', '#'), node), { maxLength: 7 });
    const large = Array.from({ length: 400 }, (_, i): [string, string, string] => [`N${i}`, `p${i}`, `N${i + 1}`]);
    const prompts = [[], large, ...(await fc.sample(small, { seed: 1, numRuns: 30 }))].map((f) => ({
      subgraph: createSubgraph(...f),
    }));
    for (const options of [{ beam: 2 }, { samples: 2 }]) {
      for (const [{ text }] of await model.word(prompts, options)) expect(text).toMatch(/^[^<]+$/);
    }
  });
});

it.each([
  [32, false],
  [384, true],
])('at width %i, runs in 8 bits unless told: %s', async (width, int8) => {
  const stored = createUntrainedModel('best', { width, decoderLayers: 1 });
  const [usual, same, other] = await Promise.all(
    [undefined, int8, !int8].map((choice) =>
      scoreQuestion(new QuestionModel(stored, { threads: 1, int8: choice }), {}),
    ),
  );
  expect(usual).toBe(same);
  expect(usual).not.toBe(other);
});

describe("the paper's encoder", () => {
  it('does not depend on the order of the triples, but on their direction', async () => {
    const model = new QuestionModel(createUntrainedModel('mhqg-ae'));
    const expected = await scoreQuestion(model, {});
    for (let seed = 0; seed < 5; seed++) {
      const subgraph = createSubgraph(...new Random(seed).shuffle([...facts]));
      expect(await scoreQuestion(model, { subgraph })).toBeCloseTo(expected, 4);
    }
    const reversed = createSubgraph(...facts.with(2, ['Cusco', 'capital', '?Bo']));
    expect(await scoreQuestion(model, { subgraph: reversed })).not.toBeCloseTo(expected, 2);
  });

  it('sees the answer only with answer encoding', async () => {
    const nodes = branching.subgraph.nodes.map((node) => ({ ...node, isAnswer: node.id === 'Dan' }));
    const change = async (preset: string) => {
      const model = new QuestionModel(createUntrainedModel(preset));
      return (
        (await scoreQuestion(model, {})) - (await scoreQuestion(model, { subgraph: { ...branching.subgraph, nodes } }))
      );
    };
    expect(await change('mhqg')).toBe(0);
    expect(await change('mhqg-ae')).not.toBeCloseTo(0, 3);
  });
});

describe('a model directory', () => {
  async function saveTestModel(file = 'model.json', edit = (text: string) => text) {
    const directory = createTempDirectory();
    await saveModel(directory, createUntrainedModel('best'), {});
    writeFileSync(join(directory, file), edit(readFileSync(join(directory, file), 'latin1')), 'latin1');
    return directory;
  }

  it('round-trips the model', async () => {
    const loaded = await QuestionModel.load(await saveTestModel());
    expect(await scoreQuestion(loaded, {})).toBe(
      await scoreQuestion(new QuestionModel(createUntrainedModel('best')), {}),
    );
  });

  it('holds 16-bit weights in half the bytes, each within a 256th of itself', async () => {
    const [model, directory] = [createUntrainedModel('best'), createTempDirectory()];
    await saveModel(directory, model, {}, true);
    const { weights } = await readModel(directory);
    for (const [name, { data }] of model.weights) {
      const read = weights.get(name)?.data ?? [];
      expect(data.every((value, i) => Math.abs(read[i] - value) <= Math.abs(value) / 256)).toBe(true);
    }
    const [half, whole] = [directory, await saveTestModel()].map(
      (path) => statSync(join(path, 'weights.safetensors')).size,
    );
    expect(half / whole).toBeCloseTo(0.5, 1);
  });

  it.each([
    ['model.json', (text: string) => text.slice(0, 99), /model\.json is damaged/],
    ['model.json', (text: string) => text.replace('"version": 1', '"version": 3'), /version 3.*Update Querist/],
    ['model.json', (text: string) => text.replace('"width": 32', '"width": 64'), /does not match/],
    ['model.json', (text: string) => text.replace('"owner"', '"other"'), /does not match/],
    ['weights.safetensors', (text: string) => `${text.slice(0, -4)}oops`, /weights\.safetensors is damaged/],
  ])('explains a changed %s (%#)', async (file, edit, message) => {
    const loading = QuestionModel.load(await saveTestModel(file, edit));
    await expect(loading).rejects.toMatchObject({ name: 'InputError', message: expect.stringMatching(message) });
  });

  it('reports a directory that contains no model', async () => {
    await expect(QuestionModel.load(createTempDirectory())).rejects.toThrow(/is not a model/);
  });
});
