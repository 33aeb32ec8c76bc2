// Questions for a value that "which" with a noun cannot ask for: a number, a date, an attribute, a kind.
import { isUncountable, joinWords, toNoun } from '../../common/english/index.ts';
import type { Lexeme } from '../lexeme.ts';
import { COMMA, concat, type Part, type Tokens } from '../tokens.ts';
import type { Candidates, Phrase } from '../variants.ts';
import {
  allowsGap,
  type Clause,
  countsTail,
  getRepetitionCost,
  inflectNoun,
  isClassifying,
  isRanking,
  isTimePreposition,
} from './clauses.ts';
import { COST } from './costs.ts';
import { spellNoun } from './names.ts';
import { createVerb, inflectVerb, invertVerb } from './verbs.ts';

export function asksForValue(clause: Clause): boolean {
  const { lexeme, frame, end } = clause;
  if (end !== 'object') return false;
  if (frame.actor !== end && !allowsGap(clause)) return true;
  if (lexeme.valueKind === 'entity') return false;
  return lexeme.valueKind !== 'text' || frame.tag !== '' || (!frame.noun && /\b(year|date)\b/.test(lexeme.label));
}

/** ", in kilometers", unless the noun already says so. */
export function realizeUnit({ unit }: Lexeme, noun = ''): Tokens {
  if (!unit || noun.includes(unit) || (unit === 'percent' && noun.includes('percent'))) return [];
  return concat(COMMA, unit === 'percent' ? 'as a percentage' : `in ${unit}`);
}

/** "What is the length of X, in kilometers?" and "How long is X, in kilometers?" */
function askForAttribute({ frame, other, lexeme, cost }: Clause, noun: string, isPlural: boolean): Candidates {
  const { unit, adjectives } = lexeme;
  const isAge = adjectives?.plain === 'old';
  // The words of a verb's frame do not fit the label's noun.
  const { preposition, adjunct } = frame.noun ? frame : { preposition: 'of', adjunct: '' };
  const be = { ...frame, verb: 'be', isAuxiliary: true, adverb: '' };
  return [
    {
      tokens: concat(
        'what',
        inflectVerb(be, isPlural),
        'the',
        noun,
        preposition,
        other.tokens,
        adjunct,
        realizeUnit(lexeme, noun),
      ),
      cost,
    },
    adjectives?.plain === 'heavy' &&
      unit &&
      !other.depth && {
        tokens: concat(
          'how much',
          invertVerb(createVerb('weigh', frame.isPast), other.isPlural).auxiliary,
          other.tokens,
          'weigh',
          realizeUnit(lexeme),
        ),
        cost: cost + COST.wholeForm,
      },
    // "How long is it?" cannot be answered with a bare number.
    adjectives &&
      !other.depth &&
      (unit || isAge) && {
        tokens: concat(
          'how',
          adjectives.plain === 'tall' && other.noun?.category === 'place' ? 'high' : adjectives.plain,
          inflectVerb(be, other.isPlural),
          other.tokens,
          adjunct,
          !isAge && realizeUnit(lexeme),
        ),
        cost: cost + COST.concise,
      },
  ];
}

export function askForValue(clause: Clause, isPlural: boolean): Candidates {
  const { frame, other, lexeme, cost } = clause;
  const { valueKind, unit, labelNoun, precision } = lexeme;
  if (frame.noun && frame.actor === 'object')
    return askForAttribute(clause, inflectNoun(frame.noun, isPlural), isPlural);
  const { auxiliary, main } = invertVerb(frame, other.isPlural);
  const isFollowed = main.length > 0 || frame.middle !== '';
  const ask = (opening: Part, ending?: Part): Phrase => ({
    tokens: concat(opening, auxiliary, other.tokens, main, frame.middle, ending, frame.adjunct),
    cost: cost + (isFollowed ? (COST.centerEmbedding / 2) * other.depth : 0) + getRepetitionCost(clause),
  });
  const askByLabel = (): Candidates =>
    labelNoun ? askForAttribute(clause, inflectNoun(labelNoun, isPlural), isPlural) : [];
  const isEmbedded = frame.preposition === 'of' || frame.preposition === 'by';
  if (frame.opaque || frame.actor === 'object' || (isEmbedded && !allowsGap(clause) && !frame.tail))
    return askByLabel();
  if (frame.tail && valueKind === 'number')
    return countsTail(frame)
      ? [ask(`how many ${frame.tail}`.replace(/^how many percent\b/, 'what percentage'), frame.preposition)]
      : askByLabel();
  if (frame.tail) {
    // "has #Y# hair" could give a colour or a style, so only its label can ask for it.
    if (!frame.article) return labelNoun ? askByLabel() : [];
    const noun = toNoun(frame.tail);
    return [
      ask(
        frame.verb === 'be'
          ? `what kind of ${frame.tail}`
          : `what ${isUncountable(noun.head) ? frame.tail : inflectNoun(noun, isPlural)}`,
        frame.preposition,
      ),
    ];
  }
  if (frame.tag)
    return [
      ask(joinWords(frame.preposition, frame.preposition ? 'which' : 'what', inflectNoun(toNoun(frame.tag), isPlural))),
    ];
  if (valueKind === 'number') {
    if (isRanking(frame)) return [ask('in what position')];
    if (!unit)
      return labelNoun && !/^(cost|weigh)$/.test(frame.verb)
        ? askByLabel()
        : [ask(frame.preposition || frame.verb === 'be' ? 'what' : 'how much', frame.preposition)];
    return [ask(`how many ${unit}`, frame.preposition)];
  }
  if (valueKind === 'text' && !allowsGap(clause)) {
    if (frame.adjunct) return [ask('what')];
    const isKind = isClassifying(frame) && (!labelNoun || /^(type|kind|category|class)$/.test(labelNoun.head));
    const noun = spellNoun(other);
    return isKind && noun && !isPlural ? [ask(concat('what type of', noun))] : askByLabel();
  }
  const isYear = valueKind === 'text' || precision === 'year' || lexeme.valueType === 'year';
  if (!isTimePreposition(frame.preposition))
    return [ask(isYear ? 'what year' : precision ? 'what date' : 'when', frame.preposition)];
  if (isPlural) return [ask(isYear ? 'in which years' : 'on which dates')];
  return [ask('when'), isYear ? ask('in what year') : precision && ask('on what date')];
}
