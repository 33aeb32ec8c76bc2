import { createSingleton, EMPTY_SET, hasMember, intersectSets, subtractSets, uniteSets } from '../common/index.ts';
import {
  createValueReader,
  filterByComparison,
  joinSet,
  joinTransitively,
  selectTop,
  type ValueReader,
} from './operators.ts';
import type { EdgeAccess, Plan, PlanNode } from './plan.ts';
import { computeMagnitude, findTerm, resolveOperand, splitLiteral } from './terms.ts';
import type { Binding, Operand, ValueExpression } from './tree.ts';

/** The result of every node of a plan, by node index. */
export interface Evaluation {
  readonly plan: Plan;
  readonly bindings: readonly Binding[];
  readonly sets: Uint32Array[];
}

export function getValueReader({ context }: Plan, value: ValueExpression, access?: EdgeAccess): ValueReader {
  return createValueReader(context.graph.terms, value, access as EdgeAccess);
}

/** -1 if the graph lacks the term. */
export function getOperandId({ plan, bindings }: Evaluation, operand: Operand): number {
  return typeof operand === 'string' ? findTerm(plan.context.graph.terms, operand) : bindings[operand.parameter].id;
}

/** The result of one node, given those of its operands in `sets`. Undefined if a join exceeds `maxVisited`. */
export function evaluateNode(evaluation: Evaluation, node: PlanNode, maxVisited: number): Uint32Array | undefined {
  const { plan, bindings, sets } = evaluation;
  const { expression, operands } = node;
  const access = node.access as EdgeAccess;
  const input = operands.length ? sets[operands[0].index] : EMPTY_SET;
  switch (expression.kind) {
    case 'term': {
      const id = getOperandId(evaluation, expression.term);
      return id < 0 ? EMPTY_SET : createSingleton(id);
    }
    case 'class':
      return node.termId < 0 ? EMPTY_SET : access.edges.getNeighbors(node.termId, access.predicateId);
    case 'domain':
      return plan.context.getDomain(access.predicateId, access.direction);
    case 'join':
      return (expression.transitive ? joinTransitively : joinSet)(access, input, maxVisited);
    case 'intersection':
      return operands.reduce((members, { index }) => intersectSets(members, sets[index]), input);
    case 'union':
      return uniteSets(operands.map(({ index }) => sets[index]));
    case 'difference':
      return subtractSets(input, sets[operands[1].index]);
    case 'filter': {
      const { value, datatype } = splitLiteral(resolveOperand(expression.operand, bindings));
      const read = getValueReader(plan, expression.value, access);
      return filterByComparison(input, read, expression.operator, computeMagnitude(value, datatype));
    }
    case 'top':
      return selectTop(input, getValueReader(plan, expression.value, access), expression);
  }
}

/** Evaluates a plan bottom-up. Returns undefined if a join would visit more than `maxVisited` nodes. */
export function evaluatePlan(plan: Plan, bindings: readonly Binding[], maxVisited = Infinity): Evaluation | undefined {
  const { nodes } = plan;
  const evaluation: Evaluation = { plan, bindings, sets: new Array(nodes.length) };
  for (let index = nodes.length - 1; index >= 0; index--) {
    const node = nodes[index];
    const result = node.cachedResult ?? evaluateNode(evaluation, node, maxVisited);
    if (!result) return undefined;
    if (node.isConstant) node.cachedResult = result;
    evaluation.sets[index] = result;
  }
  return evaluation;
}

/** Removes the error that binary floating point adds to a sum of decimals. */
const SIGNIFICANT_DIGITS = 15;

/** The query's result: a set, a truth value or a number. An aggregate of no values is NaN. */
export function getResult(evaluation: Evaluation): Uint32Array | boolean | number {
  const { plan } = evaluation;
  const { query } = plan;
  const [members] = evaluation.sets;
  if (query.kind === 'select') return members;
  if (query.kind === 'count') return members.length;
  if (query.kind === 'ask') return hasMember(members, getOperandId(evaluation, query.member));
  const values: number[] = [];
  const read = getValueReader(plan, query.value, plan.aggregateAccess);
  for (const member of members) read(member, (value) => values.push(value));
  if (!values.length) return Number.NaN;
  const { operator, decimals } = query;
  const combine = { min: Math.min, max: Math.max, sum: add, avg: add }[operator];
  const total = values.reduce((a, b) => combine(a, b)) / (operator === 'avg' ? values.length : 1);
  const scale = 10 ** (decimals ?? 0);
  const scaled = Number((total * scale).toPrecision(SIGNIFICANT_DIGITS));
  return decimals === undefined ? scaled : Math.round(scaled) / scale;
}

function add(a: number, b: number): number {
  return a + b;
}
