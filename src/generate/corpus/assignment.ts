// Assigns each fact to exactly one passage. The corpus and the questions' gold passages both follow this rule.
import { hash } from 'node:crypto';
import { memoizeById, memoizeWeakly } from '../../common/index.ts';
import type { Profile } from '../../schema/index.ts';
import type { StoredFact } from './facts.ts';

/** A node with more facts than this under one predicate is a hub. */
const MAX_FACTS_PER_PREDICATE = 20;
const ID_DIGITS = 16;

/**
 * The node whose passage states the fact: its subject, with two exceptions that select the object.
 * An unnamed node collects the facts that it joins, and a hub's facts are spread over its neighbours.
 */
export function findPassageNode({ graph, names }: Profile, { subject, predicate, object }: StoredFact): number {
  if (graph.terms.isLiteral(object) || !names.getEntity(subject)) return subject;
  if (!names.getEntity(object)) {
    const isMediator =
      graph.forward.getDegree(object) > 0 && graph.backward.getDegree(object) <= MAX_FACTS_PER_PREDICATE;
    return isMediator ? object : subject;
  }
  const objectCount = predicate.forward.countTargets(subject);
  return objectCount > MAX_FACTS_PER_PREDICATE && objectCount > predicate.backward.countTargets(object)
    ? object
    : subject;
}

export function computePassageId({ graph }: Profile, node: number): string {
  return `p-${hash('sha1', graph.terms.value(node)).slice(0, ID_DIGITS)}`;
}

const getIdCache = memoizeWeakly((profile: Profile) =>
  memoizeById(profile.graph.terms.size, (node) => computePassageId(profile, node)),
);

/** The distinct ids of the passages that state `facts`, in order of first use. */
export function listPassageIds(profile: Profile, facts: readonly StoredFact[]): string[] {
  const getId = getIdCache(profile);
  if (facts.length === 1) return [getId(findPassageNode(profile, facts[0]))];
  return [...new Set(facts.map((fact) => getId(findPassageNode(profile, fact))))];
}
