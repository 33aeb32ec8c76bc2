// Constraints on numbers, dates and counts of neighbours: "is longer than 100", "was founded first", "has no capital".
import { joinWords, type Noun, toNoun } from '../../common/english/index.ts';
import { getOppositeEnd, type Lexeme } from '../lexeme.ts';
import type { Constraint, MeasureConstraint, SetPlan, Step } from '../plan.ts';
import { concat, type Part, type Tokens } from '../tokens.ts';
import type { Candidates } from '../variants.ts';
import { countsTail, isPossessive, isTimePreposition, realizeMiddle } from './clauses.ts';
import { COST } from './costs.ts';
import { type Frame, parseFrame, type Verb } from './frame.ts';
import { selectFrames } from './frames.ts';
import { hasFeature, type Spelling, spellName } from './names.ts';
import { createVerb, type VerbPhrase } from './verbs.ts';

type Bounded = Exclude<MeasureConstraint, { kind: 'rank' }>;
type Rank = Extract<Constraint, { kind: 'rank' }>;

/** A rank that is a plain superlative also has an attributive form: "the longest river". */
export interface MeasurePhrase extends VerbPhrase {
  attributive?: string;
}

const ORDINALS = 'second third fourth fifth sixth seventh eighth ninth tenth'.split(' ');
const NUMBER_OPERATORS = { '<': 'less than', '<=': 'at most', '=': 'exactly', '>=': 'at least', '>': 'more than' };
export const TIME_OPERATORS = { '<': 'before', '<=': 'in or before', '=': 'in', '>=': 'in or after', '>': 'after' };
const SUPERLATIVES: [pattern: RegExp, most: string, least: string][] = [
  [/\b(period|lifespan|time|duration|span|runtime)$/, 'longest', 'shortest'],
  [/\b(area|population|size|diameter|radius|capacity|volume|budget)$/, 'largest', 'smallest'],
  [/\b(age|mass|length|height|distance|weight|depth|width)$/, 'greatest', 'smallest'],
];

function createPhrase(verb: Verb, ...complement: Part[]): MeasurePhrase {
  const isSimplePossession = verb.verb === 'have' && !verb.isAuxiliary;
  return { verb, complement: concat(...complement), isSimplePossession, cost: 0 };
}

export function selectSuperlative(noun: Noun, isDescending: boolean): string {
  const [, most, least] = SUPERLATIVES.find(([pattern]) => pattern.test(noun.head)) ?? [undefined, 'highest', 'lowest'];
  return isDescending ? most : least;
}

/** "longest", "second-longest", or "longer" between two options. */
function gradeAdjective(superlative: string, { offset }: Rank, isChoice: boolean): string {
  if (isChoice) return { most: 'more', least: 'less' }[superlative] ?? superlative.replace(/est$/, 'er');
  return offset ? `${ORDINALS[offset - 1]}-${superlative}` : superlative;
}

/** "the most runways", "fewer runways" */
function gradeQuantifier(rank: Rank, isChoice: boolean, isMass = false): string {
  const superlative = rank.isDescending ? 'most' : isMass ? 'least' : 'fewest';
  return joinWords(!isChoice && 'the', gradeAdjective(superlative, rank, isChoice));
}

function realizeBounds(constraint: Bounded, spelling: Spelling, isCount = false): Tokens {
  if (constraint.kind === 'range')
    return concat('between', spellName(constraint.lower, 'label'), 'and', spellName(constraint.upper, spelling));
  const { operator, bound, measure } = constraint;
  const isTime = measure.step.lexeme.valueKind === 'time' && !measure.isDegree;
  if (!isTime)
    return concat(isCount && operator === '<' ? 'fewer than' : NUMBER_OPERATORS[operator], spellName(bound, spelling));
  const words = TIME_OPERATORS[operator];
  return concat(hasFeature(bound, 'dayOfMonth') ? words.replace(/^in\b/, 'on') : words, spellName(bound));
}

