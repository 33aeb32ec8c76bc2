// Groups of entities with a measure, which the ordering and aggregate strategies ask about. A group is either a whole
// class or the result of one named constraint.
import { intersectSets, memoizeWeakly, type Random } from '../../../common/index.ts';
import type { SetExpression } from '../../../query/index.ts';
import type { DirectedPredicate, Profile, StatedType } from '../../../schema/index.ts';
import { isTemporal } from '../../instances/index.ts';
import { buildDomain, type PartialSet, QueryBuilder } from '../partial-set.ts';
import { PredicatePermutation } from '../permutations.ts';
import { isMeasure } from '../predicate-tests.ts';
import { canGroup } from './paths.ts';
import { createRandomSequence, type Draw, NO_DRAWS, type SamplingContext, type Strategy } from './strategy.ts';

export interface Measurement {
  node: number;
  magnitude: number;
}

export interface Group {
  set: PartialSet;
  /** The number of entities that a reader takes it to hold, those with no value included. */
  size: number;
  measure: DirectedPredicate;
  /** In ascending order. */
  measurements: Measurement[];
}

/** Builds one query from a group. `input` is the group's expression in `builder`. */
export type GroupDraw = (
  context: SamplingContext,
  group: Group,
  random: Random,
  builder: QueryBuilder,
  input: SetExpression,
) => Draw;

export const MIN_GROUP_SIZE = 3;
const MAX_NAMED_GROUP_SIZE = 200;
const MAX_MEASURED = 50_000;
/** With more missing values, the greatest in the graph says little about the greatest there is. */
const MIN_COVERAGE = 0.7;
const MAX_DRAWS_PER_GROUP = 32;

/** The members that have a value. Undefined if any value is doubtful, since the query would rank it all the same. */
export function measureMembers(
  { graph: { terms } }: Profile,
  step: DirectedPredicate,
  nodes: Uint32Array,
): Measurement[] | undefined {
  const { predicate } = step;
  if (nodes.length > MAX_MEASURED || predicate.hasGaps) return undefined;
  const measurements: Measurement[] = [];
  let datatype: string | undefined;
  for (const node of nodes) {
    const literals = step.getTargets(node);
    if (!literals.length) continue;
    const magnitude = predicate.values.getUsableMagnitude(literals[0]);
    datatype ??= terms.datatype(literals[0]);
    if (literals.length > 1 || !Number.isFinite(magnitude)) return undefined;
    if (isTemporal(predicate) && terms.datatype(literals[0]) !== datatype) return undefined;
    measurements.push({ node, magnitude });
  }
  return measurements.length >= MIN_COVERAGE * nodes.length
    ? measurements.sort((a, b) => a.magnitude - b.magnitude)
    : undefined;
}

const getClassGroups = memoizeWeakly((_: DirectedPredicate) => new Map<StatedType | undefined, Group | undefined>());

/** The sources of `step` that have the type of `node`. The type is a constraint only if other nodes are sources too. */
export function findClassSet(profile: Profile, step: DirectedPredicate, node: number): PartialSet {
  const type: StatedType | undefined = profile.types.getTypes(node)[0];
  const members = type ? intersectSets(step.sources, type.members) : step.sources;
  return { constraints: [], type: members.length < step.sources.length ? type : undefined, members };
}

export function buildGroupInput(builder: QueryBuilder, set: PartialSet, step: DirectedPredicate): SetExpression {
  return set.constraints.length || set.type ? builder.buildSet(set) : buildDomain(step);
}

function drawFromGroup(context: SamplingContext, group: Group | undefined, draw: GroupDraw, random: Random): Draw {
  if (!group || group.measurements.length < MIN_GROUP_SIZE) return 'tie';
  const builder = new QueryBuilder(context.profile);
  return draw(context, group, random, builder, buildGroupInput(builder, group.set, group.measure));
}

/** Asks about all the members of a class that have a measure. */
export function createClassStrategy(
  draw: GroupDraw,
  accepts: (measure: DirectedPredicate) => boolean = isMeasure,
): Strategy {
  return {
    search: 'class',
    canStart: (step) => accepts(step) && !step.reversed.reachesMediators,
    open(context, { source, step: measure, seed }) {
      const { profile } = context;
      const type = profile.types.getTypes(source)[0];
      const group = getClassGroups(measure).getOrInsertComputed(type, () => {
        const set = findClassSet(profile, measure, source);
        const nodes = type?.members ?? set.members;
        const measurements = measureMembers(profile, measure, nodes);
        return measurements && { set, size: nodes.length, measure, measurements };
      });
      return createRandomSequence(seed, (random) => drawFromGroup(context, group, draw, random));
    },
  };
}

/** The sets that one named constraint gives, of a size that can be ranked. */
export function listNamedSets(
  { walker }: SamplingContext,
  source: number,
  step: DirectedPredicate,
  seed: number,
): PartialSet[] {
  const count = step.countTargets(source);
  if (count < MIN_GROUP_SIZE || count > MAX_MEASURED) return [];
  const paths = walker.walk(source, step, { moves: [], isFallback: false }, seed);
  const sets: PartialSet[] = [];
  for (let index = 0; paths?.mayHave(index); index++) {
    const set = paths.get(index);
    if (set && set.members.length >= MIN_GROUP_SIZE && set.members.length <= MAX_NAMED_GROUP_SIZE) sets.push(set);
  }
  return sets;
}

/** Asks about the nodes that one named constraint gives, by any measure that they have. */
export function createNamedStrategy(
  draw: GroupDraw,
  accepts: (measure: DirectedPredicate) => boolean = isMeasure,
): Strategy {
  const hasMeasure = memoizeWeakly((profile: Profile) => ({ value: profile.directedPredicates.some(accepts) }));
  return {
    search: 'random',
    canStart: (step, _, profile) => hasMeasure(profile).value && canGroup(step),
    open(context, { source, step, seed }) {
      const sets = listNamedSets(context, source, step, seed);
      if (!sets.length) return NO_DRAWS;
      const drawOne = (random: Random): Draw => {
        const set = random.pick(sets);
        const measures = context.walker
          .getSteps(random.pick(set.members))
          .filter((other) => accepts(other) && other.predicate !== step.predicate);
        if (!measures.length) return 'no-match';
        const measure = new PredicatePermutation(measures, random.below(2 ** 32)).at(0);
        const measurements = measureMembers(context.profile, measure, set.members);
        return drawFromGroup(
          context,
          measurements && { set, size: set.members.length, measure, measurements },
          draw,
          random,
        );
      };
      return createRandomSequence(
        seed,
        drawOne,
        MAX_DRAWS_PER_GROUP * sets.length * context.walker.getSteps(sets[0].members[0]).length,
      );
    },
  };
}
