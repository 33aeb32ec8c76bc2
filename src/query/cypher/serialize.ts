// A query as Cypher, for the property graph that the RDF was made from. A conjunction becomes MATCH clauses, one for
// each relationship, since within one MATCH Neo4j does not reuse a relationship. The operands of a union or a
// negation, and the rank bounds of a `top`, are computed first and carried through WITH: Kuzu misreads correlated subqueries.
import { intersectSets, memoizeWeakly } from '../../common/index.ts';
import { RDF, XSD } from '../../graph/index.ts';
import { type Evaluation, getOperandId } from '../evaluate.ts';
import type { PlanNode } from '../plan.ts';
import { resolveOperand, splitLiteral } from '../terms.ts';
import {
  type Comparator,
  getEitherOrPair,
  type JoinSet,
  type Operand,
  type TopSet,
  type ValueExpression,
} from '../tree.ts';
import { requireValue, UnsupportedQueryError } from '../unsupported.ts';
import {
  type CypherContext,
  CypherVocabulary,
  convertForComparison,
  formatLiteral,
  quoteIdentifier,
} from './vocabulary.ts';

/** Kuzu's limit on a variable-length relationship. */
const MAX_PATH_LENGTH = 30;

/** Node and relationship patterns, and the conditions on their variables. */
interface Match {
  patterns: string[];
  conditions: string[];
}

const getVocabulary = memoizeWeakly(
  (context: CypherContext) => new CypherVocabulary(context, requireValue(context.graph.cypherNames)),
);

function formatWhere(conditions: string[]): string {
  return conditions.length ? ` WHERE ${conditions.join(' AND ')}` : '';
}

function formatMatch({ patterns, conditions }: Match): string {
  return patterns.map((pattern) => `MATCH ${pattern}`).join(' ') + formatWhere(conditions);
}

class CypherWriter {
  private readonly evaluation: Evaluation;
  private readonly vocabulary: CypherVocabulary;
  /** The clauses that compute operands and rank bounds, and the variables that they bind. */
  private readonly prelude: string[] = [];
  private readonly carried: string[] = [];
  private readonly bounds = new Map<PlanNode, string[]>();
  private variableCount = 0;

  constructor(evaluation: Evaluation, vocabulary: CypherVocabulary) {
    this.evaluation = evaluation;
    this.vocabulary = vocabulary;
  }

  write(): string {
    const body = this.writeBody();
    return [...this.prelude, body].join(' ');
  }

  private writeBody(): string {
    const { plan, sets } = this.evaluation;
    const { query } = plan;
    const [root] = plan.nodes;
    const pair = getEitherOrPair(query);
    if (pair) return this.writeEitherOr(query.input as TopSet, pair);
    const match: Match = { patterns: [], conditions: [] };
    const isValue = this.isValueSet(root);
    const identity = query.kind === 'ask' && !isValue ? this.formatIdentity(query.member) : undefined;
    let member = isValue ? this.matchValue(root, match) : this.matchNode(root, match, identity);
    let unwind = '';
    if (isValue && this.isList(root.expression as JoinSet)) {
      const item = this.vocabulary.formatCleanedValue('item', (root.expression as JoinSet).predicate);
      const cleaning = item === 'item' ? '' : ` ${item} AS cleaned WHERE cleaned IS NOT NULL WITH cleaned AS`;
      [unwind, member] = [` UNWIND ${member} AS item WITH${cleaning} item`, 'item'];
    } else if (isValue) match.conditions.push(`${member} IS NOT NULL`);
    if (query.kind === 'ask') {
      const conditions = isValue ? [this.formatComparison(member, '=', query.member)] : [];
      if (!unwind) match.conditions.push(...conditions.splice(0));
      return `${formatMatch(match)}${unwind}${formatWhere(conditions)} RETURN count(*) > 0 AS answer`;
    }
    const clauses = formatMatch(match) + unwind;
    if (query.kind === 'count') return `${clauses} RETURN count(DISTINCT ${member}) AS answer`;
    if (query.kind === 'select')
      return `${clauses} RETURN DISTINCT ${isValue ? member : this.vocabulary.formatName(member, sets[0])} AS answer`;
    if (isValue) throw new UnsupportedQueryError();
    const values = `WITH DISTINCT ${member} WITH ${this.formatValue(member, query.value)} AS value`;
    const exact = `${query.operator}(value)`;
    const result = query.decimals === undefined ? exact : `round(${exact} * 1.0, ${query.decimals})`;
    return `${clauses} ${values}${query.value.kind === 'degree' ? ' WHERE value > 0' : ''} RETURN ${result} AS answer`;
  }