function realizeTime(constraint: MeasureConstraint, frame: Frame, isChoice: boolean): MeasurePhrase | undefined {
  const { noun, middle, adjunct } = frame;
  const have = createVerb('have', frame.isPast);
  if (constraint.kind !== 'rank') {
    const bounds = realizeBounds(constraint, 'text');
    if (noun?.head === 'year' && constraint.kind === 'comparison' && constraint.operator === '=')
      return createPhrase(have, spellName(constraint.bound), 'as the', noun.singular);
    if (noun) return createPhrase(have, noun.article, noun.singular, bounds);
    if (frame.verb === 'date')
      return createPhrase(
        frame,
        'from',
        constraint.kind === 'comparison' && constraint.operator === '=' ? spellName(constraint.bound) : bounds,
      );
    return isTimePreposition(frame.preposition) ? createPhrase(frame, middle, bounds, adjunct) : undefined;
  }
  const { isDescending, offset } = constraint;
  const grade = (superlative: string): string => gradeAdjective(superlative, constraint, isChoice);
  const adjective = grade(isDescending ? 'latest' : 'earliest');
  if (noun) return createPhrase(have, 'the', adjective, noun.singular);
  if (frame.verb === 'date')
    return createPhrase(createVerb('be', false), !isChoice && 'the', grade(isDescending ? 'newest' : 'oldest'));
  if (!isTimePreposition(frame.preposition)) return undefined;
  if (isChoice) return createPhrase(frame, middle, adjective, adjunct);
  if (!offset) return createPhrase(frame, middle, isDescending ? 'most recently' : 'first', adjunct);
  if (frame.isAuxiliary && frame.verb !== 'be') return undefined;
  // "was the second to be released", "was the third-to-last to die"
  const ordinal = ORDINALS[offset - 1] + (isDescending ? '-to-last' : '');
  return createPhrase(createVerb('be', frame.isPast), 'the', ordinal, 'to', frame.adverb, frame.verb, middle, adjunct);
}

/** "has #Y# runways" */
function realizeCount(constraint: MeasureConstraint, frame: Frame, isChoice: boolean): MeasurePhrase | undefined {
  if (constraint.kind === 'comparison' && hasFeature(constraint.bound, 'one')) return undefined;
  const { middle, preposition, tail, adjunct } = frame;
  if (constraint.kind !== 'rank')
    return createPhrase(frame, middle, preposition, realizeBounds(constraint, 'label', true), tail, adjunct);
  if (/^percent\b/.test(tail)) {
    const adjective = gradeAdjective(constraint.isDescending ? 'highest' : 'lowest', constraint, isChoice);
    return createPhrase(frame, middle, preposition, 'the', adjective, tail.replace('percent', 'percentage'), adjunct);
  }
  // "contains #Y# grams of sugar" gives "contains the most sugar".
  const unit = `${constraint.measure.step.lexeme.unit} of `;
  const substance = tail.startsWith(unit) ? tail.slice(unit.length) : undefined;
  const isMass = substance !== undefined && toNoun(substance).plural !== substance;
  return createPhrase(
    frame,
    middle,
    preposition,
    gradeQuantifier(constraint, isChoice, isMass),
    substance ?? tail.replace(/^(thousand|million|billion) /, ''),
    adjunct,
  );
}

/** The lexicon's own comparative or superlative: "is heavier", "has the most floors". */
function realizeDegreeForm(
  { forms }: Lexeme,
  constraint: MeasureConstraint,
  isChoice: boolean,
  isPast: boolean,
): MeasurePhrase | undefined {
  if (constraint.kind !== 'rank') return undefined;
  const [most, least] = isChoice ? [forms.more, forms.less] : [forms.most, forms.least];
  const form = constraint.isDescending ? most : least;
  const frame = form && parseFrame(`#X# ${form}`);
  if (!frame) return undefined;
  const superlative = /\bthe (?=most\b|least\b|\w+est\b)/;
  if (constraint.offset && !superlative.test(frame.middle)) return undefined;
  const middle = constraint.offset
    ? frame.middle.replace(superlative, `the ${ORDINALS[constraint.offset - 1]}-`)
    : frame.middle;
  return { ...createPhrase({ ...frame, isPast: frame.isPast || isPast }, middle), cost: COST.wholeForm };
}

function realizeQuantity(
  constraint: MeasureConstraint,
  noun: Noun | undefined,
  isPast: boolean,
  isChoice: boolean,
): MeasurePhrase | undefined {
  const { adjectives, unit, valueType } = constraint.measure.step.lexeme;
  const [be, have] = [createVerb('be', isPast), createVerb('have', isPast)];
  if (constraint.kind === 'rank') {
    // A rank of 1 is both the highest and the lowest.
    if (valueType === 'ordinal') return undefined;
    if (!adjectives)
      return (
        noun &&
        createPhrase(
          have,
          'the',
          gradeAdjective(selectSuperlative(noun, constraint.isDescending), constraint, isChoice),
          noun.singular,
        )
      );
    const adjective = gradeAdjective(
      constraint.isDescending ? adjectives.most : adjectives.least,
      constraint,
      isChoice,
    );
    return { ...createPhrase(be, !isChoice && 'the', adjective), attributive: adjective };
  }
  const isStrict = constraint.kind === 'comparison' && (constraint.operator === '<' || constraint.operator === '>');
  if (isStrict && adjectives && (unit || adjectives.plain === 'old')) {
    const comparative = (constraint.operator === '>' ? adjectives.most : adjectives.least).replace(/est$/, 'er');
    return createPhrase(be, comparative, 'than', spellName(constraint.bound));
  }
  return (
    noun &&
    createPhrase(
      have,
      noun.article,
      noun.singular,
      constraint.kind !== 'range' && 'of',
      realizeBounds(constraint, 'text'),
    )
  );
}

