// Kumar et al.'s Example 3: "Where did Bob Dylan live?" and "Where did the subject of I'm Not There live?"
import type { QueryInstance } from './instances/index.ts';
import {
  addConstraint,
  type Constraint,
  constrainByMention,
  createPartialSet,
  type PartialSet,
  type Sampler,
} from './sampling/index.ts';
import { validateInstance } from './validation/index.ts';

/** The same query with a name in place of the description next to the answer, if that description fits one entity. */
export function nameIntermediate(sampler: Sampler, instance: QueryInstance): QueryInstance | undefined {
  const { profile, template, parameters, query } = instance;
  const [root, described] = template.variables;
  const members = described && instance.getMembers(described);
  const name = members?.length === 1 ? profile.names.getEntity(members[0]) : undefined;
  if (!name?.isUnique || query.kind !== 'select' || root.measures.length) return undefined;
  const constraints = root.joins.map(
    ({ step, parameter }) => constrainByMention(step, parameters[parameter] ?? name) as Constraint,
  );
  const set = constraints
    .slice(1)
    .reduce<PartialSet | undefined>(
      (partial, constraint) => partial && addConstraint(partial, constraint),
      createPartialSet(constraints[0]),
    );
  const shorter = set && sampler.evaluate({ ...set, type: root.type });
  return shorter && !validateInstance(shorter, { maxAnswers: sampler.maxAnswers, allowsDuplicatePredicates: true })
    ? shorter
    : undefined;
}
