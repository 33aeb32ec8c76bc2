// Builds sets by a sequence of moves. The branches of a move are the predicates or edges that the members have.
import { hasMember, memoize, mix, Random } from '../../common/index.ts';
import type { DirectedPredicate, EntityMention, Profile, StatedType } from '../../schema/index.ts';
import { checkCompleteness } from '../validation/index.ts';
import {
  addConstraint,
  addType,
  type Constraint,
  constrainByMention,
  constrainBySet,
  createPartialSet,
  type PartialSet,
} from './partial-set.ts';
import { type Branches, createBranches, NO_BRANCHES, PathTree } from './path-tree.ts';
import { EdgePermutation, getShuffledItem, PredicatePermutation } from './permutations.ts';
import { hasValueType, isCurated, isDefinite, isTraversable, leadsToClue } from './predicate-tests.ts';
import type { Scope } from './scope.ts';

/** `extend` follows another predicate, `narrow` adds a named constraint, and `mediate` passes through a mediator. */
export type Move = 'extend' | 'narrow' | 'mediate';

export interface Walk {
  moves: readonly Move[];
  /** It takes the paths of the fallback pool, which seldom make good questions. */
  isFallback: boolean;
}

/** A question that passes through more unnamed nodes than this is a search, not a chain of reasoning. */
const MAX_INTERMEDIATE_NODES = 30;
/** A hop from a hub that keeps less than this fraction of its degree reflects only what the graph happens to list. */
const MIN_HUB_FRACTION = 1 / 25;
/** The share of the weaker paths that goes to the fallback pool. */
const FALLBACK_SHARE = 0.85;
/** With no more directed predicates than this, a path may repeat one. */
const MAX_STEPS_FOR_REPEATS = 8;
const MAX_TYPE_CHECKED = 2000;
/** The probability that a mediator which is one of several has its other end named first. */
const NAMED_MEDIATOR_RATE = 0.7;

/** The steps that undo this one. */
const listInverseSteps = ({ reversed, isForward, predicate }: DirectedPredicate): DirectedPredicate[] => [
  reversed,
  ...reversed.synonyms,
  ...predicate.inverses.map(({ forward, backward }) => (isForward ? forward : backward)),
];

function holdsMediators({ constraints }: PartialSet): boolean {
  return constraints.some(({ step }) => step.reachesMediators);
}

function suitsMembers(set: PartialSet, step: DirectedPredicate): boolean {
  if (set.members.length === 1) return true;
  // Asked of several things, a value could mean their sum or what they share.
  if (step.reachesLiterals) return false;
  // "The capitals of the countries ..." presupposes one for each.
  return (
    holdsMediators(set) ||
    !(step.isSingleValued || step.isForward) ||
    set.members.every((node) => step.countTargets(node) > 0)
  );
}

export class Walker {
  /** The directed predicates of a node that are within the run's scope. */
  readonly getSteps: (node: number) => DirectedPredicate[];
  readonly getClueSteps: (node: number) => DirectedPredicate[];
  private readonly getInverseSteps = memoize(listInverseSteps);
  private readonly profile: Profile;
  private readonly scope: Scope;

  constructor(profile: Profile, scope: Scope) {
    this.profile = profile;
    this.scope = scope;
    const createFilter = (test: (step: DirectedPredicate) => boolean): ((node: number) => DirectedPredicate[]) =>
      profile.directedPredicates.every(test)
        ? profile.getDirectedPredicates
        : memoize((node) => profile.getDirectedPredicates(node).filter(test));
    this.getSteps = createFilter((step) => scope.steps.has(step));
    this.getClueSteps = createFilter((step) => scope.steps.has(step) && leadsToClue(step));
  }

  /** The source of a step, if a question may name it. */
  getMention(node: number, step: DirectedPredicate): EntityMention | undefined {
    const mention = this.profile.names.getTarget(step.reversed, node);
    if (!mention?.isUnique) return undefined;
    return hasValueType(step, 'boolean') && !step.isForward && mention.answer.value !== 'true' ? undefined : mention;
  }

  /** The constraint that `step` from the named `node` makes. A transitive predicate is followed to its end. */
  createConstraint(
    node: number,
    step: DirectedPredicate,
    transitive = step.predicate.semantics.transitive,
  ): Constraint | undefined {
    const mention = this.getMention(node, step);
    return mention && constrainByMention(step, mention, transitive);
  }

