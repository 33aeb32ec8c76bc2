// Collects the triples that prove a result, top-down: each node explains the members that its parent needs.
import { hasMember, intersectSets, uniteSets } from '../common/index.ts';
import { type Evaluation, getOperandId, getValueReader } from './evaluate.ts';
import { searchClosure, selectTop } from './operators.ts';
import type { EdgeAccess, PlanNode } from './plan.ts';

export interface Triple {
  subject: number;
  predicate: number;
  object: number;
}

export interface Evidence {
  /** In reading order: from the query's terms to its result. */
  triples: Triple[];
  /** The nodes between the terms and the result, each with the plan node that it is a member of. */
  intermediates: Map<number, PlanNode>;
}

/** A count or an aggregate of more members, or a degree of more edges, is evidenced by the first ones only. */
const MAX_EXPLAINED_MEMBERS = 100;
/** Of a member's own edges, shown where they contradict a claim or a negated constraint. */
const MAX_CONTRAST_EDGES = 3;

function createTriple({ direction, predicateId: predicate }: EdgeAccess, source: number, target: number): Triple {
  return direction === 'forward'
    ? { subject: source, predicate, object: target }
    : { subject: target, predicate, object: source };
}

function listValueTriples(access: EdgeAccess, members: Uint32Array): Triple[] {
  return [...members].flatMap((member) =>
    Array.from(access.edges.getNeighbors(member, access.predicateId).subarray(0, MAX_EXPLAINED_MEMBERS), (value) =>
      createTriple(access, member, value),
    ),
  );
}

/** The edges by which `members` fail a join: those of its predicate that come from other sources. */
function listContrastTriples({ expression, access }: PlanNode, members: Iterable<number>): Triple[] {
  if (expression.kind !== 'join' || !access) return [];
  return [...members].flatMap((member) =>
    Array.from(
      access.reversedEdges.getNeighbors(member, access.predicateId).subarray(0, MAX_CONTRAST_EDGES),
      (source) => createTriple(access, source, member),
    ),
  );
}

class EvidenceCollector implements Evidence {
  readonly triples: Triple[] = [];
  readonly intermediates = new Map<number, PlanNode>();
  private readonly evaluation: Evaluation;

  constructor(evaluation: Evaluation) {
    this.evaluation = evaluation;
  }

  /** Adds the triples that put `members` in the result of `node`. */
  explain(node: PlanNode, members: Uint32Array): void {
    const own: Triple[] = [];
    this.collect(node, members, own);
    for (const triple of own) this.triples.push(triple);
  }

  /** Triples about `members` themselves go to `own`, so that they follow those of every upstream set. */
  private collect(node: PlanNode, members: Uint32Array, own: Triple[]): void {
    const { plan, sets } = this.evaluation;
    const { expression, operands } = node;
    const access = node.access as EdgeAccess;
    if (expression.kind === 'join') {
      this.collectJoin(node, members, own);
    } else if (expression.kind === 'intersection') {
      for (const operand of operands) this.collect(operand, members, own);
    } else if (expression.kind === 'union') {
      for (const operand of operands) this.collect(operand, intersectSets(members, sets[operand.index]), own);
    } else if (expression.kind === 'difference') {
      this.collect(operands[0], members, own);
      own.push(...listContrastTriples(operands[1], members));
    } else if (expression.kind === 'filter') {
      this.collect(operands[0], members, own);
      own.push(...listValueTriples(access, members));
    } else if (expression.kind === 'top') {
      const input = sets[operands[0].index];
      const { value, order, offset } = expression;
      const isEitherOr = operands[0].expression.kind === 'union' && input.length === 2;
      const ahead =
        offset && selectTop(input, getValueReader(plan, value, access), { order, offset: 0, limit: offset });
      const ranked = isEitherOr ? input : ahead ? uniteSets([ahead, members]) : members;
      this.collect(operands[0], ranked, own);
      own.push(...listValueTriples(access, ranked));
    }
  }

  private collectJoin({ expression, operands: [input], access }: PlanNode, members: Uint32Array, own: Triple[]): void {
    if (!access) return;
    const sources = this.evaluation.sets[input.index];
    const predecessors =
      'transitive' in expression && expression.transitive && searchClosure(access, sources, Infinity);
    const used: number[] = [];
    for (let index = 0; index < members.length; index++) {
      const member = members[index];
      if (predecessors) {
        const start = own.length;
        let target = member;
        do {
          const source = predecessors.get(target) as number;
          own.splice(start, 0, createTriple(access, source, target));
          target = source;
        } while (!hasMember(sources, target));
        used.push(target);
        continue;
      }
      const linked =
        sources.length === 1
          ? sources
          : intersectSets(access.reversedEdges.getNeighbors(member, access.predicateId), sources);
      for (let link = 0; link < linked.length; link++) {
        own.push(createTriple(access, linked[link], member));
        used.push(linked[link]);
      }
    }
    if (input.expression.kind === 'term') return;
    for (const source of used) this.intermediates.set(source, input);
    this.explain(input, sources.length === 1 ? sources : Uint32Array.from(new Set(used)).sort());
  }
}

function removeDuplicates(triples: Triple[]): Triple[] {
  return [
    ...new Map(triples.map((triple) => [`${triple.subject} ${triple.predicate} ${triple.object}`, triple])).values(),
  ];
}

/** For a false `ask`, the triples are those that hold instead. */
export function collectEvidence(evaluation: Evaluation): Evidence {
  const { query, nodes, aggregateAccess, context } = evaluation.plan;
  const [root] = nodes;
  let members = evaluation.sets[0];
  if (query.kind === 'ask') {
    const member = getOperandId(evaluation, query.member);
    if (hasMember(members, member)) members = Uint32Array.of(member);
    else if (root.access?.direction === 'backward' && context.graph.terms.isLiteral(evaluation.sets[1]?.[0]))
      return { triples: listContrastTriples(root, [member]), intermediates: new Map() };
  } else if (query.kind !== 'select') members = members.subarray(0, MAX_EXPLAINED_MEMBERS);
  const collector = new EvidenceCollector(evaluation);
  collector.explain(root, members);
  if (aggregateAccess) collector.triples.push(...listValueTriples(aggregateAccess, members));
  const mayRepeat = nodes.some(
    ({ expression }) =>
      expression.kind === 'filter' ||
      (expression.kind === 'join' && expression.transitive) ||
      expression.kind === 'difference',
  );
  return mayRepeat ? { ...collector, triples: removeDuplicates(collector.triples) } : collector;
}
