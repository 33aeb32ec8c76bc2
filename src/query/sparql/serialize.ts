// A question's id hashes its SPARQL text, so the bytes that this module writes for a tree must never change.
// Upstream sets come first, for engines that join in the order written.
import { resolveOperand } from '../terms.ts';
import type { Binding, Direction, Operand, Query, SetExpression, TopSet, ValueExpression } from '../tree.ts';
import { getEitherOrPair } from '../tree.ts';

/** Delimits a parameter's index in a template's text. No term holds it unescaped. */
const MARK = '\0';

/** The patterns of a set: those of the variables that it depends on, and those of its own variable. */
type Patterns = [upstream: string, own: string];

function formatOperand(operand: Operand): string {
  return typeof operand === 'string' ? operand : `${MARK}${operand.parameter}${MARK}`;
}

function formatTriple(source: string, path: string, direction: Direction, target: string): string {
  return direction === 'forward' ? `${source} ${path} ${target} . ` : `${target} ${path} ${source} . `;
}

/** Writes the patterns of one SELECT. `suffix` keeps the variables of a subquery apart from those around it. */
class PatternWriter {
  private readonly counts = new Map<string, number>();
  private readonly suffix: string;

  constructor(suffix = '') {
    this.suffix = suffix;
  }

  write(expression: SetExpression, variable: string): string {
    return this.writePatterns(expression, variable).join('');
  }

  /** The patterns of `input`, and those that bind `valueVariable` to each member's value. */
  writeWithValue(input: SetExpression, variable: string, value: ValueExpression, valueVariable: string): string {
    const direction = value.kind === 'degree' ? value.direction : 'forward';
    const isImplied = input.kind === 'domain' && input.predicate === value.predicate && input.direction === direction;
    const members = isImplied ? '' : this.write(input, variable);
    const bind = (target: string): string => formatTriple(variable, `<${value.predicate}>`, direction, target);
    if (value.kind === 'property') return members + bind(valueVariable);
    const operand = this.createVariable(value.kind === 'year' ? 'date' : 'neighbour');
    return value.kind === 'year'
      ? `${members}${bind(operand)}BIND(YEAR(${operand}) AS ${valueVariable}) `
      : `${members}{ SELECT ${variable} (COUNT(DISTINCT ${operand}) AS ${valueVariable}) WHERE { ${bind(operand)}} GROUP BY ${variable} } `;
  }

  createVariable(name: string): string {
    const count = (this.counts.get(name) ?? 0) + 1;
    this.counts.set(name, count);
    return `?${name}${name === 'x' || count > 1 ? count : ''}${this.suffix}`;
  }

  private writePatterns(expression: SetExpression, variable: string): Patterns {
    switch (expression.kind) {
      case 'term':
        return ['', `VALUES ${variable} { ${formatOperand(expression.term)} } `];
      case 'class':
        return ['', `${variable} <${expression.predicate}> ${expression.classTerm} . `];
      case 'domain':
        return [
          '',
          formatTriple(variable, `<${expression.predicate}>`, expression.direction, this.createVariable('any')),
        ];
      case 'join': {
        const { input, predicate, direction, transitive } = expression;
        const source = input.kind === 'term' ? formatOperand(input.term) : this.createVariable('x');
        const upstream = input.kind === 'term' ? '' : this.write(input, source);
        return [upstream, formatTriple(source, `<${predicate}>${transitive ? '+' : ''}`, direction, variable)];
      }
      case 'intersection': {
        const operands = expression.inputs.map((input): Patterns => {
          const needsGroup = 'input' in input && input.kind !== 'join';
          return needsGroup ? ['', `{ ${this.write(input, variable)}} `] : this.writePatterns(input, variable);
        });
        return [operands.map(([upstream]) => upstream).join(''), operands.map(([, own]) => own).join('')];
      }
      case 'union':
        return ['', expression.inputs.map((input) => `{ ${this.write(input, variable)}} `).join('UNION ')];
      case 'difference':
        return ['', `${this.write(expression.input, variable)}MINUS { ${this.write(expression.excluded, variable)}} `];
      case 'filter': {
        const { input, value, operator, operand } = expression;
        const valueVariable = this.createVariable('value');
        const patterns = this.writeWithValue(input, variable, value, valueVariable);
        return ['', `${patterns}FILTER(${valueVariable} ${operator} ${formatOperand(operand)}) `];
      }
      case 'top':
        return ['', this.writeTop(expression, variable)];
    }
  }

  private writeTop({ input, value, order, offset, limit }: TopSet, variable: string): string {
    const [rival, other, best, own] = ['rival', 'other', 'best', 'value'].map((name) => this.createVariable(name));
    const rivals = `WHERE { ${new PatternWriter(`${this.suffix}r`).writeWithValue(input, rival, value, other)}}`;
    const isDescending = order === 'descending';
    const ranking =
      offset === 0 && limit === 1
        ? `(${isDescending ? 'MAX' : 'MIN'}(${other}) AS ${best}) ${rivals}`
        : `DISTINCT (${other} AS ${best}) ${rivals} ORDER BY ${isDescending ? 'DESC' : 'ASC'}(${best}) OFFSET ${offset} LIMIT ${limit}`;
    return `{ SELECT ${ranking} } ${this.writeWithValue(input, variable, value, own)}FILTER(${own} = ${best}) `;
  }
}

function writeQuery(query: Query): string {
  const { input } = query;
  const writer = new PatternWriter();
  if (query.kind === 'select') return `SELECT DISTINCT ?answer WHERE { ${writer.write(input, '?answer')}}`;
  if (query.kind === 'count') return `SELECT (COUNT(DISTINCT ?x0) AS ?answer) WHERE { ${writer.write(input, '?x0')}}`;
  if (query.kind === 'ask') {
    const member = formatOperand(query.member);
    const isOneTriple = input.kind === 'join' && input.input.kind === 'term';
    return `ASK { ${isOneTriple ? writer.write(input, member) : `{ ${writer.write(input, '?x0')}} VALUES ?x0 { ${member} } `}}`;
  }
  const value = writer.createVariable('value');
  const rows = `{ SELECT DISTINCT ?x0 ${value} WHERE { ${writer.writeWithValue(input, '?x0', query.value, value)}} }`;
  const exact = `${query.operator.toUpperCase()}(${value})`;
  const scale = query.decimals === undefined ? undefined : 10 ** query.decimals;
  return `SELECT (${scale ? `ROUND(${exact} * ${scale}) / ${scale}` : exact} AS ?answer) WHERE { ${rows} }`;
}

/** Compiles a template to a function that writes self-contained SPARQL 1.1: an ASK, or a SELECT of `?answer`. */
export function compileSparql(query: Query): (bindings: readonly Binding[]) => string {
  const pair = getEitherOrPair(query);
  if (pair) {
    // This form assumes what an either-or question does: that each term has one value, and that the two differ.
    const { value, order } = query.input as TopSet;
    const [path, operator] = [`<${value.predicate}>`, order === 'descending' ? '>' : '<'];
    return (bindings) => {
      const [a, b] = pair.map((operand) => resolveOperand(operand, bindings)).sort();
      return `SELECT DISTINCT ?answer WHERE { ${a} ${path} ?a . ${b} ${path} ?b . BIND(IF(?a ${operator} ?b, ${a}, ${b}) AS ?answer) }`;
    };
  }
  const parts = writeQuery(query).split(MARK);
  const parameters = parts.map(Number);
  return (bindings) => {
    let text = parts[0];
    for (let index = 1; index < parts.length; index += 2) text += bindings[parameters[index]].term + parts[index + 1];
    return text;
  };
}
