// The checks that need no words: complete answers (guarantee 1), named answers (2) and no redundant part (4).
import { hasMember, hasOverlap, isSubset } from '../../common/index.ts';
import { isMinimalQuery } from '../../query/index.ts';
import type { DirectedPredicate } from '../../schema/index.ts';
import type { QueryInstance, TemplateVariable } from '../instances/index.ts';
import { isPlausible } from './plausibility.ts';
import type { Rejection } from './rejections.ts';

export interface ValidationOptions {
  maxAnswers: number;
  /** Allows a predicate even where another one states the same facts with a better wording. */
  allowsDuplicatePredicates: boolean;
}

const MAX_COUNTED = 10_000;

/** Nepal may border China in a graph that does not list Nepal among China's neighbours. */
export function checkCompleteness(
  step: DirectedPredicate,
  source: number,
  allowsDuplicates: boolean,
): Rejection | undefined {
  const { predicate, synonyms, preferredSynonyms } = step;
  if (!predicate.hasGaps && !synonyms.length && !preferredSynonyms.length) return undefined;
  const targets = step.getTargets(source);
  if (predicate.hasGaps && !(step.isForward && step.isSingleValued && targets.length)) return 'incomplete';
  if (synonyms.some((synonym) => !isSubset(synonym.getTargets(source), targets))) return 'incomplete';
  const isPreferred = (other: DirectedPredicate): boolean =>
    (!allowsDuplicates || other.predicate === predicate) && isSubset(targets, other.getTargets(source));
  return targets.length && preferredSynonyms.some(isPreferred) ? 'duplicate-predicate' : undefined;
}

export function checkJoins({ template, evaluation }: QueryInstance, allowsDuplicates: boolean): Rejection | undefined {
  for (const { node, step } of template.joins) {
    const sources = evaluation.sets[node.operands[0].index];
    for (let index = 0; index < sources.length; index++) {
      const rejection = checkCompleteness(step, sources[index], allowsDuplicates);
      if (rejection) return rejection;
    }
  }
  return undefined;
}

export function checkAnswers(instance: QueryInstance): Rejection | undefined {
  const { answers, template } = instance;
  if (!instance.hasNamedMembers) return 'unnamed-answer';
  if (answers.length < 2) return undefined;
  if (new Set(answers.map(({ answer }) => answer.label)).size < answers.length) return 'unnamed-answer';
  const step = template.answerStep;
  if (!step?.reachesLiterals) return undefined;
  // Two populations, or two lists that overlap, are no set of answers.
  const isList = ['entity', 'category', 'text'].includes(step.predicate.semantics.valueType);
  return isList && !answers.some(({ answer }) => /[,;] /.test(answer.label)) ? undefined : 'incomplete';
}

/** Whether a set further up the path reaches `variable` in one step, so that the hops in between are a detour. */
function hasShortcut(instance: QueryInstance, variable: TemplateVariable): boolean {
  const members = instance.getMembers(variable);
  for (let below = variable.consumer, isAdjacent = true; below; below = below.variable.consumer, isAdjacent = false) {
    const { step } = below;
    const targets = instance.getMembers(below.variable);
    if (hasOverlap(members, targets)) return true;
    if (!isAdjacent && members.some((node) => hasOverlap(step.getTargets(node), targets))) return true;
    // A ranked or filtered set is narrower than its joins, so its source rightly reaches more.
    if (variable.head !== variable.base) continue;
    for (const { parameter } of variable.joins)
      if (parameter >= 0 && hasOverlap(step.getTargets(instance.parameters[parameter].id), targets)) return true;
  }
  return false;
}

/** No node plays two parts in the query, and no path is a detour. */
function isDirect(instance: QueryInstance): boolean {
  const { joins, variables } = instance.template;
  const named: number[] = [];
  for (const { parameter } of joins) {
    if (parameter < 0) continue;
    const { id } = instance.parameters[parameter];
    if (named.includes(id) || variables.some((variable) => hasMember(instance.getMembers(variable), id))) return false;
    named.push(id);
  }
  return variables.length === 1 || !variables.some((variable) => variable.consumer && hasShortcut(instance, variable));
}

export function validateInstance(instance: QueryInstance, options: ValidationOptions): Rejection | undefined {
  const { members, query } = instance;
  if (!members.length) return 'no-match';
  if (members.length > (query.kind === 'select' ? options.maxAnswers : query.kind === 'count' ? MAX_COUNTED : Infinity))
    return 'too-many-answers';
  const needsNames = query.kind === 'select' || query.kind === 'count';
  const rejection =
    checkJoins(instance, options.allowsDuplicatePredicates) ?? (needsNames ? checkAnswers(instance) : undefined);
  if (rejection) return rejection;
  if (!isDirect(instance) || !isMinimalQuery(instance.evaluation)) return 'redundant-constraint';
  return isPlausible(instance, options.allowsDuplicatePredicates) ? undefined : 'implausible';
}
