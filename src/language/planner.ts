// Converts a query tree to a sentence plan.
import { RDF } from '../graph/index.ts';
import type { Direction, JoinSet, Operand, SetExpression, ValueExpression } from '../query/index.ts';
import { getLexeme } from './lexeme.ts';
import type { Constraint, Goal, Link, Measure, Name, QuestionPlan, SetPlan, Step } from './plan.ts';
import type { QuestionRequest } from './request.ts';
import { liftRowConstraints } from './row-plans.ts';

class UnsupportedQueryError extends Error {}

function reverseDirection(direction: Direction): Direction {
  return direction === 'forward' ? 'backward' : 'forward';
}

/** The set that a filter, rank or difference selects from. A noun must be true of all of it. */
export function getBaseSet(expression: SetExpression): SetExpression {
  const isSelection = expression.kind === 'filter' || expression.kind === 'top' || expression.kind === 'difference';
  return isSelection ? getBaseSet(expression.input) : expression;
}

/** Links to names, then links to sets, whose clauses would otherwise run into what follows; then the rest. */
function getSortKey(constraint: Constraint): number {
  if (constraint.kind === 'link') return constraint.isNegated ? 3 : constraint.target.kind === 'set' ? 1 : 0;
  return { union: 0, comparison: 2, range: 2, existence: 3, rank: 4 }[constraint.kind];
}

class Planner {
  private readonly request: QuestionRequest;
  private readonly names: readonly Name[];

  constructor(request: QuestionRequest, names: readonly Name[]) {
    this.request = request;
    this.names = names;
  }

  planQuestion(): QuestionPlan {
    const { query, hasNouns = false } = this.request;
    const base = getBaseSet(query.input);
    const options = base.kind === 'union' ? base.inputs.filter((input) => input.kind === 'term') : [];
    const set = this.planSet(query.input, query.kind === 'aggregate' ? query.value : undefined, options.length > 0);
    let goal: Goal;
    if (query.kind === 'ask') goal = { kind: 'ask', member: this.getName(query.member) };
    else if (query.kind === 'aggregate') goal = { ...query, measure: this.planMeasure(query.value) };
    else if (options.length) goal = { kind: 'choice', options: options.map(({ term }) => this.getName(term)) };
    else goal = { kind: query.kind };
    const isChoice = query.kind === 'select' && query.input.kind === 'top' && query.input.input === base;
    if (options.length && !isChoice) throw new UnsupportedQueryError();
    return liftRowConstraints({
      goal,
      set,
      qualifiers: [],
      requiresNouns: hasNouns,
      names: this.names,
    });
  }

  private getName(operand: Operand): Name {
    if (typeof operand === 'string') throw new UnsupportedQueryError();
    return this.names[operand.parameter];
  }

  /** The step that reaches a set by following `iri` in `direction`. */
  private getStep(iri: string, direction: Direction): Step {
    const predicate = this.request.getPredicate(iri);
    const { end, isSingleValued, isMultiValued, reversed } = predicate[direction];
    const lexeme = getLexeme(predicate);
    return { lexeme, end, isSingleValued, isMultiValued, isReverseSingleValued: reversed.isSingleValued };
  }

  /** For a predicate that is followed from the set. */
  private planNeighbours(predicate: string, direction: Direction): Pick<Measure, 'step' | 'neighbourNoun'> {
    const step = this.getStep(predicate, reverseDirection(direction));
    const neighbours = { kind: 'domain', predicate, direction: reverseDirection(direction) } as const;
    const hasEntities = step.lexeme.valueKind === 'entity' || direction === 'backward';
    return { step, neighbourNoun: hasEntities ? this.request.getFeatures(neighbours).noun : step.lexeme.nouns.object };
  }

  private planMeasure(value: ValueExpression): Measure {
    if (value.kind === 'degree') return { ...this.planNeighbours(value.predicate, value.direction), isDegree: true };
    return { step: this.getStep(value.predicate, 'backward'), isDegree: false };
  }

  private planLink({ predicate, direction, transitive, input }: JoinSet): Link {
    const step = this.getStep(predicate, direction);
    const target = input.kind === 'term' ? this.getName(input.term) : this.planSet(input);
    const reach = transitive ? 'transitive' : step.lexeme.isTransitive ? 'direct' : undefined;
    return { kind: 'link', step, target, reach };
  }

