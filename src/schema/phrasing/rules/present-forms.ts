// Labels that open with a verb in the present: "treats", "depend on", "flowing into". The hard case is a word in -s,
// which may as well be a plural noun: a museum "hosts" exhibitions, but a podcast's "hosts" are people.
import {
  createWordSet,
  isAgent,
  isNoun,
  isParticiple,
  joinWords,
  lemmatizeGerund,
  lemmatizePresent,
  lookUp,
  type Noun,
  PARTICLES,
  PREPOSITIONS,
  toNoun,
  toThirdPerson,
} from '../../../common/english/index.ts';
import { classifyNounLabel } from './nouns.ts';
import { type Clues, createVerbEntry, findPrepositionIndex, type Rule, splitAtVerb } from './rule.ts';
import { INTRANSITIVE } from './voice.ts';

/** The noun names whoever does what the verb says, so the wrong reading swaps the two ends. */
const ROLES = createWordSet(`author broker captain chair champion coach guard guide head host judge mentor nurse pilot
  referee sponsor steward tutor umpire witness`);
const BUSINESSES = createWordSet(
  'company brand corporation firm business bank manufacturer retailer sponsor foundation',
);
/** Commoner as nouns in English, but as verbs between two things in a graph. */
const LINKING_VERBS =
  createWordSet(`anchor audit benefit block bound bridge counter damage export feature finance fuel fund
  harbor house impact import influence mirror parody patrol power process remix rule sample shelter ship span stock
  target trigger voice command control cure flank guarantee haunt honor mediate shadow shield tour transport worship`);
/** So are these, once the objects' type shows that they are not themselves tracks or licenses. */
const LINKING_IF_TYPED =
  createWordSet(`track license list map book record lease charter document service store attack balance cache challenge
  farm filter grade harvest index log market mine model query route scan signal stage trade`);
/** Only people and organizations do these, so anything else has them: a product has its "reviews". */
const DEEDS = createWordSet('review order answer release purchase rate');
/** Verbs that often have no object, but may. */
const SOMETIMES_TRANSITIVE = createWordSet(
  'write teach run serve speak sing study play perform train succeed open fight',
);
/** With a number, any other word in -s is what it counts: "downloads", "retweets". */
const MEASURING = createWordSet('weigh measure earn pay last span employ accommodate sleep hold carry');
/** Plurals that open compound nouns: "doubles partner", "sales manager". */
const PLURAL_MODIFIERS =
  createWordSet(`accounts arts awards benefits claims doubles drivers games goods operations parts
  points records results rights sales services singles sports works`);

/** How many times commoner than the noun the verb must be, in WordNet's tagged texts. */
const VERB_ODDS = { beforeObject: 0.1, entity: 0.8, text: 2.5, number: 3, bare: 2 };

function isAnimate(type: Noun): boolean {
  return isAgent(type) || type.head === 'animal' || lookUp(type.head).topic === 'animal';
}

/** Whether the subject plays the role, as a coach "coaches" a team. Nothing if the types leave it open. */
function playsRole(role: string, { subjectType, objectType, multiValued }: Clues): boolean | undefined {
  if (subjectType?.category === 'work' || subjectType?.category === 'event') return false;
  if (objectType && !isAnimate(objectType)) return true;
  if (subjectType?.category === 'person' && (objectType?.category !== 'group' || role !== 'sponsor')) return true;
  // A plural noun would have several values.
  if (!subjectType || !objectType) return multiValued === false || undefined;
  if (role !== 'sponsor' || !isAgent(subjectType)) return false;
  const [gives, takes] = [subjectType, objectType].map(({ head }) => BUSINESSES.has(head));
  return gives === takes ? undefined : gives;
}

