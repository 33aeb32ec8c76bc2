// Labels of dates and years: "year built", "took office", "expires", "member since", "first flight".
import {
  addIndefiniteArticle,
  createWordSet,
  isNoun,
  isParticiple,
  joinWords,
  lemmatizePast,
  lemmatizePresent,
  lookUp,
  PARTICLES,
  PREPOSITIONS,
  toNoun,
} from '../../../common/english/index.ts';
import type { Usage } from '../entry.ts';
import { isActiveWithObject } from './past-forms.ts';
import { type Reading, type Rule, splitAtVerb } from './rule.ts';
import { INTRANSITIVE, inflectVoice } from './voice.ts';

/** The words that only say that the value is a time: "year built", "built in year", "built on". */
const TIME_WORDS = /^(year|date|day|time)( of)? | (on|in|at)$|( (on|in|at))? (year|date|day|time)$/g;
/** These describe the date itself: a "planned date" is not when the plan was made. */
export const FORECASTS: ReadonlySet<string> = createWordSet(
  'expected estimated planned projected proposed predicted requested required promised',
);
const TIME_NOUNS = createWordSet('deadline vintage anniversary birthday expiry timestamp edition class cohort term');
const OCCASIONS = createWordSet('first last latest initial maiden final');

function createEventReading(verb: string, labelClass: Reading['class'] = 'verb'): Reading {
  return { class: labelClass, says: [`#X# ${verb} on #Y#`] };
}

/** One "joined the company", but "left office" and "entered service". */
function selectArticle([first, ...rest]: string[]): string {
  return !rest.length && first !== 'office' && toNoun(first).category === 'group' ? 'the' : '';
}

function classifyPastEvent(words: string[], usage: Usage): Reading | undefined {
  const { adverb, word, rest } = splitAtVerb(words);
  const base = lemmatizePast(word);
  if (!base || FORECASTS.has(word)) return undefined;
  const [next] = rest;
  if (next && !PREPOSITIONS.has(next) && !PARTICLES.has(next))
    return isActiveWithObject(word) || INTRANSITIVE.has(base)
      ? createEventReading(joinWords(adverb, word, selectArticle(rest), ...rest))
      : undefined;
  // "valid until" and "closed since" say more than when.
  if (PREPOSITIONS.has(rest.at(-1) ?? '')) return undefined;
  const verb = inflectVoice({ adverb, word, base, preposition: next ?? '' }, usage);
  return createEventReading(joinWords(verb, ...rest), verb.startsWith('was ') ? 'passive' : 'verb');
}

function classifyPresentEvent([word, ...rest]: string[]): Reading | undefined {
  const base = lemmatizePresent(word);
  return base && !rest.length && (!isNoun(word) || INTRANSITIVE.has(base)) ? createEventReading(word) : undefined;
}

/** "a member since" cannot be asked with "when"; "became a member" can. */
function classifyStateStart(state: string[]): Reading {
  const text = state.join(' ');
  if (PREPOSITIONS.has(state[0])) return { class: 'adjective', says: [`#X# is ${text} since #Y#`] };
  return createEventReading(`became ${toNoun(text).category === 'thing' ? text : addIndefiniteArticle(text)}`);
}

export const moment: Rule = (words, usage) => {
  if (usage.values !== 'time') return undefined;
  const label = words.join(' ');
  const event = label.replace(TIME_WORDS, '').split(' ');
  const last = words[words.length - 1];
  if (last === 'since' && words.length > 1) return classifyStateStart(words.slice(0, -1));
  const reading = classifyPastEvent(event, usage) ?? classifyPresentEvent(event);
  if (reading || PREPOSITIONS.has(last)) return reading;

  const { head } = toNoun(label);
  const namesTime = event.length < words.length || TIME_NOUNS.has(head) || lookUp(head).topic === 'time';
  const isOccasion = OCCASIONS.has(words[0]) && words.length > 1 && usage.subjectType;
  if (namesTime && !(isOccasion && TIME_NOUNS.has(head)))
    return { class: 'noun', says: [`#Y# is the ${label} of #X#`] };
  if (!isNoun(head) || isParticiple(head) || PREPOSITIONS.has(words[0])) return undefined;
  // The noun names what happened, and the value is only its date.
  const dated = `#Y# is the ${label} date of #X#`;
  const owner = usage.subjectType?.category === 'person' ? 'their' : 'its';
  return isOccasion ? createEventReading(`had ${owner} ${label}`, 'noun') : { class: 'noun', says: [dated] };
};
