// A sentence plan: a query as sets with constraints, plus the grammatical features of each part. It has no language.
// It holds only what the feature signature determines, so the surface forms made from it can be cached.
import type { Noun } from '../common/english/index.ts';
import type { AggregateOperator, Comparator } from '../query/index.ts';
import type { End, Lexeme } from './lexeme.ts';

/** A predicate in one direction. */
export interface Step {
  lexeme: Lexeme;
  /** The end of the fact that the constrained set is at. */
  end: End;
  /** A node at the opposite end nearly always has one neighbour at this end. */
  isSingleValued: boolean;
  /** It usually has several. */
  isMultiValued: boolean;
  isReverseSingleValued: boolean;
}

/** A parameter's mention. */
export interface Name {
  kind: 'name';
  parameter: number;
  /** A bit set that the grammar's `classifyMention` returned. */
  features: number;
  /** The general noun of its category, unless a sentence of the lexicon is restricted to its own noun. */
  noun?: Noun;
  isPlural: boolean;
  isPast: boolean;
}

/** Has a fact whose opposite end is `target`. */
export interface Link {
  kind: 'link';
  step: Step;
  target: Name | SetPlan;
  isNegated?: boolean;
  /** For a transitive predicate: whether the query follows it once, or any number of times. */
  reach?: 'direct' | 'transitive';
}

/** A number or date of each member: the value at the step's opposite end, or the count of neighbours there. */
export interface Measure {
  step: Step;
  isDegree: boolean;
  /** What a degree counts. */
  neighbourNoun?: Noun;
}

export type Constraint =
  | Link
  /** Satisfies at least one link. */
  | { kind: 'union'; links: Link[] }
  /** Has some fact with this predicate, or has none. */
  | { kind: 'existence'; step: Step; neighbourNoun?: Noun; isNegated: boolean }
  | { kind: 'comparison'; measure: Measure; operator: Comparator; bound: Name }
  /** Both bounds are inclusive. */
  | { kind: 'range'; measure: Measure; lower: Name; upper: Name }
  | { kind: 'rank'; measure: Measure; isDescending: boolean; offset: number };

export type MeasureConstraint = Extract<Constraint, { measure: Measure }>;

export interface SetPlan {
  kind: 'set';
  /** Links to names come first, and a rank last. */
  constraints: Constraint[];
  /** Its noun is a constraint, so the wording must keep it. */
  hasClass: boolean;
  noun?: Noun;
  /** A constraint's value that a grammar has moved before the noun. */
  premodifier?: Name;
  isPlural: boolean;
  isPast: boolean;
  isMediator: boolean;
  /** For a reified edge: its predicate and ends. */
  edge?: { lexeme: Lexeme; subject: Name; object: Name };
}

export type Goal =
  | { kind: 'select' | 'count' }
  | { kind: 'ask'; member: Name }
  /** Which of two names satisfies the set's rank. */
  | { kind: 'choice'; options: Name[] }
  /** When a named thing satisfied the set's constraints. */
  | { kind: 'time'; owner: Name; step: Step }
  | { kind: 'aggregate'; operator: AggregateOperator; measure: Measure; decimals?: number };

/** Restricts the whole question: "in 2015", "before 1990", "between 1990 and 2000", "for women". */
export interface Qualifier {
  lexeme: Lexeme;
  operator: Comparator | 'between';
  values: Name[];
}

export interface QuestionPlan {
  goal: Goal;
  set: SetPlan;
  qualifiers: Qualifier[];
  /** The set is described through a row that links it to a name for a period: "Who was the manager of X in 1990?" */
  tenure?: { asked: Step; given: Step; name: Name };
  /** A set without a noun is too vague to ask about. */
  requiresNouns: boolean;
  /** By parameter index. */
  names: readonly Name[];
}

export interface FactPlan {
  lexeme: Lexeme;
  subject: Name;
  object: Name;
  isOnly: Record<End, boolean>;
}

export function isLink(constraint: Constraint): constraint is Link {
  return constraint.kind === 'link';
}

/** The set's constraint, if it has exactly one and that is a positive link. */
export function getSoleLink({ constraints }: SetPlan): Link | undefined {
  const [first] = constraints;
  return constraints.length === 1 && isLink(first) && !first.isNegated ? first : undefined;
}

/** The set's links, those of its unions included. */
export function listLinks({ constraints }: SetPlan): Link[] {
  return constraints.flatMap((constraint) =>
    constraint.kind === 'union' ? constraint.links : isLink(constraint) ? [constraint] : [],
  );
}

/** The set and all sets below it. */
export function listSets(set: SetPlan): SetPlan[] {
  return [set, ...listLinks(set).flatMap(({ target }) => (target.kind === 'set' ? listSets(target) : []))];
}

export function listSteps({ goal, set }: QuestionPlan): Step[] {
  const steps = listSets(set).flatMap(({ constraints }) =>
    constraints.flatMap((constraint) => {
      if (constraint.kind === 'union') return constraint.links.map(({ step }) => step);
      return 'step' in constraint ? constraint.step : constraint.measure.step;
    }),
  );
  return goal.kind === 'aggregate' ? [...steps, goal.measure.step] : steps;
}

/**
 * Whether one missing fact could make the answer false of the world, so the question must say that it is about the
 * data. A "yes" question says so too, or the phrase would reveal the "no".
 */
export function assumesCompleteness({ goal, set }: QuestionPlan): boolean {
  if (goal.kind === 'count' || goal.kind === 'ask' || goal.kind === 'aggregate') return true;
  // A threshold over a whole class lists only the members that the graph has.
  if (
    goal.kind === 'select' &&
    set.constraints.length > 0 &&
    set.constraints.every((item) => item.kind === 'comparison' || item.kind === 'range')
  )
    return true;
  const constraints = listSets(set).flatMap((item) => item.constraints);
  return constraints.some((constraint) => {
    if ('measure' in constraint)
      return constraint.measure.isDegree || (constraint.kind === 'rank' && goal.kind !== 'choice');
    return 'isNegated' in constraint && constraint.isNegated;
  });
}
