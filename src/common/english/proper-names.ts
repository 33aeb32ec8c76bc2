// How a name stands in a sentence: "the Netherlands", "an enzyme", "Norway".
import { lookUp } from './dictionary.ts';
import { findHeadIndex, isGeneral, isPlural, isUncountable, type Noun, singularize, toNoun } from './nouns.ts';
import { createWordSet, FUNCTION_WORDS } from './words.ts';

export interface InflectedName {
  /** The name with any article or quotation marks. */
  text: string;
  plural: boolean;
}

const ALWAYS_THE = createWordSet(`netherlands philippines bahamas maldives seychelles comoros gambia vatican alps andes
  himalayas pyrenees balkans sahara arctic antarctic caribbean americas kremlin louvre bronx sun moon uk us usa uae ussr
  eu un bbc cia fbi nba nfl nhl renaissance holocaust bible quran internet pentagon midlands levant euro`);
const HEADS_WITH_THE =
  createWordSet(`republic kingdom states emirates union empire federation confederation commonwealth
  islands isles sea ocean river gulf strait channel canal desert peninsula mountains alps valley basin plateau coast
  party league army navy force forces corps guard museum gallery library institute academy association society council
  committee commission assembly parliament congress senate court ministry department agency bureau office organization
  organisation foundation authority administration service alliance coalition movement front community nations bank fund
  war wars revolution rebellion crisis award awards prize medal order cross cup championship championships games olympics
  festival conference convention treaty act church orchestra dynasty caliphate sultanate territory territories
  government line railway railroad system network programme program project exchange tower bridge company corporation
  ages age era period see pole hemisphere area region people brothers band trust board police center centre
  confederacy regiment battalion brigade bowl prix subway metro underground highway zone series tribunal
  directorate secretariat inspectorate observatory archives plain plains highlands lowlands cemetery reef delta lagoon
  estuary archipelago massif range trench ridge cyclades`);
/** These take "the" only before "of": "the University of Oslo", but "Oxford University". */
const NAMED_ALONE = createWordSet(
  'university college school bank district region city state province county isle house battle',
);
const CURRENCIES = createWordSet(
  'dollar pound franc peso dinar dirham rupee krona krone ruble rouble yen yuan won lira real rand shilling',
);
/** Kinds whose members all take "the". */
const NAMED_WITH_THE = createWordSet(
  'river sea ocean desert canal strait gulf mountain_range currency award prize museum gallery parliament legislature ship starship vehicle spacecraft submarine decade',
);
/** Kinds whose titles stand in quotation marks. */
const QUOTED = createWordSet('song single track episode poem story article paper essay album anthem');
const COUNTABLE_TOPICS = createWordSet('animal artifact body plant');
/** Their members go without an article: "concrete", "softening paint". */
const UNCOUNTED_KINDS = createWordSet('material substance metal fuel activity sport skill discipline');
/** A kind of animal or plant is named as a whole: "the zebra". */
const LIVING_KINDS = /animal|bird|mammal|fish|reptile|insect|species|breed|tree|plant|flower/;
const TOWNS = createWordSet('city town village municipality');
const NAMED_WITHOUT_THE = new Set([...TOWNS, 'company', 'channel', 'network']);
/** These heads take "the" in the names of places and world bodies, but not in those of firms and brands. */
const HEADS_OF_BRANDS = createWordSet('network channel bank center centre series games brothers');
const PLURAL_HEADS = createWordSet('islands mountains games wars awards alps');
/** Their members are often named in the plural: "Dalmatians". */
const PLURAL_KINDS = createWordSet('breed occupation profession');
/** A title with these would read as part of the sentence around it. */
const SENTENCE_LIKE = /[?!,]|\b(and|is|are|was|who|what|you|i|me|it)\b/i;
/** A noun with more uses than this in WordNet is an everyday word, even if it is also a name. */
const MIN_COMMON_NOUN_USES = 8;

