// Lazy random permutations: an index that is never read costs nothing.
import { EMPTY_SET, mix, Random } from '../../common/index.ts';
import type { DirectedPredicate } from '../../schema/index.ts';

/** A prime above any list's length, so that stepping by it visits each index once. */
const STRIDE = 1_327_217_909;

export interface Edge {
  member: number;
  step: DirectedPredicate;
  target: number;
}

interface Member {
  node: number;
  edgeCount: number;
  edges?: NodeEdgePermutation;
}

export function getShuffledItem(items: Uint32Array, seed: number, index: number): number {
  const { length } = items;
  const position = seed + index * (STRIDE % length);
  // As `position % length`, which is slow beyond 31 bits.
  return items[position - Math.floor(position / length) * length];
}

function getWeight(step: DirectedPredicate): number {
  return (step.isMultiValued ? 0.4 : 1) / Math.sqrt(step.predicate.statistics.factCount + 100);
}

/** Rarer predicates tend to come first, so that no frequent one dominates. */
export class PredicatePermutation {
  private readonly steps: DirectedPredicate[];
  private readonly seed: number;
  private remainingWeight = 0;
  private fixedCount = 0;

  constructor(steps: DirectedPredicate[], seed: number) {
    this.seed = seed;
    this.steps = steps.slice();
    for (const step of steps) this.remainingWeight += getWeight(step);
  }

  get size(): number {
    return this.steps.length;
  }

  at(index: number): DirectedPredicate {
    const { steps } = this;
    for (; this.fixedCount <= index; this.fixedCount++) {
      let chosen = this.fixedCount;
      let rest = new Random(this.seed, chosen).next() * this.remainingWeight - getWeight(steps[chosen]);
      while (rest > 0 && chosen < steps.length - 1) rest -= getWeight(steps[++chosen]);
      const step = steps[chosen];
      this.remainingWeight -= getWeight(step);
      steps[chosen] = steps[this.fixedCount];
      steps[this.fixedCount] = step;
    }
    return steps[index];
  }
}

/** A node's edges, predicate by predicate. */
class NodeEdgePermutation {
  private readonly member: number;
  private readonly steps: PredicatePermutation;
  private readonly seed: number;
  /** The predicate that was read last: its index, the index of its first edge, and its targets. */
  private stepIndex = -1;
  private start = 0;
  private targets = EMPTY_SET;

  constructor(member: number, steps: DirectedPredicate[], seed: number) {
    this.member = member;
    this.seed = seed;
    this.steps = new PredicatePermutation(steps, seed);
  }

  at(index: number): Edge | undefined {
    const { member, steps } = this;
    if (index < this.start) [this.stepIndex, this.start, this.targets] = [-1, 0, EMPTY_SET];
    while (index >= this.start + this.targets.length) {
      if (this.stepIndex + 1 === steps.size) return undefined;
      this.start += this.targets.length;
      this.targets = steps.at(++this.stepIndex).getTargets(member);
    }
    return {
      member,
      step: steps.at(this.stepIndex),
      target: getShuffledItem(this.targets, this.seed, index - this.start),
    };
  }
}

/** The edges of a set of nodes, round-robin: one of each member's, then a second of each member's, and so on. */
export class EdgePermutation {
  private readonly nodes: Uint32Array;
  private readonly getSteps: (node: number) => DirectedPredicate[];
  private readonly seed: number;
  /** Not needed in the first round, which is all that most hubs ever get. */
  private counted?: { members: Member[]; total: number };
  /** The round that was read last: the index of its first edge, and the members that have an edge in it. */
  private round?: { number: number; start: number; members: Member[] };

  constructor(nodes: Uint32Array, getSteps: (node: number) => DirectedPredicate[], seed: number) {
    this.nodes = nodes;
    this.getSteps = getSteps;
    this.seed = seed;
  }

  /** The number of edges, or any number above `index` if there are more than that. */
  getSize(index: number): number {
    return index < this.nodes.length ? this.nodes.length : this.countEdges().total;
  }

  /** Undefined for a member that has no edge. */
  at(index: number): Edge | undefined {
    if (index < this.nodes.length) return this.permuteEdges(getShuffledItem(this.nodes, this.seed, index)).at(0);
    if (!this.round || index < this.round.start)
      this.round = { number: 0, start: 0, members: this.countEdges().members };
    const { round } = this;
    while (index >= round.start + round.members.length) {
      round.start += round.members.length;
      round.number++;
      round.members = round.members.filter(({ edgeCount }) => edgeCount > round.number);
    }
    const member = round.members[index - round.start];
    member.edges ??= this.permuteEdges(member.node);
    return member.edges.at(round.number);
  }

  private permuteEdges(node: number): NodeEdgePermutation {
    return new NodeEdgePermutation(node, this.getSteps(node), mix(this.seed, node));
  }

  private countEdges(): { members: Member[]; total: number } {
    if (this.counted) return this.counted;
    const members: Member[] = [];
    let total = 0;
    for (let index = 0; index < this.nodes.length; index++) {
      const node = getShuffledItem(this.nodes, this.seed, index);
      let edgeCount = 0;
      for (const step of this.getSteps(node)) edgeCount += step.countTargets(node);
      members.push({ node, edgeCount, edges: undefined });
      total += edgeCount || 1;
    }
    this.counted = { members, total };
    return this.counted;
  }
}
