// Decides which questions an analyzed predicate may take part in, and makes its lexicon entry.
import { FUNCTION_WORDS, isNoun, toNoun } from '../../../common/english/index.ts';
import { type PredicateEntry, QUESTION_USES, type QuestionUse } from '../../../common/index.ts';
import type { Annotated, PredicateSummary } from '../../annotator.ts';
import { extractRelationalNoun } from '../../phrasing/index.ts';
import { MIN_CONFIDENCE } from '../../resolve.ts';
import { NEEDS_UNIT } from '../rules.ts';
import { isOrdered, type PredicateAnalysis } from './analysis.ts';
import type { ColumnPrediction } from './model.ts';
import type { ScoredCandidate } from './wording.ts';

/**
 * The probability from which a predicate is asked. A code is rarely worth asking for, where a link between two named
 * things nearly always is.
 */
const MIN_PROBABILITY = { code: 0.8, link: 0.3, boolean: 0.6, other: 0.55 };
/** For a measure that is only ranked. */
const MIN_ORDERING_PROBABILITY = 0.65;
/** For a curated sentence, and for a plain noun whose values are names or categories. */
const FAMILIAR_LENIENCY = 0.2;
/** The probability of `answer`, among the roles other than `skip`, from which a value is no clue. */
const MIN_ANSWER_SHARE = { link: 0.85, other: 0.6 };
const MIN_PERSON_PROBABILITY = 0.8;
const CONNECTION_LABEL = /\b(?:connection|link|edge|adjacency|tie)s?$/;
const CONNECTION_WORDING = { says: ['#X# is connected to #Y#'], symmetric: true };
/** Under `CURATED_CONFIDENCE`, which marks a sentence that was written for its label. */
const MAX_CONFIDENCE = 0.89;

/** Whether a question may state the value to identify its subject. */
export function isClue({ role }: ColumnPrediction, { valueKind }: PredicateSummary): boolean {
  const minAnswerShare = MIN_ANSWER_SHARE[valueKind === 'entity' ? 'link' : 'other'];
  return valueKind === 'boolean' || role.answer / (1 - role.skip) < minAnswerShare;
}

/** `leniency` is subtracted from the thresholds. */
export function listAllowedUses(analysis: PredicateAnalysis, leniency: number): QuestionUse[] {
  const { predicate, prediction, valueType, best } = analysis;
  if (!best) return [];
  const kind =
    predicate.valueKind === 'entity' ? 'link' : valueType === 'code' || valueType === 'boolean' ? valueType : 'other';
  const isPlainNoun = kind === 'other' && /^(entity|category)$/.test(valueType ?? '') && isNoun(best.label);
  const isFamiliar = isPlainNoun || (best.isCurated && !isOrdered(valueType));
  const threshold = MIN_PROBABILITY[kind] - leniency - (isFamiliar ? FAMILIAR_LENIENCY : 0);
  const lacksUnit =
    predicate.valueKind === 'number' && valueType !== 'year' && !best.unit && NEEDS_UNIT.test(best.label);
  const isUnderstood = best.uses.forward >= threshold || (kind === 'link' && !!best.isCurated);
  const minOrdering = isUnderstood ? threshold : MIN_ORDERING_PROBABILITY - leniency;
  // "Which has the later year?" does not say what happened.
  const isRankable = isOrdered(valueType) && !/^(date|year)$/.test(extractRelationalNoun(best.says) ?? '');
  const isRanked = isRankable && (best.uses.ordering >= minOrdering || (lacksUnit && !!best.isCurated));
  // A number that can be ranked only lacks a unit.
  const isForward = (isUnderstood && !lacksUnit) || (leniency > 0 && isRanked);
  return QUESTION_USES.filter((use) => {
    if (use === 'ordering') return isRanked;
    if (use === 'forward' || !isForward) return isForward;
    return isClue(prediction, predicate) && (kind === 'link' || best.uses[use] >= threshold * best.uses.forward);
  });
}

function describeWording(best: ScoredCandidate, prediction: ColumnPrediction): PredicateEntry {
  const { label, says, object, unit, scale, details } = best;
  const relationalNoun = extractRelationalNoun(says);
  const noun = [relationalNoun, object].find((text) => text && !FUNCTION_WORDS.has(toNoun(text).head));
  const isPerson = !noun && prediction.columnType.person >= MIN_PERSON_PROBABILITY;
  const nouns = { object: object ?? (isPerson ? 'person' : undefined), objectRole: relationalNoun && noun };
  const labelNoun = noun ?? details?.says?.map(extractRelationalNoun).find(Boolean);
  return { label, says: [says], unit, scale, ...nouns, ...details, noun: labelNoun };
}

/** A table of connections between things of one class lists each pair once, so the link holds both ways. */
function describeConnection({ predicate, best }: PredicateAnalysis): PredicateEntry | undefined {
  const isMutual = CONNECTION_LABEL.test(best?.label ?? '') && predicate.subjectClass === predicate.objectClass;
  return isMutual && predicate.valueKind === 'entity'
    ? { ...CONNECTION_WORDING, object: undefined, objectRole: undefined, noun: undefined }
    : undefined;
}

export function createPredicateEntry(analysis: PredicateAnalysis, leniency: number): Annotated<PredicateEntry> {
  const { prediction, valueType, best, fallback = '#Y# is the value of #X#' } = analysis;
  // A source with little else is asked for its codes too. Sampling draws them last.
  if (!best && leniency > 0 && valueType === 'code' && analysis.fallback)
    return { says: [fallback], valueType, role: 'answer', confidence: { says: MIN_CONFIDENCE } };
  // Without confidence, the sentence is only a suggestion for the user's lexicon.
  if (!best) return { says: [fallback], valueType, confidence: { says: 0 } };
  const uses = listAllowedUses(analysis, leniency);
  const [min, max] = uses.length ? [MIN_CONFIDENCE, MAX_CONFIDENCE] : [0, MIN_CONFIDENCE - 0.01];
  const probability = uses.join() === 'ordering' ? best.uses.ordering : best.uses.forward;
  const isTrusted = best.isCurated && analysis.predicate.valueKind === 'entity';
  const confidence = { says: isTrusted ? max : Math.min(max, Math.max(min, probability)) };
  const wording = { ...describeWording(best, prediction), ...describeConnection(analysis), valueType, confidence };
  if (!uses.length) return wording;
  const excludedUses = QUESTION_USES.filter((use) => !uses.includes(use));
  return { ...wording, role: uses.includes('reverse') ? 'clue' : 'answer', excludedUses };
}
