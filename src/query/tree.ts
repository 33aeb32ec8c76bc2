// The query tree: immutable JSON that denotes a set of graph nodes, a truth value or a number. It holds no results and
// no words. A tree with parameters is a template; a list of bindings instantiates it.

/** An IRI or a literal, in SPARQL syntax. */
export type Term = string;

/** An index into a template's bindings. */
export interface Parameter {
  readonly parameter: number;
}

export type Operand = Term | Parameter;

/** The value of a parameter. `id` is the term's id in the graph, or -1 for a threshold that the graph lacks. */
export interface Binding {
  readonly id: number;
  readonly term: Term;
}

/** `forward` follows a predicate from subject to object. */
export type Direction = 'forward' | 'backward';
export type Comparator = '<' | '<=' | '=' | '>=' | '>';
export type Order = 'ascending' | 'descending';
export type AggregateOperator = 'sum' | 'avg' | 'min' | 'max';

/** A number or date of each member of a set. Predicates are IRIs. */
export type ValueExpression =
  | { readonly kind: 'property'; readonly predicate: string }
  /** The year of a date property. */
  | { readonly kind: 'year'; readonly predicate: string }
  /** The number of neighbours, as in "the most films". A member with none has no value. */
  | { readonly kind: 'degree'; readonly predicate: string; readonly direction: Direction };

export interface TermSet {
  readonly kind: 'term';
  readonly term: Operand;
}

/** The subjects of `?x <predicate> classTerm`. */
export interface ClassSet {
  readonly kind: 'class';
  readonly predicate: string;
  readonly classTerm: Term;
}

/** The nodes from which `predicate` can be followed in `direction`. */
export interface DomainSet {
  readonly kind: 'domain';
  readonly predicate: string;
  readonly direction: Direction;
}

/** The nodes reached from `input` in one step, or in one or more if `transitive`. */
export interface JoinSet {
  readonly kind: 'join';
  readonly predicate: string;
  readonly direction: Direction;
  readonly transitive?: boolean;
  readonly input: SetExpression;
}

export interface CombinedSet {
  readonly kind: 'intersection' | 'union';
  readonly inputs: readonly SetExpression[];
}

export interface DifferenceSet {
  readonly kind: 'difference';
  readonly input: SetExpression;
  readonly excluded: SetExpression;
}

/** The members of `input` that have a value for which the comparison holds. */
export interface FilterSet {
  readonly kind: 'filter';
  readonly input: SetExpression;
  readonly value: ValueExpression;
  readonly operator: Comparator;
  readonly operand: Operand;
}

/** The members of `input` that hold one of the distinct values ranked `offset` to `offset + limit - 1`. */
export interface TopSet {
  readonly kind: 'top';
  readonly input: SetExpression;
  readonly value: ValueExpression;
  readonly order: Order;
  readonly offset: number;
  readonly limit: number;
}

export type SetExpression = TermSet | ClassSet | DomainSet | JoinSet | CombinedSet | DifferenceSet | FilterSet | TopSet;

/** An either-or question is the `top` of a `union` of two terms. */
export type Query =
  | { readonly kind: 'select'; readonly input: SetExpression }
  | { readonly kind: 'ask'; readonly input: SetExpression; readonly member: Operand }
  | { readonly kind: 'count'; readonly input: SetExpression }
  | {
      readonly kind: 'aggregate';
      readonly input: SetExpression;
      readonly operator: AggregateOperator;
      readonly value: ValueExpression;
      /** The result is rounded to this many decimal places. Without it the result is exact. */
      readonly decimals?: number;
    };

/** The direct operands of an expression. */
export function listOperands(expression: SetExpression): readonly SetExpression[] {
  switch (expression.kind) {
    case 'term':
    case 'class':
    case 'domain':
      return [];
    case 'intersection':
    case 'union':
      return expression.inputs;
    case 'difference':
      return [expression.input, expression.excluded];
    default:
      return [expression.input];
  }
}

/** An expression and all its descendants, each parent before its operands. */
export function listExpressions(expression: SetExpression): SetExpression[] {
  return [expression, ...listOperands(expression).flatMap(listExpressions)];
}

/** The two terms of an either-or question, or undefined for any other query. */
export function getEitherOrPair({ kind, input }: Query): Operand[] | undefined {
  if (kind !== 'select' || input.kind !== 'top' || input.input.kind !== 'union') return undefined;
  const { inputs } = input.input;
  const terms = inputs.flatMap((operand) => (operand.kind === 'term' ? [operand.term] : []));
  const isFirstOnly = input.offset === 0 && input.limit === 1 && input.value.kind === 'property';
  return isFirstOnly && inputs.length === 2 && terms.length === 2 ? terms : undefined;
}

export function createIntersection(inputs: readonly SetExpression[]): SetExpression {
  return inputs.length === 1 ? inputs[0] : { kind: 'intersection', inputs };
}