  private writeEitherOr({ value, order }: TopSet, pair: Operand[]): string {
    const [nameA, nameB] = ['a', 'b'].map((variable) => this.vocabulary.formatName(variable, this.evaluation.sets[1]));
    const [a, b] = pair.map((operand) => this.formatIdentity(operand));
    const isFirst = `${this.formatValue('a', value)} ${order === 'descending' ? '>' : '<'} ${this.formatValue('b', value)}`;
    return `MATCH (a${a}), (b${b}) RETURN CASE WHEN ${isFirst} THEN ${nameA} ELSE ${nameB} END AS answer`;
  }

  /** Binds a new variable to the members of `node`, and returns its name. */
  private matchNode(node: PlanNode, match: Match, identity?: string): string {
    const { expression } = node;
    const members = this.evaluation.sets[node.index];
    const variable = `x${this.variableCount++}`;
    if (expression.kind === 'term' && !identity) {
      match.patterns.push(`(${variable}${this.formatIdentity(expression.term)})`);
      return variable;
    }
    if (this.isValueSet(node) || this.holdsStatements(members)) throw new UnsupportedQueryError();
    match.patterns.push(`(${variable}${identity ?? this.formatLabel(node)})`);
    this.constrain(node, variable, match);
    return variable;
  }

  /** The class that `node` requires, or else a label that all its members have. */
  private formatLabel(node: PlanNode): string {
    const operands = node.expression.kind === 'intersection' ? node.operands : [node];
    const required = operands.find(({ expression }) => expression.kind === 'class');
    if (required) return this.vocabulary.formatLabel(required.termId);
    const isRestriction = node.expression.kind !== 'join' && 'input' in node.expression;
    return isRestriction
      ? this.formatLabel(node.operands[0])
      : this.vocabulary.formatSharedLabel(this.evaluation.sets[node.index]);
  }

  /** Restricts the bound `variable` to the members of `node`. */
  private constrain(node: PlanNode, variable: string, match: Match): void {
    const { expression, operands } = node;
    const { conditions } = match;
    switch (expression.kind) {
      case 'term':
      case 'class': {
        const content =
          expression.kind === 'term' ? this.formatIdentity(expression.term) : this.vocabulary.formatLabel(node.termId);
        if (match.patterns.includes(`(${variable}${content})`)) return;
        // Kuzu ignores a label on a variable that is already bound.
        conditions.push(this.formatMembership(node, variable));
        return;
      }
      case 'domain':
        if (expression.predicate in this.vocabulary.names.relationships)
          match.patterns.push(`(${variable})${this.formatArrow(expression)}()`);
        else if (expression.direction === 'backward') throw new UnsupportedQueryError();
        else conditions.push(`${this.formatProperty(variable, expression)} IS NOT NULL`);
        return;
      case 'join':
        this.constrainByJoin(expression, operands[0], variable, match);
        return;
      case 'intersection':
        for (const operand of operands) this.constrain(operand, variable, match);
        return;
      case 'union':
        conditions.push(`(${operands.map((operand) => this.formatMembership(operand, variable)).join(' OR ')})`);
        return;
      case 'difference':
        this.constrain(operands[0], variable, match);
        conditions.push(`NOT ${this.formatMembership(operands[1], variable)}`);
        return;
      case 'filter': {
        const { value, operator, operand } = expression;
        this.constrain(operands[0], variable, match);
        if (value.kind === 'degree') conditions.push(`${this.formatValue(variable, value)} > 0`);
        conditions.push(
          value.kind === 'year'
            ? this.formatYearComparison(this.formatProperty(variable, value), operator, operand)
            : this.formatComparison(this.formatValue(variable, value), operator, operand),
        );
        return;
      }
      case 'top': {
        const [low, high] = this.bounds.getOrInsertComputed(node, () => this.computeBounds(node, expression));
        const value = this.formatValue(variable, expression.value);
        this.constrain(operands[0], variable, match);
        conditions.push(low === high ? `${value} = ${low}` : `${value} >= ${low} AND ${value} <= ${high}`);
      }
    }
  }

