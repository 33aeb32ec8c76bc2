// A plan is a query's expressions as a flat array, with IRIs resolved to ids. It is compiled once for each template.
import type { Adjacency, Graph } from '../graph/index.ts';
import { findTerm } from './terms.ts';
import { type Direction, listOperands, type Query, type SetExpression, type ValueExpression } from './tree.ts';

export interface QueryContext {
  readonly graph: Graph;
  /** The sorted nodes from which a predicate can be followed. */
  getDomain(predicateId: number, direction: Direction): Uint32Array;
}

/** A predicate in one direction. `predicateId` is -1 if the graph lacks it. */
export interface EdgeAccess {
  readonly predicateId: number;
  readonly direction: Direction;
  readonly edges: Adjacency;
  readonly reversedEdges: Adjacency;
}

export interface PlanNode {
  readonly expression: SetExpression;
  /** In pre-order, so the root is 0 and every operand follows its parent. */
  readonly index: number;
  readonly parent?: PlanNode;
  readonly operands: PlanNode[];
  /** The predicate that it follows, or that gives its values. */
  readonly access?: EdgeAccess;
  /** The id of its constant term or class, or -1. */
  readonly termId: number;
  /** It has no parameter below it, so its result is cached. */
  isConstant: boolean;
  cachedResult?: Uint32Array;
}

export interface Plan {
  readonly context: QueryContext;
  readonly query: Query;
  readonly nodes: PlanNode[];
  /** The predicate that gives an aggregate's values. */
  readonly aggregateAccess?: EdgeAccess;
}

function createAccess({ terms, forward, backward }: Graph, predicate: string, direction: Direction): EdgeAccess {
  const [edges, reversedEdges] = direction === 'forward' ? [forward, backward] : [backward, forward];
  return { predicateId: terms.findIri(predicate), direction, edges, reversedEdges };
}

function createValueAccess(graph: Graph, value: ValueExpression): EdgeAccess {
  return createAccess(graph, value.predicate, value.kind === 'degree' ? value.direction : 'forward');
}

function createNodeAccess(graph: Graph, expression: SetExpression): EdgeAccess | undefined {
  if ('value' in expression) return createValueAccess(graph, expression.value);
  if (expression.kind === 'class') return createAccess(graph, expression.predicate, 'backward');
  return 'direction' in expression ? createAccess(graph, expression.predicate, expression.direction) : undefined;
}

export function compilePlan(context: QueryContext, query: Query): Plan {
  const { graph } = context;
  const nodes: PlanNode[] = [];
  const addNode = (expression: SetExpression, parent?: PlanNode): PlanNode => {
    const { kind } = expression;
    const operand = kind === 'class' ? expression.classTerm : kind === 'term' ? expression.term : undefined;
    const node: PlanNode = {
      expression,
      index: nodes.length,
      parent,
      operands: [],
      access: createNodeAccess(graph, expression),
      termId: typeof operand === 'string' ? findTerm(graph.terms, operand) : -1,
      isConstant: false,
      cachedResult: undefined,
    };
    nodes.push(node);
    node.operands.push(...listOperands(expression).map((input) => addNode(input, node)));
    const hasParameter = typeof (kind === 'filter' ? expression.operand : operand) === 'object';
    node.isConstant = !hasParameter && node.operands.every(({ isConstant }) => isConstant);
    return node;
  };
  addNode(query.input);
  const aggregateAccess = query.kind === 'aggregate' ? createValueAccess(graph, query.value) : undefined;
  return { context, query, nodes, aggregateAccess };
}
