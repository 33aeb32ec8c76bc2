// Labels that are nouns: "mascot", "tributary of", "award received". The plain noun is the reading of last resort.
import {
  capitalize,
  createWordSet,
  FUNCTION_WORDS,
  findHeadIndex,
  isAgent,
  isNoun,
  isParticiple,
  isPlural,
  lemmatizePast,
  lookUp,
  PREPOSITIONS,
  singularize,
  toNoun,
  toPastTense,
  toThirdPerson,
} from '../../../common/english/index.ts';
import type { Usage } from '../entry.ts';
import { pastForm } from './past-forms.ts';
import { findPrepositionIndex, type Reading, type Rule } from './rule.ts';
import { isStative } from './voice.ts';

const TRAILING_STATISTICS = createWordSet('maximum minimum average total');
const STUFF_TOPICS = createWordSet('substance food animal plant body');
const NUTRIENTS = createWordSet('protein fat sugar fiber fibre sodium salt carbohydrate cholesterol caffeine alcohol');
/** Measures, though WordNet's first sense of them is a stuff. */
const MEASURES = createWordSet('score rating count rate total discount price cost grade vote order yield');
const CLAUSE_WORDS = createWordSet('that if is when which this');
/** In "member of family" the subject has the role. In "head of state" and "place of birth" the object has. */
const ROLES_OF_SUBJECTS = createWordSet('member part citizen resident tributary subsidiary alumnus graduate');
const POINTING_BACK = /^(.+) (of|in|with|for|from) this \S+$/;

/** Column names often put the qualifier last: "price average", "electronegativity pauling". */
function moveQualifierFirst(words: string[], { values }: Usage): string[] {
  const [previous, last] = words.slice(-2);
  if (!last || findPrepositionIndex(words) >= 0 || !isNoun(previous) || isParticiple(last)) return words;
  const { adjective, adverb, noun, topic } = lookUp(last);
  const isSurname = values === 'number' && topic === 'person' && noun === 1 && !adjective && !/(er|or)$/.test(last);
  const isQualifier = (adjective > adverb && !isNoun(last)) || TRAILING_STATISTICS.has(last);
  return isSurname || isQualifier ? [isSurname ? capitalize(last) : last, ...words.slice(0, -1)] : words;
}

/** A number is no water and no earnings: it is their value. */
function getMeasureWord(words: string[]): string {
  const head = words[findHeadIndex(words)];
  if (findPrepositionIndex(words) >= 0 || head !== words.at(-1) || MEASURES.has(head)) return '';
  if (NUTRIENTS.has(head)) return ' content';
  if (isPlural(head) || head.endsWith('ings')) return ' figure';
  return STUFF_TOPICS.has(lookUp(head).topic) ? ' value' : '';
}

/** "award received": the last word says what was done to the noun before it. */
function endsInParticiple(words: string[]): boolean {
  return words.length > 1 && findPrepositionIndex(words) < 0 && findHeadIndex(words) === words.length - 2;
}

/** A lone adjective ("longest"), or a name such as "x1", says nothing of what its values are. */
function isUninformative(words: string[], { values }: Usage): boolean {
  if (words.every((word) => word.length < 2 || /\d/.test(word))) return true;
  const [word] = words;
  const isModifier = lookUp(singularize(word)).adjective > 0 || word.endsWith('est') || isParticiple(word);
  return words.length === 1 && values !== 'entity' && !isNoun(word) && isModifier;
}

export function classifyNounLabel(label: string[], usage: Usage): Reading {
  const words = moveQualifierFirst(label, usage);
  const noun = usage.values === 'number' ? words.join(' ') : toNoun(words.join(' ')).singular;
  const isDoneTo = words.length === 2 && endsInParticiple(words) && isNoun(words[0]);
  const isRole = usage.values === 'entity' && !FUNCTION_WORDS.has(words[words.length - 1]) && isNoun(toNoun(noun).head);
  const measure = usage.values === 'number' ? getMeasureWord(words) : '';
  return {
    class: 'noun',
    says: [`#Y# is the ${noun}${measure} ${isDoneTo ? 'by' : 'of'} #X#`],
    role: isRole ? (isDoneTo ? words[0] : noun) : undefined,
    isObscure: isUninformative(label, usage),
  };
}

