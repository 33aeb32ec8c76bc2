// The general rules: from a label's shape and the types at its ends, the sentences that say its facts.
import {
  createWordMap,
  createWordSet,
  isParticiple,
  isPlural,
  joinWords,
  lemmatizePast,
  lemmatizePresent,
  lookUp,
  PREPOSITIONS,
  toPastTense,
  toThirdPerson,
} from '../../../common/english/index.ts';
import type { Usage } from '../entry.ts';
import { adjective, prepositional } from './adjectives.ts';
import { amount } from './amounts.ts';
import { yesOrNo } from './booleans.ts';
import {
  classifyNounLabel,
  clause,
  nounAndParticiple,
  pointing,
  relationalNoun,
  roleInKind,
  setPhrase,
} from './nouns.ts';
import { isActiveWithObject, pastForm } from './past-forms.ts';
import { gerund, presentVerb } from './present-forms.ts';
import { type Clues, createVerbEntry, DETERMINERS, type Reading, type Rule } from './rule.ts';
import { moment } from './times.ts';

export type { LabelClass, Reading } from './rule.ts';
export { findTypeNameEntry } from './type-names.ts';

const BE = createWordSet('is are was were');
const HAVE = createWordSet('has have had');
const HEDGES = createWordSet('may might');
const MODALS = new Set([...HEDGES, 'can', 'must', 'should', 'will']);
const USUAL_PREPOSITIONS =
  createWordMap(`act=in appear=in apply=to base=in bear=in belong=to collaborate=with compete=in
  consist=of covary=with depend=on die=in enroll=in graduate=from headquarter=in interact=with invest=in live=in
  locate=in occur=in originate=in participate=in reside=in situate=in specialize=in subscribe=to twin=with`);
const AT_A_PLACE = createWordSet('work stay');

/** "has capital" is a noun, "has access to" and "has won prize" are verbs. */
function classifyHasLabel(words: string[], usage: Usage): Reading {
  const [first, ...rest] = words;
  const base = isParticiple(first) && lemmatizePast(first);
  if (base && !rest.includes('by') && (!rest.length || PREPOSITIONS.has(rest[0]) || isActiveWithObject(first)))
    return { class: 'verb', ...createVerbEntry(toPastTense(base), rest, usage) };
  const last = rest.at(-1) ?? '';
  if (PREPOSITIONS.has(last) && !base) {
    // "has capital of" is "has capital".
    if (last === 'of') return classifyHasLabel(words.slice(0, -1), usage);
    return { class: 'verb', ...createVerbEntry('has', words, usage) };
  }
  return (
    moment(words, usage) ?? amount(words, usage) ?? relationalNoun(words, usage) ?? classifyNounLabel(words, usage)
  );
}

function classifyBeLabel(verb: string, words: string[], usage: Usage): Reading {
  const [first, ...rest] = words;
  return verb.startsWith('w') && isParticiple(first) && usage.values !== 'time'
    ? { class: 'passive', ...createVerbEntry(`was ${first}`, rest, usage) }
    : classify(words, usage);
}

const auxiliary: Rule = ([first, ...rest], usage) => {
  if (!rest.length || !(BE.has(first) || HAVE.has(first))) return undefined;
  const words = DETERMINERS.has(rest[0]) && rest.length > 1 ? rest.slice(1) : rest;
  if (BE.has(first)) return { ...classifyBeLabel(first, words, usage), class: 'has/is' };
  const isPassive = words[0] === 'been' && words.length > 1;
  return {
    ...(isPassive ? classifyBeLabel('was', words.slice(1), usage) : classifyHasLabel(words, usage)),
    class: 'has/is',
  };
};

/** A sentence has no place for a modal verb: "can learn" is read as "is able to learn", "may treat" as "possibly treats". */
const modal: Rule = ([first, verb, ...rest], usage) => {
  if (!MODALS.has(first) || !verb || !lookUp(verb).verb) return undefined;
  if (first === 'can' && verb !== 'be') return { class: 'verb', ...createVerbEntry(`is able to ${verb}`, rest, usage) };
  const hedge = HEDGES.has(first) && 'possibly';
  const opening = verb === 'be' ? joinWords('is', hedge, rest.shift()) : joinWords(hedge, toThirdPerson(verb));
  return { class: 'verb', ...createVerbEntry(opening, rest, usage) };
};

/** A lone verb that has lost its preposition: "participates", "located". */
const clipped: Rule = ([word, ...rest], usage) => {
  const base = isParticiple(word) ? lemmatizePast(word) : lemmatizePresent(word);
  if (!base || rest.length || (usage.values !== 'entity' && usage.values !== 'text')) return undefined;
  const isAtPlace = /^(group|place)$/.test(usage.objectType?.category ?? '') && AT_A_PLACE.has(base);
  const preposition = isAtPlace ? 'at' : USUAL_PREPOSITIONS.get(base);
  const isPluralNoun = !isAtPlace && isPlural(word) && word !== 'lives';
  return preposition && !isPluralNoun ? classify([word, preposition], usage) : undefined;
};

/** The first that knows the label's shape wins. */
const RULES: Rule[] = [
  pointing,
  clause,
  yesOrNo,
  auxiliary,
  moment,
  modal,
  clipped,
  setPhrase,
  roleInKind,
  prepositional,
  pastForm,
  presentVerb,
  gerund,
  adjective,
  amount,
  relationalNoun,
  nounAndParticiple,
];

/** Only of a person is this said, which matters in a graph that states no types. */
const OF_A_PERSON =
  /^#X# (was |is )?(graduated|married|elected|hired|ordained|knighted|baptized|majored|interned|educated) (in|on|at|to|from|by) /;

export function classify(words: string[], usage: Clues): Reading {
  for (const rule of RULES) {
    const reading = rule(words, usage);
    if (reading) return OF_A_PERSON.test(reading.says[0]) ? { ...reading, subject: 'person' } : reading;
  }
  return classifyNounLabel(words, usage);
}
