// A query is minimal if removing any one constraint changes its result. Removing an operand of an intersection can
// admit a whole hub, so only a bounded number of the admitted nodes is tried; a constraint that shows no effect within
// that bound counts as redundant.
import { hasMember, isSubset, uniteSets } from '../common/index.ts';
import { type Evaluation, evaluateNode, getResult } from './evaluate.ts';
import type { PlanNode } from './plan.ts';

/** Most constraints show their effect with the first admitted node, so the probe grows in stages. */
const PROBE_COUNTS = [1, 12, 400];
const MAX_SCANNED = 2000;
const MAX_VISITED = 20_000;

/** Whether the result differs if `node` evaluates to `replacement`. */
function changesResult(evaluation: Evaluation, node: PlanNode, replacement: Uint32Array): boolean {
  const changed: Evaluation = { ...evaluation, sets: evaluation.sets.with(node.index, replacement) };
  for (let ancestor = node.parent; ancestor; ancestor = ancestor.parent) {
    const result = evaluateNode(changed, ancestor, MAX_VISITED);
    if (!result) return true;
    changed.sets[ancestor.index] = result;
  }
  if (evaluation.plan.query.kind === 'aggregate') return getResult(changed) !== getResult(evaluation);
  const [before, after] = [evaluation.sets[0], changed.sets[0]];
  return before.length !== after.length || !isSubset(before, after);
}

/** Whether the result differs if `node` grows towards the intersection of `sets`. */
function changesWhenRelaxed(evaluation: Evaluation, node: PlanNode, sets: Uint32Array[]): boolean {
  const members = evaluation.sets[node.index];
  const candidates = sets.reduce((a, b) => (b.length < a.length ? b : a));
  const scanEnd = Math.min(candidates.length, members.length + MAX_SCANNED);
  const admitted: number[] = [];
  let index = 0;
  for (const probeCount of PROBE_COUNTS) {
    const previousCount = admitted.length;
    for (; index < scanEnd && admitted.length < probeCount; index++) {
      const candidate = candidates[index];
      if (!hasMember(members, candidate) && sets.every((set) => set === candidates || hasMember(set, candidate)))
        admitted.push(candidate);
    }
    if (admitted.length === previousCount) return false;
    if (!node.parent && evaluation.plan.query.kind !== 'aggregate') return true;
    if (changesResult(evaluation, node, uniteSets([members, new Uint32Array(admitted)]))) return true;
  }
  return false;
}

function isEachOperandNeeded(evaluation: Evaluation, node: PlanNode): boolean {
  const { plan, sets } = evaluation;
  const { expression, operands, access } = node;
  if (expression.kind === 'join' && expression.input.kind === 'term') return true;
  const listOthers = (removed: PlanNode): Uint32Array[] =>
    operands.filter((operand) => operand !== removed).map(({ index }) => sets[index]);
  const { kind } = expression;
  if (kind === 'intersection')
    return operands.every((operand) => changesWhenRelaxed(evaluation, node, listOthers(operand)));
  if (kind === 'union') {
    // The loser of an either-or question changes nothing, by design.
    if (operands.every((operand) => operand.expression.kind === 'term')) return true;
    return operands.every((operand) => changesResult(evaluation, node, uniteSets(listOthers(operand))));
  }
  if ((kind === 'difference' || kind === 'filter') && !changesWhenRelaxed(evaluation, node, [sets[operands[0].index]]))
    return false;
  // A lone constraint must restrict the domain of the predicate that is applied to it.
  const [input] = operands;
  if (!access || (input?.expression.kind !== 'join' && input?.expression.kind !== 'class')) return true;
  const domain = plan.context.getDomain(access.predicateId, access.direction);
  return changesWhenRelaxed(evaluation, input, [domain]);
}

export function isMinimalQuery(evaluation: Evaluation): boolean {
  return evaluation.plan.nodes.every((node) => !node.operands.length || isEachOperandNeeded(evaluation, node));
}
