// How one predicate's literals appear in questions.
import { fold, formatQuantity, inflectName, singularize } from '../common/english/index.ts';
import { computeShare, memoize } from '../common/index.ts';
import { type Terms, termToNTriples } from '../graph/index.ts';
import { type EntityMention, indexWords } from './mention.ts';
import type { Predicate } from './predicate.ts';

const MAX_COMPARED_VALUES = 50_000;
const MAX_CACHED_MENTIONS = 50_000;
const LIST_SEPARATOR = /\s{0,9}[,;/] *| and /;
/** A column holds lists if this share of its distinct values have a separator. */
const MIN_LIST_SHARE = 0.05;
/** A proper name, one or two ordinary words, or a size such as "4K". Any other text is quoted. */
const PLAIN_TEXT =
  /^(\p{Lu}[\p{L}\d.'’&-]*( \d{1,4})?( |$)|(&|of|for|in|d[aeiu]|de[lnr]|la|von|van|y|and|the) )+$|^\p{Ll}{3,}([ -]\p{Ll}{3,})?$|^\d[\d.]*\p{Lu}+$/u;
/** Its values are mentioned as words, so they take no article. */
const NAME_LABEL = /(name|title|alias|type|status)$/;
/** A remainder category identifies nothing. */
const REMAINDER = /^(?:others?|misc\.?|miscellaneous|various|unidentified)$/i;
/** A lexicon's own form is written around such a value, so it needs no quotes. */
const COMMON_PHRASE = /^\p{Ll}+(?:[ -]\p{Ll}+){0,3}$/u;
const PRECISE_NUMBER = /\.\d{2}|e/i;
const MARKUP_OR_DIGITS = /[*[\]{}<>]|^\D*\d[^ ]* \D*\d[^ ]* \D*\d/;
/** The value modifies a noun, as in "#X# has a #Y# aroma". */
const ATTRIBUTIVE_FORM = /^#X[^#]*#[^#]*#Y[^# ]*# \p{L}/u;

/** "santana" and "carlos santana" for "carlos santana". */
function listWordSuffixes(item: string): string[] {
  const words = item.split(/[ .]+/);
  return words.map((_, index) => words.slice(index).join(' '));
}

/** Equal for spellings that a reader takes for one value: "Silvery-white" and "silvery white", "clove" and "cloves". */
function toValueKey(text: string): string {
  return text.replaceAll('-', ' ').replace(/(?<![a-z])[a-z]{4,30}$/, (word) => singularize(word));
}

/**
 * For each text, the number of literals that a reader would say contain it: "blue" is in "Blue" and in "white, blue".
 * Where values are lists, "Santana" is also in "Carlos Santana & Rob Thomas".
 */
function countOccurrences(terms: Terms, { statistics, values, phrasing, forward }: Predicate): Map<string, number> {
  const isText = phrasing.values === 'text';
  const labels = Array.from(statistics.objects, (literal) => values.getLabel(literal) ?? terms.value(literal));
  const holdsLists =
    isText &&
    (!forward.isSingleValued || computeShare(labels, (label) => LIST_SEPARATOR.test(label)) >= MIN_LIST_SHARE);
  const counts = new Map<string, number>();
  for (const label of labels) {
    const items = isText ? fold(label).split(LIST_SEPARATOR) : [label];
    const parts = holdsLists
      ? items.flatMap((item) => item.split(/ [&+] /, 20)).flatMap((item) => listWordSuffixes(item.slice(-100)))
      : [];
    for (const text of new Set(isText ? [...items, ...parts].map(toValueKey) : items))
      counts.set(text, (counts.get(text) ?? 0) + 1);
  }
  return counts;
}

export function createLiteralMentions(terms: Terms, predicate: Predicate): (id: number) => EntityMention | undefined {
  const { values: kind, unit, says, forms } = predicate.phrasing;
  const isAttributive = [...says, forms.statement ?? ''].some((sentence) => ATTRIBUTIVE_FORM.test(sentence));
  const isDefinition = predicate.semantics.valueType === 'definition';
  let occurrences: Map<string, number> | undefined;
  const occursOnce = (label: string): boolean => {
    if (predicate.statistics.objects.length > MAX_COMPARED_VALUES) return false;
    occurrences ??= countOccurrences(terms, predicate);
    return occurrences.get(kind === 'text' ? toValueKey(fold(label)) : label) === 1;
  };
  const formatText = (label: string): string => {
    // A definition's own forms supply its quotes, or make it the predicate of the question.
    if (isDefinition && forms.statement) return label;
    if (kind !== 'text') return unit && kind === 'number' ? formatQuantity(label, unit) : label;
    if (forms.statement && COMMON_PHRASE.test(label) && !PLAIN_TEXT.test(label)) return label;
    if (!PLAIN_TEXT.test(label) && !isAttributive) return `"${label}"`;
    if (NAME_LABEL.test(predicate.phrasing.label)) return label;
    return inflectName(label, undefined, false).text.replace(/^an? /, '');
  };
  return memoize((id: number): EntityMention | undefined => {
    const label = predicate.values.getLabel(id);
    if (!label) return undefined;
    const [value, language] = [terms.value(id), terms.language(id)];
    const isMemorable =
      kind === 'number' ? !PRECISE_NUMBER.test(value) : !MARKUP_OR_DIGITS.test(label) && !REMAINDER.test(label);
    return {
      id,
      term: termToNTriples(terms, id),
      answer: { value, label, datatype: terms.datatype(id), ...(language && { language }) },
      text: formatText(label),
      plural: false,
      noun: undefined,
      isPast: false,
      isUnique: isDefinition || (isMemorable && occursOnce(label)),
      ...indexWords([label]),
    };
  }, MAX_CACHED_MENTIONS);
}
