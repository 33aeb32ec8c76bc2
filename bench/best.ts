// The preset `best`, trained on the train split alone and given no difficulty tags.
import type { BenchContext } from './context.ts';
import { describeScores, findMeteorJar, getTrainedModel, readSplit, writeQuestions } from './models.ts';

/** JointGT splits on spaces alone, and the references have a space before punctuation and before 's. */
const tokenizeLikeReferences = (question: string): string => question.replace(/'s\b|[?!]|[,:;](?= )|\.$/g, ' $&');

export async function run(context: BenchContext): Promise<void> {
  for (const set of ['pq', 'wq'] as const) {
    const [train, test] = [await readSplit(context, set, 'train'), await readSplit(context, set, 'test')];
    for (const seed of ['1', '2']) {
      const model = getTrainedModel(context, set, `best-${seed}`, ['--preset', 'best', '--seed', seed]);
      const questions = await writeQuestions(model, test);
      const name = `${set} best, seed ${seed}`;
      context.report(name, describeScores(questions, test, { meteorJar: findMeteorJar(context) }));
      context.report(
        `${name}, JointGT's protocol`,
        describeScores(questions.map(tokenizeLikeReferences), test, { protocol: 'jointgt' }),
      );
      context.report(`${name}, unseen subgraphs`, describeScores(questions, test, { unseenIn: train }));
    }
  }
}
