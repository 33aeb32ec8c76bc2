// Finds distractors that the graph does not give as answers, but that may be right all the same.
import { distance } from 'fastest-levenshtein';
import { FUNCTION_WORDS } from '../../common/english/index.ts';
import { hasMember, hasOverlap, memoize, memoizeWeakly } from '../../common/index.ts';
import type { Adjacency } from '../../graph/index.ts';
import { joinTransitively } from '../../query/index.ts';
import {
  type DirectedPredicate,
  type EntityMention,
  forEachPredicate,
  type Profile,
  toNameKey,
} from '../../schema/index.ts';
import type { QueryInstance, TemplateJoin } from '../instances/index.ts';

const MAX_CLOSURE_SIZE = 300;
const MAX_CLOSURE_DEPTH = { symmetric: 2, other: 20 };
const MAX_CACHED_CLOSURES = 20_000;
/** Up to this degree, scanning a node's edges is faster than searching each predicate's. */
const MAX_SCANNED_DEGREE = 100;
const MAX_IMPLYING_NODES = 10;

/** What a join would reach if its predicate were transitive, by its synonyms too. */
function computeClosure(step: DirectedPredicate, sources: Uint32Array): Set<number> {
  const reached = new Set<number>();
  // Any other predicate is followed back from each distractor instead, which is the shorter search.
  if (step.reachesLiterals || (!step.predicate.symmetric && !step.synonyms.length)) return reached;
  const maxDepth = MAX_CLOSURE_DEPTH[step.predicate.symmetric ? 'symmetric' : 'other'];
  for (const synonym of [step, ...step.synonyms]) {
    let frontier = [...sources];
    for (let depth = 0; depth < maxDepth && frontier.length; depth++) {
      const next: number[] = [];
      for (const node of frontier) {
        const targets = synonym.getTargets(node);
        for (
          let index = 0;
          index < Math.min(targets.length, MAX_CLOSURE_SIZE) && next.length < MAX_CLOSURE_SIZE;
          index++
        ) {
          if (reached.has(targets[index])) continue;
          reached.add(targets[index]);
          next.push(targets[index]);
        }
      }
      frontier = next;
    }
  }
  return reached;
}

/** The nodes that lead to a node by one or more steps, or undefined if there are too many. */
const getAncestorFinder = memoizeWeakly(({ reversed }: DirectedPredicate) =>
  memoize((node: number) => joinTransitively(reversed, Uint32Array.of(node), MAX_CLOSURE_SIZE), MAX_CACHED_CLOSURES),
);
const getNameKeys = memoizeWeakly((mention: EntityMention) => mention.words.map((words) => toNameKey(words.join(' '))));

function hasEdge(edges: Adjacency, source: number, target: number): boolean {
  const [start, end] = [edges.offsets[source], edges.offsets[source + 1]];
  if (end - start <= MAX_SCANNED_DEGREE) {
    for (let edge = start; edge < end; edge++) if (edges.targets[edge] === target) return true;
    return false;
  }
  let isFound = false;
  forEachPredicate(edges, source, (predicate) => {
    isFound ||= edges.has(source, predicate, target);
  });
  return isFound;
}

function areAdjacent(profile: Profile, a: number, b: number): boolean {
  const { forward, backward } = profile.graph;
  const [small, large] = profile.getDegree(a) <= profile.getDegree(b) ? [a, b] : [b, a];
  return hasEdge(forward, small, large) || hasEdge(backward, small, large);
}

/** Whether `source` leads to `distractor` in two steps, as a company does to the country of its headquarters. */
function isImplied(profile: Profile, source: number, distractor: number, step: DirectedPredicate): boolean {
  const [subject, object] = step.isForward ? [source, distractor] : [distractor, source];
  return profile.getDirectedPredicates(subject).some((first) => {
    if (!first.isForward || first.reachesLiterals || first.predicate.symmetric) return false;
    const neighbours = first.getTargets(subject);
    return neighbours.length <= MAX_IMPLYING_NODES && neighbours.some((node) => areAdjacent(profile, node, object));
  });
}

export function isMisspelling(a: string, b: string): boolean {
  const maxEdits = Math.min(2, Math.floor(Math.min(a.length, b.length) / 5));
  if (!maxEdits || Math.abs(a.length - b.length) > maxEdits) return a === b;
  return a === b || (distance(a, b) <= maxEdits && !/\d/.test(a + b));
}

/** Another spelling or a part of the same name: "Gary Kutz" for "Gary Kurtz", "brown" for "brown, white". */
export function areNearDuplicates(a: EntityMention, b: EntityMention, isText: boolean): boolean {
  if (!isText) return a.answer.label === b.answer.label;
  for (const x of getNameKeys(a)) for (const y of getNameKeys(b)) if (isMisspelling(x, y)) return true;
  const [short, long] = a.words[0].length <= b.words[0].length ? [a.words[0], b.words[0]] : [b.words[0], a.words[0]];
  const isList = a.answer.datatype && /[,;/]| and /.test(a.answer.label + b.answer.label);
  return isList
    ? short.some((word) => !FUNCTION_WORDS.has(word) && long.includes(word))
    : short.every((word) => long.includes(word));
}

function createJoinTest(
  { profile, evaluation }: QueryInstance,
  { step, node: join }: TemplateJoin,
): (node: number) => boolean {
  const sources = evaluation.sets[join.operands[0].index].subarray(0, MAX_CLOSURE_SIZE);
  // What a derived predicate implies is stated too, and a second step may be a disjointness axiom.
  const { derivedKind } = step.predicate;
  const closure = computeClosure(step, sources);
  return (node) => {
    if (closure.has(node) || hasMember(evaluation.sets[join.index], node) || hasMember(sources, node)) return true;
    if (step.reachesLiterals) return false;
    if (derivedKind === 'directSuperclass') {
      const superclasses = step.isForward ? [node] : [...sources];
      if (superclasses.some((superclass) => profile.axioms.isDefinedClass(superclass))) return true;
    }
    if (!step.predicate.symmetric) {
      const ancestors = getAncestorFinder(step)(node);
      if (!ancestors || hasOverlap(ancestors, sources)) return true;
    }
    return sources
      .subarray(0, MAX_IMPLYING_NODES)
      .some((source) => areAdjacent(profile, source, node) || (!derivedKind && isImplied(profile, source, node, step)));
  };
}

/** A test for nodes that a missing, symmetric, inverse or transitive fact could make an answer. */
export function createFalseNegativeTest(instance: QueryInstance): (node: number) => boolean {
  const [{ measures, joins, head }] = instance.template.variables;
  if (measures.length) return (node) => measures.some((measure) => !measure.countTargets(node));
  // What a negation excludes is stated, so it is surely wrong.
  if (head.expression.kind === 'difference') return () => false;
  const tests = joins.map((join) => createJoinTest(instance, join));
  return (node) => tests.some((test) => test(node));
}
