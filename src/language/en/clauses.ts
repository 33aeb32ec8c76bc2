// The syntax of one frame: the verb phrase or clause that states a fact about either end.
import { isPlural as isPluralNoun, joinWords, type Noun, singularize, toNoun } from '../../common/english/index.ts';
import type { End, Lexeme } from '../lexeme.ts';
import { concat, fillForm, type Tokens } from '../tokens.ts';
import { COST } from './costs.ts';
import type { Frame } from './frame.ts';
import { hasFeature, isPerson, type NounPhrase, spellPhrase, spellWithNoun } from './names.ts';
import { createVerb, inflectVerb, type VerbPhrase } from './verbs.ts';

/** A fact in one frame, seen from the end that the clause is about. */
export interface Clause {
  lexeme: Lexeme;
  frame: Frame;
  end: End;
  other: NounPhrase;
  /** This end is the only one: "the capital", not "a member". */
  isOnly: boolean;
  isOtherOnly: boolean;
  isNegated: boolean;
  /** It includes the cost of `other`. */
  cost: number;
}

const LOCATING =
  /^(hosted|located|based|born|held|housed|made|found|stored|kept|manufactured|built|grown|buried|headquartered|situated|live|work|die|study)$/;
/** Their numbers are no quantities, but follow "of" as quantities do. */
const GRADED_NOUN = /^(level|rank|ranking|rating|index|grade|score)$/;
const MAX_WORDS_BEFORE_GAP = 3;
const UNIQUE_MODIFIER = /^(\w{3,}est|best|most|first|last|only) /;
/** Their values follow them directly: "has the symbol Fe". */
const LABEL_NOUN = /^(symbol|code|number|name|abbreviation|ticker|nickname|motto|formula|alias)$/;
const NON_LOCATING = /^(contained|interested|result)$|directly/;

export function isTimePreposition(preposition: string): boolean {
  return /^(on|in|at)$/.test(preposition);
}

export function inflectNoun({ singular, plural }: Noun, isPlural: boolean): string {
  return isPlural ? plural : singular;
}

/** What stands between the verb and the preposition. */
export function realizeMiddle(frame: Frame, isPlural: boolean, isOnly: boolean): string {
  const { noun } = frame;
  if (!noun) return isPlural ? frame.middle.replace(/^its /, 'their ') : frame.middle;
  const isDefinite = (isOnly || UNIQUE_MODIFIER.test(noun.singular)) && !frame.isIndefinite;
  return joinWords(isDefinite ? 'the' : !isPlural && noun.article, inflectNoun(noun, isPlural));
}

/** One is born on a day but in a year. */
function selectPreposition({ lexeme, frame, other }: Clause): string {
  const isTimed = lexeme.valueKind === 'time' && frame.actor === 'subject' && isTimePreposition(frame.preposition);
  return isTimed ? (hasFeature(other, 'dayOfMonth') ? 'on' : 'in') : frame.preposition;
}

/** "runways" after 1, and "crew members". */
function singularizeTail(tail: string): string {
  const words = tail.split(' ');
  const index = words.findIndex((word) => singularize(word) !== word);
  return index < 0 ? tail : words.with(index, singularize(words[index])).join(' ');
}

/** "#X# ranks #Y#", "#X# finished #Y#" */
export function isRanking({ verb, middle, preposition, tag, tail }: Frame): boolean {
  return /^(rank|finish|place)$/.test(verb) && !middle && !preposition && !tag && !tail;
}

/** The other end, with the frame's article, tag and tail. */
export function realizeArgument({ frame, other, lexeme }: Clause): Tokens {
  const { article, tag, tail, noun } = frame;
  if (!other.names) return concat(other.tokens, tail);
  const isNumber = lexeme.valueKind === 'number';
  if (tail) {
    // "the Atlantic Division", not "the Atlantic Division division".
    if (article === 'the' && !other.names.conjunction) return spellWithNoun(other.names.items[0], tail);
    const spelling = article === 'a' ? 'indefinite' : article ? 'definite' : 'label';
    return concat(spellPhrase(other, spelling), isNumber && hasFeature(other, 'one') ? singularizeTail(tail) : tail);
  }
  if (frame.verb === 'hold' && tag && !isNumber) return concat('the', tag, 'of', spellPhrase(other, 'bare'));
  if (tag) {
    // "the noble gas category" reads better than "category noble gas".
    const isPostposed = !isNumber && !article && !tag.includes(' ');
    const isSingleName = !other.names.conjunction && !hasFeature(other, 'quoted');
    if (isPostposed && isSingleName) return spellWithNoun(other.names.items[0], tag);
    const determiner = article === 'a' ? toNoun(tag).article : article;
    return isPostposed
      ? concat('the', spellPhrase(other, 'bare'), tag)
      : concat(determiner, tag, spellPhrase(other, 'bare'));
  }
  if (isNumber && isRanking(frame)) return concat(frame.verb === 'rank' ? 'number' : 'in position', other.tokens);
  if (article && !tag) return spellPhrase(other, article === 'a' ? 'indefinite' : 'definite');
  // "a kind of enzyme", not "a kind of an enzyme".
  const dropsArticle = /^(kind|type|subtype)$/.test(noun?.head ?? '') && hasFeature(other, 'indefinite');
  return dropsArticle ? spellPhrase(other, 'label') : other.tokens;
}

/** Whether the frame's number counts its tail: "runways", but not "relative". */
export function countsTail({ tail, actor, article }: Frame): boolean {
  return (
    actor === 'subject' &&
    !article &&
    tail
      .split(' ')
      .some(
        (word) =>
          isPluralNoun(word) || /^(percent(age)?|people|staff|crew|aircraft|species|series|personnel)$/.test(word),
      )
  );
}

