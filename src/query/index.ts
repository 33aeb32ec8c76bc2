export { toCypher } from './cypher/serialize.ts';
export type { CypherContext } from './cypher/vocabulary.ts';
export { type Evaluation, evaluatePlan, getResult } from './evaluate.ts';
export { collectEvidence, type Evidence, type Triple } from './evidence.ts';
export { isMinimalQuery } from './minimality.ts';
export { joinSet, joinTransitively } from './operators.ts';
export { compilePlan, type Plan, type PlanNode, type QueryContext } from './plan.ts';
export { compileSparql } from './sparql/serialize.ts';
export { toSql } from './sql/serialize.ts';
export {
  computeMagnitude,
  findTerm,
  getMagnitudeReader,
  isPartialDateType,
  resolveOperand,
  splitLiteral,
} from './terms.ts';
export * from './tree.ts';
