import type { Example } from '../src/common/index.ts';
import { tokenize } from '../src/ml/metrics/index.ts';
import type { BenchContext } from './context.ts';
import { describeScores, writeQuestions } from './models.ts';

function describeFlip(easy: string[], hard: string[]): string {
  const changed = [...easy.keys()].filter((index) => easy[index] !== hard[index]);
  const [easyWords, hardWords] = [easy, hard].map((questions) => questions.map(tokenize));
  const computeMeanLength = (lists: string[][]): string => (lists.flat().length / lists.length).toFixed(2);
  const countWords = (test: (index: number) => boolean): number => changed.filter(test).length;
  const gains = new Map<string, number>();
  for (const word of hardWords.flat()) gains.set(word, (gains.get(word) ?? 0) + 1);
  for (const word of easyWords.flat()) gains.set(word, (gains.get(word) ?? 0) - 1);
  const words = [...gains].sort((a, b) => b[1] - a[1]).map(([word]) => word);
  return [
    `${changed.length} of ${easy.length} change`,
    `hard is longer in ${countWords((i) => hardWords[i].length > easyWords[i].length)}`,
    `shorter in ${countWords((i) => hardWords[i].length < easyWords[i].length)}`,
    `opens with another word in ${countWords((i) => hardWords[i][0] !== easyWords[i][0])}`,
    `mean tokens ${computeMeanLength(easyWords)} easy, ${computeMeanLength(hardWords)} hard`,
    `hard gains "${words.slice(0, 5).join(' ')}" and loses "${words.slice(-5).reverse().join(' ')}"`,
    ...changed.slice(0, 3).map((index) => `"${easy[index]}" becomes "${hard[index]}"`),
  ].join('; ');
}

/** What the difficulty input does. `questions` are the model's at each example's own level. */
export async function reportFlip(
  context: BenchContext,
  model: string,
  test: Example[],
  questions: string[],
): Promise<void> {
  const flipped = test.map((example) => ({ ...example, level: example.level === 'easy' ? 'hard' : 'easy' }));
  const others = await writeQuestions(model, flipped);
  const generateAtLevel = (level: string): string[] =>
    test.map((example, i) => (example.level === level ? questions : others)[i]);
  context.report('each level flipped', describeScores(others, test));
  context.report('easy against hard', describeFlip(generateAtLevel('easy'), generateAtLevel('hard')));
}
