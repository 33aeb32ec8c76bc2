import { lookUp } from './dictionary.ts';
import { createWordSet } from './words.ts';

// Base, past and participle; one form stands for the last two where they agree.
const IRREGULAR =
  `bear:bore:born beat:beat:beaten become:became:become begin:began:begun bid:bid bind:bound bite:bit:bitten
  break:broke:broken breed:bred bring:brought broadcast:broadcast build:built buy:bought cast:cast catch:caught
  choose:chose:chosen come:came:come cost:cost cut:cut deal:dealt do:did:done draw:drew:drawn drink:drank:drunk
  drive:drove:driven eat:ate:eaten fall:fell:fallen feed:fed fight:fought find:found flee:fled fly:flew:flown
  forbid:forbade:forbidden get:got give:gave:given go:went:gone grow:grew:grown have:had hear:heard hide:hid:hidden
  hit:hit hold:held keep:kept know:knew:known lead:led leave:left lend:lent lose:lost make:made mean:meant meet:met
  oversee:oversaw:overseen overthrow:overthrew:overthrown pay:paid put:put read:read ride:rode:ridden rise:rose:risen
  run:ran:run say:said see:saw:seen seek:sought sell:sold send:sent set:set shoot:shot show:showed:shown sing:sang:sung
  sink:sank:sunk sit:sat slay:slew:slain speak:spoke:spoken spend:spent split:split spread:spread stand:stood
  steal:stole:stolen strike:struck swim:swam:swum take:took:taken teach:taught tell:told think:thought
  throw:threw:thrown sleep:slept spin:spun light:lit
  dig:dug hang:hung hurt:hurt quit:quit shut:shut freeze:froze:frozen forget:forgot:forgotten lay:laid
  overtake:overtook:overtaken undertake:undertook:undertaken uphold:upheld rebuild:rebuilt rewrite:rewrote:rewritten
  remake:remade underwrite:underwrote:underwritten undergo:underwent:undergone wear:wore:worn win:won withdraw:withdrew:withdrawn write:wrote:written`
    .split(/\s+/)
    .map((forms) => forms.split(':'))
    .map(([base, past, participle = past]) => ({ base, past, participle }));

const byBase = new Map(IRREGULAR.map((verb) => [verb.base, verb]));
const byPastForm = new Map(IRREGULAR.flatMap((verb) => [verb.past, verb.participle].map((form) => [form, verb.base])));
const STRESSED_AT_END =
  createWordSet(`acquit admit allot commit compel confer control debug defer deter embed emit equip excel
  expel format incur infer kidnap occur omit outfit patrol permit prefer program propel rebel recur refer repel submit
  transfer transmit`);
/** WordNet lacks many verbs that are made with these: "retweet", "coauthor", "upregulate". */
const PREFIX = /^(re|co|un|pre|de|over|out|sub|up|down)(?=\w{4})/;

/** Applies a change to the verb after any prefix such as `co-`. */
function mapStem<Result extends string | undefined>(verb: string, change: (stem: string) => Result): Result {
  const splitIndex = verb.lastIndexOf('-') + 1;
  const changed = change(verb.slice(splitIndex));
  return (changed && verb.slice(0, splitIndex) + changed) as Result;
}

function inflectRegularPast(verb: string): string {
  if (verb.endsWith('e')) return `${verb}d`;
  if (/[^aeiou]y$/.test(verb)) return `${verb.slice(0, -1)}ied`;
  if (/[aeiou].{1,30}ic$/.test(verb)) return `${verb}ked`;
  const doubles = /^[^aeiou]*[aeiou][^aeiouwxy]$/.test(verb) || STRESSED_AT_END.has(verb);
  return `${verb}${doubles ? verb.at(-1) : ''}ed`;
}

export function toPastTense(verb: string): string {
  return mapStem(verb, (stem) => byBase.get(stem)?.past ?? inflectRegularPast(stem));
}

export function toParticiple(verb: string): string {
  return mapStem(verb, (stem) => byBase.get(stem)?.participle ?? inflectRegularPast(stem));
}

