// Labels of true-or-false values: "is active", "has garage", "allows pets", "abdicated".
import {
  addIndefiniteArticle,
  createWordSet,
  isNoun,
  isParticiple,
  isPlural,
  isUncountable,
  joinWords,
  lemmatizePast,
  lemmatizePresent,
  lookUp,
  PARTICLES,
  PREPOSITIONS,
  toNoun,
  toPastTense,
  toThirdPerson,
} from '../../../common/english/index.ts';
import type { Usage } from '../entry.ts';
import { isActiveWithObject } from './past-forms.ts';
import { DETERMINERS, findPrepositionIndex, type Rule, splitAtVerb } from './rule.ts';
import { isActive } from './voice.ts';

/** Used as adjectives, which WordNet does not know. */
const QUALITIES = createWordSet(`vegetarian vegan halal open_source open_access premium default freelance hybrid
  carbon_neutral family_friendly first_class fair_trade`);
/** Deeds, though WordNet has them as adjectives too. */
const OUTCOMES = createWordSet('graduated passed failed won voted responded');
/** "pets allowed" says what the subject does with the noun. */
const PROVISIONS = createWordSet('allow permit accept include require need provide offer support');
/** A column that only names such a thing asks whether the subject has one. */
const EQUIPMENT_TOPICS = createWordSet('artifact substance');

function isQuality(words: string[]): boolean {
  const [first] = words;
  const last = words[words.length - 1];
  const { adjective, noun } = lookUp(last);
  if (QUALITIES.has(words.join(' ')) || lookUp(words.join('-')).adjective > 0) return true;
  if (PREPOSITIONS.has(first) || PARTICLES.has(first) || isParticiple(last)) return true;
  if (!isNoun(last)) return !isUncountable(last);
  if (findPrepositionIndex(words) === 1) return isParticiple(first) || lookUp(first).adjective > 0;
  // "public holiday" is a thing, "carbon positive" a quality.
  return words.length === 1 ? adjective > 0 : adjective >= noun;
}

/** What follows a verb: "a prescription", "pets", "on weekends". */
function formatComplement(words: string[]): string {
  const text = words.join(' ');
  const needsNone = !text || DETERMINERS.has(words[0]) || PREPOSITIONS.has(words[0]) || !isNoun(toNoun(text).head);
  return needsNone ? text : addIndefiniteArticle(text);
}

function formatCopulaPhrase(words: string[]): string {
  return isQuality(words) ? words.join(' ') : formatComplement(words);
}

function formatPastAction(words: string[], { subjectType }: Usage): string | undefined {
  const { adverb, word, rest } = splitAtVerb(words);
  const base = lemmatizePast(word);
  if (!base) return undefined;
  const isDeed = rest.length
    ? isActiveWithObject(word) && !PREPOSITIONS.has(rest[0])
    : OUTCOMES.has(word) || (!lookUp(word).adjective && isActive(base, '', subjectType));
  return isDeed ? joinWords(adverb, toPastTense(base), formatComplement(rest)) : undefined;
}

function formatVerbPhrase(words: string[], usage: Usage): string {
  const [first, ...rest] = words;
  const last = words[words.length - 1];
  if (rest.length) {
    if (first === 'is' || first === 'was') return `${first} ${formatCopulaPhrase(rest)}`;
    if (first === 'can') return `is able to ${rest.join(' ')}`;
    if (first === 'has') {
      if (rest[0] === 'been') return `was ${rest.slice(1).join(' ')}`;
      const base = rest.length === 1 && !isNoun(last) && lemmatizePast(last);
      return base ? toPastTense(base) : (formatPastAction(rest, usage) ?? `has ${formatComplement(rest)}`);
    }
    const provision = isParticiple(last) && lemmatizePast(last);
    if (provision && PROVISIONS.has(provision) && !lookUp(first).adverb)
      return `${toThirdPerson(provision)} ${formatComplement(words.slice(0, -1))}`;
    if (last === 'available' && isNoun(first)) return `has ${formatComplement(words.slice(0, -1))} available`;
    if (lemmatizePresent(first)) return `${first} ${formatComplement(rest)}`;
    // "auto renews"
    if (rest.length === 1 && lemmatizePresent(last) && !isNoun(last)) return words.join('-');
    if (PROVISIONS.has(first)) return `${toThirdPerson(first)} ${formatComplement(rest)}`;
  }
  const { verb, noun } = lookUp(lemmatizePresent(first) ?? '');
  if (verb > noun || (verb && usage.subjectType?.category === 'person')) return first;
  const isEquipment =
    !isQuality(words) && (isPlural(last) || isUncountable(last) || EQUIPMENT_TOPICS.has(lookUp(last).topic));
  return (
    formatPastAction(words, usage) ??
    (isEquipment ? `has ${formatComplement(words)}` : `is ${formatCopulaPhrase(words)}`)
  );
}

export const yesOrNo: Rule = (words, usage) => {
  if (usage.values !== 'boolean') return undefined;
  const meant = words.length > 1 && /^(flag|indicator)$/.test(words[words.length - 1]) ? words.slice(0, -1) : words;
  // "Does it not ship?" has no clear yes.
  const isObscure = meant.includes('not');
  return { class: 'boolean', says: [`#X# ${formatVerbPhrase(meant, usage)}`], isObscure };
};
