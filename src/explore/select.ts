// Thresholding. It needs no model and no file, so that a page can apply it again each time a slider moves.
// It is monotonic: without `top`, raising a threshold only removes questions.
import { parseOptions } from '../common/index.ts';
import { type SelectOptions, selectOptionsSchema } from './options.ts';
import { extractKeywords, isEnglish, isQuestion } from './question-text.ts';
import { type Linked, MAX_QUESTION_LENGTH, type Rejection, type Scored, type Verdict } from './record.ts';

/** The paper's t_rel and t_flu. */
export interface Thresholds {
  relevance: number;
  /** The higher threshold for a question that names nothing in the graph. */
  unlinkedRelevance: number;
  /** The threshold for one that names only places, which occur in every domain. By default `relevance`. */
  placeRelevance?: number;
  fluency: number;
}

type Selectable = Scored & Verdict & Partial<Linked>;

/** For each value, the share of `values` below it. */
function computePercentiles(values: number[]): number[] {
  const ranks = new Map<number, number>();
  for (const [rank, value] of values.toSorted((a, b) => a - b).entries()) ranks.getOrInsert(value, rank);
  return values.map((value) => (ranks.get(value) ?? 0) / values.length);
}

function rankQuestions<Item extends Scored>(items: Item[], rankBy: string): Item[] {
  const relevance = computePercentiles(items.map((item) => item.relevance));
  const fluency = computePercentiles(items.map((item) => item.fluency ?? Number.MAX_VALUE));
  const scores =
    rankBy === 'both' ? relevance.map((r, i) => Math.min(r, fluency[i])) : rankBy === 'fluency' ? fluency : relevance;
  return [...items.keys()].sort((a, b) => scores[b] - scores[a]).map((i) => items[i]);
}

/** The effective thresholds: those that `options` set, else the calibrated ones, or none with `top`. */
export function computeThresholds(calibrated: Thresholds, options: SelectOptions): Required<Thresholds> {
  const { top, minRelevance, minUnlinkedRelevance, minFluency } = options;
  const relevance = minRelevance ?? (top ? -Infinity : calibrated.relevance);
  // A stricter threshold falls with `relevance`, and rises once `relevance` passes it.
  const adjust = (stricter = calibrated.relevance): number =>
    top ? relevance : Math.max(relevance, stricter - Math.max(0, calibrated.relevance - relevance));
  return {
    relevance,
    unlinkedRelevance: minUnlinkedRelevance ?? adjust(calibrated.unlinkedRelevance),
    placeRelevance: adjust(calibrated.placeRelevance),
    fluency: minFluency ?? (top ? -Infinity : calibrated.fluency),
  };
}

function findRejection(
  item: Selectable,
  minimum: Required<Thresholds>,
  calibrated: Thresholds,
  lang: string,
): Rejection | undefined {
  const { question, seed, source, relevance, fluency, slip, mentions, placesOnly, answered } = item;
  if (question.length > MAX_QUESTION_LENGTH) return 'too-long';
  // A seed, or a question that the graph answers, is rejected only by a threshold above the calibrated one.
  const isTrusted = source === 'seed' || answered;
  const linkedMinimum = placesOnly ? minimum.placeRelevance : minimum.relevance;
  const minRelevance = mentions?.length === 0 ? minimum.unlinkedRelevance : linkedMinimum;
  if (relevance < minRelevance && (!isTrusted || minimum.relevance > calibrated.relevance)) return 'off-topic';
  if (source !== 'seed' && isEnglish(seed, lang) && !isQuestion(question)) return 'not-a-question';
  if (slip && !isTrusted) return 'ungrammatical';
  const isFluent = (fluency ?? Infinity) >= minimum.fluency;
  return isFluent || (isTrusted && minimum.fluency <= calibrated.fluency) ? undefined : 'not-fluent';
}

/** Maps each near-duplicate to the wording that replaces it. The choice depends on no threshold that the user sets. */
function findDuplicates(items: readonly Selectable[], calibrated: Thresholds, lang: string): Map<Selectable, string> {
  const defaults = computeThresholds(calibrated, {});
  const isRejected = (item: Selectable): number => (findRejection(item, defaults, calibrated, lang) ? 1 : 0);
  const duplicates = new Map<Selectable, string>();
  for (const group of Map.groupBy(items, ({ question }) => extractKeywords(question)).values()) {
    const [best, ...rest] = group.sort(
      (a, b) => +b.found - +a.found || isRejected(a) - isRejected(b) || (b.fluency ?? 0) - (a.fluency ?? 0),
    );
    for (const item of rest) duplicates.set(item, best.question);
  }
  return duplicates;
}

/** Returns every question, in order; those that fail say why in `rejected`. It can be applied to its own result. */
export function select<Item extends Selectable>(
  scored: readonly Item[],
  calibrated: Thresholds,
  options: SelectOptions = {},
): Item[] {
  const { top, rankBy, foundOnly, filter, lang } = parseOptions(selectOptionsSchema, options);
  const minimum = computeThresholds(calibrated, options);
  const duplicates = findDuplicates(filter ? scored : [], calibrated, lang);

  function getVerdict(item: Item): Verdict {
    if (foundOnly && !item.found) return { rejected: 'not-found' };
    const rejected = filter ? findRejection(item, minimum, calibrated, lang) : undefined;
    if (rejected) return { rejected };
    return duplicates.has(item) ? { rejected: 'near-duplicate', duplicateOf: duplicates.get(item) } : {};
  }

  const selected = scored.map((item) => {
    const { rejected: _rejected, duplicateOf: _duplicateOf, ...fields } = item;
    return { ...fields, ...getVerdict(item) } as Item;
  });
  if (top) {
    const kept = selected.filter((item) => !item.rejected);
    for (const item of rankQuestions(kept, rankBy).slice(top)) item.rejected = 'below-top';
  }
  return selected;
}
