// Questions for a sum, an average, a minimum or a maximum.
import { joinWords, type Noun, toNoun } from '../../common/english/index.ts';
import type { Goal, SetPlan } from '../plan.ts';
import { COMMA, concat, type Tokens } from '../tokens.ts';
import type { Candidates } from '../variants.ts';
import { countsTail, isPossessive } from './clauses.ts';
import { COST } from './costs.ts';
import { selectFrames } from './frames.ts';
import { selectSuperlative } from './measures.ts';
import { spellPremodifier } from './names.ts';
import type { NounPhraseRealizer } from './noun-phrases.ts';
import { realizeUnit } from './value-questions.ts';
import { invertVerb } from './verbs.ts';

type Aggregate = Extract<Goal, { kind: 'aggregate' }>;

const DECIMAL_PLACES = ['the nearest whole number', 'one decimal place', 'two decimal places', 'three decimal places'];

/** What ends the question, after any qualifier: its unit and its rounding. */
export function realizePrecision({ measure, decimals }: Aggregate): Tokens {
  const { lexeme } = measure.step;
  const unit =
    measure.isDegree || selectFrames(lexeme, {}, {})[0]?.tail ? [] : realizeUnit(lexeme, lexeme.labelNoun?.singular);
  if (decimals === undefined) return unit;
  return concat(unit, COMMA, 'rounded to', DECIMAL_PLACES[decimals] ?? `${decimals} decimal places`);
}

function selectAdjective({ operator, measure }: Aggregate, noun: Noun): string {
  const isTime = measure.step.lexeme.valueKind === 'time' && !measure.isDegree;
  // "the total total assets", "the average average rating"
  if (operator === 'sum') return /^total /.test(noun.singular) ? 'combined' : 'total';
  if (operator === 'avg') return /^average /.test(noun.singular) ? 'mean' : 'average';
  if (isTime) return operator === 'max' ? 'latest' : 'earliest';
  return selectSuperlative(noun, operator === 'max');
}

export function askForAggregate(realizer: NounPhraseRealizer, set: SetPlan, goal: Aggregate): Candidates {
  const { step, isDegree, neighbourNoun } = goal.measure;
  const [frame] = selectFrames(step.lexeme, {}, {});
  const counted = isDegree
    ? neighbourNoun?.plural
    : frame && frame.verb !== 'be' && countsTail(frame) && !frame.tail.startsWith('percent') && frame.tail;
  const noun = counted
    ? toNoun(`number of ${counted}`)
    : frame && isPossessive(frame)
      ? frame.noun
      : step.lexeme.labelNoun;
  if (!noun) return [];
  const isExtreme = goal.operator === 'min' || goal.operator === 'max';
  const isRowSet = !set.noun && !set.constraints.length;
  const property = concat(
    'what',
    isRowSet && set.isPast ? 'was' : 'is',
    'the',
    selectAdjective(goal, noun),
    noun.singular,
    !isDegree && (counted || frame?.noun) && frame?.adjunct,
  );
  if (isRowSet) return [{ tokens: property, cost: 0 }];
  const whole = { ...set, isPlural: true };
  const preposition = isExtreme ? 'among' : counted ? 'across' : 'of';
  const descriptions = set.constraints.length
    ? realizer.describeSet(whole, false)
    : [{ tokens: concat('all', spellPremodifier(set), set.noun?.plural), cost: 0, depth: 0 }];
  return descriptions.flatMap(({ tokens, cost, depth }) => {
    const nominal = { tokens: concat(property, preposition, tokens), cost };
    if (!counted || isExtreme || isDegree) return [nominal];
    // "How many goals did the players of Leeds score in total?"
    const { auxiliary, main } = invertVerb(frame, true);
    const ending = joinWords(
      frame.middle,
      frame.preposition,
      frame.adjunct,
      goal.operator === 'sum' ? 'in total' : 'on average',
    );
    const verbal = concat('how many', counted, auxiliary, tokens, main, ending);
    return [
      { tokens: verbal, cost: cost + COST.concise + (COST.centerEmbedding / 4) * depth },
      { ...nominal, cost: cost + COST.nominalRelative },
    ];
  });
}
