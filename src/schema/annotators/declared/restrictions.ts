// Words an OWL restriction, so that the question states its quantifier.
import {
  identifierToWords,
  isParticiple,
  lemmatizePresent,
  PREPOSITIONS,
  toNoun,
} from '../../../common/english/index.ts';
import type { PredicateEntry } from '../../../common/index.ts';

export interface RestrictedProperty {
  label: string;
  /** The label of its `rdfs:domain`. */
  domain?: string;
  isTransitive: boolean;
  /** No class has two fillers. */
  isSingleValued: boolean;
}

/** A property's label as a verb phrase: `is` + `part of`, or `develops` + `from`. */
type VerbPhrase =
  | { kind: 'possession'; noun: string; isSingleValued: boolean }
  | { kind: 'copula'; complement: string }
  | { kind: 'verb'; base: string; finite: string; complement: string };

/** A class may have more of these than its restrictions name. */
const CONTAINMENT_NOUN = /^(?:part|component|member|ingredient|constituent)$/;
const UNCOUNTED_COMPLEMENT = /^(?:part|capable|adjacent|continuous|anterior|posterior|proximal|distal|present|only) /;

function parseVerbPhrase(label: string, hasOneFiller: boolean): VerbPhrase | undefined {
  const words = identifierToWords(label).split(' ');
  const [first, ...rest] = words;
  const createPossession = (noun: string): VerbPhrase => ({
    kind: 'possession',
    noun,
    isSingleValued: hasOneFiller && !CONTAINMENT_NOUN.test(noun),
  });
  const endsInPreposition = PREPOSITIONS.has(words.at(-1) as string);
  if (first === 'has' && rest.length > 0) return endsInPreposition ? undefined : createPossession(rest.join(' '));
  const base = first === 'is' ? undefined : lemmatizePresent(first);
  if (base && (rest.length === 0 || endsInPreposition))
    return { kind: 'verb', base, finite: first, complement: rest.join(' ') };
  const complement = (first === 'is' ? rest : words).join(' ');
  // "only in taxon" is "only in": the noun is the filler's kind.
  const preposition = /^(?:\S+ )?(?:in|on|at)(?= \S+$)/.exec(complement)?.[0];
  if (!endsInPreposition) {
    if (preposition) return { kind: 'copula', complement: preposition };
    return first === 'is' || isParticiple(first) ? undefined : createPossession(complement);
  }
  const needsArticle =
    complement.endsWith(' of') && !UNCOUNTED_COMPLEMENT.test(complement) && !/^an? /.test(complement);
  const isNounPhrase = needsArticle && !complement.split(' ').some(isParticiple);
  return { kind: 'copula', complement: isNounPhrase ? `${toNoun(complement).article} ${complement}` : complement };
}

/** The verb phrase up to its object, as in `is always part of`, and what follows the object. */
function inflect(phrase: VerbPhrase, adverb: string, isPlural: boolean): string {
  if (phrase.kind === 'copula') return `${isPlural ? 'are' : 'is'} ${adverb} ${phrase.complement} "#Y#"`;
  if (phrase.kind === 'verb') return `${adverb} ${isPlural ? phrase.base : phrase.finite} ${phrase.complement} "#Y#"`;
  const { article, singular } = toNoun(phrase.noun);
  const determiner = phrase.isSingleValued ? (isPlural ? 'their' : 'its') : article;
  return `${adverb} ${isPlural ? 'have' : 'has'} "#Y#" as ${determiner} ${singular}`;
}

function askForFiller(phrase: VerbPhrase, adverb: string): string {
  if (phrase.kind === 'copula') return `What is "#X#" ${adverb} ${phrase.complement}?`;
  if (phrase.kind === 'verb') return `What does "#X#" ${adverb} ${phrase.base} ${phrase.complement}?`;
  const { singular, plural } = toNoun(phrase.noun);
  return `${phrase.isSingleValued ? `What ${singular}` : `Which ${plural}`} does "#X#" ${adverb} have?`;
}

function askForPermitted(phrase: VerbPhrase, isSingleValued: boolean): string {
  const opening = isSingleValued ? 'What is the only kind of' : 'What are the only';
  const { singular, plural } = toNoun(phrase.kind === 'possession' ? phrase.noun : 'thing');
  const predicate =
    phrase.kind === 'possession' ? 'have' : `${phrase.kind === 'verb' ? phrase.base : 'be'} ${phrase.complement}`;
  return `${opening} ${isSingleValued ? singular : plural} that "#X#" can ${predicate}?`;
}

function collapseSpaces(form: string): string {
  return form.replace(/ +(?=[ ?])/g, '');
}

/** An entry with one question. It is also a template, which suits any number of answers. */
function createEntry(label: string, statement: string, question: string, asks: 'subject' | 'object'): PredicateEntry {
  const text = collapseSpaces(question);
  return {
    label,
    role: asks === 'object' ? 'answer' : 'clue',
    forms: { statement: collapseSpaces(statement), [asks === 'object' ? 'forward' : 'reverse']: text },
    templates: [{ text, asks }],
    excludedUses: [asks === 'object' ? 'reverse' : 'forward', 'yes-no', 'count', 'ordering'],
  };
}

/** Undefined if the property's label is no verb phrase or noun. */
export function wordRestriction(
  quantifier: 'some' | 'impliedSome' | 'only' | 'value',
  { label, domain, isTransitive, isSingleValued }: RestrictedProperty,
): PredicateEntry | undefined {
  const phrase = parseVerbPhrase(label, isSingleValued);
  if (!phrase) return undefined;
  const words = identifierToWords(label);
  const isExclusive = phrase.kind === 'copula' && phrase.complement.startsWith('only ');
  const adverb = isExclusive ? 'found' : 'always';
  const statement = `"#X#" ${inflect(phrase, adverb, false)}`;
  if (quantifier === 'only') {
    const permission = `"#Y#" is among the only values of "${words}" that "#X#" can have`;
    return createEntry(`${words} only`, permission, askForPermitted(phrase, isSingleValued), 'object');
  }
  if (quantifier === 'impliedSome') {
    const question = domain
      ? `Which kinds of ${identifierToWords(domain).toLowerCase()} ${inflect(phrase, adverb, true)}?`
      : `What ${inflect(phrase, adverb, false)}?`;
    return createEntry(`${words} some (implied)`, statement, question, 'subject');
  }
  const question = askForFiller(phrase, isTransitive && phrase.kind !== 'possession' ? 'directly' : adverb);
  return createEntry(`${words} ${quantifier}`, statement, question, 'object');
}