/** For a label of one word. Nothing if it could be either, with opposite meanings. */
function isVerbAlone(base: string, usage: Clues): boolean | undefined {
  const { values, subjectType, objectType } = usage;
  const { verb, noun } = lookUp(base);
  if (objectType?.head === base || base === 'tag') return false;
  if (INTRANSITIVE.has(base) && !SOMETIMES_TRANSITIVE.has(base)) return false;
  if (values !== 'entity') return verb >= VERB_ODDS.text * noun;
  if (ROLES.has(base))
    return subjectType?.head === base || (playsRole(base, usage) ?? (usage.isUpperCase || undefined));
  if (LINKING_VERBS.has(base)) return true;
  // No firm "founders" a person.
  if (/[eo]r$/.test(base) && toNoun(base).category === 'person' && (!objectType || isAgent(objectType))) return false;
  if (DEEDS.has(base)) return isAgent(subjectType) && objectType !== undefined;
  const holdsThem = subjectType?.category === 'work' || subjectType?.head === 'playlist';
  return (LINKING_IF_TYPED.has(base) && objectType !== undefined && !holdsThem) || verb >= VERB_ODDS.entity * noun;
}

/** "treats disease" and "airs on", but not "floors above ground" or "goals scored". */
function isVerbBefore(rest: string[], word: string, base: string, { values, objectType }: Clues): boolean {
  const { verb, noun } = lookUp(base);
  const [next] = rest;
  if (values === 'number') return rest.length === 1 && !isParticiple(next) && verb > VERB_ODDS.number * noun;
  if (next === 'of' || (isParticiple(next) && !isNoun(next))) return false;
  if (PREPOSITIONS.has(next) && rest.length === 1) return true;
  if (PLURAL_MODIFIERS.has(word) && !PREPOSITIONS.has(next)) return false;
  if (findPrepositionIndex(rest) >= 0) return verb >= VERB_ODDS.beforeObject * noun;
  if (values !== 'entity') return verb >= VERB_ODDS.text * noun;
  const namesObject = objectType?.head === rest.at(-1);
  return namesObject || ROLES.has(base) || LINKING_VERBS.has(base) || verb >= VERB_ODDS.entity * noun;
}

/** "depend on" and "follow", but not "link to" or "lead". */
function isBareVerb(word: string, [next]: string[], { values }: Clues): boolean {
  const { verb, noun, adjective } = lookUp(word);
  if (!verb || values === 'number') return false;
  if (next === undefined) return !noun && !adjective;
  return PREPOSITIONS.has(next) && next !== 'of' && verb > VERB_ODDS.bare * (noun + adjective);
}

export const presentVerb: Rule = (words, usage) => {
  const { adverb, word, rest } = splitAtVerb(words);
  const base = lemmatizePresent(word);
  let isVerb: boolean | undefined;
  if (!base) isVerb = isBareVerb(word, rest, usage);
  else if (usage.values === 'number' && !rest.length) isVerb = MEASURING.has(base);
  else if (!isNoun(word) || adverb === 'also') isVerb = true;
  else if (adverb === 'first' || adverb === 'last') isVerb = PREPOSITIONS.has(rest[0]) && rest[0] !== 'of';
  else if (PARTICLES.has(rest[0])) isVerb = usage.values !== 'number';
  else isVerb = rest.length ? isVerbBefore(rest, word, base, usage) : isVerbAlone(base, usage);
  if (isVerb === undefined) return { ...classifyNounLabel(words, usage), isObscure: true };
  return isVerb
    ? { class: 'verb', ...createVerbEntry(joinWords(adverb, base ? word : toThirdPerson(word)), rest, usage) }
    : undefined;
};

export const gerund: Rule = ([word, ...rest], usage) => {
  const base = lemmatizeGerund(word);
  const isVerb = rest.length ? PREPOSITIONS.has(rest[0]) && rest[0] !== 'of' : !lookUp(word).noun;
  return base && isVerb && usage.values !== 'number'
    ? { class: 'verb', ...createVerbEntry(toThirdPerson(base), rest, usage) }
    : undefined;
};