const YEAR = /^(1[89]|20)\d\d([–-]\d+)?$/;
const LOWER_CASE = /^[\p{Ll} ,'-]+$/u;

/** "cell function", but not "peter sellers". */
export function isCommonNounPhrase(label: string): boolean {
  const isCommon = (word: string): boolean => {
    const { noun, adjective, topic } = lookUp(singularize(word));
    return (
      FUNCTION_WORDS.has(word) ||
      adjective > 0 ||
      (noun > 0 && topic !== 'person' && topic !== 'location') ||
      noun > MIN_COMMON_NOUN_USES
    );
  };
  return LOWER_CASE.test(label) && label.split(/[ ,-]+/).every(isCommon);
}

/** "an enzyme" where the graph is about kinds of things; "baseball" and "diabetes" anywhere. */
function inflectCommonNoun(label: string, kind: Noun | undefined, amongConcepts: boolean): InflectedName {
  const words = label.split(' ');
  const head = words[findHeadIndex(words)];
  if (kind?.head === 'currency' || CURRENCIES.has(head)) return { text: `the ${label}`, plural: false };
  if (isPlural(head)) return { text: label, plural: !isUncountable(head) && isCommonNounPhrase(label) };
  const { noun, adjective, topic } = lookUp(head);
  const isNoun = (noun > 0 || amongConcepts) && noun * 3 >= adjective && !/^(an?|the) /.test(label);
  const isMass = UNCOUNTED_KINDS.has(kind?.head ?? '') || isUncountable(head);
  if (noun > 0 && !isMass && kind && LIVING_KINDS.test(kind.head)) return { text: `the ${label}`, plural: false };
  const takesArticle =
    isNoun && !isMass && (amongConcepts || (!kind && COUNTABLE_TOPICS.has(topic) && isCommonNounPhrase(label)));
  return { text: takesArticle ? `${toNoun(label).article} ${label}` : label, plural: false };
}

function takesDefiniteArticle(words: string[], kind: Noun | undefined): boolean {
  if (words.length === 1 && (ALWAYS_THE.has(words[0]) || /^\d+0s$/.test(words[0]))) return true;
  if (/'s$|’s$/.test(words[0]) && words[0] !== "people's") return false;
  if (kind && NAMED_WITH_THE.has(kind.singular) && !/^(lake|bitcoin)$/.test(words[0])) return true;
  if (words.length === 1) return false;
  if (/^(middle|far|near|wild) (east|west)$|^\S+ national university$/.test(words.join(' '))) return true;
  if (/^\d+(st|nd|rd|th)$/.test(words[0])) return true;
  // One of a yearly series: "the 2016 Belgian Grand Prix".
  if (YEAR.test(words[0]) && words.length > 2 && kind?.category !== 'place' && !/\d/.test(words[words.length - 1]))
    return true;
  if (kind?.category === 'event')
    return !/^(operation|hurricane|typhoon|expo)$/.test(words[0]) && !/^(\d+|[ivx]+)$/.test(words[words.length - 1]);
  const splitIndex = words.findIndex((word) => /^(of|for|on)$/.test(word));
  const head = words[splitIndex > 0 ? splitIndex - 1 : words.length - 1];
  if (splitIndex > 0)
    return (
      HEADS_WITH_THE.has(head) ||
      NAMED_ALONE.has(head) ||
      (kind ? lookUp(head).noun > 0 && !TOWNS.has(kind.head) : /^(group|location)$/.test(lookUp(head).topic))
    );
  if (kind?.category === 'group' && isPlural(head) && words[0].length > 2 && /team|club|franchise/.test(kind.head))
    return true;
  if (NAMED_WITHOUT_THE.has(kind?.head ?? '')) return false;
  if (HEADS_OF_BRANDS.has(head))
    return (
      kind?.category === 'place' ||
      words.includes('world') ||
      words.includes('development') ||
      (!kind && head === 'channel')
    );
  return HEADS_WITH_THE.has(head) || CURRENCIES.has(head);
}

/** "Grey wolf" and "English oak", but not "Canis lupus", nor "Wheat", which is no count noun. */
function isCommonNameOfSpecies(label: string, kind: Noun | undefined): boolean {
  const words = label.toLowerCase().split(' ');
  const last = words[words.length - 1];
  if (!kind || !LIVING_KINDS.test(kind.head) || words[0] === 'the' || isPlural(last) || isUncountable(last))
    return false;
  const { topic } = lookUp(last);
  return topic === 'animal' || (words.length > 1 && /^(animal|plant)$/.test(topic || lookUp(label).topic));
}

export function inflectName(label: string, kind: Noun | undefined, amongConcepts: boolean): InflectedName {
  if (kind?.category === 'work') {
    // A disambiguator, as in "War (U2 album)", already shows where the title ends.
    const isMarked = /["“]|[( ]\p{Ll}{3,}\)$/u.test(label);
    const couldMislead = QUOTED.has(kind.head) || SENTENCE_LIKE.test(label);
    if (couldMislead && !isMarked) return { text: `"${label}"`, plural: false };
    return {
      text: /^\p{L}+$/u.test(label) && !isGeneral(kind) ? `the ${kind.singular} ${label}` : label,
      plural: false,
    };
  }
  if (LOWER_CASE.test(label)) return inflectCommonNoun(label, kind, amongConcepts);
  if (kind?.head === 'species' && /^\S+$/.test(label)) return { text: `the ${label} species`, plural: false };
  if (isCommonNameOfSpecies(label, kind)) return { text: `the ${label}`, plural: false };
  // With its initials a club is named as a firm is: "Bolton Wanderers FC", but "the Chicago Bulls".
  const hasInitials = /^(team|club)$/.test(kind?.head ?? '') && / \p{Lu}{2,3}$/u.test(label);
  if (kind?.category === 'person' || hasInitials) return { text: label, plural: false };
  const words = label
    .toLowerCase()
    .replace(/ \([^()]*\)$|,.*/, '')
    .split(' ');
  if (kind?.singular === 'ethnic group' || (words.length > 1 && words.at(-1) === 'people' && !kind))
    return { text: words[0] === 'the' ? label : `the ${label}`, plural: true };
  const hasThe = words[0] === 'the';
  const needsThe = !hasThe && takesDefiniteArticle(words, kind);
  const last = words[words.length - 1];
  const isTeam = kind?.category === 'group' && /team|club|band|franchise|duo/.test(kind.head);
  const hasPluralHead = !words.includes('of') && isPlural(last);
  const plural =
    hasPluralHead && (hasThe || needsThe ? isTeam || PLURAL_HEADS.has(last) : PLURAL_KINDS.has(kind?.head ?? ''));
  return { text: needsThe ? `the ${label}` : label, plural };
}
