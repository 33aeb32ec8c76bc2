// Scores do not depend on thresholds, and thresholds do not depend on the candidates. Each model has its own
// scale, so the default thresholds are calibrated on the seeds and on a reference set of out-of-domain
// questions.
import type { OnProgress } from '../common/index.ts';
import { findMissingArticle } from './articles.ts';
import { loadEmbeddedArticleWeights, loadReferenceQuestions } from './assets.ts';
import { computeCentroid, dot, normalizeVector } from './embedder.ts';
import { findGrammarRuleError } from './grammar-errors.ts';
import type { Models } from './models.ts';
import { isEnglish } from './question-text.ts';
import type { Candidate, Scored } from './record.ts';
import type { Thresholds } from './select.ts';

/** How far above the other topics a relevant question lies, in their standard deviations. */
const MARGIN = 2;
/** Naming nothing in the graph counts against a question: one on Saturn's moons is near a graph of invented planets. */
const UNLINKED_MARGIN = 4;
/**
 * The threshold's position between the reference median (0) and the seed median (1), by what a question
 * mentions.
 */
const INTERPOLATION = { linked: 0.5, placesOnly: 0.75, unlinked: 1 };
/** A normal distribution's quartiles are this many standard deviations apart. */
const IQR_PER_DEVIATION = 1.349;
/** The share of well-formed questions that may fall below the fluency threshold: a clean FAQ is worth a shorter one. */
const FLUENCY_QUANTILE = 0.3;
/** Fewer seeds than this lie near their own mean whatever they say. */
const MIN_SEEDS_FOR_INTERPOLATION = 50;
/** In a log of the domain, the share of the reference questions that a relevant one must outscore. */
const DOMAIN_LOG_QUANTILES = { linked: 0, unlinked: 0.95 };

export interface Scorer {
  thresholds: Thresholds;
  /** For a log that is mostly about the graph, where a question is in the domain unless it is clearly not. */
  domainLogThresholds: Thresholds;
  scoreRelevance(questions: string[], onProgress?: OnProgress): Promise<number[]>;
  score(candidates: readonly Candidate[], onProgress?: OnProgress): Promise<Scored[]>;
}

function computeQuantile(values: number[], share: number): number {
  return values.toSorted((a, b) => a - b)[Math.floor(share * (values.length - 1))];
}

/** Rounding hides floating-point differences between machines. */
const round = (value: number): number => Math.round(value * 1e4) / 1e4;

function calibrateRelevance(others: number[], seeds: number[], hasGraph: boolean): Omit<Thresholds, 'fluency'> {
  // The median and the quartiles, because some of the other questions may happen to be in the domain.
  const deviation = (computeQuantile(others, 0.75) - computeQuantile(others, 0.25)) / IQR_PER_DEVIATION;
  const [referenceMedian, seedMedian] = [computeQuantile(others, 0.5), computeQuantile(seeds, 0.5)];
  const span = seeds.length < MIN_SEEDS_FOR_INTERPOLATION ? 0 : seedMedian - referenceMedian;
  /**
   * At least `margin` deviations above the reference median, and `share` of the distance to the seed median.
   */
  const computeThreshold = (margin: number, share: number): number =>
    round(referenceMedian + Math.max(margin * deviation, share * span));
  // However broad the domain, a question as relevant as the typical seed is relevant.
  const relevance = Math.min(computeThreshold(MARGIN, INTERPOLATION.linked), seedMedian);
  if (!hasGraph) return { relevance, unlinkedRelevance: relevance };
  return {
    relevance,
    unlinkedRelevance: Math.min(1, computeThreshold(UNLINKED_MARGIN, INTERPOLATION.unlinked)),
    // A graph of footballers names France, yet a question on France's kings is not about football.
    placeRelevance: Math.min(computeThreshold(MARGIN, INTERPOLATION.placesOnly), seedMedian),
  };
}

/** Takes the seeds as the paper's in-domain data. */
export async function createScorer(
  seeds: readonly string[],
  { embedder, fluency, centre: center = true }: Models,
  { lang = 'en', hasGraph = false } = {},
): Promise<Scorer> {
  const references = await loadReferenceQuestions();
  const [seedVectors, referenceVectors] = [await embedder.embed(seeds), await embedder.embed(references)];
  // Directions are taken from the average question, or all that start "how do you" would seem to share a topic.
  const origin = computeCentroid(referenceVectors).map((value) => (center ? value : 0));
  const toDirection = (vector: Float32Array): Float32Array =>
    normalizeVector(vector.map((value, i) => value - origin[i]));
  const domain = toDirection(computeCentroid(seedVectors));
  const computeRelevance = (vector: Float32Array): number => round(dot(toDirection(vector), domain));
  const cache = new Map(seeds.map((seed, i) => [seed, computeRelevance(seedVectors[i])]));

  async function scoreRelevance(questions: string[], onProgress?: OnProgress): Promise<number[]> {
    const uncached = questions.filter((question) => !cache.has(question));
    for (const [i, vector] of (await embedder.embed(uncached, onProgress)).entries())
      cache.set(uncached[i], computeRelevance(vector));
    return questions.map((question) => cache.get(question) ?? 0);
  }

  const scoreFluency = (question: string, seed: string): number | null =>
    fluency.englishOnly && !isEnglish(seed, lang) ? null : round(fluency.score(question));

  const articleWeights = await loadEmbeddedArticleWeights();
  const findGrammarError = (question: string): string | undefined =>
    findGrammarRuleError(question) ?? findMissingArticle(articleWeights, question);

  const fluent = references.map((question) => round(fluency.score(question)));
  const referenceScores = referenceVectors.map(computeRelevance);
  const thresholds = {
    ...calibrateRelevance(referenceScores, seedVectors.map(computeRelevance), hasGraph),
    fluency: computeQuantile(fluent, FLUENCY_QUANTILE),
  };
  const capAtQuantile = (threshold: number, share: number): number =>
    Math.min(threshold, computeQuantile(referenceScores, share));
  return {
    thresholds,
    domainLogThresholds: {
      relevance: capAtQuantile(thresholds.relevance, DOMAIN_LOG_QUANTILES.linked),
      unlinkedRelevance: capAtQuantile(thresholds.unlinkedRelevance, DOMAIN_LOG_QUANTILES.unlinked),
      fluency: thresholds.fluency,
    },
    scoreRelevance,
    async score(candidates, onProgress): Promise<Scored[]> {
      const questions = candidates.map(({ question }) => question);
      const relevance = await scoreRelevance(questions, onProgress);
      return candidates.map((candidate, i) => ({
        ...candidate,
        relevance: relevance[i],
        fluency: scoreFluency(candidate.question, candidate.seed),
        slip: isEnglish(candidate.seed, lang) ? findGrammarError(candidate.question) : undefined,
      }));
    },
  };
}