/** "X is a Y": the other end is a predicate noun. */
export function isClassifying({ verb, middle, preposition, article, noun, tag, tail }: Frame): boolean {
  return verb === 'be' && article === 'a' && !middle && !preposition && !noun && !tag && !tail;
}

/** All that follows the verb, when the frame's actor is the subject. */
export function realizeComplement(clause: Clause, isPlural: boolean): Tokens {
  const { frame, other, lexeme } = clause;
  const needsEach = isPlural && frame.verb === 'be';
  if (frame.opaque !== undefined) {
    const rest = fillForm(frame.opaque, {
      Y: spellPhrase(other, /(^| )(an?|the) #Y#|\S#Y#|#Y#\S/.test(frame.opaque) ? 'label' : 'text'),
    });
    return concat(needsEach && /^ (an?|the) /.test(frame.opaque) && 'each', rest);
  }
  if (lexeme.valueKind === 'boolean')
    return concat(
      needsEach ? frame.middle.replace(/^an? (.+)/, (_, noun: string) => toNoun(noun).plural) : frame.middle,
    );
  if (isClassifying(frame) && other.names)
    return concat(spellPhrase(other, isPlural ? 'pluralKind' : 'singularKind'), frame.adjunct);
  const isPredicateNoun = frame.article === 'a' && !frame.middle && !frame.preposition;
  return concat(
    needsEach && isPredicateNoun && 'each',
    realizeMiddle(frame, isPlural, clause.isOnly),
    selectPreposition(clause),
    realizeArgument(clause),
    frame.adjunct,
  );
}

/** "X is the capital of Y" can be inverted to "Y has X as its capital" and "whose capital is X". */
export function isPossessive(frame: Frame): frame is Frame & { noun: Noun } {
  return frame.noun !== undefined && frame.preposition === 'of' && frame.actor === 'object';
}

/** What the subject has, in a possessive frame seen from the owner. */
export function realizePossession(clause: Clause, noun: Noun, isOwnerPlural: boolean): Tokens {
  const { frame, other, lexeme } = clause;
  if (lexeme.valueKind === 'number' && (!lexeme.isNominal || GRADED_NOUN.test(noun.head)))
    return concat(noun.article, noun.singular, 'of', other.tokens);
  if (
    lexeme.valueKind === 'number' ||
    (lexeme.valueKind === 'text' && (hasFeature(other, 'quoted') || LABEL_NOUN.test(noun.head)))
  )
    return concat('the', noun.singular, spellPhrase(other, 'text'));
  if (other.names?.conjunction === 'and') return concat(other.tokens, 'as', noun.plural);
  const possessor = isOwnerPlural ? 'their' : 'its';
  return concat(
    other.tokens,
    'as',
    clause.isOtherOnly && !frame.isIndefinite ? possessor : noun.article,
    noun.singular,
  );
}

/** A verb phrase with the clause's end as its subject, if the frame allows one. */
export function realizeVerbPhrase(clause: Clause, isPlural: boolean, subjectNoun?: Noun): VerbPhrase | undefined {
  const { frame, other, end, isNegated, cost } = clause;
  if (frame.actor === end) {
    const isSimplePossession = frame.verb === 'have' && !frame.isAuxiliary && !frame.preposition && !frame.opaque;
    return { verb: frame, complement: realizeComplement(clause, isPlural), isNegated, isSimplePossession, cost };
  }
  if (!isPossessive(frame) || (other.isPlural && other.depth)) return undefined;
  return {
    verb: createVerb('have', frame.isPast),
    complement: concat(realizePossession(clause, frame.noun, isPlural || isPerson(subjectNoun)), frame.adjunct),
    isNegated,
    isSimplePossession: !other.depth,
    cost: cost + COST.possessiveInversion + COST.centerEmbedding * other.depth,
  };
}

/** The clause with the other end as its subject, up to the preposition: "Munch was born". */
export function realizeGappedClause({ frame, other, isOtherOnly, isNegated }: Clause): Tokens {
  return concat(
    other.tokens,
    inflectVerb(frame, other.isPlural, isNegated),
    realizeMiddle(frame, other.isPlural, isOtherOnly),
  );
}

/** Whether a question word or a relative pronoun can replace the frame's second end. */
export function allowsGap({ frame, lexeme }: Clause): boolean {
  const isCopular = frame.verb === 'be' && !frame.noun && !frame.middle && !frame.preposition;
  // "Which race did Ann give the commentary on the final of?"
  const isEmbedded = /^(of|by)$/.test(frame.preposition) && frame.middle.split(' ').length > MAX_WORDS_BEFORE_GAP;
  return !isEmbedded && frame.opaque === undefined && (lexeme.valueKind === 'entity' || !isCopular) && !frame.tail;
}

/** The cost of a clause whose verb follows its other end, which may contain the same verb. */
export function getRepetitionCost({ frame, other }: Clause): number {
  return !frame.noun && other.stems.includes(frame.stem) ? COST.repetition : 0;
}

/** "the painter who painted", "which currency is the currency of" */
export function echoesNoun({ stem }: Frame, noun: Noun | undefined): boolean {
  return stem !== '' && noun?.head.includes(stem) === true;
}

/** Whether "where" can replace the preposition and the clause's end. */
export function allowsWhere({ frame }: Clause, noun: Noun | undefined): boolean {
  const mainWord = frame.middle || frame.verb;
  const isLocative = /^(in|at)$/.test(frame.preposition) && !frame.noun && !frame.tag && mainWord !== 'be';
  if (!isLocative || NON_LOCATING.test(mainWord)) return false;
  return noun ? noun.category === 'place' : LOCATING.test(mainWord);
}
