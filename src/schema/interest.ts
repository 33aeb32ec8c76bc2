// Estimates how likely a predicate is to give a question that someone would ask. Sampling uses it as a weight.
import { FUNCTION_WORDS, isNoun, lookUp } from '../common/english/index.ts';
import { computeShare, findMode } from '../common/index.ts';
import type { Terms } from '../graph/index.ts';
import { isNounSentence } from './annotators/value-types.ts';
import { CURATED_CONFIDENCE } from './phrasing/index.ts';
import type { Predicate } from './predicate.ts';
import { isAuthored, MIN_CONFIDENCE } from './resolve.ts';

/** A predicate whose `values` factor is below this is asked about on its own, but is no part of a longer query. */
export const MIN_COMBINABLE_INTEREST = 0.1;

const FACTORS = {
  bookkeeping: 0.04,
  vague: 0.08,
  abbreviation: 0.3,
  nearlyConstant: 0.2,
  bareQuantity: 0.4,
  freeText: 0.6,
  extraNoun: 0.5,
  possessiveClue: 0.3,
};
const BOOKKEEPING_LABEL = /\b(?:code|address|street|phone|fax|zip|postal|postcode|email|extension|key ?words?|tags?)\b/;
/** These do not say what happened at that time, or what was ranked. */
const UNQUALIFIED_LABEL = /^(?:date|year|time|rank|index|value|total)$/;
/** A unit alone does not say what it measures, "person" names no role, and a part of a name is no fact. */
const FRAGMENT_LABEL =
  /^(?:(?:total )?(?:hours|minutes|seconds)|met(?:er|re)s|feet|person|middle name|suffix|prefix|percent(?:age)?)$/;
const NUMBERED_LABEL = /^(?:second|third|fourth|fifth) |^first (?:person|entity|node)$/;
/** A position within a cycle or a series, which says little without the rest of the date. */
const POSITION_LABEL = /^(?:day|month|week|quarter|hour|minute|round|sequence|order|line)(?: (?:number|no|of .+))?$/;
/** "US-TN", "KBOS" or "G". */
const ABBREVIATION = /^[A-Z][A-Z\d-]{0,5}$/;
const MIN_MATCHING_SHARE = 0.8;
const CONFIDENCE_EXPONENT = 3;
const MIN_MODE_SHARE = 0.8;
/** Fewer subjects may share a value by chance. */
const MIN_SUBJECT_COUNT = 20;
const MIN_KEY_DISTINCT_RATIO = 0.9;

/** Factors from 0 to 1. */
export interface Interest {
  /** Low for codes, addresses and values that nearly every subject shares. */
  values: number;
  /** Low for a guessed wording with little confidence. */
  wording: number;
  /** Low if a clue must be worded "has Oslo as its capital". */
  clue: number;
}

type PredicateFacts = Pick<Predicate, 'statistics' | 'entry' | 'phrasing' | 'semantics' | 'values'>;

function computeValueFactor({ statistics, entry, phrasing, semantics, values }: PredicateFacts, terms: Terms): number {
  const label = phrasing.label.toLowerCase();
  const { sample, subjects, objects } = statistics;
  const { valueType, unit } = semantics;
  if (valueType === 'code' || BOOKKEEPING_LABEL.test(label)) return FACTORS.bookkeeping;
  if (POSITION_LABEL.test(label) && (phrasing.values === 'number' || entry.valueLabels)) return FACTORS.bookkeeping;
  const isSerial =
    / (?:number|no)$/.test(label) && entry.wording?.source === 'embedded' && phrasing.values === 'number';
  if (isSerial || (label.endsWith(' index') && phrasing.values !== 'number')) return FACTORS.bookkeeping;
  if (FRAGMENT_LABEL.test(label)) return FACTORS.vague;
  const isAttribute = isNounSentence(phrasing.says[0] ?? '') && semantics.role !== 'qualifier';
  const isUnqualified = UNQUALIFIED_LABEL.test(label) && /^(?:number|time)$/.test(phrasing.values);
  if (isAttribute && (isUnqualified || NUMBERED_LABEL.test(label))) return FACTORS.vague;
  if (phrasing.says[0]?.includes(' associated with ') && !/associat/.test(label)) return FACTORS.vague;
  const mode = findMode([...sample.objects]);
  const modeShare = computeShare(sample.objects, (object) => object === mode);
  if (valueType !== 'boolean' && subjects.length >= MIN_SUBJECT_COUNT && modeShare >= MIN_MODE_SHARE)
    return FACTORS.nearlyConstant;
  if (valueType === 'quantity' && !unit) return FACTORS.bareQuantity;
  const isAbbreviation = (object: number): boolean =>
    terms.isLiteral(object) && ABBREVIATION.test(values.getLabel(object) ?? '');
  if (phrasing.values === 'text' && computeShare(sample.objects, isAbbreviation) >= MIN_MATCHING_SHARE)
    return objects.length >= MIN_KEY_DISTINCT_RATIO * subjects.length ? FACTORS.abbreviation / 2 : FACTORS.abbreviation;
  return valueType === 'text' ? FACTORS.freeText : 1;
}

/** A header of several nouns is usually a programmer's name, unless the dictionary has the compound. */
function computeLabelFactor({ phrasing: { label, says } }: PredicateFacts): number {
  const nouns = label
    .split(' ')
    .filter((word) => !FUNCTION_WORDS.has(word) && lookUp(word).noun >= lookUp(word).adjective && isNoun(word));
  const isCompound = !says[0]?.includes(label) || lookUp(label).noun > 0;
  return isCompound ? 1 : FACTORS.extraNoun ** Math.max(0, nouns.length - 1);
}

export function estimateInterest(predicate: PredicateFacts, terms: Terms): Interest {
  const { wording } = predicate.entry;
  // A lexicon may keep a predicate whose wording has no confidence at all.
  const confidence = Math.max(MIN_CONFIDENCE, wording?.confidence ?? 1);
  const isPossessive = predicate.phrasing.says.every(isNounSentence) && !predicate.phrasing.forms.reverse;
  return {
    clue: isPossessive ? FACTORS.possessiveClue : 1,
    values: wording?.source === 'user' ? 1 : computeValueFactor(predicate, terms),
    wording: isAuthored(wording?.source)
      ? 1
      : Math.min(1, confidence / CURATED_CONFIDENCE) ** CONFIDENCE_EXPONENT *
        (confidence < CURATED_CONFIDENCE ? computeLabelFactor(predicate) : 1),
  };
}
