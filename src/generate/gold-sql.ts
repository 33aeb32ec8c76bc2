import { RDFS } from '../graph/index.ts';
import { listExpressions, toSql } from '../query/index.ts';
import type { QueryInstance } from './instances/index.ts';

/** Whether the query reads a database. A graph may also hold facts from other files. */
export function usesDatabase({ profile: { graph }, query }: QueryInstance): boolean {
  const predicates = graph.sqlMapping?.predicates;
  if (!predicates) return false;
  return listExpressions(query.input).some((expression) => {
    const predicate =
      'value' in expression ? expression.value.predicate : 'predicate' in expression ? expression.predicate : '';
    return Object.hasOwn(predicates, predicate);
  });
}

/** Undefined unless the SQL returns the answers' labels, as it does not for a name that needs a qualifier. */
export function writeGoldSql({ profile: { graph }, query, answers, evaluation }: QueryInstance): string | undefined {
  const { terms, forward } = graph;
  const labelPredicate = terms.findIri(`${RDFS}label`);
  const isStoredLabel = ({ id, answer }: QueryInstance['answers'][number]): boolean =>
    terms.isLiteral(id) || forward.getNeighbors(id, labelPredicate).some((name) => terms.value(name) === answer.label);
  return query.kind !== 'select' || answers.every(isStoredLabel) ? toSql(evaluation) : undefined;
}