function selectStepFrames({ lexeme, end }: Step, set: SetPlan, neighbourNoun?: Noun): Frame[] {
  const neighbour = { noun: neighbourNoun };
  return end === 'subject' ? selectFrames(lexeme, set, neighbour) : selectFrames(lexeme, neighbour, set);
}

/** A verb phrase about a member's neighbours. `quantify` gives "the most films" or "any films" for their noun. */
function realizeNeighbours(
  step: Step,
  set: SetPlan,
  noun: Noun | undefined,
  quantify: (noun: Noun | undefined, isOwned: boolean) => Tokens | undefined,
): (MeasurePhrase & { isOwned: boolean })[] {
  const ends = step.lexeme.isSymmetric ? [step.end, getOppositeEnd(step.end)] : [step.end];
  return selectStepFrames(step, set, noun).flatMap((frame, index) => {
    const have = createVerb('have', frame.isPast && set.isPast);
    const cost = frame.isDerived ? COST.oppositeVoice : COST.laterFrame * index;
    const possess = (owned: Noun | undefined, extraCost: number) => {
      const amount = quantify(owned, true);
      return amount ? [{ ...createPhrase(have, amount), cost: cost + extraCost, isOwned: true }] : [];
    };
    if (frame.opaque || frame.tail || frame.tag || frame.middle === 'associated') return [];
    if (frame.noun && frame.preposition === 'of' && ends.includes(getOppositeEnd(frame.actor)))
      return possess(frame.noun, 0);
    if (ends.includes(frame.actor)) {
      const amount = step.lexeme.valueKind !== 'time' && quantify(noun, false);
      const phrase = createPhrase(
        frame,
        realizeMiddle(frame, set.isPlural, true),
        frame.preposition,
        amount,
        frame.adjunct,
      );
      return amount ? [{ ...phrase, cost: cost + (frame.noun ? COST.nominalRelative : 0), isOwned: false }] : [];
    }
    // A country has the airports that are in it, and an artist the albums that are by them.
    const isMembership = /^(be (located |based |)(in|by|on|from)|belong to|(work|play) for)$/.test(
      joinWords(frame.verb, frame.middle, frame.preposition),
    );
    return isMembership && noun ? possess(noun, 0) : [];
  });
}

/** "has no capital", "does not border any country" */
export function realizeExistence(
  { step, neighbourNoun, isNegated }: Extract<Constraint, { kind: 'existence' }>,
  set: SetPlan,
): Candidates<MeasurePhrase> {
  const { labelNoun, roleNoun, valueKind } = step.lexeme;
  const isSingular = step.isReverseSingleValued;
  const phrases = realizeNeighbours(
    step,
    set,
    neighbourNoun ?? (step.end === 'subject' ? roleNoun : undefined),
    (noun, isOwned) => {
      if (!noun) return undefined;
      if (!isNegated) return concat(noun.article, noun.singular);
      return concat(isOwned ? 'no' : 'any', isSingular || !isOwned ? noun.singular : noun.plural);
    },
  ).map((phrase) => ({ ...phrase, isNegated: isNegated && !phrase.isOwned }));
  if (phrases.length || !labelNoun || step.end !== 'subject' || valueKind === 'boolean') return phrases;
  return [createPhrase(createVerb('have', false), isNegated ? 'no' : labelNoun.article, labelNoun.singular)];
}

/** `isChoice`: the rank is between two named options, so it is a comparative. */
export function realizeMeasure(
  constraint: MeasureConstraint,
  set: SetPlan,
  isChoice = false,
): Candidates<MeasurePhrase> {
  const { step, isDegree, neighbourNoun } = constraint.measure;
  const { lexeme } = step;
  if (constraint.kind === 'rank' && constraint.offset > ORDINALS.length) return [];
  if (isDegree) {
    const amount =
      constraint.kind === 'rank' ? gradeQuantifier(constraint, isChoice) : realizeBounds(constraint, 'label', true);
    return realizeNeighbours(step, set, neighbourNoun, (noun) => noun && concat(amount, noun.plural));
  }
  const frame = selectFrames(lexeme, set, {}).find(({ opaque }) => !opaque);
  const degreeForm = realizeDegreeForm(lexeme, constraint, isChoice, set.isPast);
  if (lexeme.valueKind === 'time') return [degreeForm, frame && realizeTime(constraint, frame, isChoice)];
  const noun = frame && isPossessive(frame) ? frame.noun : lexeme.labelNoun;
  if (frame && frame.verb !== 'be' && countsTail(frame)) return [degreeForm, realizeCount(constraint, frame, isChoice)];
  const quantity = realizeQuantity(
    constraint,
    noun,
    set.isPast || (frame?.noun !== undefined && frame.isPast),
    isChoice,
  );
  return [
    degreeForm,
    quantity && { ...quantity, complement: concat(quantity.complement, frame?.noun && frame.adjunct) },
  ];
}
