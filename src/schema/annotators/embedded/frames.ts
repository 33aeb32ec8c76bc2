// The closed set of sentence frames. A frame adds function words and inflection to a header's words, and nothing else.
import {
  addIndefiniteArticle,
  createWordSet,
  findHeadIndex,
  findSourceVerb,
  isMostlyVerb,
  isNoun,
  isParticiple,
  isPlural,
  joinWords,
  lemmatizeGerund,
  lemmatizePast,
  lemmatizePresent,
  lookUp,
  PARTICLES,
  PREPOSITIONS,
  toNoun,
  toParticiple,
  toPastTense,
  toThirdPerson,
} from '../../../common/english/index.ts';
import { FORECASTS } from '../../phrasing/rules/times.ts';
import { EVENT_VERBS } from './abbreviations.ts';
import type { ColumnType } from './labels.ts';

/** `#X#` is the subject and `#Y#` the value. */
export interface Sentence {
  says: string;
  /** The noun for the value, where the header has one that the sentence omits. */
  object?: string;
}

/** Returns nothing if the words do not fit the frame. */
type Frame = (words: string[], type: ColumnType) => Sentence | undefined;

const AUXILIARIES = createWordSet('is are was were has have had did does been a an the');
const ADVERBS = createWordSet('also first last often once');
const TIME_WORDS = createWordSet('year date day time on in at of');
const NAMED_TYPES = createWordSet('person place organization entity category');
const NUTRIENTS = createWordSet(`protein fat sugar sugars fiber fibre sodium salt carbohydrate carbohydrates cholesterol
  caffeine alcohol calcium iron potassium magnesium zinc water`);
/** "scored 3 goals", where "3 rooms booked" has another agent. */
const ACHIEVEMENTS =
  createWordSet(`win lose draw score concede play sell make earn receive publish write complete work fly
  serve destroy produce direct teach coach climb visit catch take throw hit start finish lead`);
/** "middle name" is a kind of name, not the name of a middle. */
const NAME_KINDS = createWordSet('middle family maiden pen stage code trade birth pet common');
const MIN_STEM_LENGTH = 5;
const IDIOM_NOUNS = createWordSet('part place care charge advantage access home');

export const isNumeric = (type: ColumnType): boolean => /^(quantity|count|ordinal)$/.test(type);
const isTemporal = (type: ColumnType): boolean => /^(year|date|month)$/.test(type);
const endsInPreposition = (words: string[]): boolean => PREPOSITIONS.has(words.at(-1) ?? '');

function dropAuxiliaries(words: string[]): string[] {
  return words.length > 1 && AUXILIARIES.has(words[0]) ? dropAuxiliaries(words.slice(1)) : words;
}

/** The value of "author ID" or "author name" is the author. */
function getNounWords(words: string[], type: ColumnType): string[] | undefined {
  const noun = dropAuxiliaries(words);
  if (endsInPreposition(noun) || PREPOSITIONS.has(noun[0])) return undefined;
  const isReference =
    noun.length > 1 &&
    NAMED_TYPES.has(type) &&
    !NAME_KINDS.has(noun[noun.length - 2]) &&
    /^(ID|names?|label|list)$/.test(noun[noun.length - 1]);
  const { noun: nounCount, adjective } = lookUp(toNoun(noun.at(-2) ?? '').head);
  return isReference && nounCount > adjective ? noun.slice(0, -1) : noun;
}

function fillAttribute(words: string[], type: ColumnType): Sentence | undefined {
  const noun = getNounWords(words, type);
  if (!noun) return undefined;
  const text = noun.join(' ');
  // The subject is the object of the infinitive in "best time to visit".
  if (noun.at(-2) === 'to' && isMostlyVerb(noun[noun.length - 1])) return { says: `#Y# is the ${text} #X#` };
  if (!isNumeric(type)) return { says: `#Y# is the ${toNoun(text).singular} of #X#` };
  const [, portion, whole] = text.match(/^(number|percentage|share|proportion) (?:of )?(.+)/) ?? [];
  if (portion) return { says: `#Y# is the ${portion} of ${whole} in #X#` };
  if (NUTRIENTS.has(noun[noun.length - 1])) return { says: `#Y# is the ${text.replace(/s$/, '')} content of #X#` };
  const head = noun[findHeadIndex(noun)];
  if (!isPlural(head) && !head.endsWith('ings')) return { says: `#Y# is the ${text} of #X#` };
  const [, statistic, counted] = text.match(/^(?:(average|mean|median|maximum|minimum|total|estimated) )?(.+)/) ?? [];
  const isCounted = type === 'count' || (noun.includes('per') && lookUp(toNoun(head).head).topic !== 'possession');
  if (isCounted) return { says: `#Y# is the ${joinWords(statistic, 'number of', counted)} for #X#` };
  return { says: `#Y# is the ${head === noun.at(-1) ? `${text} figure` : text} for #X#` };
}

