// A query as SQL over the database that the graph was read from. Each set becomes a selection of keys or values, nested
// with IN; conditions on one row of one table are merged. Only the result is converted to labels.
import { intersectSets } from '../../common/index.ts';
import { formatSqlString, RDF, RDFS, type SqlMapping, type SqlPredicateMapping, XSD } from '../../graph/index.ts';
import { type Evaluation, getResult } from '../evaluate.ts';
import { isNumericType, resolveOperand, splitLiteral } from '../terms.ts';
import type { Direction, JoinSet, Operand, Query, SetExpression, TopSet, ValueExpression } from '../tree.ts';
import { requireValue, UnsupportedQueryError } from '../unsupported.ts';
import {
  formatMembers,
  formatSelect,
  intersectSelections,
  type Selection,
  subtractSelections,
  uniteSelections,
} from './selection.ts';

/** Members, with an expression for each of their values. */
type Measured = Selection & { measure: string; decimals?: number };

/** A text with these was not valid UTF-8 in the database, or cannot be written in a SQL literal. */
const UNWRITABLE = /[\0\ufffd]/;
/** Added before rounding, so that an exact tie rounds up whatever its sign and binary representation. */
const TIE_OFFSET = 1e-9;

class SqlWriter {
  private readonly evaluation: Evaluation;
  private readonly mapping: SqlMapping;
  private closureCount = 0;

  constructor(evaluation: Evaluation, mapping: SqlMapping) {
    this.evaluation = evaluation;
    this.mapping = mapping;
  }

  writeQuery(query: Query): string {
    const input = this.select(query.input);
    if (query.kind === 'count') return formatSelect(input, `COUNT(DISTINCT ${input.value}) AS answer`);
    if (query.kind === 'ask') {
      const matches = this.intersect(input, this.selectTerm(query.member));
      return `SELECT CASE WHEN EXISTS (${formatSelect(matches, '1')}) THEN 'Yes' ELSE 'No' END AS answer`;
    }
    if (query.kind === 'aggregate') return this.writeAggregate(query, this.measure(input, query.value));
    if (input.nodes === undefined) return formatSelect(input, `DISTINCT ${input.value} AS answer`);
    const all = this.selectClass(input.nodes);
    const rows = all.table === input.table && all.value === input.value ? input : this.intersect(all, input);
    return formatSelect(rows, `DISTINCT ${requireValue(this.mapping.nodes[input.nodes].label)} AS answer`);
  }

  private writeAggregate(query: Query & { kind: 'aggregate' }, measured: Measured): string {
    const { operator } = query;
    const isSummed = operator === 'sum' || operator === 'avg';
    // A fact that several rows state counts once.
    const isRepeated = isSummed && !measured.isUnique;
    const pairs = `(${formatSelect(measured, `DISTINCT ${measured.value}, ${measured.measure} AS amount`)})`;
    const aggregate = `${operator.toUpperCase()}(${isRepeated ? 'amount' : measured.measure})`;
    const decimals = query.decimals ?? (operator === 'sum' ? measured.decimals || undefined : undefined);
    const offset = query.decimals !== undefined && this.isRoundingTie(query) ? ` + ${TIE_OFFSET}` : '';
    const result = decimals === undefined ? aggregate : `ROUND(${aggregate}${offset}, ${decimals})`;
    return formatSelect(isRepeated ? { table: pairs, conditions: [] } : measured, `${result} AS answer`);
  }

  private isRoundingTie(query: Query & { kind: 'aggregate' }): boolean {
    const plan = { ...this.evaluation.plan, query: { ...query, decimals: undefined } };
    const scaled = Math.abs(getResult({ ...this.evaluation, plan }) as number) * 10 ** (query.decimals ?? 0);
    return Math.abs((scaled % 1) - 0.5) < TIE_OFFSET;
  }

