// Checks question records against the guarantees. It sees only what a user sees, and Oxigraph computes every result.
import oxigraph from 'oxigraph';
import type { Question } from '../../src/common/index.ts';
import {
  compileSparql,
  createIntersection,
  getEitherOrPair,
  listExpressions,
  type Query,
  type SetExpression,
} from '../../src/query/index.ts';
import { parseSparql } from '../../src/query/sparql/index.ts';

const normalize = (text: string) => ` ${(text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [text]).join(' ')} `;

/** Each copy of `expression` that lacks one constraint. */
function listRelaxations(expression: SetExpression): SetExpression[] {
  if ('inputs' in expression) {
    const { kind, inputs } = expression;
    const combine = (kept: readonly SetExpression[]): SetExpression =>
      kind === 'union' && kept.length > 1 ? { kind, inputs: kept } : createIntersection(kept);
    return inputs.flatMap((input, index) => [
      combine(inputs.toSpliced(index, 1)),
      ...listRelaxations(input).map((relaxed) => combine(inputs.with(index, relaxed))),
    ]);
  }
  if (!('input' in expression)) return [];
  const { input } = expression;
  const relaxedInputs = listRelaxations(input);
  if (expression.kind !== 'difference' && (input.kind === 'join' || input.kind === 'class')) {
    const applied = expression.kind === 'join' ? expression : expression.value;
    relaxedInputs.push({
      kind: 'domain',
      predicate: applied.predicate,
      direction: 'direction' in applied ? applied.direction : 'forward',
    });
  }
  const isRemovable = expression.kind === 'difference' || expression.kind === 'filter';
  return [...(isRemovable ? [input] : []), ...relaxedInputs.map((relaxed) => ({ ...expression, input: relaxed }))];
}

export class GuaranteeChecker {
  readonly store = new oxigraph.Store();
  private readonly nodesByName = new Map<string, Set<string>>();
  private readonly labels = new Map<string, string[]>();

  /** `ntriples` is the output of `convert`. */
  constructor(ntriples: string) {
    this.store.load(ntriples, { format: 'application/n-triples' });
    const named =
      'SELECT ?s ?o { ?s ?p ?o FILTER(REGEX(STR(?p), "(#label|[/#]name)$") && isLiteral(?o)) FILTER NOT EXISTS { ?a ?s ?b } }';
    for (const row of this.store.query(named) as Map<string, oxigraph.Term>[]) {
      const [node, label] = [row.get('s')?.value ?? '', row.get('o')?.value ?? ''];
      this.nodesByName.getOrInsert(label.toLowerCase(), new Set()).add(node);
      this.labels.getOrInsert(node, []).push(label);
    }
  }

  selectValues(sparql: string, variable = 'answer') {
    const result = this.store.query(sparql);
    if (typeof result === 'boolean') return [String(result)];
    return [...new Set((result as Map<string, oxigraph.Term>[]).map((row) => row.get(variable)?.value ?? ''))].sort();
  }

  /** Every violation of guarantees 1 to 5 and 7 that records can show, each starting with the guarantee's number. */
  findViolations(questions: Question[]) {
    const found = questions.flatMap((question) =>
      this.checkQuestion(question).map((violation) => `${violation}: ${question.question} ${question.sparql}`),
    );
    const originals = questions.filter(({ variant }) => !variant);
    for (const field of ['id', 'question', 'sparql'] as const)
      if (new Set(originals.map((question) => question[field])).size < originals.length)
        found.push(`7: repeated ${field}`);
    return found;
  }

  private checkQuestion(record: Question) {
    const { question, answers, mentions, sparql, choices } = record;
    const found: string[] = [];
    const expected = answers.map(({ value }) => value).sort();
    if (this.selectValues(sparql).join('\n') !== expected.join('\n')) found.push('1: other answers');
    for (const { label, value } of mentions) {
      if (!question.includes(label)) found.push(`2: "${label}" is missing`);
      if (this.labels.has(value) && (this.nodesByName.get(label.toLowerCase())?.size ?? 1) > 1)
        found.push(`2: "${label}" is shared`);
    }
    const parsed = parseSparql(sparql);
    if (!parsed) return [...found, '1: not a query tree'];
    if (answers.length && parsed.query.kind !== 'ask' && !getEitherOrPair(parsed.query)) {
      for (const { label } of answers)
        if (normalize(question).includes(normalize(label))) found.push(`3: holds "${label}"`);
      found.push(...this.findNamedIntermediates(record), ...this.findRedundantConstraints(parsed.query, parsed.terms));
    }
    if (choices) {
      if (choices.filter(({ value }) => expected.includes(value)).length !== 1)
        found.push('5: not exactly one correct option');
      if (new Set(choices.map(({ label }) => label.toLowerCase())).size < choices.length)
        found.push('5: duplicate options');
    }
    return found;
  }

  private findNamedIntermediates({ sparql, question, mentions }: Question) {
    const pattern = sparql.slice(sparql.indexOf(' WHERE '));
    const isNamed = (node: string) =>
      mentions.some(({ value }) => value === node) ||
      this.labels.get(node)?.some((label) => normalize(question).includes(normalize(label)));
    return ['x1', 'x2', 'x3']
      .filter((variable) => pattern.includes(`?${variable} `))
      .flatMap((variable) => this.selectValues(`SELECT ?${variable}${pattern}`, variable).filter(isNamed))
      .map((node) => `4: names the intermediate node ${node}`);
  }

  private findRedundantConstraints(query: Query, terms: string[]) {
    const bindings = terms.map((term) => ({ term, id: -1 }));
    // Without a ranking, a set changes exactly if its size does, which is quicker to fetch.
    const isCounted = query.kind === 'select' && !listExpressions(query.input).some(({ kind }) => kind === 'top');
    const getResult = (input: SetExpression) =>
      this.selectValues(compileSparql(isCounted ? { kind: 'count', input } : { ...query, input })(bindings)).join();
    const relaxations = listRelaxations(query.input);
    const original = relaxations.length ? getResult(query.input) : undefined;
    return relaxations.filter((relaxed) => getResult(relaxed) === original).map(() => '4: redundant constraint');
  }
}
