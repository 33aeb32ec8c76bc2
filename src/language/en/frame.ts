// A frame is one way to state a fact, parsed from a lexicon's sentence such as "#X# was born in #Y#". The grammar
// derives questions and clauses from it. A sentence that cannot be analyzed with certainty gives no frame, or an opaque
// one, whose words after the verb are only ever repeated as written.
import {
  createWordSet,
  isMostlyVerb,
  isNoun,
  isParticiple,
  joinWords,
  lemmatizePast,
  lemmatizePresent,
  lookUp,
  type Noun,
  PARTICLES,
  PREPOSITIONS,
  toNoun,
  toParticiple,
} from '../../common/english/index.ts';
import { type End, getOppositeEnd } from '../lexeme.ts';

export interface Verb {
  /** A base form; `be` in passives, and `have` in perfects. */
  verb: string;
  /** `first` in "#X# first aired on #Y#". */
  adverb: string;
  isPast: boolean;
  /** It inverts and takes "not" without "do". */
  isAuxiliary: boolean;
}

/** In order: actor, verb, noun or middle, preposition, article, tag, the other end, tail, adjunct. */
export interface Frame extends Verb {
  /** The end of the fact that is the sentence's subject. */
  actor: End;
  /** What the actor is to the other end: `capital` in "#Y# is the capital of #X#". */
  noun?: Noun;
  /** The sentence said "a member", not "the capital". */
  isIndefinite: boolean;
  /** `born`, or `a border`. */
  middle: string;
  preposition: string;
  article: '' | 'a' | 'the';
  /** `number` in "#X# wears number #Y#". */
  tag: string;
  /** `runways` in "#X# has #Y# runways", and `aroma` in "#X# has a #Y# aroma". */
  tail: string;
  /** `at room temperature` in "#X# is a #Y# at room temperature". */
  adjunct: string;
  /** All that follows the verb, if it could not be analyzed. */
  opaque?: string;
  /** The categories or nouns that each end is restricted to. */
  restrictions: Partial<Record<End, string[]>>;
  /** The start of its main word, which detects a repetition of that word: `writ`, `paint`. */
  stem: string;
  /** It is another frame in the opposite voice. */
  isDerived: boolean;
}