export function toThirdPerson(verb: string): string {
  if (verb === 'have') return 'has';
  if (/(s|x|z|ch|sh|o)$/.test(verb)) return `${verb}es`;
  return /[^aeiou]y$/.test(verb) ? `${verb.slice(0, -1)}ies` : `${verb}s`;
}

function findLikeliestVerb(candidates: string[]): string | undefined {
  const listed = candidates.filter((verb) => lookUp(verb).verb).sort((a, b) => lookUp(b).verb - lookUp(a).verb);
  if (listed.length || candidates.some((word) => lookUp(word).noun)) return listed[0];
  return candidates.find((verb) => lookUp(verb.replace(PREFIX, '')).verb);
}

/** `treats` gives `treat`; a word that is no verb in the third person gives nothing. */
export function lemmatizePresent(word: string): string | undefined {
  if (word === 'has') return 'have';
  return mapStem(word, (stem) => {
    const candidates = [stem.slice(0, -1), stem.slice(0, -2), `${stem.slice(0, -3)}y`];
    const listed = findLikeliestVerb(candidates.filter((verb) => toThirdPerson(verb) === stem));
    // A coinage, as in "phosphorylates".
    const coined = stem.match(/^(\w{4,}(?:iz|ylat|inat)e)s$/)?.[1];
    return listed ?? (coined && !lookUp(coined).noun ? coined : undefined);
  });
}

/** `wrote` and `written` give `write`; a word that is no past form gives nothing. */
export function lemmatizePast(word: string): string | undefined {
  return mapStem(word, (stem) => {
    if (byPastForm.has(stem) || !stem.endsWith('ed')) return byPastForm.get(stem);
    const candidates = [stem.slice(0, -1), stem.slice(0, -2), stem.slice(0, -3), `${stem.slice(0, -3)}y`];
    const exact = findLikeliestVerb(candidates.filter((verb) => inflectRegularPast(verb) === stem));
    if (exact || lookUp(stem).noun) return exact;
    // British doubling, as in "modelled", and coinages, as in "officialized".
    return /lled$/.test(stem) ? findLikeliestVerb([stem.slice(0, -3)]) : stem.match(/^(.+(?:iz|is|at)e)d$/)?.[1];
  });
}

/** For a base form: "treat", but not "category". */
export function isMostlyVerb(word: string): boolean {
  const { verb, noun } = lookUp(word);
  return verb > 2 * noun;
}

export function isParticiple(word: string): boolean {
  const base = lemmatizePast(word);
  return base !== undefined && (word.endsWith('ed') || toParticiple(base) === word);
}

/** `serving` gives `serve`. */
export function lemmatizeGerund(word: string): string | undefined {
  if (!word.endsWith('ing')) return undefined;
  const stem = word.slice(0, -3);
  return findLikeliestVerb([stem, `${stem}e`, ...(/(.)\1$/.test(stem) ? [stem.slice(0, -1)] : [])]);
}

/** Endings that make a noun of a verb, each with what the verb had in its place. */
const NOUN_ENDINGS: [ending: RegExp, verbEndings: string[]][] = [
  [/(?<=(.))\1ers?$/, ['']],
  [/iers?$/, ['y']],
  [/[eo]rs?$/, ['', 'e']],
  [/ations?$/, ['ate', 'e', '']],
  [/ions?$/, ['e', '']],
  [/(ment|al)s?$/, ['', 'e']],
];

/** The verb that a word is a form of, or is made from: `publish` for "published" and for "publisher". */
export function findSourceVerb(word: string): string | undefined {
  const inflected = lemmatizePast(word) ?? lemmatizeGerund(word);
  if (inflected) return inflected;
  if (lookUp(word).verb) return word;
  const stems = NOUN_ENDINGS.flatMap(([ending, verbEndings]) =>
    ending.test(word) ? verbEndings.map((verbEnding) => word.replace(ending, verbEnding)) : [],
  );
  return lemmatizePresent(word) ?? findLikeliestVerb(stems.filter((stem) => stem.length > 2));
}
