import {
  type GenerateOptions,
  generate,
  type Profile,
  type Question,
  type RunOptions,
  TooFewQuestionsError,
} from '../../src/index.ts';

export const SEED = Number(process.env.SEED ?? 31337);

/** As many questions as requested, or all there are. */
export async function generateUpTo(profile: Profile, options: GenerateOptions & RunOptions): Promise<Question[]> {
  const questions: Question[] = [];
  try {
    for await (const question of generate(profile, { seed: SEED, ...options })) questions.push(question);
  } catch (error) {
    if (!(error instanceof TooFewQuestionsError)) throw error;
  }
  return questions;
}

export function isCorrect({ answers }: Question, value: string): boolean {
  return answers.some((answer) => answer.value === value);
}

/** The mean of `outcomes` as a percentage, and their number. */
export function formatShare(outcomes: (boolean | number)[], decimals = 1): string {
  const total = outcomes.reduce((sum: number, outcome) => sum + Number(outcome), 0);
  return `${((100 * total) / outcomes.length).toFixed(decimals)}% of ${outcomes.length}`;
}
