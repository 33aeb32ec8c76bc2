import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { Vectors } from '../../src/ml/embeddings/index.ts';
import { QuestionModel, readModel } from '../../src/ml/model/index.ts';
import { PRESETS, type TrainOptions, train } from '../../src/training/index.ts';
import { createInitialModel } from '../../src/training/initialization.ts';
import { findBestLengthFactor } from '../../src/training/length-factor.ts';
import { getLearningRate } from '../../src/training/trainer.ts';
import { createToyExamples, TINY } from '../ml/toy.ts';
import { createTempDirectory } from '../support/index.ts';

const dev = createToyExamples(20, 2);

function run({ settings, ...options }: Partial<TrainOptions> = {}): TrainOptions {
  const data = { train: createToyExamples(320, 1), dev, output: createTempDirectory(), threads: 1 };
  return { ...data, settings: { ...TINY, epochs: 2, ...settings }, ...options };
}

async function collectWordings(directory: string, examples = dev) {
  const model = await QuestionModel.load(directory, { threads: 1 });
  return (await model.word(examples)).map(([best]) => best.text);
}

const generateQuestions = (examples: typeof dev) => examples.map(({ question }) => question);
const QUICK = { epochs: 20, learningRate: 0.01, dropout: 0.05 };

describe('learning a toy task', () => {
  it('mhqg-ae generates questions for unseen entities by predicate, answer and level', async () => {
    const options = run({ preset: 'mhqg-ae', settings: { epochs: 30, learningRate: 0.5, warmupSteps: 100 } });
    await train(options);
    expect(await collectWordings(options.output)).toEqual(generateQuestions(dev));
  });

  it('best copies the words of a predicate that it never saw, and fine-tuning teaches it new ones', async () => {
    const predicates = Array.from({ length: 400 }, (_, index) => `p${index}`);
    const options = run({ train: createToyExamples(320, 1, predicates), settings: QUICK });
    await train(options);
    const unseen = createToyExamples(20, 3, ['zookeeper']);
    expect(await collectWordings(options.output, unseen)).toEqual(generateQuestions(unseen));

    const rewordExamples = (count: number, seed: number) =>
      createToyExamples(count, seed, ['captain']).map((one) => ({
        ...one,
        question: one.question.replace('captain', 'skipper'),
      }));
    const tuning = run({ from: options.output, train: rewordExamples(200, 4), dev: rewordExamples(10, 5) });
    await train({ ...tuning, settings: { learningRate: 0.005 } });
    expect(await collectWordings(tuning.output, tuning.dev)).toEqual(generateQuestions(tuning.dev));
  });
});

describe('a run', () => {
  it('keeps the epoch with the lowest dev perplexity', async () => {
    const contrary = dev.map((example) => ({ ...example, level: example.level === 'easy' ? 'hard' : 'easy' }));
    const options = run({ dev: contrary, settings: { ...QUICK, epochs: 10, keep: 'perplexity' } });
    const { kept, curve } = await train(options);
    expect(kept?.devPerplexity).toBe(Math.min(...curve.map(({ devPerplexity }) => devPerplexity ?? Infinity)));
    expect(kept?.epoch).toBeLessThan(10);
    const scores = await (await QuestionModel.load(options.output)).score(contrary);
    const total = (key: 'logProbability' | 'length') => scores.reduce((sum, score) => sum + score[key], 0);
    expect(Math.exp(-total('logProbability') / total('length'))).toBeCloseTo(kept?.devPerplexity ?? 0, 3);
  });

  it('leaves a usable model at the timeout, and resumes to the same result', async () => {
    const [whole, paused] = [run(), run()];
    await train(whole);
    expect(await train({ ...paused, maxMinutes: 0 })).toMatchObject({ finished: false });
    expect(await collectWordings(paused.output, dev.slice(0, 1))).toHaveLength(1);
    expect(await train(paused)).toMatchObject({ finished: true });
    expect(readdirSync(paused.output)).toEqual(['loss.csv', 'model.json', 'weights.safetensors']);
    for (const file of readdirSync(whole.output)) {
      expect(readFileSync(join(paused.output, file)).equals(readFileSync(join(whole.output, file)))).toBe(true);
    }
  });

  it("replaces another run's work only when told to", async () => {
    const options = run({ maxMinutes: 0 });
    await train(options);
    await expect(train({ ...options, seed: 1 })).rejects.toThrow(/holds another unfinished run/);
    await train({ ...options, maxMinutes: undefined });
    const before = await readModel(options.output);
    await expect(train({ ...options, seed: 1 })).rejects.toThrow(/holds another model/);
    await train({ ...options, seed: 1, overwrite: true });
    expect((await readModel(options.output)).weights.get('words')).not.toEqual(before.weights.get('words'));
  });

  it.each([
    [{ preset: 'toString' }, /no preset "toString"/],
    [{ settings: { depth: 3 } }, /no setting "depth"/],
    [{ settings: { heads: 5 } }, /multiple of heads/],
    [{ settings: { width: 2048, feedForward: 8192, encoderLayers: 24 } }, /million weights at most/],
    [{ dev: [] }, /dev set is empty/],
    [{ dev: [{ ...dev[0], question: ' ' }] }, /has no question/],
  ])('refuses %j', async (changes, message) => {
    const options = run({ output: join(createTempDirectory(), 'new'), ...(changes as Partial<TrainOptions>) });
    await expect(train(options)).rejects.toMatchObject({ name: 'InputError', message: expect.stringMatching(message) });
    expect(existsSync(options.output)).toBe(false);
  });
});

it("follows the paper's schedule: up for 800 steps, then down with the square root", () => {
  const rate = (step: number) => getLearningRate(step, 1e6, PRESETS['mhqg-ae']);
  expect(rate(800)).toBeCloseTo(2 / Math.sqrt(512 * 800), 9);
  expect([rate(400) / rate(800), rate(3200) / rate(800)]).toEqual([expect.closeTo(0.5), expect.closeTo(0.5)]);
});

it("starts embeddings from an id's vector, or else from the mean of its words", async () => {
  const vectors = new Vectors(['/x/owner', 'birth', 'place'], 2, Float32Array.of(0, -3, 2, 0, 0, 2));
  const examples = createToyExamples(20, 1, ['/x/owner', 'birthPlace']);
  const { config, weights } = await createInitialModel(examples, { preset: 'mhqg', settings: TINY, vectors });
  const angle = (predicate: string) => {
    const [x, y] = weights.get('predicates')?.data.subarray(2 * config.vocabularies.predicates.id(predicate)) ?? [];
    return Math.atan2(y, x) / Math.PI;
  };
  expect([angle('/x/owner'), angle('birthPlace')]).toEqual([-0.5, 0.25]);
});

describe('the length factor', () => {
  it('moves towards the length that people write, and only if that helps', () => {
    const short = 'who is the first wife of the last king of france';
    const long = `${short} now`;
    const samples = [
      [
        { text: short, count: 7 },
        { text: long, count: 3 },
      ],
    ];
    expect(findBestLengthFactor(samples, [short])).toBe(1);
    expect(findBestLengthFactor(samples, [long])).toBeGreaterThan(1);
  });

  it('is stored with a model that had enough dev examples', async () => {
    const options = run({ dev: createToyExamples(200, 2), settings: { ...QUICK, epochs: 3, samples: 4 } });
    await train(options);
    expect((await readModel(options.output)).config.settings.lengthFactor).toBeGreaterThan(0.8);
  });
});