  private constrainByJoin(join: JoinSet, input: PlanNode, variable: string, match: Match): void {
    const source = input.expression;
    if (join.predicate in this.vocabulary.names.relationships) {
      const other = source.kind === 'term' ? this.formatIdentity(source.term) : this.matchNode(input, match);
      match.patterns.push(`(${other})${this.formatArrow(join)}(${variable})`);
      return;
    }
    if (source.kind !== 'term' || join.direction === 'forward') throw new UnsupportedQueryError();
    match.conditions.push(this.formatValueTest(variable, join, source.term));
  }

  /** A condition that a property of `variable` has `operand` among its values. */
  private formatValueTest(variable: string, join: JoinSet, operand: Operand): string {
    const literal = splitLiteral(resolveOperand(operand, this.evaluation.bindings));
    const { isList, storage } = requireValue(this.vocabulary.names.properties[join.predicate]);
    if (literal.datatype === `${XSD}string` || (isList && storage?.textDatatype))
      return this.vocabulary.formatStringTest(variable, join.predicate, literal.value);
    const property = this.formatProperty(variable, join);
    return isList ? `${formatLiteral(literal)} IN ${property}` : this.formatComparison(property, '=', operand);
  }

  /** A condition, never null, that holds if `variable` is a member of `node`. */
  private formatMembership(node: PlanNode, variable: string): string {
    const match: Match = { patterns: [], conditions: [] };
    const { expression } = node;
    const isPropertyTest =
      (expression.kind === 'join' || expression.kind === 'domain') &&
      expression.predicate in this.vocabulary.names.properties;
    if (isPropertyTest) {
      this.constrain(node, variable, match);
      return `coalesce(${match.conditions[0]}, false)`;
    }
    const member = this.matchNode(node, match);
    const ids = `ids${this.prelude.length}`;
    const patterns = `${match.patterns.join(', ')}${formatWhere(match.conditions)}`;
    this.prelude.push(
      `OPTIONAL MATCH ${patterns} WITH ${[...this.carried, `collect(id(${member})) AS ${ids}`].join(', ')}`,
    );
    this.carried.push(ids);
    return `coalesce(id(${variable}) IN ${ids}, false)`;
  }

  /** Adds a clause that binds the least and the greatest value that `top` selects. */
  private computeBounds(node: PlanNode, { value, order, offset, limit }: TopSet): string[] {
    const match: Match = { patterns: [], conditions: [] };
    const rival = this.matchNode(node.operands[0], match);
    // With grouping keys, an aggregate of no rows gives no row, which a union or a negation would need.
    for (let ancestor = node.parent; ancestor && this.carried.length; ancestor = ancestor.parent)
      if (ancestor.expression.kind === 'union' || ancestor.expression.kind === 'difference')
        throw new UnsupportedQueryError();
    const keys = this.carried.map((name) => `${name}, `).join('');
    const [low, high] = ['low', 'high'].map((name) => name + this.prelude.length);
    const rivalValue = this.formatValue(rival, value);
    match.conditions.push(value.kind === 'degree' ? `${rivalValue} > 0` : `${rivalValue} IS NOT NULL`);
    const ranking = `WITH DISTINCT ${keys}${rivalValue} AS value ORDER BY value${order === 'descending' ? ' DESC' : ''}`;
    const bounds = `min(value) AS ${low}${limit > 1 ? `, max(value) AS ${high}` : ''}`;
    this.prelude.push(
      `${formatMatch(match)} ${ranking}${offset ? ` SKIP ${offset}` : ''} LIMIT ${limit} WITH ${keys}${bounds}`,
    );
    this.carried.push(...(limit > 1 ? [low, high] : [low]));
    return [low, limit > 1 ? high : low];
  }

  /** Matches the owners of a property, and returns the expression for its value. */
  private matchValue({ expression, operands: [input], access }: PlanNode, match: Match): string {
    const owners = this.evaluation.sets[input.index];
    const owner = this.holdsStatements(owners)
      ? this.matchStatement(owners, access?.predicateId, match)
      : this.matchNode(input, match);
    return this.formatProperty(owner, expression as JoinSet);
  }