  private planEdgeEnd(expression: SetExpression, end: string): Name {
    const joins = expression.kind === 'intersection' ? expression.inputs : [];
    const join = joins.find((input): input is JoinSet => input.kind === 'join' && input.predicate === RDF + end);
    if (join?.input.kind !== 'term') throw new UnsupportedQueryError();
    return this.getName(join.input.term);
  }

  /** `measured` is a value that the question takes from each member. */
  private planSet(expression: SetExpression, measured?: ValueExpression, isChoice = false): SetPlan {
    const { noun, isPast, isMediator, edge } = this.request.getFeatures(getBaseSet(expression));
    const isPlural = this.request.getFeatures(expression).size > 1;
    const set: SetPlan = { kind: 'set', constraints: [], hasClass: false, noun, isPlural, isPast, isMediator };
    if (edge) {
      const [subject, object] = ['subject', 'object'].map((end) => this.planEdgeEnd(expression, end));
      return { ...set, edge: { lexeme: getLexeme(edge), subject, object } };
    }
    this.addConstraints(set, expression, measured ? [measured.predicate] : [], isChoice);
    set.constraints.sort((a, b) => getSortKey(a) - getSortKey(b));
    return set;
  }

  /** Having a value for one of `measuredPredicates` is implied, so a domain of one adds no constraint. */
  private addConstraints(
    set: SetPlan,
    expression: SetExpression,
    measuredPredicates: string[],
    isChoice = false,
  ): void {
    const { constraints } = set;
    switch (expression.kind) {
      case 'class':
        set.hasClass = true;
        break;
      case 'domain': {
        const { predicate, direction } = expression;
        if (!measuredPredicates.includes(predicate))
          constraints.push({ kind: 'existence', ...this.planNeighbours(predicate, direction), isNegated: false });
        break;
      }
      case 'join':
        constraints.push(this.planLink(expression));
        break;
      case 'intersection':
        for (const input of expression.inputs) this.addConstraints(set, input, measuredPredicates);
        break;
      case 'union':
        if (!isChoice)
          constraints.push({ kind: 'union', links: expression.inputs.map((input) => this.requireLink(input)) });
        break;
      case 'difference': {
        const { input, excluded } = expression;
        this.addConstraints(set, input, measuredPredicates);
        constraints.push(
          excluded.kind === 'domain'
            ? { kind: 'existence', ...this.planNeighbours(excluded.predicate, excluded.direction), isNegated: true }
            : { ...this.requireLink(excluded), isNegated: true },
        );
        break;
      }
      case 'filter':
      case 'top':
        this.addConstraints(set, expression.input, [...measuredPredicates, expression.value.predicate], isChoice);
        this.addMeasureConstraint(set, expression);
        return;
      default:
        throw new UnsupportedQueryError();
    }
  }

  private addMeasureConstraint(
    { constraints }: SetPlan,
    expression: Extract<SetExpression, { value: ValueExpression }>,
  ): void {
    const measure = this.planMeasure(expression.value);
    // A selection from a ranked set has no wording that differs from a rank within the selection.
    if (constraints.some(({ kind }) => kind === 'rank')) throw new UnsupportedQueryError();
    if (expression.kind === 'top') {
      const { order, offset, limit } = expression;
      if (limit > 1) throw new UnsupportedQueryError();
      constraints.push({ kind: 'rank', measure, isDescending: order === 'descending', offset });
      return;
    }
    const { operator } = expression;
    const bound = this.getName(expression.operand);
    const previous = constraints.at(-1);
    const closesRange =
      previous?.kind === 'comparison' &&
      previous.measure.step.lexeme === measure.step.lexeme &&
      ['>=<=', '<=>='].includes(previous.operator + operator);
    if (!closesRange) constraints.push({ kind: 'comparison', measure, operator, bound });
    else {
      const [lower, upper] = operator === '<=' ? [previous.bound, bound] : [bound, previous.bound];
      constraints.splice(-1, 1, { kind: 'range', measure, lower, upper });
    }
  }

  private requireLink(expression: SetExpression): Link {
    if (expression.kind !== 'join') throw new UnsupportedQueryError();
    return this.planLink(expression);
  }
}

/** Returns undefined for a tree that no plan represents. `names` describes `request.parameters`. */
export function planQuestion(request: QuestionRequest, names: readonly Name[]): QuestionPlan | undefined {
  try {
    return new Planner(request, names).planQuestion();
  } catch (error) {
    if (error instanceof UnsupportedQueryError) return undefined;
    throw error;
  }
}
