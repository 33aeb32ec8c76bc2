// A logistic model of where one system fails, fitted to its graded replies. It is plain data, so workers can share it.
import { FUNCTION_WORDS, toFoldedWords } from '../../common/english/index.ts';
import { type FailureModel, InputError, type Question } from '../../common/index.ts';
import { fitLogistic, hashFeatures } from '../../ml/logistic/index.ts';
import type { Profile } from '../../schema/index.ts';

export interface GradedQuestion {
  question: Question;
  verdict: string;
}

const MIN_GRADED_COUNT = 20;
const TRAINING = { epochs: 12, learningRate: 0.25 };
/** A hard question is predicted to fail this many times as often as the average one, or at the maximum rate. */
const TARGET = { ratio: 2.2, maxRate: 0.85 };
/** At least this share of the graded questions counts as hard, so that new questions stay varied. */
const MIN_HARD_SHARE = 0.1;
const MIN_REPORTED_COUNT = 8;
const MAX_FINDINGS = 4;
const BIAS = 'all questions';

export function listPredicateLabels({ facts }: Question): string[] {
  return [...new Set(facts.map(([, predicate]) => predicate))];
}

function describePopularity(profile: Profile | undefined, iri: string | undefined, role: string): string[] {
  const node = profile && iri ? profile.graph.terms.findIri(iri) : -1;
  if (!profile || node < 0) return [];
  const lowerBound = 2 ** Math.floor(Math.log2(profile.getDegree(node)));
  return [`questions whose ${role} is in ${lowerBound} to ${2 * lowerBound - 1} facts`];
}

/** The share of the question's content words that its last fact, which holds the answer, repeats. */
function describeOverlap({ question, facts }: Question): string {
  const factWords = new Set(toFoldedWords(facts.at(-1)?.join(' ') ?? ''));
  const words = toFoldedWords(question).filter((word) => !FUNCTION_WORDS.has(word));
  const overlap = words.filter((word) => factWords.has(word)).length / (words.length || 1);
  return `questions that share ${overlap < 1 / 3 ? 'few' : overlap < 2 / 3 ? 'some' : 'most'} of their words with the fact that answers them`;
}

/** Each feature is named in words that a report can show. */
function listFeatures(profile: Profile | undefined, question: Question): string[] {
  const { shape, hops, answers, mentions } = question;
  return [
    BIAS,
    `questions of the shape ${shape}`,
    `questions of ${hops} ${hops === 1 ? 'hop' : 'hops'}`,
    `questions with ${['no answer', 'one answer'][answers.length] ?? 'several answers'}`,
    `questions that ask for ${answers[0]?.datatype ? 'a value' : 'a name'}`,
    describeOverlap(question),
    ...listPredicateLabels(question).map((label) => `questions about "${label}"`),
    ...describePopularity(profile, answers[0]?.value, 'answer'),
    ...describePopularity(profile, mentions[0]?.value, 'subject'),
  ];
}

function sumWeights(weights: FailureModel['weights'], features: string[]): number {
  return features.reduce((sum, feature) => sum + (weights[feature] ?? 0), 0);
}

export function isLikelyToFail({ weights, minScore }: FailureModel, profile: Profile, question: Question): boolean {
  return sumWeights(weights, listFeatures(profile, question)) >= minScore;
}

interface Example {
  features: string[];
  target: number;
}

function getFailureRate(examples: Example[]): number {
  return examples.reduce((sum, { target }) => sum + target, 0) / examples.length;
}

/** The log-odds of the target rate, lowered if too few graded questions reach it. */
function chooseMinScore(scores: number[], baseRate: number): number {
  const rate = Math.min(TARGET.maxRate, TARGET.ratio * baseRate);
  return Math.min(
    Math.log(rate / (1 - rate)),
    scores.toSorted((a, b) => b - a)[Math.floor(MIN_HARD_SHARE * scores.length)],
  );
}

function summarizeFailures(examples: Example[], weights: FailureModel['weights']): string {
  const baseRate = getFailureRate(examples);
  const formatRate = (own: Example[]): string => `${Math.round(100 * getFailureRate(own))}% of ${own.length}`;
  const findings = Object.keys(weights)
    .map((feature) => ({ feature, own: examples.filter(({ features }) => features.includes(feature)) }))
    .filter(
      ({ feature, own }) => own.length >= MIN_REPORTED_COUNT && weights[feature] > 0 && getFailureRate(own) > baseRate,
    )
    .sort((a, b) => weights[b.feature] * Math.sqrt(b.own.length) - weights[a.feature] * Math.sqrt(a.own.length))
    .slice(0, MAX_FINDINGS)
    .map(({ feature, own }) => `\n  ${formatRate(own)} ${feature}`);
  return `The system failed on ${formatRate(examples)} questions${findings.length ? ', and most often on:' : ', in no pattern.'}${findings.join('')}`;
}

/** `profile` gives the popularity of entities, where the graph is in memory. */
export function fitFailureModel(
  profile: Profile | undefined,
  graded: GradedQuestion[],
): { model: FailureModel; summary: string } {
  if (graded.length < MIN_GRADED_COUNT)
    throw new InputError(
      `hardFor needs at least ${MIN_GRADED_COUNT} questions that have replies, and got ${graded.length}.`,
    );
  const examples = graded.map(
    ({ question, verdict }): Example => ({
      features: listFeatures(profile, question),
      target: Number(verdict !== 'right'),
    }),
  );
  const baseRate = getFailureRate(examples);
  if (baseRate === 0)
    throw new InputError(
      'The system answered every question rightly, so its replies show no weakness. Try --difficulty hard.',
    );
  const hashed = fitLogistic(
    examples.map(({ features, target }) => ({ active: hashFeatures(features), target })),
    TRAINING,
  );
  const names = [...new Set(examples.flatMap(({ features }) => features))];
  const weights = Object.fromEntries(hashFeatures(names).map((index, position) => [names[position], hashed[index]]));
  const minScore = chooseMinScore(
    examples.map(({ features }) => sumWeights(weights, features)),
    baseRate,
  );
  return { model: { weights, minScore }, summary: summarizeFailures(examples, weights) };
}