/** A phrase that the dictionary has as one noun, whatever it looks like: "next of kin", "used car". */
export const setPhrase: Rule = (words, usage) => {
  const isListed = words.length > 1 && !PREPOSITIONS.has(words[words.length - 1]) && lookUp(words.join(' ')).noun > 0;
  return isListed && usage.values !== 'number' ? classifyNounLabel(words, usage) : undefined;
};

/** "languages spoken": a person or an organization is the one who does it. "place founded" says where. */
export const nounAndParticiple: Rule = (words, usage) => {
  const base = endsInParticiple(words) && lemmatizePast(words[words.length - 1]);
  const noun = words.slice(0, -1).join(' ');
  if (base && /^(place|location)$/.test(noun) && base !== 'visit') return pastForm([words[1], 'in', noun], usage);
  if (!base || !isAgent(usage.subjectType) || usage.values === 'number' || !isNoun(toNoun(noun).head)) return undefined;
  // One is assigned or awarded a thing by others.
  if (/^(assign|award|give|grant|allocate|prescribe|issue)$/.test(base))
    return { class: 'passive', says: [`#Y# was ${words.at(-1)} to #X#`], object: noun };
  const verb = isStative(base, '', usage) && base !== 'hold' ? toThirdPerson(base) : toPastTense(base);
  return { class: 'verb', says: [`#X# ${verb} #Y#`], object: noun };
};

export const relationalNoun: Rule = (words, usage) => {
  const [previous, preposition] = words.slice(-2);
  if (!PREPOSITIONS.has(preposition)) return undefined;
  const noun = words.slice(0, -1).join(' ');
  // "music composed by": the object did something to a part of the subject.
  const base = preposition === 'by' && lemmatizePast(previous);
  if (base && words.length > 2)
    return { class: 'passive', says: [`#Y# ${toPastTense(base)} the ${words.slice(0, -2).join(' ')} of #X#`] };
  // "surface played on" leaves open who played, and nothing is "a price valid until" a date.
  if ((isParticiple(previous) && !isNoun(previous)) || usage.values === 'time')
    return { ...classifyNounLabel(words, usage), isObscure: true };
  if (preposition === 'by') return { class: 'relational noun', says: [`#X# has ${noun} by #Y#`] };
  // A participle that WordNet lacks: "upvoted on".
  if (words.length === 2 && previous.endsWith('ed') && !isNoun(previous))
    return { class: 'passive', says: [`#X# was ${noun} ${preposition} #Y#`] };
  return { class: 'relational noun', says: [`#X# is ${toNoun(noun).article} ${noun} ${preposition} #Y#`] };
};

/** "member of family", "tributary of river": the subject is the member, and the last words say what the object is. */
export const roleInKind: Rule = (words, { values }) => {
  const [role, of, ...kind] = words;
  if (values !== 'entity' || of !== 'of' || !kind.length || !ROLES_OF_SUBJECTS.has(role)) return undefined;
  const sentence = role === 'part' ? '#X# is part of #Y#' : `#X# is ${toNoun(role).article} ${role} of #Y#`;
  return { class: 'relational noun', says: [sentence], object: kind.join(' ') };
};

/** Labels that point back at their subject: "people born here", "films in this genre". */
export const pointing: Rule = (words, { values }) => {
  const text = words.join(' ');
  const [, noun, verb] = text.match(/^(.+) (\S+) here$/) ?? [];
  if (verb && isParticiple(verb)) return { class: 'passive', says: [`#Y# was ${verb} in #X#`], object: noun };
  const [, owned, preposition] = text.match(POINTING_BACK) ?? [];
  if (!owned || values !== 'entity' || !isPlural(words[findHeadIndex(words)])) return undefined;
  return {
    class: 'relational noun',
    says: [`#Y# is ${toNoun(owned).article} ${owned} ${preposition} #X#`],
    role: owned,
  };
};

/** A label that is a clause of its own cannot be fitted into another. */
export const clause: Rule = (words, usage) =>
  words.slice(1).some((word) => CLAUSE_WORDS.has(word))
    ? { ...classifyNounLabel(words, usage), isObscure: true }
    : undefined;