  /** Undefined if no path starts at `source`. */
  walk(source: number, step: DirectedPredicate, walk: Walk, seed: number): PathTree | undefined {
    const [move] = walk.moves;
    if (move === 'narrow' && step.countTargets(source) < 2) return undefined;
    if (move === 'extend' && !isCurated(this.profile) && step.countTargets(source) > MAX_INTERMEDIATE_NODES)
      return undefined;
    // Validation would reject every path, so none is built.
    if (move && checkCompleteness(step, source, true)) return undefined;
    const constraint = this.createConstraint(source, step, false);
    if (!constraint) return undefined;
    const closure =
      step.predicate.semantics.transitive && move !== 'extend' ? this.createConstraint(source, step) : undefined;
    // Where the two agree, the transitive join has the simpler wording.
    const isRedundant = closure?.targets.length === constraint.targets.length;
    const sets = (closure ? (isRedundant ? [closure] : [constraint, closure]) : [constraint]).map(createPartialSet);
    const starts = this.needsType(step, constraint.targets)
      ? this.listTypes(constraint.targets, seed).map((type) => addType(sets[0], type))
      : sets;
    if (starts.length === 1) return this.applyMoves(starts[0], walk, 0, seed);
    return new PathTree(
      createBranches(starts.length, (index) => starts[index]),
      (set, index) => this.applyMoves(set, walk, 0, mix(seed, index)),
    );
  }

  private applyMoves(set: PartialSet, walk: Walk, moveIndex: number, seed: number): PathTree {
    const { moves } = walk;
    if (moveIndex === moves.length) return new PathTree(createBranches(1, () => set));
    const expand =
      moveIndex + 1 < moves.length
        ? (next: PartialSet, index: number): PathTree => this.applyMoves(next, walk, moveIndex + 1, mix(seed, index))
        : undefined;
    if (moves[moveIndex] === 'narrow') return new PathTree(this.narrow(set, moves.length === 1, seed), expand);
    if (moves[moveIndex] === 'extend') return new PathTree(this.extend(set, walk, moveIndex, seed), expand);
    return new PathTree(
      this.narrowMediator(set, seed),
      (mediators, index) => new PathTree(this.extend(mediators, walk, moveIndex, mix(seed, index)), expand),
    );
  }

  /** Where a backward step reaches nodes of different types, the question asks for one type. */
  private needsType(step: DirectedPredicate, nodes: Uint32Array): boolean {
    const { profile } = this;
    return (
      !step.isForward &&
      isCurated(profile) &&
      nodes.length <= MAX_TYPE_CHECKED &&
      !profile.types.getSharedTypes(nodes).length
    );
  }

  /** The more frequent types tend to come first. */
  private listTypes(nodes: Uint32Array, seed: number): (StatedType | undefined)[] {
    return [
      ...new Set(Array.from(nodes, (_, index) => this.profile.types.getTypes(getShuffledItem(nodes, seed, index))[0])),
    ];
  }

  private extend(set: PartialSet, { moves, isFallback }: Walk, moveIndex: number, seed: number): Branches {
    const { profile } = this;
    const { members, constraints } = set;
    const isMediator = holdsMediators(set);
    const firstStep = constraints[0].step;
    let isWeakSet = false;
    if (!isMediator) {
      if (members.length > MAX_INTERMEDIATE_NODES || firstStep.reachesLiterals) return NO_BRANCHES;
      const isLoose = members.length > 1 || (constraints.length === 1 && !isDefinite(profile, firstStep));
      isWeakSet = isLoose && new Random(~seed).chance(FALLBACK_SHARE);
      if (isWeakSet && !isFallback) return NO_BRANCHES;
      for (const node of members)
        if (!profile.labels.getLabel(node) || profile.deprecatedNodes.has(node)) return NO_BRANCHES;
    }
    const steps = new PredicatePermutation(this.listNextSteps(set, moveIndex + 1 === moves.length), seed);
    return createBranches(steps.size, (index) => {
      const step = steps.at(index);
      if (!suitsMembers(set, step)) return undefined;
      // Going up to a hub and down again by another predicate joins things that have little to do with each other.
      const descends =
        !step.isForward && !step.predicate.symmetric && !(step.isSingleValued && step.reversed.isSingleValued);
      const random = new Random(mix(~seed, index));
      const isWeak =
        isWeakSet ||
        (descends &&
          !isMediator &&
          firstStep.isForward &&
          random.chance(FALLBACK_SHARE / (isCurated(profile) ? 2 : 1)));
      // A longer path may be in the fallback pool because of another move.
      if (isWeak !== isFallback && (isWeak || moves.length === 1)) return undefined;
      const constraint = constrainBySet(step, set);
      if (!constraint) return undefined;
      const { targets } = constraint;
      if (descends && step.isMultiValued && targets.length < MIN_HUB_FRACTION * profile.getDegree(members[0]))
        return undefined;
      return addType(
        createPartialSet(constraint),
        this.needsType(step, targets) ? profile.types.getTypes(random.pick(targets))[0] : undefined,
      );
    });
  }

