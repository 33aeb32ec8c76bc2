// Labels of numbers that count something: "runways", "number of seats", "page count", "goals scored".
import {
  createWordSet,
  findHeadIndex,
  isParticiple,
  isPlural,
  lemmatizePast,
  lemmatizePresent,
  lookUp,
  singularize,
  toNoun,
  toPastTense,
} from '../../../common/english/index.ts';
import type { Rule } from './rule.ts';

const COUNT_OF = /^(?:total )?(?:number|count|no) (?:of )?(.+)|^(.+) count$/;
/** Plurals of these topics are sums or measures, not counts: "earnings", "dimensions". */
const UNCOUNTED_TOPICS = createWordSet('possession attribute phenomenon relation');
/** Counted, whatever WordNet's first sense of them is. */
const COUNTED = createWordSet('share credit loss save calorie point stake steal');
const UNCOUNTED = createWordSet('sale emission sugar');
const STATISTICS = createWordSet('average mean median maximum minimum');
/** The subject is the one who did these to the things counted, as it is not in "rooms booked". */
const ACHIEVEMENTS =
  createWordSet(`win lose draw score concede play sell make earn receive publish write complete work fly
  serve kill destroy produce direct teach coach climb visit catch take throw hit start finish`);

function isCounted(words: string[]): boolean {
  const head = words[findHeadIndex(words)];
  const singular = singularize(head);
  if (!(isPlural(head) || lemmatizePresent(head)) || STATISTICS.has(words[0]) || UNCOUNTED.has(singular)) return false;
  return COUNTED.has(singular) || !UNCOUNTED_TOPICS.has(lookUp(singular).topic);
}

export const amount: Rule = (words, { values }) => {
  if (values !== 'number') return undefined;
  const label = words.join(' ');
  const named = label.match(COUNT_OF)?.slice(1).find(Boolean);
  const things = (named ?? label.replace(/^total /, '')).split(' ');
  const last = things[things.length - 1];
  const deed = things.length > 1 && isParticiple(last) && lemmatizePast(last);
  if (deed && ACHIEVEMENTS.has(deed) && isPlural(things[things.length - 2]))
    return { class: 'verb', says: [`#X# ${toPastTense(deed)} #Y# ${things.slice(0, -1).join(' ')}`] };
  // "rooms available"
  if (things.length === 2 && isCounted(things.slice(0, 1)) && lookUp(last).adjective > lookUp(last).noun)
    return { class: 'noun', says: [`#X# has #Y# ${things.join(' ')}`] };
  if (!named && !isCounted(things)) return undefined;
  return { class: 'noun', says: [`#X# has #Y# ${named ? toNoun(named).plural : things.join(' ')}`] };
};
