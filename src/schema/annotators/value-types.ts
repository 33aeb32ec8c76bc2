// Guesses a value type from a label, the sentences that the rules made from it, and the statistics.
import { identifierToWords, isNoun, isParticiple, isPlural, PREPOSITIONS } from '../../common/english/index.ts';
import { computeShare, formatMonth, type ValueType } from '../../common/index.ts';
import type { PredicateSummary } from '../annotator.ts';
import { MAX_YEAR } from '../vetoes.ts';

const YEAR_LABEL =
  /year|\b(yr|born|birth|died|death|date|founded|established|released|published|opened|built|since|discovered|inception|created|joined|formed|launched|issued|start|end|began|ended|reign|crowned)\b|date$/;
const QUANTITY_LABEL =
  /\(|\b(price|cost|salary|rent|score|rating|count|number|total|id|code|port|elevation|length|height|weight|capacity|population|attendance|toll|rate|area|size|amount)\b/;
/** Smaller numbers under a label such as "death" are more likely ages. */
const MIN_USUAL_YEAR = 500;
const MIN_YEAR_SHARE = 0.75;
/** Few quantities all fall in this range, so it identifies a "vintage" or a "season". */
const RECENT_YEARS = { min: 1800, max: 2100, minFactCount: 3 };
const NOMINAL_LABEL =
  /\b(id|identifier|code|number|rank|ranking|index|level|version|port|zip|phone|extension|latitude|longitude)$/i;
/** "birth month", but not "rent per month". */
const MONTH_LABEL = /(?:^|(?<!\b(?:per|a|each|last|this)) )(?:month|mois|mes|monat)(?: of .{1,60}| number)?$/i;
const MONTH_NUMBER = /^(?:0?[1-9]|1[0-2])$/;
const MIN_KEY_DISTINCT_RATIO = 0.95;
const MIN_TEXT_DISTINCT_RATIO = 0.3;

const NOUN_SENTENCE = /^\S+ (is|was) (the|an?) [^#]/;
/** "#X# has #Y# runways". */
const COUNTING_SENTENCE = /^#X.* #Y\S* \S/;

export function isNounSentence(sentence: string): boolean {
  return NOUN_SENTENCE.test(sentence);
}

/** "#X# wears number #Y#". */
function hasValueTag(sentence: string): boolean {
  const word = /^#X\S* \S+ (?:.* )?(\S+) #Y/.exec(sentence)?.[1];
  return !!word && !PREPOSITIONS.has(word) && !isParticiple(word) && isNoun(word);
}

export function holdsYears(rawLabel: string, { range, values, factCount }: PredicateSummary): boolean {
  const label = identifierToWords(rawLabel).toLowerCase();
  // A plural counts something: "deaths", "seats", "years".
  if (!range?.areIntegers || isPlural(label.split(' ').at(-1) ?? '') || /\byears\b|per year/.test(label)) return false;
  const isQuantity = QUANTITY_LABEL.test(label) && !/^year\b|\byear$/.test(label);
  if (isQuantity) return false;
  const isUsualYear = (value: string): boolean => Math.abs(Number(value)) >= MIN_USUAL_YEAR;
  const known = values.filter((value) => Number(value));
  if (YEAR_LABEL.test(label)) return range.max <= MAX_YEAR && computeShare(known, isUsualYear) >= MIN_YEAR_SHARE;
  return factCount >= RECENT_YEARS.minFactCount && range.min >= RECENT_YEARS.min && range.max <= RECENT_YEARS.max;
}

export function inferNumberType(label: string, says: string[], isNominal: boolean | undefined): ValueType {
  if (/\b(code|zip)\b/.test(label)) return 'code';
  if (isNominal ?? (NOMINAL_LABEL.test(label) || says.some(hasValueTag))) return 'ordinal';
  return COUNTING_SENTENCE.test(says[0]) ? 'count' : 'quantity';
}

export function inferTextType(label: string, says: string[], predicate: PredicateSummary): ValueType {
  if (/\b(code|zip|address|courtesy|salutation)\b/.test(label)) return 'code';
  const distinctRatio = predicate.objectCount / predicate.subjectCount;
  const isKey = distinctRatio >= MIN_KEY_DISTINCT_RATIO && !/appearance|color|terrain/.test(label);
  const isAgent = says.some(
    (sentence) =>
      !isNounSentence(sentence) && !COUNTING_SENTENCE.test(sentence) && !/^\S+ (is|was) (\S+ )?#/.test(sentence),
  );
  if ((isKey || isAgent) && !/\b(year|date)\b/.test(label)) return 'entity';
  return isNounSentence(says[0]) && distinctRatio > MIN_TEXT_DISTINCT_RATIO && distinctRatio < 1 ? 'text' : 'category';
}

/** The month's name for each value, if the predicate holds month numbers. */
export function findMonthLabels(
  label: string,
  { values }: PredicateSummary,
  lang = 'en',
): Record<string, string> | undefined {
  if (!MONTH_LABEL.test(label) || !values.every((value) => MONTH_NUMBER.test(value))) return undefined;
  return Object.fromEntries(values.map((value) => [value, formatMonth(Number(value), lang)]));
}
