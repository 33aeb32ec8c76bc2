// Finds the kind of a thing in its description.
import { isFamiliarKind } from './categories.ts';
import { lookUp } from './dictionary.ts';
import { isPlural, type Noun, toNoun } from './nouns.ts';
import { isParticiple, lemmatizeGerund } from './verbs.ts';
import { createWordSet, PREPOSITIONS } from './words.ts';

const CLAUSE_OPENERS = createWordSet(
  'that which who whose where when formerly currently mainly primarily now also best',
);
// Heads that lean on what follows ("type of ..."), or that say nothing.
const EMPTY_HEADS =
  createWordSet(`type kind form part one group member name list term set series_of class branch section
  portion variety family body entity unit subject object thing item concept page article category aspect division
  subdivision area center centre seat level system use way time edition version operator report range number base head structure`);
const COMPOUNDS = createWordSet(`video_game political_party football_club football_team basketball_team baseball_team
  hockey_team cycling_team television_series tv_series television_channel tv_channel television_network tv_network
  television_station radio_station record_label railway_station railway_line metro_line subway_line metro_station
  programming_language operating_system ethnic_group mountain_range national_park high_school think_tank
  football_league sports_club football_stadium stock_exchange art_museum air_force trade_union time_zone game_series
  soap_opera film_series film_studio rock_band girl_group music_group musical_group transit_system metro_system`);
const PREFERRED_NOUNS: Record<string, string> = {
  'sovereign state': 'country',
  'island nation': 'country',
  'island state': 'country',
  nation: 'country',
  capital: 'city',
  organisation: 'organization',
  subsidiary: 'company',
  metropolis: 'city',
  'tv series': 'television series',
  'tv channel': 'television channel',
  'tv network': 'television network',
};

/** These are kinds even before "of": "species of bird". */
const KINDS_BEFORE_OF = createWordSet('currency language species breed genus');
/** In characters. A definition stands at the start, and a longer text is no caption. */
const OPENING_LENGTH = 300;
const MAX_CAPTION_LENGTH = 200;
/** "Hydrogen is a chemical element" */
const DEFINITION = /^[^.]{1,100}? (?:is|was) (?:an?|the) (.*)/;
const PROSE = /[.!?]$|\b(is|was|are|were|has|have)\b/;
const CLAUSE_END = /[,;:]|\.(?: |$)| [-–—] /;
/** A name or an article after a verb is its object. */
const OPENS_OBJECT = /^(\p{Lu}|the$|an?$|and$)/u;

function endsNounPhrase(word: string, next: string | undefined): boolean {
  if (PREPOSITIONS.has(word) || CLAUSE_OPENERS.has(word)) return true;
  const isVerbal = isParticiple(word) || lemmatizeGerund(word) !== undefined;
  if (!isVerbal) return false;
  // "film directed by" and "airport serving Perth", but not "animated film" or "programming language".
  if (next === undefined) return !lookUp(word).noun;
  return (
    (PREPOSITIONS.has(next) && (word.endsWith('ed') || !lookUp(word).noun || /^(by|in)$/.test(next))) ||
    OPENS_OBJECT.test(next)
  );
}

/** What a description calls its subject: `commune in Hauts-de-Seine` and `X is a French commune` give `commune`. */
export function extractDescribedNoun(description: string): Noun | undefined {
  const opening = description.slice(0, OPENING_LENGTH).replace(/\([^()]*\)/g, '');
  const definition = opening.match(DEFINITION)?.[1];
  // Only a definition or a caption says what a thing is; other prose may open with any noun.
  if (!definition && (description.length > MAX_CAPTION_LENGTH || PROSE.test(description))) return undefined;
  const words = (definition ?? opening).split(CLAUSE_END)[0].trim().split(/\s+/);
  const end = words.findIndex((word, index) => index > 0 && endsNounPhrase(word, words[index + 1]));
  const nounPhrase = end < 0 ? words : words.slice(0, end);
  const last = nounPhrase[nounPhrase.length - 1];
  const head = last.toLowerCase();
  const pair = nounPhrase.slice(-2).join(' ').toLowerCase();
  if (COMPOUNDS.has(pair) || Object.hasOwn(PREFERRED_NOUNS, pair)) return toNoun(PREFERRED_NOUNS[pair] ?? pair);
  if (!/^[a-z]{3,}$/.test(head) || EMPTY_HEADS.has(head) || isPlural(head)) return undefined;
  const { noun, adjective } = lookUp(head);
  if (!noun || adjective > 2 * noun) return undefined;
  const found = toNoun(Object.hasOwn(PREFERRED_NOUNS, head) ? PREFERRED_NOUNS[head] : head);
  // "dialect of Lisp" and "study of insects" are no kinds on their own.
  if (words[end] === 'of' && found.category === 'thing' && !KINDS_BEFORE_OF.has(head)) return undefined;
  // A capital marks a name, unless the word is a familiar kind.
  return last !== head && !isFamiliarKind(found.head) ? undefined : found;
}
