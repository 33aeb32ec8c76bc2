// How well the offline estimator agrees with the easy and hard tags that Kumar et al. got from TAGME and Wikipedia.
import { labelLevels } from '../src/training/index.ts';
import type { BenchContext } from './context.ts';
import { readTaggedSplit } from './models.ts';
import { computeAreaUnderCurve } from './support/area-under-curve.ts';

export async function run(context: BenchContext): Promise<void> {
  const { report } = context;
  const [train, dev, test] = await Promise.all(
    ['train', 'dev', 'test'].map((split) => readTaggedSplit(context, 'wq', split)),
  );
  const easyShare = train.filter(({ level }) => level === 'easy').length / train.length;
  const isHard = test.map(({ level }) => level === 'hard');
  const scores = (await labelLevels(train, [...dev, ...test], { easyShare })).slice(-test.length);

  const computeShare = (flags: boolean[]): number => flags.filter(Boolean).length / flags.length;
  const saysHard = test.map(({ level }) => level === 'hard');
  const agreement = computeShare(saysHard.map((flag, index) => flag === isHard[index]));
  const chanceAgreement =
    computeShare(isHard) * computeShare(saysHard) + (1 - computeShare(isHard)) * (1 - computeShare(saysHard));
  const [hard, easy] = [true, false].map((expected) => scores.filter((_, index) => isHard[index] === expected));
  report("share of the paper's training tags that are easy", easyShare.toFixed(3));
  report(
    `agreement on the ${test.length} test examples, and by chance`,
    `${agreement.toFixed(3)}, ${chanceAgreement.toFixed(3)}`,
  );
  report("Cohen's kappa", ((agreement - chanceAgreement) / (1 - chanceAgreement)).toFixed(3));
  report("area under the ROC curve of the estimator's score", computeAreaUnderCurve(hard, easy).toFixed(3));
}
