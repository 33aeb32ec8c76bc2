// Each fact gives one true claim and one false claim, so the two answers stay balanced.
import { hasMember, mix, Random } from '../../../common/index.ts';
import type { EntityMention } from '../../../schema/index.ts';
import { sampleDistractors } from '../../distractors/index.ts';
import { type Constraint, createPartialSet, QueryBuilder } from '../partial-set.ts';
import { allowsUse, hasValueType } from '../predicate-tests.ts';
import { canWalk } from './paths.ts';
import {
  createRandomSequence,
  createRejectedSequence,
  type Draw,
  NO_DRAWS,
  type SamplingContext,
  type Strategy,
} from './strategy.ts';

const DISTRACTOR_DRAW_COUNT = 6;

function instantiateClaim(context: SamplingContext, constraint: Constraint, member: EntityMention): Draw {
  const builder = new QueryBuilder(context.profile);
  const input = builder.buildConstraint(constraint);
  return context.instantiate({ kind: 'ask', input, member: builder.bind(member) }, builder.parameters);
}

/** "Is it a gas?", of anything that the graph says is or is not. */
function drawFlag(context: SamplingContext, constraint: Constraint, random: Random): Draw {
  const step = constraint.step.reversed;
  const expected = random.chance(0.5);
  for (let attempt = 0; attempt < DISTRACTOR_DRAW_COUNT; attempt++) {
    const node = random.pick(expected ? constraint.targets : step.sources);
    if (hasMember(constraint.targets, node) !== expected) continue;
    const member = context.walker.getMention(node, step);
    const isStated = step.countTargets(node) === 1 && context.profile.names.getTarget(step, step.getTargets(node)[0]);
    if (member && isStated) return instantiateClaim(context, constraint, member);
  }
  return 'no-match';
}

export const yesNoStrategy: Strategy = {
  search: 'random',
  canStart(step) {
    if (!allowsUse(step, 'yes-no')) return false;
    if (hasValueType(step, 'boolean')) return !step.isForward;
    if (!canWalk(step, []) || !step.isForward) return false;
    // In free text, another value may mean the same: "silver-colored" and "silvery metallic".
    return step.reachesLiterals
      ? hasValueType(step, 'entity', 'category')
      : !step.isMultiValued || step.predicate.symmetric;
  },
  open(context, { source, step, seed }) {
    const constraint = context.walker.createConstraint(source, step);
    if (!constraint) return NO_DRAWS;
    if (hasValueType(step, 'boolean'))
      return createRandomSequence(seed, (random) => drawFlag(context, constraint, random));
    const selection = context.instantiateSet('select', createPartialSet(constraint));
    if (typeof selection === 'string') return createRejectedSequence(selection);
    const { answers } = selection;
    const get = (index: number): Draw => {
      const random = new Random(mix(seed, index));
      // Both outcomes need a distractor to exist, or the facts that lack one would make "yes" the safe guess.
      const distractor = sampleDistractors(selection, {
        count: 1,
        similarity: 1,
        random,
        drawCount: DISTRACTOR_DRAW_COUNT,
      })?.[0];
      if (!distractor) return 'no-distractors';
      const member = (seed + index) % 2 === 0 ? answers[((seed >>> 1) + (index >> 1)) % answers.length] : distractor;
      return member.isUnique ? instantiateClaim(context, constraint, member) : 'ambiguous-name';
    };
    return { mayHave: (index) => index < 2 * answers.length, get };
  },
};
