// Common English paraphrases that no lexicon lists: "how heavy is X" asks for a weight, and a movie is a film.
import { isNoun } from '../../common/english/index.ts';
import { NAME } from './signature.ts';

/** A pattern for the attribute's noun, and wordings in which `#` is the entity. */
const ATTRIBUTE_IDIOMS: [RegExp, string][] = [
  [/^(weight|mass)$/, 'how heavy is #|how much does # weigh|what does # weigh|what is weight of #|# weight'],
  [
    /^((unit|list|retail) )?(price|cost)$/,
    'how much is #|how much does # cost|what does # cost|how expensive is #|what is price of #|what is cost of #|# price|# cost|price of #|cost of #',
  ],
  [/^height$/, 'how tall is #|how high is #|what is altitude of #|what is elevation of #|# elevation|# altitude'],
  [/^(elevation|altitude)$/, 'how high is #|what is altitude of #|what is elevation of #'],
  [/^(length|duration|runtime|running time)$/, 'how long is #'],
  [/^width$/, 'how wide is #'],
  [/^depth$/, 'how deep is #'],
  [/^(area|size|diameter)$/, 'how big is #|how large is #|what is size of #|what size is #'],
  [/^((top|maximum) )?speed$/, 'how fast is #'],
  [/^age$/, 'how old is #'],
  [/^(manufacturer|brand)$/, 'what brand is #|what make is #|# brand'],
  [/^power$/, 'how powerful is #'],
  [/^population$/, 'how many people live in #|how many people are in #|how many people are there in #'],
];
const NOUN_SYNONYMS = [
  ['film', 'movie'],
  ['song', 'track'],
  ['product', 'item'],
  ['city', 'town'],
  ['country', 'nation'],
  ['author', 'writer'],
  ['company', 'firm', 'business', 'organization', 'supplier', 'vendor', 'manufacturer'],
];
const VERB_SYNONYMS = [
  ['act in', 'appear in', 'star in', 'play in'],
  ['supply ', 'sell '],
  ['manufacture ', 'make '],
];
const ACTIVE_VERBS: [RegExp, string[]][] = [
  [/^(manufacturer|brand)$/, ['manufacture', 'build']],
  [/^(supplier|vendor)$/, ['supply']],
];

export function listNounSynonyms(noun: string): string[] {
  return NOUN_SYNONYMS.find((group) => group.includes(noun)) ?? [noun];
}

/** The verbs that mean the same as `verb` with `preposition`, which may be empty. */
export function listVerbSynonyms(verb: string, preposition: string): string[] {
  const group = VERB_SYNONYMS.find((phrases) => phrases.includes(`${verb} ${preposition}`)) ?? [];
  return group.map((phrase) => phrase.split(' ')[0]).filter((other) => other !== verb);
}

/** The nouns for one who does `verb`: "director", "writer". */
export function listAgentNouns(verb: string): string[] {
  const stem = verb.replace(/e$/, '').replace(/y$/, 'i');
  return [`${stem}er`, `${stem}or`, ...(verb === 'act' ? ['cast'] : [])].filter(isNoun);
}

export function listAttributeIdioms(noun: string): string[] {
  return ATTRIBUTE_IDIOMS.flatMap(([pattern, wordings]) =>
    pattern.test(noun) ? wordings.replaceAll('#', NAME).split('|') : [],
  );
}

/** The verbs that say what the bearer of the role `noun` does: a manufacturer makes. */
export function listRoleVerbs(noun: string): string[] {
  return ACTIVE_VERBS.flatMap(([pattern, verbs]) => (pattern.test(noun) ? verbs : []));
}
