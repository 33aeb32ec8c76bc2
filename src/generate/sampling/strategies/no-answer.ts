// Questions that have no answer. Each is an answerable instance with one parameter replaced, so its template and its
// wording are those of an answerable question.
import { mix, Random } from '../../../common/index.ts';
import type { DirectedPredicate, EntityMention, Profile } from '../../../schema/index.ts';
import { sampleDistractors } from '../../distractors/index.ts';
import { instantiateTemplate, type QueryInstance } from '../../instances/index.ts';
import { checkJoins } from '../../validation/index.ts';
import { constrainBySet, createPartialSet, type PartialSet } from '../partial-set.ts';
import { hasValueType } from '../predicate-tests.ts';
import { canWalk, openWalk } from './paths.ts';
import type { Draw, SamplingContext, Strategy } from './strategy.ts';

const PEER_DRAW_COUNT = 40;
/** The predicate must be usual among an entity's peers, or the question would be odd rather than unanswerable. */
const MIN_PEER_COVERAGE = 0.3;
const MAX_CONTRADICTING_MEMBERS = 6;

function replaceParameter(exemplar: QueryInstance, index: number, mention: EntityMention): Draw {
  const { profile, template, parameters } = exemplar;
  const instance = instantiateTemplate(profile, template, parameters.with(index, mention), exemplar);
  if (!instance || instance.members.length) return 'no-match';
  return checkJoins(instance, true) ?? instance;
}

function hasSameKind({ types, kinds }: Profile, a: number, b: number): boolean {
  return (
    kinds.getNoun(a) !== undefined &&
    kinds.getNoun(a) === kinds.getNoun(b) &&
    types.getTypes(a)[0] === types.getTypes(b)[0]
  );
}

/** An entity of the same kind as `node` that lacks `step`, and that has no other predicate leading to such a target. */
function drawPeer(
  { profile, walker }: SamplingContext,
  node: number,
  step: DirectedPredicate,
  random: Random,
): number | undefined {
  const otherSteps = profile.getDirectedPredicates(node).filter((other) => other !== step);
  const [type] = profile.types.getTypes(node);
  if (!type && !otherSteps.length) return undefined;
  const population = type?.members ?? random.pick(otherSteps).sources;
  const peers = Array.from({ length: PEER_DRAW_COUNT }, () => random.pick(population)).filter((peer) =>
    hasSameKind(profile, node, peer),
  );
  const lacking = peers.filter((peer) => !step.countTargets(peer));
  if (lacking.length > (1 - MIN_PEER_COVERAGE) * peers.length) return undefined;
  const [target] = step.getTargets(node);
  const mayImplyAnswer = (peer: number): boolean =>
    !step.reachesLiterals &&
    profile
      .getDirectedPredicates(peer)
      .some((other) => !other.reachesLiterals && hasSameKind(profile, target, other.getTargets(peer)[0]));
  return lacking.find((peer) => walker.getMention(peer, step) && !mayImplyAnswer(peer));
}

/** The fact is absent for an entity whose peers have it. */
export const unanswerableStrategy: Strategy = {
  search: 'listed',
  // A living person's date of death, or an island's neighbour, is not missing from the data: it does not exist.
  canStart: (step) => canWalk(step, []) && step.isForward && !step.isMultiValued && !step.predicate.semantics.marksEnd,
  open: (context, start) =>
    openWalk(context, start, (set, index) => {
      const { source, step, seed } = start;
      const peer = drawPeer(context, source, step, new Random(mix(seed, index)));
      const mention = peer !== undefined && context.walker.getMention(peer, step);
      if (!mention) return 'no-match';
      const exemplar = context.instantiateSet('select', set);
      return typeof exemplar === 'string' ? exemplar : replaceParameter(exemplar, 0, mention);
    }),
};

/** Replaces one of two constraints by a value that every node satisfying the other is stated not to have. */
function drawFalsePremise(context: SamplingContext, set: PartialSet, random: Random): Draw {
  const index = random.below(2);
  const [replaced, kept] = [set.constraints[index], set.constraints[1 - index]];
  const step = replaced.step.reversed;
  if (set.type || !step.isForward || !step.isSingleValued || hasValueType(step, 'boolean', 'text')) return 'no-match';
  if (kept.targets.length > MAX_CONTRADICTING_MEMBERS || !kept.targets.every((node) => step.countTargets(node) > 0))
    return 'no-match';
  const exemplar = context.instantiateSet('select', set);
  if (typeof exemplar === 'string') return exemplar;
  const values = constrainBySet(step, createPartialSet(kept));
  const actual = values && context.evaluate(createPartialSet(values));
  if (!actual?.hasNamedMembers) return 'unnamed-answer';
  const distractor = sampleDistractors(actual, { count: 1, similarity: 1, random, drawCount: PEER_DRAW_COUNT })?.[0];
  if (!distractor?.isUnique || step.reversed.countTargets(distractor.id) < 2) return 'no-distractors';
  if (step === kept.step.reversed) return 'implausible';
  const instance = replaceParameter(exemplar, index, distractor);
  if (typeof instance !== 'string') instance.contradiction = actual;
  return instance;
}

export const falsePremiseStrategy: Strategy = {
  isSparse: true,
  search: 'listed',
  canStart: canWalk,
  open: (context, start) =>
    openWalk(context, start, (set, index) => drawFalsePremise(context, set, new Random(mix(start.seed, index)))),
};
