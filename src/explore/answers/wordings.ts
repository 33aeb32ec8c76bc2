// The loose wordings that people type for a directed predicate, derived from its frames and its label.
import { createWordSet } from '../../common/english/index.ts';
import type { Frame } from '../../language/index.ts';
import type { DirectedPredicate, Predicate } from '../../schema/index.ts';
import { NAME, NOUN } from './signature.ts';
import { listAgentNouns, listAttributeIdioms } from './synonyms.ts';

export type AnswerType = 'anything' | 'agent' | 'place' | 'time';
export type Wording = [text: string, expects: AnswerType];

/** These fit many predicates, so only a noun makes the question clear: "Which party does she belong to?" */
const VAGUE_VERBS = createWordSet('be have belong include contain feature use follow play come');
const WHICH: Wording = [`what ${NOUN}`, 'anything'];
const WHAT: Wording[] = [['what', 'anything'], WHICH, ['who', 'agent']];
const WHERE_OR_WHEN: Wording[] = [
  ['where', 'place'],
  ['when', 'time'],
  ['what year', 'time'],
  ['what date', 'time'],
];

export const toWordings = (texts: string[]): Wording[] => texts.map((text) => [text, 'anything']);

const prependOpenings = (openings: Wording[], ...rests: string[]): Wording[] =>
  openings.flatMap(([opening, expects]) => rests.map((rest): Wording => [`${opening} ${rest}`, expects]));

/** "Y is the capital of X", asked for Y. */
function listNounWordings(noun: string, preposition: string): Wording[] {
  const prepositions = preposition === 'of' ? ['of', 'for', 'at'] : [preposition];
  const rests = [...prepositions.map((word) => `is ${noun} ${word} ${NAME}`), `is ${NAME} s ${noun}`];
  // Search boxes also get the noun without a question: "jigsaw weight".
  const texts = [
    `what ${noun} does ${NAME} have`,
    `${NAME} ${noun}`,
    `${NAME} s ${noun}`,
    `${noun} ${preposition} ${NAME}`,
  ];
  return [...prependOpenings([...WHAT, ['when', 'time']], ...rests), ...toWordings(texts)];
}

/** The same, asked for X. */
function listOwnerWordings(noun: string): Wording[] {
  return prependOpenings(WHAT, `has ${noun} ${NAME}`, `has ${noun} of ${NAME}`, `has ${NAME} as its ${noun}`);
}

export function listFrameWordings(frame: Frame, step: DirectedPredicate): Wording[] {
  const { noun, preposition, tag, tail } = frame;
  if (frame.opaque || frame.adjunct) return [];
  const predicate = `${frame.verb === 'be' ? 'is' : frame.verb} ${(noun?.singular ?? frame.middle).toLowerCase()}`;
  const openings = !noun && !frame.middle && VAGUE_VERBS.has(frame.verb) ? [WHICH] : WHAT;
  if (frame.actor === step.end) {
    if (noun) {
      // "The capital", or "the capital city".
      const kind = step.predicate.phrasing.nouns[step.end]?.singular;
      const nouns = [noun.singular, ...(kind ? [`${noun.singular} ${kind}`] : [])];
      return nouns.flatMap((text) => listNounWordings(text.toLowerCase(), preposition));
    }
    const agentNouns = frame.middle || tag || tail || frame.isDerived ? [] : listAgentNouns(frame.verb);
    return [
      ...prependOpenings(openings, `${predicate} ${preposition} ${tag} ${NAME} ${tail}`),
      ...(frame.verb === 'appear' ? prependOpenings([['who', 'agent'], WHICH], `is ${preposition} ${NAME}`) : []),
      ...agentNouns.flatMap((agent) => listNounWordings(agent, 'of')),
    ];
  }
  const rest = `${NAME} ${predicate} ${preposition}`;
  if (tail) return [[`how many ${tail} ${rest}`, 'anything']];
  if (tag) return [[`what ${tag} ${rest}`, 'anything']];
  const wordings = prependOpenings(openings, rest);
  if (noun && preposition === 'of') wordings.push(...listOwnerWordings(noun.singular.toLowerCase()));
  if (!noun && /^(in|on|at)$/.test(preposition))
    wordings.push(...prependOpenings(WHERE_OR_WHEN, rest, `${NAME} ${predicate}`));
  // "The release date", from "was released on".
  if (!noun && step.predicate.phrasing.values === 'time') {
    const event = frame.middle === 'born' ? 'birth' : frame.middle || frame.verb;
    wordings.push(
      ...[`${event} date`, `${event} year`, `date of ${event}`].flatMap((text) => listNounWordings(text, 'of')),
    );
  }
  if (frame.verb === 'appear') wordings.push(...prependOpenings([WHICH], `is ${NAME} ${preposition}`));
  if (preposition === 'from') wordings.push([`where ${rest}`, 'place']);
  return wordings;
}

