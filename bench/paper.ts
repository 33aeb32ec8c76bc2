// Kumar et al.'s Table 2 at the paper's size, and what the difficulty input does.
import type { BenchContext } from './context.ts';
import { reportFlip } from './level-flip.ts';
import { describeScores, findMeteorJar, getFullSizeModel, readTaggedSplit, writeQuestions } from './models.ts';

export async function run(context: BenchContext): Promise<void> {
  for (const set of ['pq', 'wq'] as const) {
    const model = getFullSizeModel(context, set);
    const test = await readTaggedSplit(context, set, 'test');
    const questions = await writeQuestions(model, test);
    context.report(`${set} mhqg-ae, beam 10`, describeScores(questions, test, { meteorJar: findMeteorJar(context) }));
    if (set === 'wq') await reportFlip(context, model, test, questions);
  }
}
