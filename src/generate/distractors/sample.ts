// Guarantee 5: nodes that resemble the answer and are surely wrong. They serve multiple choice and false claims.
import { isGeneral } from '../../common/english/index.ts';
import { hasMember, hasOverlap, type Random } from '../../common/index.ts';
import type { DirectedPredicate, EntityMention } from '../../schema/index.ts';
import { isTemporal, type QueryInstance } from '../instances/index.ts';
import { leaksAnswer } from '../validation/index.ts';
import { areNearDuplicates, createFalseNegativeTest } from './false-negatives.ts';

/** 0 takes anything of the answer's kind; 1 prefers a near value; 2 its neighbours or the nearest values. */
export type Similarity = 0 | 1 | 2;

export interface DistractorOptions {
  count: number;
  similarity: Similarity;
  random: Random;
  /** The folded words of the question, none of which may point to a distractor. */
  questionWords?: string[];
  drawCount?: number;
}

/** With fewer possible answers than this, no question is dropped to balance the answer's rank. */
const MIN_BALANCED_POOL_SIZE = 12;
/** The probability of dropping a question whose answer is among the best known of its kind. */
const TOP_RANK_DROP_RATE = 0.7;
/** Numbers that differ by a smaller fraction test nothing. */
const MIN_RELATIVE_DIFFERENCE = 0.005;
const DAY_MS = 86_400_000;

function hasAnswerKind(instance: QueryInstance, distractor: EntityMention): boolean {
  const { types, kinds } = instance.profile;
  const [answer] = instance.answers;
  const [root] = instance.template.variables;
  if (answer.answer.datatype) return true;
  if (root.type && !hasMember(root.type.members, distractor.id)) return false;
  const { noun } = instance.describeVariable(root);
  const stated = types.getTypes(answer.id);
  if (stated.length) {
    if (!types.getTypes(distractor.id).some((type) => stated.includes(type))) return false;
    return !noun || kinds.mayBe(distractor.id, noun) || !stated.some((type) => type.noun === noun);
  }
  // Where the predicate gave the noun, all that it reaches have that noun, whatever their descriptions call them.
  if (noun && noun !== answer.noun && noun.category !== 'place' && !isGeneral(noun)) return true;
  return noun?.category === 'person' && isGeneral(noun)
    ? distractor.noun?.category === 'person'
    : distractor.noun === answer.noun;
}

/** The answer's single-valued predicates, such as its country. Nodes that share such a value are its neighbours. */
function listNeighbourPredicates({ profile, template: { answerStep }, answers }: QueryInstance): DirectedPredicate[] {
  // A neighbour is a fair distractor only where there can be just one answer; elsewhere it is too likely to be true.
  if (!answerStep?.isSingleValued || answerStep.reachesLiterals) return [];
  return profile
    .getDirectedPredicates(answers[0].id)
    .filter((step) => step.isForward && step.isSingleValued && step.reversed !== answerStep);
}

/** The set that a ranking, a filter or a negation chooses from. */
function getComparedSet({ template, evaluation }: QueryInstance): Uint32Array | undefined {
  const [{ head, base }] = template.variables;
  if (head.expression.kind === 'difference') return evaluation.sets[head.operands[0].index];
  return head === base ? undefined : evaluation.sets[base.index];
}

/** Other targets of the answer's predicate, some drawn uniformly and some by frequency. */
function drawPool(
  instance: QueryInstance,
  neighbourPredicates: DirectedPredicate[],
  drawCount: number,
  random: Random,
): EntityMention[] {
  const { profile, answers, members } = instance;
  const step = instance.template.answerStep;
  const compared = getComparedSet(instance);
  const draw = (attempt: number): number | undefined => {
    if (compared || !step) return random.pick(compared ?? members);
    if (neighbourPredicates.length && attempt % 2) {
      const shared = random.pick(neighbourPredicates);
      const neighbour = random.pick(shared.reversed.getTargets(shared.getTargets(answers[0].id)[0]));
      return hasMember(step.reversed.sources, neighbour) ? neighbour : undefined;
    }
    return random.pick(attempt % 4 < 2 ? step.reversed.sources : step.getTargets(random.pick(step.sources)));
  };
  const seen = new Set<number>();
  const pool: EntityMention[] = [];
  for (let attempt = 0; attempt < drawCount; attempt++) {
    const node = draw(attempt);
    if (node === undefined || seen.has(node) || hasMember(members, node)) continue;
    seen.add(node);
    const mention = step ? profile.names.getTarget(step, node) : profile.names.getEntity(node);
    if (mention && (mention.isUnique || step?.reachesLiterals) && hasAnswerKind(instance, mention)) pool.push(mention);
  }
  return pool;
}

