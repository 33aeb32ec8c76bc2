// Labels that open with a past form: "directed", "won award", "acted in", "founded by".
import {
  createWordSet,
  isAgent,
  isParticiple,
  joinWords,
  lemmatizePast,
  lookUp,
  PARTICLES,
  PREPOSITIONS,
  toPastTense,
} from '../../../common/english/index.ts';
import type { Usage } from '../entry.ts';
import { createVerbEntry, type Reading, type Rule, splitAtVerb } from './rule.ts';
import { inflectVoice } from './voice.ts';

/** Past forms that a label means as nouns, unless a person is their subject. */
const MOSTLY_NOUNS = createWordSet('set cast cost cut split spread run bit thought rose bore shot hit bound');
/** Before a noun, most participles describe it ("measured quantity"). These take it as their object. */
const TAKE_OBJECTS =
  createWordSet(`won received attended visited joined bought purchased entered turned left reached achieved
  gained earned obtained scored wrote directed authored founded defeated climbed assumed ceased`);
const MAKING = createWordSet(
  'write direct produce compose create design build paint invent develop found edit illustrate narrate',
);

export function isActiveWithObject(word: string): boolean {
  return TAKE_OBJECTS.has(word) || (!isParticiple(word) && !lookUp(word).noun);
}

function classifyBareVerb(verb: string, base: string, { subjectType, objectType }: Usage): Reading {
  // No film directs a person: a column called "directed" means "directed by".
  const isTurned = MAKING.has(base) && subjectType?.category === 'work' && objectType?.category === 'person';
  return { class: 'verb', says: [isTurned ? `#Y# ${verb} #X#` : `#X# ${verb} #Y#`] };
}

export const pastForm: Rule = (words, usage) => {
  const { adverb, word, rest } = splitAtVerb(words);
  const base = lemmatizePast(word);
  if (!base) return undefined;
  const preposition = rest[PARTICLES.has(rest[0]) ? 1 : 0];
  if (!preposition) {
    const isDeed = isAgent(usage.subjectType) && usage.values === 'entity';
    // "seed" and "feed" only look like past forms.
    const isNoun = word.endsWith('ed') ? lookUp(word).noun > 1 : MOSTLY_NOUNS.has(word) && !isDeed;
    if (usage.values === 'number' || isNoun) return undefined;
    return classifyBareVerb(joinWords(adverb, toPastTense(base), rest[0]), base, usage);
  }
  if (!PREPOSITIONS.has(preposition)) {
    // "sent money to", but not "modified version of".
    const last = rest[rest.length - 1];
    const isDeedTo =
      isAgent(usage.subjectType) && PREPOSITIONS.has(last) && last !== 'of' && word === toPastTense(base);
    const isVerb = (isActiveWithObject(word) || isDeedTo) && usage.values !== 'number';
    return isVerb ? { class: 'verb', ...createVerbEntry(joinWords(adverb, word), rest, usage) } : undefined;
  }
  if (preposition === 'per' || (MOSTLY_NOUNS.has(word) && usage.values === 'number')) return undefined;
  if (preposition === 'of' && lookUp(word).noun > 0 && !word.endsWith('ed')) return undefined;
  const verb = inflectVoice({ adverb, word, base, preposition }, usage);
  const entry = createVerbEntry(verb, rest, usage);
  if (!/^(is|was) /.test(verb)) return { class: 'verb', ...entry };
  // "licensed to broadcast to" has a verb, not a noun, in the middle.
  const hasInfinitive = preposition === 'to' && rest.length > 2 && !entry.object;
  return { class: 'passive', ...entry, ...(hasInfinitive && { says: [`#X# is ${words.join(' ')} #Y#`] }) };
};
