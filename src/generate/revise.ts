// Changes to one question of a saved set that keep the guarantees.
import { containsPhrase, toFoldedWords } from '../common/english/index.ts';
import {
  type GenerateOptions,
  hashText,
  type Labelled,
  LEVELS,
  type Question,
  Random,
  TooFewQuestionsError,
} from '../common/index.ts';
import { selectLanguagePack } from '../language/index.ts';
import { type Profile, toNameKey } from '../schema/index.ts';
import { type Candidate, hashQuestionText } from './candidate.ts';
import { buildChoices, isMisspelling } from './distractors/index.ts';
import { generate } from './generate.ts';
import { MAX_QUIZ_SIZE, QuizConstraints } from './quiz-constraints.ts';
import type { RunOptions } from './run.ts';

const DISTRACTOR_ATTEMPTS = 60;
const REPLACEMENT_CANDIDATES = 40;

function areSimilarLabels(a: string, b: string): boolean {
  if (/\d/.test(a + b)) return a === b;
  const [x, y] = [toFoldedWords(a), toFoldedWords(b)];
  return isMisspelling(toNameKey(a), toNameKey(b)) || containsPhrase(x, y) || containsPhrase(y, x);
}

/**
 * A distractor that is unlike the question's choices, from the sampler that drew them. One in `rejectedLabels` is
 * returned only if no other is found.
 */
export async function redrawDistractor(
  profile: Profile,
  question: Question,
  rejectedLabels: string[] = [],
): Promise<Labelled | undefined> {
  const { recoverInstance } = await import('./instances/recover.ts');
  const instance = recoverInstance(profile, question);
  if (!instance) return undefined;
  const { choices = [], answers, difficulty } = question;
  const options = {
    count: choices.length,
    random: new Random(hashText(JSON.stringify([choices, rejectedLabels]))),
    pack: selectLanguagePack(profile),
    questionWords: toFoldedWords(question.question),
  };
  let fallback: Labelled | undefined;
  for (let attempt = 0; attempt < DISTRACTOR_ATTEMPTS; attempt++) {
    // A higher level draws only the values nearest to the answer, which may all be in use.
    const level = attempt < DISTRACTOR_ATTEMPTS / 2 ? difficulty.level : LEVELS[0];
    for (const drawn of buildChoices(instance, answers, { ...options, level }) ?? []) {
      const isUsed = ({ value, label }: Labelled): boolean =>
        value === drawn.value || areSimilarLabels(label, drawn.label);
      if (choices.some(isUsed) || answers.some(isUsed)) continue;
      if (!rejectedLabels.includes(drawn.label)) return drawn;
      fallback ??= drawn;
    }
  }
  return fallback;
}

function toCandidate(question: Question): Candidate {
  const { id, question: text, difficulty, shape } = question;
  const textHash = hashQuestionText(text);
  const binaryGroup = shape === 'yes-no' ? 'yes' : undefined;
  const json = JSON.stringify(question);
  return { id, textHash, templateKey: textHash, level: difficulty.level, binaryGroup, row: -1, json };
}

/** A new question, of `replaced`'s level if there is one, that neither reveals an answer of `others` nor is revealed by them. */
export async function findReplacement(
  profile: Profile,
  replaced: Question,
  others: Question[],
  options: GenerateOptions & Pick<RunOptions, 'exclude'>,
): Promise<Question | undefined> {
  const candidates: Question[] = [];
  const overrides = { count: REPLACEMENT_CANDIDATES, seed: hashText(replaced.id), paired: false, variants: undefined };
  try {
    for await (const question of generate(profile, { ...options, ...overrides, threads: 1 })) candidates.push(question);
  } catch (error) {
    if (!(error instanceof TooFewQuestionsError)) throw error;
  }
  const hasSameLevel = ({ difficulty }: Question): number => Number(difficulty.level === replaced.difficulty.level);
  candidates.sort((a, b) => hasSameLevel(b) - hasSameLevel(a));
  if (others.length >= MAX_QUIZ_SIZE) return candidates[0];
  const constraints = new QuizConstraints(others.length + 1);
  for (const other of [replaced, ...others]) constraints.tryAdd(toCandidate(other), 0);
  const findAllowed = (strictness: 1 | 2): Question | undefined =>
    candidates.find((candidate) => constraints.tryAdd(toCandidate(candidate), strictness));
  return findAllowed(2) ?? findAllowed(1);
}
