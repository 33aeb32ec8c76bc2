// Guarantees 1, 3 and 4. The sample is a subgraph, so its only errors are missing triples. If each set has the
// same members on the server, then the same intermediate nodes go unnamed, and every constraint still matters.
import { runProbes } from '../../common/sparql/index.ts';
import { getStatementPredicates } from '../../graph/index.ts';
import { compileSparql, listOperands, type SetExpression } from '../../query/index.ts';
import type { QueryInstance, TemplateVariable } from '../instances/index.ts';
import { buildJoin } from '../sampling/index.ts';
import type { Check, CheckContext, UnverifiedQuestion } from './check.ts';
import { toProbe } from './queries.ts';
import { getTermText, toTerm } from './terms.ts';

interface Expectation {
  sparql: string;
  values: string[];
  /** A subset of the values passes too. */
  allowsSubset?: boolean;
}

/** The variables whose members the wording depends on. */
function listCheckedVariables({ template: { query, variables, answerStep } }: QueryInstance): TemplateVariable[] {
  const isAboutFlag = query.kind === 'ask' && answerStep?.predicate.semantics.valueType === 'boolean';
  return isAboutFlag ? [] : variables.filter(({ joins }) => joins.length);
}

/** Everything that the question touches has been fetched, so no label, alias or edge between them is missing. */
export function isFullyFetched(
  { instance, question }: UnverifiedQuestion,
  { graph: { terms }, isDescribed }: CheckContext,
): boolean {
  const proven = instance.contradiction ?? instance;
  const steps = instance.template.variables.flatMap(({ joins, measures, domains }) => [
    ...joins.map(({ step }) => step),
    ...measures,
    ...domains,
  ]);
  const nodes = [
    ...listCheckedVariables(proven).flatMap(({ base }) => [...proven.evaluation.sets[base.index]]),
    ...[...instance.listMentions(), ...instance.answers].map(({ id }) => id),
    ...steps.map(({ predicateId }) => predicateId),
    ...(question.choices ?? []).map(({ value }) => terms.findIri(value)).filter((node) => node >= 0),
  ];
  return nodes.every((node) => terms.isLiteral(node) || isDescribed(terms.value(node)));
}

async function filterByExpectations(
  questions: UnverifiedQuestion[],
  { client }: CheckContext,
  listExpectations: (question: UnverifiedQuestion) => Expectation[],
): Promise<UnverifiedQuestion[]> {
  // One extra value proves a mismatch, so the server never lists a hub.
  const createProbe = ({ sparql, values }: Expectation): string => toProbe(sparql, values.length + 1);
  const expectations = questions.map(listExpectations);
  const results = await runProbes(client, expectations.flat().map(createProbe));
  const isMet = (expectation: Expectation): boolean => {
    const { values, allowsSubset } = expectation;
    const found = results.get(createProbe(expectation))?.map((row) => getTermText(toTerm(row, 'answer')));
    if (!found || found.length > values.length || found.some((value) => value === undefined || !values.includes(value)))
      return false;
    return allowsSubset || new Set(found).size === values.length;
  };
  return questions.filter((_, index) => expectations[index].every(isMet));
}

function replaceExpression(
  expression: SetExpression,
  target: SetExpression,
  replacement: SetExpression,
): SetExpression {
  if (expression === target) return replacement;
  const operands = listOperands(expression).map((operand) => replaceExpression(operand, target, replacement));
  if ('inputs' in expression) return { ...expression, inputs: operands };
  return 'input' in expression ? { ...expression, input: operands[0] } : expression;
}

export const checkMembers: Check = (questions, context) =>
  filterByExpectations(questions, context, ({ instance }) =>
    listCheckedVariables(instance).flatMap(({ base, joins }) => {
      const values = Array.from(instance.evaluation.sets[base.index], (node) => context.graph.terms.value(node));
      const toSparql = (input: SetExpression): string => compileSparql({ kind: 'select', input })(instance.parameters);
      // A fact may be stated only from its other end, or by another predicate that means the same.
      const restated = joins.flatMap(({ node: { expression, operands }, step }) =>
        step.synonyms.map((synonym) =>
          replaceExpression(base.expression, expression, buildJoin(synonym, operands[0].expression)),
        ),
      );
      return [
        { sparql: toSparql(base.expression), values },
        ...restated.map((input) => ({ sparql: toSparql(input), values, allowsSubset: true })),
      ];
    }),
  );

/** Comes after `checkMembers`, which has shown that a ranking's members are few. Plain selections and counts need no more. */
export const checkQuery: Check = async (questions, context) => {
  const listScanned = ({ instance: { template } }: UnverifiedQuestion): string[] => {
    const [{ joins, measures, domains }] = template.variables;
    return joins.length || template.isEitherOr
      ? []
      : [...measures, ...domains].map(({ predicate }) => predicate.statistics.iri);
  };
  // A Wikibase value outside the sample may have another unit or precision, which the query cannot see.
  const comparable = questions.filter(
    (question) =>
      !question.instance.template.variables[0].measures.some(({ reachesLiterals }) => reachesLiterals) ||
      !listScanned(question).some(getStatementPredicates),
  );
  await context.statistics.fetchSizes(comparable.flatMap(listScanned));
  const bounded = comparable.filter((question) =>
    listScanned(question).every((iri) => context.statistics.isSmall(iri)),
  );
  return filterByExpectations(bounded, context, ({ instance: { query, template }, question: { sparql, answers } }) => {
    const values = answers.map(({ value }) => value);
    if (query.kind === 'ask') return [{ sparql, values: values.filter((value) => value === 'true') }];
    return template.variables.every(({ joins, measures }) => joins.length && !measures.length)
      ? []
      : [{ sparql, values }];
  });
};
