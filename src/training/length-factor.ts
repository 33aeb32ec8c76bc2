// A model's samples are a few percent longer or shorter than the references, which costs a point of BLEU.
import type { Example, OnProgress } from '../common/index.ts';
import { bleu4 } from '../ml/metrics/index.ts';
import { createAgreementScorer, ModelConfig, QuestionModel, type StoredModel } from '../ml/model/index.ts';
import type { RuntimeOptions } from '../ml/nn/index.ts';

/** Fewer would fit noise, and more would only take longer. */
const DEV_EXAMPLES = { least: 200, most: 1000 };
/** Nearest to 1 first, since ties go to the first. */
const FACTORS = [1, 0.98, 1.02, 0.96, 1.04, 0.94, 1.06, 0.92, 1.08, 0.9, 1.1, 1.12];

export function findBestLengthFactor(
  samples: { text: string; count: number }[][],
  references: string[],
  drafts: (string | undefined)[] = [],
): number {
  const findFirstMaximum = (values: number[]): number => values.indexOf(Math.max(...values));
  const scores = samples.map((list, index) => createAgreementScorer(list, drafts[index]));
  const selectWordings = (factor: number): string[] =>
    samples.map((list, i) => list[findFirstMaximum(scores[i](factor))].text);
  return FACTORS[findFirstMaximum(FACTORS.map((factor) => bleu4(selectWordings(factor), references)))];
}

export async function fitLengthFactor(
  stored: StoredModel,
  { dev, device, threads, onProgress }: RuntimeOptions & { dev: Example[]; onProgress?: OnProgress },
): Promise<StoredModel> {
  const { settings, vocabularies, levels } = stored.config;
  if (dev.length < DEV_EXAMPLES.least) return stored;
  const examples = dev.filter((_, index) => index % Math.ceil(dev.length / DEV_EXAMPLES.most) === 0);
  const model = new QuestionModel(stored, { device, threads });
  const samples = await model.word(examples, {
    lengthFactor: 1,
    onProgress: (_, done, total) => onProgress?.('Fitting the length on dev', done, total),
  });
  await model.release();
  const references = examples.map(({ question }) => question);
  const lengthFactor = findBestLengthFactor(
    samples,
    references,
    examples.map(({ draft }) => draft?.text),
  );
  return { ...stored, config: new ModelConfig({ ...settings, lengthFactor }, vocabularies, levels) };
}