  private select(expression: SetExpression): Selection {
    switch (expression.kind) {
      case 'term':
        return this.selectTerm(expression.term);
      case 'class':
        if (expression.predicate !== `${RDF}type`)
          return this.follow(expression.predicate, 'backward', this.selectTerm(expression.classTerm));
        return this.selectClass(this.mapping.nodes.findIndex(({ type }) => `<${type}>` === expression.classTerm));
      case 'domain':
        return this.getEnds(expression.predicate, expression.direction).start;
      case 'join':
        return expression.transitive
          ? this.followTransitively(expression)
          : this.follow(expression.predicate, expression.direction, this.select(expression.input));
      case 'intersection':
        return expression.inputs.map((input) => this.select(input)).reduce((a, b) => this.intersect(a, b));
      case 'union':
        return uniteSelections(requireOneKind(expression.inputs.map((input) => this.select(input))));
      case 'difference': {
        const [input, excluded] = [this.select(expression.input), this.select(expression.excluded)];
        return input.nodes === excluded.nodes ? subtractSelections(input, excluded) : input;
      }
      case 'filter': {
        const measured = this.measure(this.select(expression.input), expression.value);
        const comparison = `${measured.measure} ${expression.operator} ${this.formatLiteral(expression.operand)}`;
        return { ...measured, conditions: [...measured.conditions, comparison] };
      }
      case 'top':
        return this.selectTop(expression);
    }
  }

  private intersect(base: Selection, other: Selection): Selection {
    // Keys of different tables may be equal, but their rows are not.
    if (base.nodes !== other.nodes) return { ...base, constant: undefined, conditions: ['FALSE'] };
    const all = other.nodes === undefined ? undefined : this.selectClass(other.nodes);
    const isWholeClass = all && formatMembers(all) === formatMembers(other);
    return isWholeClass ? base : intersectSelections(base, other);
  }

  private selectClass(nodes: number): Selection {
    const { table, key, condition } = requireValue(this.mapping.nodes[nodes]);
    return { table, value: key, conditions: condition ? [condition] : [], nodes, isUnique: !condition };
  }

  /** A node is given by its name, as in the question, unless another row of its table has that name too. */
  private selectTerm(operand: Operand): Selection {
    const term = resolveOperand(operand, this.evaluation.bindings);
    if (!term.startsWith('<')) {
      const constant = this.formatLiteral(term);
      return { table: '', value: constant, conditions: [], nodes: undefined, isUnique: true, constant };
    }
    const iri = term.slice(1, -1);
    const nodes = this.mapping.nodes.findIndex(({ prefix }) => iri.startsWith(prefix));
    const all = this.selectClass(nodes);
    const { prefix, key, label, type } = this.mapping.nodes[nodes];
    const { terms, forward, backward } = this.evaluation.plan.context.graph;
    const [node, labelId] = [terms.findIri(iri), terms.findIri(`${RDFS}label`)];
    if (node < 0) throw new UnsupportedQueryError();
    const [name] = forward.getNeighbors(node, labelId);
    const members = backward.getNeighbors(terms.findIri(type), terms.findIri(`${RDF}type`));
    const isNamed = name !== undefined && intersectSets(backward.getNeighbors(name, labelId), members).length === 1;
    if (isNamed && !UNWRITABLE.test(terms.value(name)))
      return { ...all, conditions: [`${label} = ${formatSqlString(terms.value(name))}`] };
    const constant = requireWritable(decodeURIComponent(iri.slice(prefix.length)));
    return { ...all, conditions: [`${key} = ${constant}`], constant };
  }

  private formatLiteral(operand: Operand): string {
    const { value, datatype } = splitLiteral(resolveOperand(operand, this.evaluation.bindings));
    if (datatype === `${XSD}boolean`) return value.toUpperCase();
    return isNumericType(datatype) ? value : formatSqlString(requireWritable(value));
  }

  private getPredicate(iri: string): SqlPredicateMapping {
    return requireValue(this.mapping.predicates[iri]);
  }