function createCountFrame(verb: string): Frame {
  return (words, type) => {
    const label = dropAuxiliaries(words).join(' ');
    const counted = label.replace(/^(total )?(number|count) (of )?|^total | (count|total)$/g, '');
    const things = counted.split(' ');
    const head = things[findHeadIndex(things)];
    const endsInS = /[^isu]s$/.test(head);
    if (
      !isNumeric(type) ||
      endsInPreposition(things) ||
      !(isNoun(head) || endsInS) ||
      /^(total|count|number)$/.test(head)
    )
      return undefined;
    if (NUTRIENTS.has(head)) return undefined;
    if (counted === label && !endsInS && !isPlural(head) && !/^(people|staff|crew|aircraft)$/.test(head))
      return undefined;
    const action = things.length > 1 && lemmatizePast(things[things.length - 1]);
    if (action && ACHIEVEMENTS.has(action) && isPlural(things[things.length - 2]))
      return { says: `#X# ${toPastTense(action)} #Y# ${things.slice(0, -1).join(' ')}` };
    return { says: `#X# ${verb} #Y# ${endsInS ? counted : toNoun(counted).plural}` };
  };
}

/** In "plays in club", the last noun only describes the value. "shares border with" needs its article. */
function completeVerb(verb: string, rest: string[]): Sentence {
  const isLink = (word: string, index: number): boolean =>
    PREPOSITIONS.has(word) || PARTICLES.has(word) || (rest[index - 1] === 'to' && isMostlyVerb(word));
  const link = rest.slice(0, rest.findLastIndex(isLink) + 1);
  const noun = link.slice(0, Math.max(0, link.findIndex(isLink)));
  const head = noun.at(-1) ?? 'part';
  const needsArticle = isNoun(head) && !lookUp(head).adverb && !IDIOM_NOUNS.has(head) && !AUXILIARIES.has(noun[0]);
  const determined = link.at(-1) === 'of' ? `the ${noun.join(' ')}` : addIndefiniteArticle(noun.join(' '));
  const middle = needsArticle ? [determined, ...link.slice(noun.length)] : link;
  const object = rest.slice(link.length).filter((word) => !AUXILIARIES.has(word));
  return { says: joinWords('#X#', verb, ...middle, '#Y#'), object: object.join(' ') || undefined };
}

function splitAtVerb(words: string[]): [adverb: string, verb: string, rest: string[]] {
  const hasAdverb = words.length > 1 && (ADVERBS.has(words[0]) || (words[0].endsWith('ly') && !isNoun(words[0])));
  return hasAdverb ? [words[0], words[1], words.slice(2)] : ['', words[0], words.slice(1)];
}

function createVerbFrame(inflect: (base: string) => string): Frame {
  return (words, type) => {
    const [adverb, word, rest] = splitAtVerb(
      endsInPreposition(words) && words[0] === 'has' ? words : dropAuxiliaries(words),
    );
    const base = lemmatizePast(word) ?? lemmatizePresent(word) ?? lemmatizeGerund(word) ?? (lookUp(word).verb && word);
    const isPassive = isParticiple(word) && (rest.includes('by') || /^(is|was|are|were)$/.test(words[0]));
    if (!base || isPassive || type === 'boolean' || (rest[0] === 'of' && !isMostlyVerb(base))) return undefined;
    return completeVerb(joinWords(adverb, inflect(base)), rest);
  };
}

function createCopulaFrame(copula: string): Frame {
  return (words, type) => {
    const complement = dropAuxiliaries(words);
    const linkIndex = complement.findIndex((word) => PREPOSITIONS.has(word));
    if (linkIndex < 0 || type === 'boolean' || (lemmatizePresent(complement[0]) && linkIndex > 0)) return undefined;
    const previous = complement[linkIndex - 1] ?? '';
    const isPredicative = !previous || isParticiple(previous) || lookUp(previous).adjective || !isNoun(previous);
    if (!isPredicative && !IDIOM_NOUNS.has(previous)) return undefined;
    // "music composed by": the value did something to a part of the subject.
    const action =
      linkIndex > 1 && complement.at(-1) === 'by' && !splitAtVerb(complement)[0] && lemmatizePast(previous);
    if (action)
      return { says: `#Y# ${toPastTense(action)} the ${complement.slice(0, linkIndex - 1).join(' ')} of #X#` };
    return completeVerb(joinWords(copula, ...complement.slice(0, linkIndex)), complement.slice(linkIndex));
  };
}

function fillInverseAttribute(words: string[]): Sentence | undefined {
  const complement = dropAuxiliaries(words);
  const linkIndex = complement.findIndex((word) => PREPOSITIONS.has(word));
  if (linkIndex < 1 || words[0] === 'has') return undefined;
  const noun = complement.slice(0, linkIndex).join(' ');
  return completeVerb(`is ${noun === 'part' ? noun : `${toNoun(noun).article} ${noun}`}`, complement.slice(linkIndex));
}

