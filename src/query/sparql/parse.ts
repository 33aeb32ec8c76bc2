// The inverse of serialize.ts, for stored questions. It reads a query's syntax tree in the order that the serializer
// writes it, and accepts the result only if that serializes to the same text.
import { Parser } from '@traqula/parser-sparql-1-1';
import { XSD } from '../../graph/index.ts';
import {
  type AggregateOperator,
  type Binding,
  type Comparator,
  createIntersection,
  type Direction,
  type Parameter,
  type Query,
  type SetExpression,
  type Term,
  type TopSet,
  type ValueExpression,
} from '../tree.ts';
import { compileSparql } from './serialize.ts';

/** The parts of a Traqula syntax node that are read here. A node that lacks one fails the parse. */
interface Syntax {
  type: string;
  subType: string;
  value: string;
  langOrIri?: string | Syntax;
  subject: Syntax;
  predicate: Syntax;
  object: Syntax;
  variable: Syntax;
  expression: Syntax & Syntax[];
  where: Syntax;
  operator: string;
  aggregation?: string;
  args: Syntax[];
  items?: Syntax[];
  patterns: Syntax[];
  triples: Syntax[];
  variables: Syntax[];
  values: Record<string, Syntax>[];
  solutionModifiers: {
    group?: unknown;
    limitOffset?: { offset: number; limit: number };
    order?: { orderDefs: { descending: boolean }[] };
  };
}

export interface ParsedQuery {
  /** A template with a parameter for each term. */
  query: Query;
  terms: Term[];
}

const MAX_QUERY_LENGTH = 20_000;
let parser: Parser | undefined;

function parseSyntax(sparql: string): Syntax {
  if (sparql.length > MAX_QUERY_LENGTH) throw new RangeError(`The query exceeds ${MAX_QUERY_LENGTH} characters`);
  parser ??= new Parser();
  return parser.parse(sparql) as unknown as Syntax;
}

function formatTerm({ subType, value, langOrIri }: Syntax): Term {
  if (subType === 'namedNode') return `<${value}>`;
  const suffix = typeof langOrIri === 'string' ? `@${langOrIri}` : langOrIri ? `^^<${langOrIri.value}>` : '';
  return JSON.stringify(value) + suffix;
}

const isVariable = ({ subType }: Syntax): boolean => subType === 'variable';
const holdsValue = (node: Syntax): boolean => isVariable(node) && /^(value|date|neighbour)/.test(node.value);
/** Set variables are numbered in pre-order, so the lower number is nearer to the result. */
const getVariableNumber = ({ value }: Syntax): number => Number.parseInt(value.slice(1), 10) || 0;

class TreeBuilder {
  readonly terms: Term[] = [];
  private readonly values = new Map<string, { owner: string; value: ValueExpression }>();
  private readonly rankings = new Map<string, Pick<TopSet, 'order' | 'offset' | 'limit'>>();
  private readonly isClassPredicate: (iri: string) => boolean;
  /** The constraints read so far in the current group, by variable. */
  private constraints = new Map<string, SetExpression[]>();

  constructor(isClassPredicate: (iri: string) => boolean) {
    this.isClassPredicate = isClassPredicate;
  }

  readQuery({ subType, variables, where: { patterns } }: Syntax): Query {
    if (subType === 'ask') return this.readAsk(patterns);
    const projection = variables[0].expression;
    if (!projection) {
      const choice = patterns[1]?.expression;
      const isEitherOr = choice?.operator === 'if';
      return { kind: 'select', input: isEitherOr ? this.readEitherOr(patterns[0], choice) : this.readGroup(patterns) };
    }
    if (projection.aggregation === 'count') return { kind: 'count', input: this.readGroup(patterns) };
    const isRounded = !projection.aggregation;
    const operator = (isRounded ? projection.args[0].args[0].args[0] : projection).aggregation as AggregateOperator;
    for (const pattern of patterns[0].patterns[0].where.patterns) this.readPattern(pattern);
    const { input, value } = this.takeWithValue('value');
    return {
      kind: 'aggregate',
      input,
      operator,
      value,
      decimals: isRounded ? projection.args[1].value.length - 1 : undefined,
    };
  }

  private readAsk([first, second]: Syntax[]): Query {
    if (second)
      return { kind: 'ask', input: this.readGroup(first.patterns), member: this.addTerm(second.values[0].x0) };
    const [triple] = first.triples;
    const isFlag = (triple.object.langOrIri as Syntax)?.value === `${XSD}boolean`;
    const input = this.readJoin(triple, isFlag ? 'backward' : 'forward');
    return { kind: 'ask', input, member: this.addTerm(isFlag ? triple.subject : triple.object) };
  }

  private readEitherOr({ triples }: Syntax, { args: [comparison] }: Syntax): SetExpression {
    const inputs = triples.map(({ subject }): SetExpression => ({ kind: 'term', term: this.addTerm(subject) }));
    const value: ValueExpression = { kind: 'property', predicate: triples[0].predicate.value };
    const order = comparison.operator === '>' ? 'descending' : 'ascending';
    return { kind: 'top', input: { kind: 'union', inputs }, value, order, offset: 0, limit: 1 };
  }

  private addTerm(node: Syntax, term: Term = formatTerm(node)): Parameter {
    return { parameter: this.terms.push(term) - 1 };
  }

  private readGroup(patterns: Syntax[]): SetExpression {
    return this.readScope(patterns).expression;
  }

