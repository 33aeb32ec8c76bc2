// Queries that select or count the end of a walk.
import type { DirectedPredicate } from '../../../schema/index.ts';
import { addConstraint, addType, constrainBySet, createPartialSet, type PartialSet } from '../partial-set.ts';
import { allowsUse, hasValueType, isTraversable } from '../predicate-tests.ts';
import type { DrawSequence } from '../sweep.ts';
import type { Walk } from '../walker.ts';
import {
  createRejectedSequence,
  type Draw,
  NO_DRAWS,
  type SamplingContext,
  type Start,
  type Strategy,
} from './strategy.ts';

const MAX_TYPE_NARROWED = 200;

/** Whether a walk with these moves may begin with `step`. */
export function canWalk(step: DirectedPredicate, moves: Walk['moves']): boolean {
  if (!isTraversable(step) || step.reversed.reachesMediators || step.reachesMediators !== (moves[0] === 'mediate'))
    return false;
  if (hasValueType(step, 'definition')) return false;
  if (hasValueType(step, 'boolean')) return !step.isForward;
  // Nobody knows a ship by its cargo capacity, or a scientist as the one born in 1707.
  if (step.reachesLiterals || hasValueType(step, 'quantity', 'count')) return moves.length === 0;
  return !moves.includes('extend') || !step.reversed.reachesLiterals || hasValueType(step, 'entity', 'code', 'ordinal');
}

/** Whether a step from one named node gives a set of entities that is worth counting, ranking or combining. */
export function canGroup(step: DirectedPredicate): boolean {
  return canWalk(step, []) && !step.reachesLiterals && !hasValueType(step, 'quantity', 'count');
}

/** Adds the requested type as a constraint, where that narrows the set. */
function applyRequestedType({ profile, scope: { nouns } }: SamplingContext, set: PartialSet): PartialSet {
  if (!nouns || set.type || set.members.length > MAX_TYPE_NARROWED) return set;
  const type = [...set.members].flatMap(profile.types.getTypes).find(({ noun }) => nouns.includes(noun));
  const narrowed = addType(set, type);
  return narrowed.members.length < set.members.length ? narrowed : set;
}

/** Maps each set of a walk to a draw. */
export function openWalk(
  context: SamplingContext,
  start: Start,
  draw: (set: PartialSet, index: number) => Draw,
): DrawSequence<Draw> {
  const { walker } = context;
  const paths = walker.walk(start.source, start.step, start, start.seed);
  if (!paths) return walker.getMention(start.source, start.step) ? NO_DRAWS : createRejectedSequence('ambiguous-name');
  return {
    mayHave: (index) => paths.mayHave(index),
    get: (index) => {
      const set = paths.get(index);
      return set ? draw(applyRequestedType(context, set), index) : 'no-match';
    },
  };
}

export const selectStrategy: Strategy = {
  search: 'listed',
  canStart: canWalk,
  open: (context, start) => openWalk(context, start, (set) => context.instantiateSet('select', set)),
};

export const definitionStrategy: Strategy = {
  ...selectStrategy,
  // A text is an answer only where the lexicon has a question for it.
  canStart: (step) =>
    hasValueType(step, 'definition') &&
    isTraversable(step) &&
    (!step.isForward || 'forward' in step.predicate.phrasing.forms),
};

export const countStrategy: Strategy = {
  search: 'listed',
  canStart: (step, moves) => canWalk(step, moves) && canGroup(step),
  open(context, start) {
    if (!start.moves.length && start.step.countTargets(start.source) < 2) return NO_DRAWS;
    return openWalk(context, start, (set) => {
      const isCountable = set.constraints.every(({ step }) => !step.reachesLiterals && allowsUse(step, 'count'));
      return isCountable && set.members.length >= 2 ? context.instantiateSet('count', set) : 'no-match';
    });
  },
};

/** A property of an edge, with both of the edge's ends named. Its sources are the reified statements. */
export const edgeStrategy: Strategy = {
  search: 'listed',
  canStart: (step, _, { statementParts }) =>
    statementParts !== undefined && step.reversed.reachesMediators && step.isForward && isTraversable(step),
  open(context, { source: statement, step }) {
    const { profile, walker } = context;
    const parts = profile.statementParts;
    if (!parts) return NO_DRAWS;
    const [subject, object] = [parts.subject, parts.object].map(({ forward, backward }) =>
      forward.countTargets(statement) === 1
        ? walker.createConstraint(forward.getTargets(statement)[0], backward)
        : undefined,
    );
    const statements = subject && object && addConstraint(createPartialSet(subject), object);
    const edge = profile.getPredicate(parts.predicate.forward.getTargets(statement)[0]);
    const constraint = statements?.members.length === 1 && edge && !edge.skipReason && constrainBySet(step, statements);
    if (!constraint) return NO_DRAWS;
    return {
      mayHave: (index) => index === 0,
      get: () => context.instantiateSet('select', createPartialSet(constraint)),
    };
  },
};