function completeEvent(verb: string, type: ColumnType): Sentence | undefined {
  return isTemporal(type) ? { says: `#X# ${verb} ${type === 'date' ? 'on' : 'in'} #Y#` } : undefined;
}

function createEventFrame(isPassive: boolean): Frame {
  return (words, type) => {
    const event = dropAuxiliaries(words).filter((word) => !TIME_WORDS.has(word));
    if (!event.length) return undefined;
    const [adverb, word, rest] = splitAtVerb(event);
    const form = EVENT_VERBS.get(word) ?? word;
    const source = findSourceVerb(form);
    // "mission" does not come from "miss".
    const base = source && source.length < MIN_STEM_LENGTH && /(ion|er|or|al)$/.test(form) ? undefined : source;
    if (!base || FORECASTS.has(word) || endsInPreposition(rest) || (rest.length && !lemmatizePast(word)))
      return undefined;
    if (!isPassive)
      return form === 'born' ? undefined : completeEvent(joinWords(adverb, toPastTense(base), ...rest), type);
    if (form === 'died' || rest.some((particle) => !PARTICLES.has(particle))) return undefined;
    return completeEvent(joinWords('was', adverb, isParticiple(form) ? form : toParticiple(base), ...rest), type);
  };
}

/** For a header that is only "year" or "date". */
function createTimeFrame(verb: string): Frame {
  return (words, type) => (words.every((word) => TIME_WORDS.has(word)) ? completeEvent(verb, type) : undefined);
}

/** The header is the noun for the value: "Which country is X in?" */
function createRelationFrame(verb: string): Frame {
  return (words, type) => {
    const noun = NAMED_TYPES.has(type)
      ? getNounWords(words.slice(words[0] === 'in' && words.length > 1 ? 1 : 0), type)
      : undefined;
    return noun && { says: `#X# ${verb} #Y#`, object: toNoun(noun.join(' ')).singular };
  };
}

function createFlagFrame(complete: (text: string) => string | undefined): Frame {
  return (words, type) => {
    const text = dropAuxiliaries(words).join(' ');
    const predicate = type === 'boolean' && !endsInPreposition(words) && complete(text);
    return predicate ? { says: `#X# ${predicate}` } : undefined;
  };
}

function isIngredient(text: string): boolean {
  const { noun, adjective, topic } = lookUp(text);
  return noun >= adjective && /^(food|substance)$/.test(topic);
}

function inflectFlagVerb(text: string): string | undefined {
  const [word, ...rest] = text.split(' ');
  const base = lemmatizePast(word) ?? (isMostlyVerb(word) ? word : undefined);
  const verb = word === 'can' ? 'is able to' : base ? toPastTense(base) : lemmatizePresent(word) && word;
  const needsArticle = word !== 'can' && rest.length && !rest.some((next) => PREPOSITIONS.has(next) || !isNoun(next));
  return verb && joinWords(verb, needsArticle ? addIndefiniteArticle(rest.join(' ')) : rest.join(' '));
}

/** By the names that the labels use. */
export const FRAMES: Record<string, Frame> = {
  attribute: fillAttribute,
  'inverse-attribute': fillInverseAttribute,
  'has-count': createCountFrame('has'),
  'had-count': createCountFrame('had'),
  is: createCopulaFrame('is'),
  was: createCopulaFrame('was'),
  verb: createVerbFrame(toThirdPerson),
  'verb-past': createVerbFrame(toPastTense),
  'time-passive': createEventFrame(true),
  'time-active': createEventFrame(false),
  ...Object.fromEntries(
    [...createWordSet('released published founded born built launched discovered introduced created')].map((verb) => [
      `time:${verb}`,
      createTimeFrame(`was ${verb}`),
    ]),
  ),
  'time:held': createTimeFrame('took place'),
  'time:aired': createTimeFrame('aired'),
  in: createRelationFrame('is in'),
  from: createRelationFrame('is from'),
  'based-in': createRelationFrame('is based in'),
  'held-at': createRelationFrame('took place in'),
  by: createRelationFrame('is by'),
  'plays-for': createRelationFrame('plays for'),
  'works-for': createRelationFrame('works for'),
  'belongs-to': createRelationFrame('belongs to'),
  'flag-is': createFlagFrame((text) => (isIngredient(text) ? undefined : `is ${text}`)),
  'flag-is-a': createFlagFrame((text) => (isIngredient(text) ? undefined : `is ${toNoun(text).article} ${text}`)),
  'flag-has': createFlagFrame((text) => `has ${addIndefiniteArticle(text.replace(/^(includes?|with) /, ''))}`),
  'flag-contains': createFlagFrame((text) => `contains ${text.replace(/^contains? /, '')}`),
  'flag-was': createFlagFrame((text) => `was ${text}`),
  'flag-did': createFlagFrame(inflectFlagVerb),
};
