// Everything about a query that does not depend on its bindings, computed once for each template.
import { hashText, memoize, memoizeWeakly } from '../../common/index.ts';
import {
  type Binding,
  compilePlan,
  compileSparql,
  getEitherOrPair,
  type Operand,
  type Plan,
  type PlanNode,
  type Query,
  type QueryContext,
  type SetExpression,
} from '../../query/index.ts';
import type { DirectedPredicate, Profile, StatedType } from '../../schema/index.ts';

export interface TemplateJoin {
  node: PlanNode;
  step: DirectedPredicate;
  /** The index of the parameter that it starts from, or -1 if it starts from `source`. */
  parameter: number;
  source?: TemplateVariable;
  /** It is the excluded operand of a difference. */
  isNegated: boolean;
}

/** The plan nodes that constrain one set, as one variable does in SPARQL. */
export interface TemplateVariable {
  /** The outermost node, whose result is the set's members. */
  head: PlanNode;
  /** The node below every filter and top, whose members are the ones compared. */
  base: PlanNode;
  joins: TemplateJoin[];
  /** The predicates whose values filter, rank or aggregate its members. */
  measures: DirectedPredicate[];
  /** The predicates that its members must have, or must lack. */
  domains: DirectedPredicate[];
  type?: StatedType;
  /** The join that leads from it towards the result, and that join's variable. */
  consumer?: { step: DirectedPredicate; variable: TemplateVariable };
  /** Its members are unnamed nodes that hold facts together. */
  isMediator: boolean;
  /** Its members are reified edges. */
  isStatement: boolean;
}

export interface Template {
  /** A hash of its structure. */
  key: number;
  query: Query;
  plan: Plan;
  /** The result first, and each before those that it depends on. */
  variables: TemplateVariable[];
  locations: Map<SetExpression, { node: PlanNode; variable: TemplateVariable }>;
  joins: TemplateJoin[];
  /** The predicate that reaches the result, if a join does. */
  answerStep?: DirectedPredicate;
  /** The parameters that the question must name. */
  mentionParameters: number[];
  hopCount: number;
  isEitherOr: boolean;
  toSparql(bindings: readonly Binding[]): string;
}

export const MAX_CACHED_TEMPLATES = 50_000;

const getQueryContext = memoizeWeakly(
  (profile: Profile): QueryContext => ({
    graph: profile.graph,
    getDomain: (predicateId, direction) => profile.getPredicate(predicateId)?.[direction].sources ?? new Uint32Array(0),
  }),
);

function getParameterIndex(operand: Operand): number {
  return typeof operand === 'string' ? -1 : operand.parameter;
}

function getStep(profile: Profile, access: PlanNode['access']): DirectedPredicate {
  const step = access && profile.getPredicate(access.predicateId)?.[access.direction];
  if (!step) throw new RangeError('The query uses a predicate that the graph lacks');
  return step;
}

function findBase(node: PlanNode): PlanNode {
  return 'value' in node.expression ? findBase(node.operands[0]) : node;
}

function analyzeVariables(profile: Profile, plan: Plan): Pick<Template, 'variables' | 'locations'> {
  const variables: TemplateVariable[] = [];
  const locations: Template['locations'] = new Map();
  const addVariable = (head: PlanNode, consumer?: TemplateVariable['consumer']): TemplateVariable => {
    const variable: TemplateVariable = {
      head,
      base: findBase(head),
      joins: [],
      measures: [],
      domains: [],
      type: undefined,
      consumer,
      isMediator: false,
      isStatement: false,
    };
    variables.push(variable);
    visit(head, variable, false);
    variable.isStatement = variable.joins.some(({ step }) => step === profile.statementParts?.subject.backward);
    variable.isMediator = variable.isStatement || variable.joins.some(({ step }) => step.reachesMediators);
    return variable;
  };
  const visit = (node: PlanNode, variable: TemplateVariable, isNegated: boolean): void => {
    const { expression, operands } = node;
    locations.set(expression, { node, variable });
    if (expression.kind === 'join') {
      const step = getStep(profile, node.access);
      const { input } = expression;
      const parameter = input.kind === 'term' ? getParameterIndex(input.term) : -1;
      const join: TemplateJoin = { node, step, parameter, source: undefined, isNegated };
      variable.joins.push(join);
      if (input.kind !== 'term') join.source = addVariable(operands[0], { step, variable });
      return;
    }
    if (expression.kind === 'class') variable.type = profile.types.listTypes().find(({ id }) => id === node.termId);
    else if (node.access)
      variable[expression.kind === 'domain' ? 'domains' : 'measures'].push(getStep(profile, node.access));
    for (const [index, operand] of operands.entries())
      visit(operand, variable, isNegated || (expression.kind === 'difference' && index === 1));
  };
  const root = addVariable(plan.nodes[0]);
  if (plan.aggregateAccess) root.measures.push(getStep(profile, plan.aggregateAccess));
  return { variables, locations };
}

/** The number of predicates applied, class constraints aside and a mediator's as one. */
function countHops({ joins, measures, domains, isMediator }: TemplateVariable): number {
  return isMediator ? 0 : joins.length + new Set([...measures, ...domains]).size;
}

export function compileTemplate(profile: Profile, query: Query): Template {
  const plan = compilePlan(getQueryContext(profile), query);
  const { variables, locations } = analyzeVariables(profile, plan);
  const joins = variables.flatMap((variable) => variable.joins);
  const pair = getEitherOrPair(query);
  const namingJoins = joins.filter(({ step, source }) => !source && step.predicate.semantics.valueType !== 'boolean');
  return {
    key: hashText(JSON.stringify(query)),
    query,
    plan,
    variables,
    locations,
    joins,
    answerStep: variables[0].joins.findLast(({ isNegated }) => !isNegated)?.step,
    mentionParameters: [
      ...(pair ?? (query.kind === 'ask' ? [query.member] : [])).map(getParameterIndex),
      ...namingJoins.map(({ parameter }) => parameter),
    ],
    hopCount: pair
      ? 2
      : Math.max(
          1,
          variables.reduce((sum, variable) => sum + countHops(variable), 0),
        ),
    isEitherOr: pair !== undefined,
    toSparql: compileSparql(query),
  };
}

const getTemplateCache = memoizeWeakly((profile: Profile) =>
  memoize((json: string) => compileTemplate(profile, JSON.parse(json)), MAX_CACHED_TEMPLATES),
);

/** Equal queries share one compiled template. */
export function getTemplate(profile: Profile, query: Query): Template {
  return getTemplateCache(profile)(JSON.stringify(query));
}