  private listNextSteps({ members, constraints }: PartialSet, isLastMove: boolean): DirectedPredicate[] {
    const steps =
      members.length === 1
        ? this.getSteps(members[0])
        : [...new Set([...members.subarray(0, MAX_INTERMEDIATE_NODES)].flatMap(this.getSteps))];
    // "The child of the child of" is tiresome, so it is left to graphs that have little else.
    const mayRepeat = constraints.length === 1 && this.scope.steps.size <= MAX_STEPS_FOR_REPEATS;
    return steps.filter((step) => {
      if (step.reachesMediators || (step.reachesLiterals && !isLastMove)) return false;
      for (const { step: taken } of constraints)
        if ((taken === step && !mayRepeat) || this.getInverseSteps(taken).includes(step)) return false;
      return isTraversable(step) && !hasValueType(step, 'boolean', 'definition');
    });
  }

  /** `isPair`: the query is just these two constraints, so a walk from the other's source can find it too. */
  private narrow(set: PartialSet, isPair: boolean, seed: number): Branches {
    const { members, constraints } = set;
    if (members.length < 2 || constraints[0].step.reachesLiterals) return NO_BRANCHES;
    const edges = new EdgePermutation(members, this.getClueSteps, seed);
    const get = (index: number): PartialSet | undefined => {
      const edge = edges.at(index);
      if (!edge) return undefined;
      const { member, target } = edge;
      const step = edge.step.reversed;
      for (const { mention } of constraints) if (mention?.id === target) return undefined;
      // Each member that a constraint keeps leads to it. The first branch, which is all that a short run sees, takes any.
      const avoidsRepeats = index > 0;
      if (avoidsRepeats && isPair && this.belongsToOtherWalk(set, step, target)) return undefined;
      // A node that only this member is linked to would make the other constraints redundant.
      const constraint = step.countTargets(target) < 2 ? undefined : this.createConstraint(target, step);
      const narrowed = constraint && addConstraint(set, constraint);
      return avoidsRepeats && narrowed?.members[0] !== member ? undefined : narrowed;
    };
    return { getSize: (index) => edges.getSize(index), get };
  }

  /** Of two walks that find the same pair of constraints, a hash picks the one that keeps it. */
  private belongsToOtherWalk(
    { constraints: [{ mention }], type }: PartialSet,
    step: DirectedPredicate,
    node: number,
  ): boolean {
    const { anchors } = this.scope;
    const source = (mention as EntityMention).id;
    if (type || (anchors && !hasMember(anchors, node))) return false;
    if (mix(source + node, 0) % 2 !== Number(source < node)) return false;
    return !isCurated(this.profile) || !this.needsType(step, step.getTargets(node));
  }

  /** Where one named end leaves several mediators, another may be named too. */
  private narrowMediator(mediators: PartialSet, seed: number): Branches {
    const narrowed = this.narrow(mediators, false, seed);
    const unchangedIndex = mediators.members.length > 1 && new Random(~seed).chance(NAMED_MEDIATOR_RATE) ? 1 : 0;
    return {
      getSize: (index) => 1 + narrowed.getSize(index),
      get: (index) =>
        index === unchangedIndex || !narrowed.getSize(0)
          ? mediators
          : narrowed.get(index - Number(index > unchangedIndex)),
    };
  }
}
