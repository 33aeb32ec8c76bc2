// The walker's working state: a conjunction of constraints with its members so far, from which a query is then built.
import { intersectSets, type TrieNode } from '../../common/index.ts';
import { termToNTriples } from '../../graph/index.ts';
import {
  createIntersection,
  joinSet,
  joinTransitively,
  type Parameter,
  type SetExpression,
  type ValueExpression,
} from '../../query/index.ts';
import type { DirectedPredicate, EntityMention, Profile, StatedType } from '../../schema/index.ts';

/** The members are reached from `mention`, or else from `source`, by `step`. */
export interface Constraint {
  step: DirectedPredicate;
  mention?: EntityMention;
  source?: PartialSet;
  transitive: boolean;
  targets: Uint32Array;
}

export interface PartialSet {
  /** At most one starts from another set, and it comes last. */
  constraints: Constraint[];
  type?: StatedType;
  members: Uint32Array;
}

const MAX_VISITED = 500;
/** Each source of a transitive predicate pays for its closure, so this bounds the cost of a deep hierarchy. */
const MAX_CLOSURE_SIZE = 500;

export function constrainByMention(
  step: DirectedPredicate,
  mention: EntityMention,
  transitive = false,
): Constraint | undefined {
  const targets = transitive
    ? joinTransitively(step, Uint32Array.of(mention.id), MAX_CLOSURE_SIZE)
    : step.getTargets(mention.id);
  return targets?.length ? { step, mention, source: undefined, transitive, targets } : undefined;
}

export function constrainBySet(step: DirectedPredicate, source: PartialSet): Constraint | undefined {
  const targets = joinSet(step, source.members, MAX_VISITED);
  return targets?.length ? { step, mention: undefined, source, transitive: false, targets } : undefined;
}

export function createPartialSet(constraint: Constraint): PartialSet {
  return { constraints: [constraint], type: undefined, members: constraint.targets };
}

/** A canonical order, so that a query has one text and one id however it was reached. */
export function precedes(a: Constraint, b: Constraint): boolean {
  if (!a.mention || !b.mention) return a.mention !== undefined;
  if (a.step.predicate !== b.step.predicate) return a.step.predicate.statistics.iri < b.step.predicate.statistics.iri;
  return a.step === b.step ? a.mention.term < b.mention.term : a.step.isForward;
}

export function addConstraint(
  { constraints, type, members }: PartialSet,
  constraint: Constraint,
): PartialSet | undefined {
  if (Math.min(members.length, constraint.targets.length) > MAX_VISITED) return undefined;
  const kept = intersectSets(members, constraint.targets);
  if (!kept.length) return undefined;
  const index = constraints.findIndex((other) => precedes(constraint, other));
  return {
    constraints: constraints.toSpliced(index < 0 ? constraints.length : index, 0, constraint),
    type,
    members: kept,
  };
}

export function addType(set: PartialSet, type: StatedType | undefined): PartialSet {
  return type ? { constraints: set.constraints, type, members: intersectSets(set.members, type.members) } : set;
}

/** Follows a trie by the structure of `set`, and collects its mentions in the order that `buildSet` binds them. */
export function descendBySet<Value>(
  root: TrieNode<Value>,
  { constraints, type }: PartialSet,
  mentions: EntityMention[],
): TrieNode<Value> {
  let node = root;
  for (const { step, mention, source, transitive } of constraints) {
    node = node.getChild(step);
    if (transitive) node = node.getChild('transitive');
    if (mention) mentions.push(mention);
    else node = descendBySet(node.getChild('open'), source as PartialSet, mentions).getChild('close');
  }
  return type ? node.getChild(type) : node;
}

/** Builds a template's expressions, and collects the bindings of its parameters. */
export class QueryBuilder {
  readonly parameters: EntityMention[] = [];
  private readonly profile: Profile;

  constructor(profile: Profile) {
    this.profile = profile;
  }

  bind(mention: EntityMention): Parameter {
    return { parameter: this.parameters.push(mention) - 1 };
  }

  buildSet({ constraints, type }: PartialSet): SetExpression {
    const inputs = constraints.map((constraint) => this.buildConstraint(constraint));
    if (type) inputs.push(this.buildClass(type));
    return createIntersection(inputs);
  }

  buildConstraint({ step, mention, source, transitive }: Omit<Constraint, 'targets'>): SetExpression {
    const input: SetExpression = mention
      ? { kind: 'term', term: this.bind(mention) }
      : this.buildSet(source as PartialSet);
    return buildJoin(step, input, transitive);
  }

  buildClass({ id, predicateId }: StatedType): SetExpression {
    const { terms } = this.profile.graph;
    return { kind: 'class', predicate: terms.value(predicateId), classTerm: termToNTriples(terms, id) };
  }
}

export function buildJoin(
  { predicate, isForward }: DirectedPredicate,
  input: SetExpression,
  transitive = false,
): SetExpression {
  const direction = isForward ? 'forward' : 'backward';
  return { kind: 'join', predicate: predicate.statistics.iri, direction, transitive: transitive || undefined, input };
}

export function buildDomain({ predicate, isForward }: DirectedPredicate): SetExpression {
  return { kind: 'domain', predicate: predicate.statistics.iri, direction: isForward ? 'forward' : 'backward' };
}

export function buildProperty({ predicate }: DirectedPredicate): ValueExpression {
  return { kind: 'property', predicate: predicate.statistics.iri };
}