  /** A group constrains one variable; every other one is consumed by a join. */
  private readScope(patterns: Syntax[]): { variable: string; expression: SetExpression } {
    const outer = this.constraints;
    this.constraints = new Map();
    for (const pattern of patterns) this.readPattern(pattern);
    const [[variable, inputs]] = this.constraints;
    this.constraints = outer;
    return { variable, expression: createIntersection(inputs) };
  }

  private constrain(variable: string, expression: SetExpression): void {
    this.constraints.getOrInsert(variable, []).push(expression);
  }

  private take(variable: string): SetExpression | undefined {
    const inputs = this.constraints.get(variable);
    this.constraints.delete(variable);
    return inputs && createIntersection(inputs);
  }

  private takeWithValue(valueVariable: string): { owner: string; input: SetExpression; value: ValueExpression } {
    const { owner, value } = this.values.get(valueVariable) as { owner: string; value: ValueExpression };
    const direction = value.kind === 'degree' ? value.direction : 'forward';
    return { owner, value, input: this.take(owner) ?? { kind: 'domain', predicate: value.predicate, direction } };
  }

  private readPattern(pattern: Syntax): void {
    const { subType, patterns, expression } = pattern;
    if (subType === 'bgp') for (const triple of pattern.triples) this.readTriple(triple);
    else if (subType === 'filter') this.readFilter(expression);
    else if (subType === 'values') {
      const [[variable, term]] = Object.entries(pattern.values[0]);
      this.constrain(variable, { kind: 'term', term: this.addTerm(term) });
    } else if (subType === 'bind') {
      const { owner, value } = this.values.get(expression.args[0].value) as { owner: string; value: ValueExpression };
      this.values.set(pattern.variable.value, { owner, value: { kind: 'year', predicate: value.predicate } });
    } else if (subType === 'union') {
      const branches = patterns.map((branch) => this.readScope(branch.patterns));
      this.constrain(branches[0].variable, { kind: 'union', inputs: branches.map((branch) => branch.expression) });
    } else if (subType === 'group' && patterns[0].type === 'query') this.readSubquery(patterns[0]);
    else {
      const { variable, expression: inner } = this.readScope(patterns);
      const input = subType === 'minus' && this.take(variable);
      this.constrain(variable, input ? { kind: 'difference', input, excluded: inner } : inner);
    }
  }

  private readSubquery({ variables, where, solutionModifiers: { group, order, limitOffset } }: Syntax): void {
    const { variable, expression } = variables[variables.length - 1];
    if (group) {
      const [{ predicate, object }] = where.patterns[0].triples;
      const direction = holdsValue(object) ? 'forward' : 'backward';
      const value: ValueExpression = { kind: 'degree', predicate: predicate.value, direction };
      this.values.set(variable.value, { owner: variables[0].value, value });
      return;
    }
    const isDescending = order ? order.orderDefs[0].descending : expression.aggregation === 'max';
    const { offset = 0, limit = 1 } = limitOffset ?? {};
    this.rankings.set(variable.value, { order: isDescending ? 'descending' : 'ascending', offset, limit });
  }

  private readFilter({ operator, args: [valueVariable, operand] }: Syntax): void {
    const { owner, input, value } = this.takeWithValue(valueVariable.value);
    const ranking = isVariable(operand) && this.rankings.get(operand.value);
    if (ranking) {
      this.constrain(owner, { kind: 'top', input, value, ...ranking });
      return;
    }
    const isBareNumber = [`${XSD}integer`, `${XSD}decimal`].includes((operand.langOrIri as Syntax)?.value);
    const threshold = this.addTerm(operand, isBareNumber ? operand.value : undefined);
    this.constrain(owner, { kind: 'filter', input, value, operator: operator as Comparator, operand: threshold });
  }

  private readTriple(triple: Syntax): void {
    const { subject, object } = triple;
    const predicate = triple.predicate.value;
    const isWildcard = (node: Syntax): boolean => isVariable(node) && node.value.startsWith('any');
    if (holdsValue(object))
      this.values.set(object.value, { owner: subject.value, value: { kind: 'property', predicate } });
    else if (isWildcard(object)) this.constrain(subject.value, { kind: 'domain', predicate, direction: 'forward' });
    else if (isWildcard(subject)) this.constrain(object.value, { kind: 'domain', predicate, direction: 'backward' });
    else if (!isVariable(object) && this.isClassPredicate(predicate))
      this.constrain(subject.value, { kind: 'class', predicate, classTerm: formatTerm(object) });
    else {
      const isForward =
        isVariable(object) && (!isVariable(subject) || getVariableNumber(object) < getVariableNumber(subject));
      this.constrain((isForward ? object : subject).value, this.readJoin(triple, isForward ? 'forward' : 'backward'));
    }
  }

  private readJoin({ subject, predicate, object }: Syntax, direction: Direction): SetExpression {
    const source = direction === 'forward' ? subject : object;
    const input = isVariable(source) ? this.take(source.value) : { kind: 'term', term: this.addTerm(source) };
    const join = { kind: 'join', predicate: (predicate.items?.[0] ?? predicate).value, direction, input };
    return (predicate.items ? { ...join, transitive: true } : join) as SetExpression;
  }
}

/** The tree of a query that `compileSparql` wrote, or undefined for any other text. */
export function parseSparql(
  sparql: string,
  isClassPredicate: (iri: string) => boolean = () => false,
): ParsedQuery | undefined {
  try {
    const builder = new TreeBuilder(isClassPredicate);
    const query = builder.readQuery(parseSyntax(sparql));
    const bindings = builder.terms.map((term): Binding => ({ id: -1, term }));
    return compileSparql(query)(bindings) === sparql ? { query, terms: builder.terms } : undefined;
  } catch {
    return undefined;
  }
}
