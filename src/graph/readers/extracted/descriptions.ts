// Turns a sentence that an LLM wrote about an entity into a clue that omits the entity's name.
import {
  isMostlyVerb,
  lemmatizeGerund,
  lemmatizePast,
  lemmatizePresent,
  PREPOSITIONS,
} from '../../../common/english/index.ts';
import { findName, MAX_CLUE_LENGTH, removeLeadingName, toQuotable } from '../clues/index.ts';

export interface Clue {
  /** `describedAs`: a noun phrase. `subjectOfClause`: a verb phrase in the singular. */
  kind: 'describedAs' | 'subjectOfClause';
  text: string;
}

/** An interpretation that the extractor appended to a fact. */
const COMMENTARY =
  /,? (?:(?:and|while|thereby|thus|possibly|further|potentially) )?(?:indicating|showcasing|highlighting|emphasi[sz]ing|symboli[sz]ing|signifying|suggesting|underscoring|demonstrating|illustrating|hinting)\b.*|, (?:reflecting|showing|adding to|contrasting|representing|revealing|contributing to|marking|adding|creating|fostering|implying|evoking|leading to|setting the)\b.*/;
/** The sentence is about the source text or the extraction, or depends on a sentence before it. */
const META_LANGUAGE =
  /\b(?:mention(?:ed|s)?|referenced|referred to|listed|noted|discussed|highlighted|indicated|context|entity|entities|another|also|aforementioned|(?:the|this) (?:text|document|passage|section|narrative|description)|this|these|both|each other|same)\b/i;
const NOUN_PHRASE_INTRODUCTION =
  /^ (?:(?:is|are|was|were) (?:(?:described|depicted|portrayed|defined|identified|presented|characterized|specified|shown|recognized) as )?(?=an? |the |one of )|(?:is|are|was|were) (?:described|depicted|portrayed|defined) as |refers? to )/;
const RELATIVE_PRONOUN = / (?:who|that|which|where|whose) /;
/** Adds nothing before a relative clause. */
const EMPTY_ANTECEDENT = /^ (?:is|was) an? (?:character|person|individual|figure) who(?= )/;
/** A clue that still reports how the text presents the entity. */
const REPORTED = /\b(?:described|depicted|portrayed|presented)\b/;
/** A sentence that has its own subject and verb, as "The server is slow" does and "A server that is slow" does not. */
const MAIN_CLAUSE =
  /^(?:(?!that |which |who |where |when |whose |to )\S+ ){1,6}(?:is|are|was|were|has|have|can|must|may|refers?|means) /;
/** With these verbs the sentence says only that two entities are linked. */
const VAGUE_PREDICATE =
  /^(?:(?:is|was|may be) (?:\w+ly )?(?:where|associated|related|linked|connected|involved|included|part|one|among|relevant|present)|interacts|relates|symboli[sz]es|signifies|represents|reflects|indicates|suggests|adds to|plays an? \w+ role)\b/;

const VAGUE_LINK =
  /\b(?:(?:is|are|was|were) (?:\w+ly )?(?:associated|related|linked|connected|involved|relevant)|interact\w*|relates? to|symboli[sz]es?|signif(?:y|ies)|adds to|atmosphere|plays? an? \w+ role)\b/;

/** The sentence without commentary, or undefined if it cannot stand alone. */
export function toStatement(sentence: string): string | undefined {
  const statement = sentence.replace(COMMENTARY, '');
  const isBalanced = statement.split('(').length === statement.split(')').length;
  return statement.length > MAX_CLUE_LENGTH || META_LANGUAGE.test(statement) || !isBalanced ? undefined : statement;
}

/** Whether a statement says how two entities are linked, not only that they are. */
export function statesRelationship(statement: string): boolean {
  return !VAGUE_LINK.test(statement);
}

function startsWithSingularVerb(phrase: string): boolean {
  const [first, second = ''] = phrase.replace(/^\w+ly /, '').split(' ');
  if (/^(?:is|was|has|can|must|may)$/.test(first)) return true;
  // "logs contain" is a noun and its verb; "used in" may be a participle.
  if (/^(?:is|are|was|were|has|have|can|of|that)$/.test(second) || first !== first.toLowerCase()) return false;
  if (lemmatizePresent(first)) return !lemmatizePresent(second) || /^\p{Lu}/u.test(second);
  return lemmatizePast(first) !== undefined && !/^(?:were|being)$/.test(first) && !PREPOSITIONS.has(second);
}

/** "is a clerk and has a son" is no noun phrase without its first verb. */
function hasSecondPredicate(phrase: string): boolean {
  const [mainClause] = phrase.split(RELATIVE_PRONOUN);
  return [...mainClause.matchAll(/ and (\w+) (\w+)/g)].some(([, word, next]) => {
    const verb = lemmatizePresent(word);
    return (
      /^(?:is|was|has|are|were)$/.test(word) ||
      (verb && (isMostlyVerb(verb) || /^(?:an?|the|his|her|its|their)$/.test(next)))
    );
  });
}

/** `isOpening`: the sentence starts the entity's own description, where it may be a bare noun phrase. */
export function extractClue(sentence: string, names: string[], isOpening: boolean): Clue | undefined {
  const statement = toStatement(sentence);
  if (!statement) return undefined;
  const rest = removeLeadingName(statement, names)?.replace(EMPTY_ANTECEDENT, '');
  let clue: Clue | undefined;
  if (rest === undefined) {
    const isNounPhrase =
      !MAIN_CLAUSE.test(statement) && / (?:that|which|who|where|when|used|for|of|to) /.test(statement);
    if (isOpening && isNounPhrase) clue = { kind: 'describedAs', text: toQuotable(statement) };
  } else if (NOUN_PHRASE_INTRODUCTION.test(rest) && !hasSecondPredicate(rest)) {
    clue = { kind: 'describedAs', text: toQuotable(rest.replace(NOUN_PHRASE_INTRODUCTION, '')) };
  } else if (rest.startsWith(' ') && startsWithSingularVerb(rest.trim()) && !VAGUE_PREDICATE.test(rest.trim())) {
    clue = { kind: 'subjectOfClause', text: toQuotable(rest.trim()) };
  }
  if (!clue || REPORTED.test(clue.text) || (rest !== undefined && lemmatizeGerund(clue.text.split(' ')[0])))
    return undefined;
  return names.every((name) => findName(clue.text, name).length === 0) ? clue : undefined;
}
