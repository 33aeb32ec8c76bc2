// Finds predicates that state each other's facts: symmetric ones, inverses and duplicates.

import { computeShare } from '../common/index.ts';
import type { Graph } from '../graph/index.ts';
import type { DirectedPredicate, Predicate } from './predicate.ts';
import { isAuthored, MIN_CONFIDENCE } from './resolve.ts';
import { findPredicatesBetween } from './statistics.ts';
import type { Types } from './types.ts';

// Shares of a sample of facts. Inverses are often only partly stated, but a duplicate must agree almost throughout.
const MIN_INVERSE_OVERLAP = 0.6;
const MIN_TYPED_OVERLAP = 0.9;
const MIN_DUPLICATE_OVERLAP = 0.98;
const MIN_FACTS = 3;
/** Two meanings can agree on a few facts by chance: people often die where they were born. */
const MIN_FACTS_FOR_DUPLICATE = 10;

interface SampledFact {
  /** The types of its two ends, in the order that the predicate takes them. */
  types: string;
  /** The other predicates that join the same two nodes. */
  parallels: DirectedPredicate[];
}

/** Above any confidence. */
const AUTHORED_RANK = 2;

/** Of two predicates that state the same facts, the one with the higher rank words them. */
function getWordingRank({ entry: { wording, templates } }: Predicate): number {
  return isAuthored(wording?.source) || templates?.length ? AUTHORED_RANK : (wording?.confidence ?? 0);
}

function linkSynonyms(a: DirectedPredicate, b: DirectedPredicate): void {
  if (a.synonyms.includes(b)) return;
  a.synonyms.push(b);
  a.reversed.synonyms.push(b.reversed);
}

/** An inverse that the user or the source states holds whatever the facts show. */
function linkStatedInverses(predicates: Predicate[]): void {
  const byIri = new Map(predicates.map((predicate) => [predicate.statistics.iri, predicate]));
  for (const predicate of predicates) {
    const inverse = byIri.get(predicate.entry.inverse || '');
    if (!inverse || inverse === predicate || inverse.entry.inverse === false) continue;
    for (const [a, b] of [
      [predicate, inverse],
      [inverse, predicate],
    ]) {
      if (!a.inverses.includes(b)) a.inverses.push(b);
      linkSynonyms(a.forward, b.backward);
    }
  }
}

/** A sample of each directed predicate's facts. One whose facts no other repeats has none. */
function sampleParallelEdges(graph: Graph, linking: Predicate[], types: Types): Map<DirectedPredicate, SampledFact[]> {
  const byPredicate = new Map(linking.map((predicate) => [predicate.statistics.id, predicate]));
  const getTypeId = (node: number): number => types.getTypes(node).at(-1)?.id ?? -1;
  const samples = new Map<DirectedPredicate, SampledFact[]>();
  for (const { forward, backward, statistics } of linking) {
    const { subjects, objects } = statistics.sample;
    const parallels = subjects.map((subject, i) => {
      const found: DirectedPredicate[] = [];
      for (const id of findPredicatesBetween(graph, subject, objects[i])) {
        const predicate = id === statistics.id ? undefined : byPredicate.get(id);
        if (predicate) found.push(predicate.forward);
      }
      for (const id of findPredicatesBetween(graph, objects[i], subject)) {
        const predicate = byPredicate.get(id);
        if (predicate) found.push(predicate.backward);
      }
      return found;
    });
    if (parallels.every((found) => found.length === 0)) continue;
    const ends = subjects.map((subject, i) => [getTypeId(subject), getTypeId(objects[i])]);
    samples.set(
      forward,
      parallels.map((found, i) => ({ types: ends[i].join(), parallels: found })),
    );
    samples.set(
      backward,
      parallels.map((found, i) => ({
        types: ends[i].toReversed().join(),
        parallels: found.map((directed) => directed.reversed),
      })),
    );
  }
  return samples;
}

export function findInversePredicates(graph: Graph, predicates: Predicate[], types: Types): void {
  // A derived predicate repeats other facts by design, with a meaning of its own.
  const linking = predicates.filter(
    ({ skipReason, phrasing, derivedKind }) => !skipReason && phrasing.values === 'entity' && !derivedKind,
  );
  const samples = sampleParallelEdges(graph, linking, types);
  const getSample = (directed: DirectedPredicate): SampledFact[] => samples.get(directed) ?? [];
  const computeOverlap = (directed: DirectedPredicate, other: DirectedPredicate): number =>
    computeShare(getSample(directed), ({ parallels }) => parallels.includes(other));
  /** As `computeOverlap`, among the facts whose ends are of types that the other predicate joins too. */
  const computeTypedOverlap = (directed: DirectedPredicate, other: DirectedPredicate): number => {
    const joined = new Set(getSample(other).map((fact) => fact.types));
    return computeShare(
      getSample(directed).filter((fact) => joined.has(fact.types)),
      ({ parallels }) => parallels.includes(other),
    );
  };

  // The worst worded come first; of two as good, the broader, since its label fits its facts more loosely.
  const worstFirst = linking
    .map((predicate) => ({ predicate, rank: getWordingRank(predicate) }))
    .reverse()
    .sort((a, b) => a.rank - b.rank || b.predicate.statistics.factCount - a.predicate.statistics.factCount);
  const visited = new Set<Predicate>();
  for (const { predicate, rank } of worstFirst) {
    visited.add(predicate);
    const { forward, backward } = predicate;
    predicate.symmetric =
      predicate.entry.symmetric ??
      (predicate.statistics.factCount >= MIN_FACTS && computeOverlap(forward, backward) >= MIN_INVERSE_OVERLAP);
    if (predicate.symmetric) {
      forward.synonyms.push(backward);
      backward.synonyms.push(forward);
      backward.preferredSynonyms.push(forward);
    }
    const preferred: DirectedPredicate[] = [];
    for (const other of new Set(getSample(forward).flatMap(({ parallels }) => parallels))) {
      const minFactCount = Math.min(predicate.statistics.factCount, other.predicate.statistics.factCount);
      if (other.predicate === predicate || minFactCount < (other.isForward ? MIN_FACTS_FOR_DUPLICATE : MIN_FACTS))
        continue;
      if (!other.isForward && (predicate.entry.inverse === false || other.predicate.entry.inverse === false)) continue;
      const isSynonym =
        Math.min(computeOverlap(forward, other), computeOverlap(other, forward)) >=
        (other.isForward ? MIN_DUPLICATE_OVERLAP : MIN_INVERSE_OVERLAP);
      const isInverse =
        !other.isForward &&
        Math.min(computeTypedOverlap(forward, other), computeTypedOverlap(other, forward)) >= MIN_TYPED_OVERLAP;
      if (!isSynonym && !isInverse) continue;
      if (!other.isForward) predicate.inverses.push(other.predicate);
      if (isSynonym) linkSynonyms(forward, other);
      if (!visited.has(other.predicate)) preferred.push(other);
    }
    forward.preferredSynonyms.push(...preferred);
    backward.preferredSynonyms.push(...preferred.map((directed) => directed.reversed));
    const isKept = predicate.entry.skip === false;
    const isRedundant =
      computeShare(getSample(forward), ({ parallels }) => preferred.some((directed) => parallels.includes(directed))) >=
      MIN_DUPLICATE_OVERLAP;
    if (!isKept && (rank <= MIN_CONFIDENCE || (isRedundant && rank < AUTHORED_RANK))) {
      const others = preferred.map((directed) => `"${directed.predicate.phrasing.label}"`).join(', ');
      if (others) predicate.skip('redundant', `its facts are asked through ${others}`);
    }
  }
  linkStatedInverses(linking);
}