const PLACEHOLDER = String.raw`#([XY])(?::([\w|]+))?#`;
const ADVERB = String.raw`first|also|last|often|once|now|still|\w{3,}ly`;
const SENTENCE = new RegExp(
  String.raw`^${PLACEHOLDER} (?:(${ADVERB}) )?([\p{L}-]+)((?: [^#]*)?)(?:${PLACEHOLDER}([^#]*))?$`,
  'u',
);
/** "The capital of #X# is #Y#", "#X#'s capital is #Y#" and "#X# has a population of #Y#" */
const SPECIFICATIONS = [
  /^[Tt]he (?<noun>[^#]+ (?:of|for|in)) (?<owner>#[^#]+#)(?<adjunct> [^#]+?)? (?<verb>is|was) (?<value>#[^#]+#)$/,
  /^(?<owner>#[^#]+#)['’]s (?<noun>[^#]+) (?<verb>is|was) (?<value>#[^#]+#)$/,
  /^(?<owner>#[^#]+#) (?<verb>has|had) an? (?<noun>[^#]+) of (?<value>#[^#]+#)(?<adjunct> (?:in|at|on) [^#]+)?$/,
];
const ENDS: Record<string, End> = { X: 'subject', Y: 'object' };
const MODALS = createWordSet('can could may might must shall should will would');
/** Words that belong to the verb, not to the value after them: "took part", "set up". */
const VERB_PARTS = new Set([...PARTICLES, 'part', 'place']);
/** No phrase can be moved out of a coordination, a negation or a subordinate clause. */
const ISLAND = /[,;:()]|\b(and|or|but|not|no|never|that|which|who|whose|where|when|because|if|while)\b/;
const NO_PASSIVE = createWordSet(
  'be have border contain lack resemble cost weigh equal become mean fit suit last include feature star do die know like play rank finish',
);

function parseVerb(word: string, nextWord = ''): Omit<Verb, 'adverb'> | undefined {
  if (/^(is|are|was|were)$/.test(word)) return { verb: 'be', isPast: word.startsWith('w'), isAuxiliary: true };
  if (MODALS.has(word)) return { verb: word, isPast: false, isAuxiliary: true };
  if (/^ha[sd]$/.test(word) && (nextWord === 'been' || isParticiple(nextWord)))
    return { verb: 'have', isPast: word === 'had', isAuxiliary: true };
  const pastBase = lemmatizePast(word) ?? (word.endsWith('ed') && !lookUp(word).verb ? word.slice(0, -2) : undefined);
  if (pastBase) return { verb: pastBase, isPast: true, isAuxiliary: false };
  // A plural subject takes the base form: "#X# treat #Y#".
  const base = lemmatizePresent(word) ?? (/[^s]s$/.test(word) ? word.slice(0, -1) : lookUp(word).verb && word);
  return base ? { verb: base, isPast: false, isAuxiliary: false } : undefined;
}

type Complement = Pick<Frame, 'middle' | 'preposition' | 'article' | 'tag'>;

function parseComplement({ verb, isAuxiliary }: Omit<Verb, 'adverb'>, words: string[]): Complement {
  const prepositionIndex = words.findLastIndex((word) => PREPOSITIONS.has(word));
  // In "is used to treat", the other end is the object of an infinitive.
  const isInfinitive = words[prepositionIndex] === 'to' && isMostlyVerb(words[prepositionIndex + 1] ?? '');
  const isVerbal = (word: string, index: number): boolean =>
    VERB_PARTS.has(word) ||
    (MODALS.has(verb) && index === 0) ||
    (isAuxiliary && !/^(an?|the)$/.test(words[0]) && (word === 'been' || isParticiple(word) || word.endsWith('ing')));
  const hasPreposition = prepositionIndex >= 0 && !isInfinitive;
  const lastIndex = prepositionIndex >= 0 ? prepositionIndex + Number(isInfinitive) : words.findLastIndex(isVerbal);
  const [first, ...rest] = words.slice(lastIndex + 1);
  const article = first === 'the' ? first : first === 'a' || first === 'an' ? 'a' : '';
  return {
    middle: words.slice(0, hasPreposition ? lastIndex : lastIndex + 1).join(' '),
    preposition: hasPreposition ? words[lastIndex] : '',
    article,
    tag: joinWords(!article && first, ...rest),
  };
}

/** "years of experience", "births per woman" and "calories from fat" are single tails. */
function parseEnding(words: string[]): Pick<Frame, 'tail' | 'adjunct'> {
  const isAdjunctStart = (word: string, index: number): boolean =>
    (PREPOSITIONS.has(word) && (index === 0 || !/^(of|per|from)$/.test(word))) ||
    /^(each|every|daily|annually)$/.test(word);
  const index = words.findIndex(isAdjunctStart);
  const end = index < 0 ? words.length : index;
  return {
    tail: words
      .slice(0, end)
      .join(' ')
      .replace(/^percent(age)?( of)? (?=.)/, 'percent of '),
    adjunct: words.slice(end).join(' '),
  };
}

function normalizeSentence(sentence: string): string {
  const text = sentence.trim().replace(/\.$/, '');
  const groups = SPECIFICATIONS.map((pattern) => pattern.exec(text)?.groups).find(Boolean);
  if (!groups) return text;
  const { noun, owner, adjunct = '', verb, value } = groups;
  return `${value} ${/^(is|has)$/.test(verb) ? 'is' : 'was'} the ${text.startsWith('#') ? `${noun} of` : noun} ${owner}${adjunct}`;
}

function splitWords(text: string): string[] {
  return text.split(' ').filter(Boolean);
}

/** A sentence with one placeholder states a boolean property: "#X# is discontinued". */
export function parseFrame(sentence: string): Frame | undefined {
  const match = SENTENCE.exec(normalizeSentence(sentence));
  if (!match) return undefined;
  const [, first, firstNouns, adverb = '', verbWord, between, second, secondNouns, after = ''] = match;
  const words = splitWords(between);
  const verb = parseVerb(verbWord, words[0]);
  // In "#Y# units of #X# were produced", the second word is no verb.
  const hasLaterVerb = /^ (is|are|was|were)\b/.test(after);
  if (!verb || first === second || hasLaterVerb) return undefined;
  const actor = ENDS[first];
  const complement: Complement = second
    ? parseComplement(verb, words)
    : { middle: words.join(' '), preposition: '', article: '', tag: '' };
  const ending = parseEnding(splitWords(after));
  const isNominal = verb.verb === 'be' && complement.preposition !== '' && !complement.tag && !ending.tail;
  const nominal = isNominal ? /^(the|an?) (.+)/.exec(complement.middle) : null;
  const noun = nominal ? toNoun(nominal[2]) : undefined;
  const isAttached = second !== undefined && (!between.endsWith(' ') || /^\S/.test(after));
  // "has a speed of #Y# knots" counts no knots.
  const isMeasuredNoun = complement.preposition === 'of' && ending.tail !== '';
  const hasUnknownTag = complement.tag !== '' && !isNoun(toNoun(complement.tag).head);
  // A noun such as "terms and conditions" moves as a whole.
  const isOpaque =
    second &&
    (isAttached || isMeasuredNoun || hasUnknownTag || ISLAND.test(`${noun ? '' : between} ${ending.adjunct}`));
  const mainWord =
    noun?.head ?? (verb.isAuxiliary ? (lemmatizePast(complement.middle) ?? complement.middle) : verb.verb);
  const [subjectNouns, objectNouns] = actor === 'subject' ? [firstNouns, secondNouns] : [secondNouns, firstNouns];
  const frame: Frame = {
    actor,
    adverb,
    ...verb,
    ...complement,
    ...ending,
    middle: noun ? '' : complement.middle,
    noun,
    isIndefinite: nominal !== null && nominal[1] !== 'the',
    opaque: undefined,
    restrictions: { subject: subjectNouns?.split('|'), object: objectNouns?.split('|') },
    // "Which players play for" is idiomatic.
    stem: mainWord.length < 3 || mainWord === 'play' ? '' : mainWord.slice(0, Math.max(4, mainWord.length - 2)),
    isDerived: false,
  };
  if (!isOpaque) return frame;
  const blank = { noun: undefined, middle: '', preposition: '', article: '', tag: '', tail: '', adjunct: '' } as const;
  return { ...frame, ...blank, opaque: `${between}#Y#${after}` };
}

/** The opposite voice, where there is one. It lets either end be the subject of a clause. */
export function deriveOppositeVoice(frame: Frame): Frame | undefined {
  if (frame.noun || frame.article || frame.tag || frame.tail || frame.adverb || frame.opaque) return undefined;
  const derived = { ...frame, actor: getOppositeEnd(frame.actor), isDerived: true };
  if (frame.verb === 'be') {
    const verb = frame.preposition === 'by' && !frame.middle.includes(' ') && lemmatizePast(frame.middle);
    return verb ? { ...derived, verb, isAuxiliary: false, middle: '', preposition: '' } : undefined;
  }
  const isIntransitive = frame.preposition !== '' || (frame.middle !== '' && !PARTICLES.has(frame.middle));
  if (frame.isAuxiliary || isIntransitive || NO_PASSIVE.has(frame.verb)) return undefined;
  const middle = joinWords(toParticiple(frame.verb), frame.middle);
  return { ...derived, verb: 'be', isAuxiliary: true, middle, preposition: 'by' };
}