  /** Matches the relationship that one reified statement describes. */
  private matchStatement(statements: Uint32Array, property: number | undefined, match: Match): string {
    const { terms, forward, backward } = this.vocabulary.context.graph;
    if (statements.length !== 1 || property === undefined) throw new UnsupportedQueryError();
    const [subjectPart, predicatePart, objectPart] = ['subject', 'predicate', 'object'].map((part) =>
      terms.findIri(RDF + part),
    );
    const [subject, predicate, object] = [subjectPart, predicatePart, objectPart].map(
      (part) => forward.getNeighbors(statements[0], part)[0],
    );
    // An edge with no direction was read as two, and a database holds it either way round.
    const reversed = intersectSets(
      backward.getNeighbors(subject, objectPart),
      backward.getNeighbors(object, subjectPart),
    );
    const listValues = (statement: number): string => forward.getNeighbors(statement, property).join();
    const isUndirected = reversed.length === 1 && listValues(reversed[0]) === listValues(statements[0]);
    const type = quoteIdentifier(requireValue(this.vocabulary.names.relationships[terms.value(predicate)]));
    const [start, end] = [subject, object].map((node) => this.vocabulary.formatIdentity(node));
    match.patterns.push(`(${start})-[r:${type}]-${isUndirected ? '' : '>'}(${end})`);
    return 'r';
  }

  private holdsStatements(nodes: Uint32Array): boolean {
    const { terms, forward } = this.vocabulary.context.graph;
    const subjectPart = terms.findIri(`${RDF}subject`);
    return subjectPart >= 0 && nodes.some((node) => forward.count(node, subjectPart) > 0);
  }

  private isValueSet({ expression }: PlanNode): boolean {
    return (
      expression.kind === 'join' &&
      expression.direction === 'forward' &&
      expression.predicate in this.vocabulary.names.properties
    );
  }

  private isList({ predicate }: { predicate: string }): boolean {
    return requireValue(this.vocabulary.names.properties[predicate]).isList;
  }

  private formatIdentity(operand: Operand): string {
    const node = getOperandId(this.evaluation, operand);
    if (node < 0) throw new UnsupportedQueryError();
    return this.vocabulary.formatIdentity(node);
  }

  private formatArrow({ predicate, direction, transitive }: Omit<JoinSet, 'kind' | 'input'>): string {
    const type = quoteIdentifier(requireValue(this.vocabulary.names.relationships[predicate]));
    const relationship = `-[:${type}${transitive ? `*1..${MAX_PATH_LENGTH}` : ''}]-`;
    if (this.vocabulary.context.isUndirected(predicate)) return relationship;
    return direction === 'forward' ? `${relationship}>` : `<${relationship}`;
  }

  private formatProperty(owner: string, { predicate }: { predicate: string }): string {
    const stored = this.vocabulary.formatStoredProperty(owner, predicate);
    return this.isList({ predicate }) ? stored : this.vocabulary.formatCleanedValue(stored, predicate);
  }

  private formatValue(owner: string, value: ValueExpression): string {
    if (value.kind === 'degree') return `COUNT { MATCH (${owner})${this.formatArrow(value)}() }`;
    // Lists have no order that engines agree on.
    if (this.isList(value)) throw new UnsupportedQueryError();
    if (value.kind === 'year') throw new UnsupportedQueryError();
    return this.formatProperty(owner, value);
  }

  /** Engines have no common function for the year of a date, so the date is compared with the year's first and last day. */
  private formatYearComparison(date: string, operator: Comparator, operand: Operand): string {
    const year = resolveOperand(operand, this.evaluation.bindings).padStart(4, '0');
    const compare = (comparator: Comparator): string =>
      `date(${date}) ${comparator} date('${year}-${comparator === '<' || comparator === '>=' ? '01-01' : '12-31'}')`;
    return operator === '=' ? `${compare('>=')} AND ${compare('<=')}` : compare(operator);
  }

  private formatComparison(expression: string, operator: Comparator, operand: Operand): string {
    const literal = splitLiteral(resolveOperand(operand, this.evaluation.bindings));
    return `${convertForComparison(expression, literal.datatype)} ${operator} ${formatLiteral(literal)}`;
  }
}

/** Cypher that returns a column `answer`, or undefined if the property graph or Cypher cannot express the query. */
export function toCypher(context: CypherContext, evaluation: Evaluation): string | undefined {
  try {
    return new CypherWriter(evaluation, getVocabulary(context)).write();
  } catch (error) {
    if (error instanceof UnsupportedQueryError) return undefined;
    throw error;
  }
}
