// Decoding speed beside PyTorch and CTranslate2: the same trained mhqg-ae at the paper's size, beam 10, one thread each,
// in turns. Loading is not timed. The scores show that all three do the same work.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Example } from '../src/common/index.ts';
import { bleu4 } from '../src/ml/metrics/index.ts';
import { QuestionModel, readModel } from '../src/ml/model/index.ts';
import { unmaskNames } from '../src/ml/model/tokens.ts';
import { type BenchContext, timePeer } from './context.ts';
import { type Duration, describeSpeed, measureDuration, serializeForPeer } from './model-peers.ts';
import { describeScores, getFullSizeModel, readSplit } from './models.ts';

const ROUNDS = 3;
const PROMPTS = 128;
/** Separating two close BLEU scores needs more examples than timing does. */
const SCORED = 1000;
const DEFAULT = 'Querist, default';
const EXACT = 'Querist fp32';
const PEERS = ['pytorch', 'ctranslate2'];

export async function run(context: BenchContext): Promise<void> {
  const directory = getFullSizeModel(context, 'wq');
  const stored = await readModel(directory);
  const { config } = stored;
  const scored = (await readSplit(context, 'wq', 'dev')).slice(0, SCORED);
  const examples = scored.slice(0, PROMPTS);
  // Every engine gets prompts batched by length.
  examples.sort((a, b) => a.subgraph.edges.length - b.subgraph.edges.length);
  const encoded = examples.map((example) => config.encodeExample(example));
  const promptFile = join(context.scratch, 'prompts.json');
  writeFileSync(promptFile, JSON.stringify(encoded.map((singleThread) => serializeForPeer(config, singleThread))));

  const [rounded, exact] = [undefined, false].map((int8) => new QuestionModel(stored, { threads: 1, int8 }));
  const createWriter =
    (model: QuestionModel, bestOnly: boolean) =>
    async (prompts: Example[]): Promise<string[]> =>
      (await model.word(prompts, { bestOnly })).map(([best]) => best.text);
  // The first is the default of `querist write`. The second prunes no hypothesis, like the peers.
  const writers = {
    [DEFAULT]: createWriter(rounded, true),
    'Querist int8, whole beam': createWriter(rounded, false),
    [EXACT]: createWriter(exact, false),
  };
  for (const write of Object.values(writers)) await write(examples.slice(0, 1));
  const rounds: Record<string, Duration[]> = Object.fromEntries(
    [...Object.keys(writers), ...PEERS].map((name) => [name, []]),
  );
  const questions: Record<string, string[]> = {};
  for (let round = 0; round < ROUNDS; round++) {
    for (const [engine, write] of Object.entries(writers)) {
      const decodePrompts = async (): Promise<void> => {
        questions[engine] = await write(examples);
      };
      rounds[engine].push(await measureDuration(decodePrompts));
    }
    for (const engine of PEERS) {
      const result = JSON.parse(
        timePeer(context, 'decoding.py', [directory, promptFile, engine, context.scratch]).stdout,
      );
      const detokenize = (id: number): string => config.vocabularies.words.symbols[id];
      questions[engine] = result.questions.map((ids: number[], i: number) =>
        unmaskNames(ids.map(detokenize), encoded[i].names),
      );
      rounds[engine].push(result);
    }
  }

  const references = examples.map(({ question }) => question);
  for (const [engine, own] of Object.entries(questions)) {
    const same = own.filter((question, index) => question === questions[EXACT][index]).length;
    const quality = `BLEU-4 ${bleu4(own, references).toFixed(2)}; ${same} of ${PROMPTS} as Querist fp32's`;
    context.report(`${engine}: questions`, `${describeSpeed(PROMPTS, rounds[engine], rounds[DEFAULT])}; ${quality}`);
  }
  for (const engine of [DEFAULT, EXACT] as const) {
    context.report(`${engine}: dev`, describeScores(await writers[engine](scored), scored));
  }
  await Promise.all([rounded.release(), exact.release()]);
}