/** The label as a noun, in both orders: "year of death" and "death year". */
function listLabelNouns({ phrasing, skipCause }: Predicate): string[] {
  const { asNoun, values, nouns } = phrasing;
  const label = phrasing.label.toLowerCase();
  const isNominal = values !== 'entity' || skipCause === 'uncertain';
  // "Peak alternative name" repeats the noun of its table.
  const prefix = `${nouns.subject?.singular.toLowerCase()} `;
  const variants = [label, label.startsWith(prefix) ? label.slice(prefix.length) : label];
  const compounds = variants.map((text) => text.replace(/^(\w+) of (\w+)$/, '$2 $1'));
  return [
    ...new Set([...(asNoun ? [asNoun.singular.toLowerCase()] : []), ...(isNominal ? [...variants, ...compounds] : [])]),
  ];
}

function listQuantityWordings(noun: string, unit?: string): string[] {
  const texts = ['much', 'many'].flatMap((word) => [
    `how ${word} ${noun} does ${NAME} have`,
    `how ${word} ${noun} is in ${NAME}`,
  ]);
  texts.push(`what is ${noun} in ${NAME}`, `how many ${noun} are there in ${NAME}`);
  if (unit)
    texts.push(`how many ${unit} is ${NAME}`, `how many ${unit} does ${NAME} have`, `${NAME} ${noun} in ${unit}`);
  // "Units in stock".
  const [, counted, state] = /^(\w+s) ((?:in|on) \w+)$/.exec(noun) ?? [];
  if (!state) return texts;
  return [...texts, ...[`many ${counted} of`, 'many', 'much'].map((opening) => `how ${opening} ${NAME} is ${state}`)];
}

/** "First ascent year" answers "When was the first ascent of X?" */
function listEventWordings(noun: string): Wording[] {
  const [, event] = /^(.+) (?:year|date)$/.exec(noun) ?? [];
  return event ? prependOpenings(WHERE_OR_WHEN.slice(1), `is ${event} of ${NAME}`, `is ${NAME} s ${event}`) : [];
}

export function listLabelWordings({ predicate, isForward }: DirectedPredicate): Wording[] {
  const { scale, values } = predicate.phrasing;
  const nouns = listLabelNouns(predicate);
  if (!isForward)
    return nouns.flatMap((noun) => [
      ...listOwnerWordings(noun),
      ...prependOpenings([WHICH], `is in ${NAME} ${noun}`, `is in ${noun} ${NAME}`),
    ]);
  const texts = nouns.flatMap((noun) => [
    ...listAttributeIdioms(noun),
    ...(values === 'number'
      ? listQuantityWordings(noun, predicate.semantics.unit)
      : [`what ${noun} is ${NAME}`, `what ${noun} is ${NAME} in`]),
  ]);
  if (scale) texts.push(`how ${scale.plain} is ${NAME}`);
  return [
    ...nouns.flatMap((noun) => [...listNounWordings(noun, 'of'), ...listEventWordings(noun)]),
    ...toWordings(texts),
  ];
}