  private getEnds(iri: string, direction: Direction): { start: Selection; end: Selection } {
    const { table, conditions, subject, object, subjectNodes, objectNodes, hasUniqueSubject } = this.getPredicate(iri);
    const subjects = { table, conditions, value: subject, nodes: subjectNodes, isUnique: hasUniqueSubject };
    const objects = { table, conditions, value: object, nodes: objectNodes, isUnique: false };
    return direction === 'forward' ? { start: subjects, end: objects } : { start: objects, end: subjects };
  }

  private follow(iri: string, direction: Direction, input: Selection): Selection {
    const { start, end } = this.getEnds(iri, direction);
    return { ...end, conditions: this.intersect(start, input).conditions };
  }

  private followTransitively({ predicate, direction, input }: JoinSet): Selection {
    const { start, end } = this.getEnds(predicate, direction);
    const first = this.follow(predicate, direction, this.select(input));
    if (start.nodes !== end.nodes) return first;
    const name = `closure_${++this.closureCount}`;
    const conditions = [...end.conditions, `${start.value} = ${name}.closure_member`];
    const step = formatMembers({ ...end, table: `${end.table}, ${name}`, conditions });
    const table = `(WITH RECURSIVE ${name}(closure_member) AS (${formatMembers(first)} UNION ${step}) SELECT * FROM ${name})`;
    return { table, value: 'closure_member', conditions: [], nodes: end.nodes, isUnique: true };
  }

  private measure(input: Selection, value: ValueExpression): Measured {
    const { start, end } = this.getEnds(value.predicate, value.kind === 'degree' ? value.direction : 'forward');
    const members = this.intersect(start, input);
    if (value.kind === 'year') return { ...members, measure: `CAST(substr(${end.value}, 1, 4) AS INTEGER)` };
    if (value.kind === 'property')
      return { ...members, measure: end.value, decimals: this.getPredicate(value.predicate).decimals };
    const degrees = formatSelect(members, `${start.value} AS member, COUNT(DISTINCT ${end.value}) AS degree`);
    const table = `(${degrees} GROUP BY 1)`;
    return { table, value: 'member', conditions: [], nodes: start.nodes, isUnique: true, measure: 'degree' };
  }

  private selectTop({ input, value, order, offset, limit }: TopSet): Selection {
    const measured = this.measure(this.select(input), value);
    const { measure } = measured;
    const [extreme, keyword] = order === 'ascending' ? ['MIN', 'ASC'] : ['MAX', 'DESC'];
    const condition =
      offset === 0 && limit === 1
        ? `${measure} = (${formatSelect(measured, `${extreme}(${measure})`)})`
        : `${measure} IN (${formatSelect(measured, `DISTINCT ${measure}`)} ORDER BY 1 ${keyword} LIMIT ${limit} OFFSET ${offset})`;
    return { ...measured, conditions: [...measured.conditions, condition] };
  }
}

function requireWritable(text: string): string {
  if (UNWRITABLE.test(text)) throw new UnsupportedQueryError();
  return text;
}

function requireOneKind(selections: Selection[]): Selection[] {
  if (selections.some(({ nodes }) => nodes !== selections[0].nodes)) throw new UnsupportedQueryError();
  return selections;
}

/**
 * Returns a SELECT with one column, `answer`: the answers' stored names or values, a number, or 'Yes' or 'No'.
 * Returns undefined if the graph is not from a database, if the query unites rows of different tables, or if its
 * answers are rows with no name.
 */
export function toSql(evaluation: Evaluation): string | undefined {
  const { context, query } = evaluation.plan;
  const mapping = context.graph.sqlMapping;
  try {
    return mapping && new SqlWriter(evaluation, mapping).writeQuery(query);
  } catch (error) {
    if (error instanceof UnsupportedQueryError) return undefined;
    throw error;
  }
}
