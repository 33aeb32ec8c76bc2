// The paper's two presets at an equal, small size.
import type { BenchContext } from './context.ts';
import { reportFlip } from './level-flip.ts';
import { describeScores, getPaperModel, readTaggedSplit, writeQuestions } from './models.ts';

const SMALL = 'width=128,heads=4,feedForward=256,encoderLayers=2,decoderLayers=2,learningRate=1';

export async function run(context: BenchContext): Promise<void> {
  for (const set of ['pq', 'wq'] as const) {
    const test = await readTaggedSplit(context, set, 'test');
    for (const preset of ['mhqg', 'mhqg-ae']) {
      const model = getPaperModel(context, set, `small-${preset}`, [
        '--preset',
        preset,
        '--epochs',
        '6',
        '--set',
        SMALL,
      ]);
      const questions = await writeQuestions(model, test);
      context.report(`${set} ${preset}, 128 wide, 2+2 layers`, describeScores(questions, test));
      if (set === 'wq' && preset === 'mhqg-ae') await reportFlip(context, model, test, questions);
    }
  }
}
