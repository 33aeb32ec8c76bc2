// Plans that differ from a given one by a single mutation. A faithful wording suits none of them.

import { memoize } from '../../common/index.ts';
import { getOppositeEnd, type Lexeme } from '../lexeme.ts';
import { type Constraint, getSoleLink, type QuestionPlan, type SetPlan, type Step } from '../plan.ts';
import { listSentenceRoots } from './roots.ts';

export type Mutation = 'reversed' | 'sibling' | 'dropped' | 'swapped';
export type Siblings = (lexeme: Lexeme) => Lexeme[];

const MAX_SIBLINGS = 2;

/** Of a graph's predicates, those whose words are most like this one's. The check of words rules out the others. */
export function createSiblingFinder(lexemes: Lexeme[]): Siblings {
  return memoize((lexeme: Lexeme): Lexeme[] => {
    const roots = new Set(listSentenceRoots(lexeme).flat());
    return lexemes
      .filter((other) => other.label !== lexeme.label && other.valueKind === lexeme.valueKind)
      .map((other) => {
        const own = [...new Set(listSentenceRoots(other).flat())];
        return { other, similarity: own.filter((root) => roots.has(root)).length / (own.length + roots.size) };
      })
      .filter(({ similarity }) => similarity > 0)
      .sort((a, b) => b.similarity - a.similarity)
      .slice(0, MAX_SIBLINGS)
      .map(({ other }) => other);
  });
}

/** No mutation covers the other constraints, so a rewriting of them could not be checked. */
export function isCheckable(constraint: Constraint): boolean {
  if (constraint.kind === 'link') return !constraint.isNegated && !constraint.reach;
  if (constraint.kind === 'rank') return constraint.offset === 0 && !constraint.measure.isDegree;
  return constraint.kind === 'comparison' && (constraint.operator === '<' || constraint.operator === '>');
}

function* mutateStep(step: Step, siblings: Siblings): Generator<[Mutation, Step]> {
  const { valueKind, isSymmetric } = step.lexeme;
  if (valueKind === 'entity' && !isSymmetric) yield ['reversed', { ...step, end: getOppositeEnd(step.end) }];
  for (const lexeme of siblings(step.lexeme)) yield ['sibling', { ...step, lexeme }];
}

function* mutateSet(set: SetPlan, siblings: Siblings): Generator<[Mutation, SetPlan]> {
  const { constraints } = set;
  for (const [index, constraint] of constraints.entries()) {
    const replace = (...replacements: Constraint[]): SetPlan => ({
      ...set,
      constraints: constraints.toSpliced(index, 1, ...replacements),
    });
    if ('measure' in constraint) {
      for (const [mutation, step] of mutateStep(constraint.measure.step, siblings))
        yield [mutation, replace({ ...constraint, measure: { ...constraint.measure, step } })];
    }
    if (constraint.kind !== 'link') continue;
    for (const [mutation, step] of mutateStep(constraint.step, siblings))
      yield [mutation, replace({ ...constraint, step })];
    const { target } = constraint;
    const previous = constraints[index - 1];
    if (target.kind === 'set') {
      for (const [mutation, mutated] of mutateSet(target, siblings))
        yield [mutation, replace({ ...constraint, target: mutated })];
      // A link to a name cannot be dropped without its name, which the word check detects.
      yield ['dropped', replace(...target.constraints)];
      const next = getSoleLink(target);
      if (next) yield ['dropped', replace({ ...constraint, target: next.target })];
    } else if (previous?.kind === 'link' && previous.step.lexeme !== constraint.step.lexeme) {
      const swapped = [
        { ...previous, target },
        { ...constraint, target: previous.target },
      ];
      yield ['swapped', { ...set, constraints: constraints.toSpliced(index - 1, 2, ...swapped) }];
    }
  }
}

export function* listNearMisses(plan: QuestionPlan, siblings: Siblings): Generator<[Mutation, QuestionPlan]> {
  for (const [mutation, set] of mutateSet(plan.set, siblings)) yield [mutation, { ...plan, set }];
}