function parseMagnitude({ answer: { value } }: EntityMention): number {
  return /^\d{4}-\d\d/.test(value)
    ? Date.parse(value.slice(0, 10)) / DAY_MS
    : Number.parseFloat(value.replaceAll(',', ''));
}

/**
 * A class that is disjoint with the answer and has the same parent is both plausible and surely wrong. Any sibling is,
 * where the question asks for a direct parent or quotes a definition.
 */
function listSiblingDistractors(instance: QueryInstance, count: number, similarity: Similarity): number[] {
  const { profile, answers, template } = instance;
  const step = template.answerStep;
  if (!step || step.reachesLiterals || getComparedSet(instance)) return [];
  const disjoint = profile.axioms.listDisjointSiblings(answers[0].id);
  const kind = step.predicate.derivedKind;
  const isExact = step.isForward ? kind === 'directSuperclass' || kind === 'directBroader' : kind === 'definedAs';
  return disjoint.length < count && isExact && similarity > 0 ? profile.axioms.listSiblings(answers[0].id) : disjoint;
}

/** Distractors for an instance's first answer, or undefined if the graph has too few. */
export function sampleDistractors(instance: QueryInstance, options: DistractorOptions): EntityMention[] | undefined {
  const { count, similarity, random, questionWords = [], drawCount = 70 + 10 * count } = options;
  const { profile, answers } = instance;
  const [answer] = answers;
  const step = instance.template.answerStep;
  const literalPredicate = step?.reachesLiterals ? step.predicate : undefined;
  const isNumber = ['quantity', 'count', 'ordinal'].includes(literalPredicate?.semantics.valueType ?? '');
  const isOrdered = isNumber || (literalPredicate !== undefined && isTemporal(literalPredicate));
  const neighbourPredicates = similarity === 2 ? listNeighbourPredicates(instance) : [];
  const getSize = (mention: EntityMention): number =>
    isOrdered ? parseMagnitude(mention) : profile.getDegree(mention.id);
  const answerSize = getSize(answer);
  const getGap = (mention: EntityMention): number => Math.abs(getSize(mention) - answerSize);
  const getDistance = (mention: EntityMention): number => {
    // At the middle level, values within a factor of four in distance are equally good.
    if (isOrdered) return similarity === 2 ? getGap(mention) : Math.floor(Math.log2(1e-9 + getGap(mention)) / 2);
    const shared = neighbourPredicates.filter((own) =>
      hasOverlap(own.getTargets(answer.id), own.getTargets(mention.id)),
    );
    return (mention.noun === answer.noun ? 0 : 10) - shared.length;
  };
  const pool = drawPool(instance, neighbourPredicates, drawCount, random).filter(
    (mention) => !isNumber || getGap(mention) > MIN_RELATIVE_DIFFERENCE * Math.abs(answerSize),
  );
  const siblings = listSiblingDistractors(instance, count, similarity);
  if (pool.length < count && siblings.length < count) return undefined;
  if (similarity > 0) pool.sort((a, b) => getDistance(a) - getDistance(b));

  const mayBeTrue = createFalseNegativeTest(instance);
  const chosen: EntityMention[] = [];
  const fillFrom = (mentions: EntityMention[], limit: number): void => {
    for (const mention of mentions) {
      if (chosen.length >= limit) return;
      const isDuplicate = (other: EntityMention): boolean => areNearDuplicates(mention, other, !isOrdered);
      if (answers.some(isDuplicate) || chosen.some(isDuplicate)) continue;
      if (!leaksAnswer(profile.names, questionWords, mention) && !mayBeTrue(mention.id)) chosen.push(mention);
    }
  };
  if (siblings.length >= count) {
    const mentions = random.shuffle(siblings).flatMap((node) => profile.names.getEntity(node) ?? []);
    fillFrom(
      mentions.filter(({ isUnique }) => isUnique),
      count,
    );
    if (chosen.length === count) return chosen;
    chosen.length = 0;
  }
  // The answer should be as likely to be the best known, or the largest, as to hold any other rank among the options.
  const isBelow = (mention: EntityMention): boolean =>
    getSize(mention) < answerSize || (getSize(mention) === answerSize && mention.id % 2 === 0);
  const isBalanced =
    !literalPredicate &&
    count > 1 &&
    !getComparedSet(instance) &&
    (step?.reversed.sources.length ?? 0) >= MIN_BALANCED_POOL_SIZE;
  const aboveCount = random.below(count + 1);
  fillFrom(
    pool.filter((mention) => !isBelow(mention)),
    isBalanced ? count : aboveCount,
  );
  if (isBalanced && chosen.length < count && (random.chance(TOP_RANK_DROP_RATE) || chosen.length < aboveCount))
    return undefined;
  chosen.splice(aboveCount);
  fillFrom(pool.filter(isBelow), count);
  if (!isBalanced) fillFrom(pool, count);
  return chosen.length === count ? chosen : undefined;
}
