import {
  buildJoin,
  checkAnswers,
  checkJoins,
  getTemplate,
  instantiateTemplate,
  QueryInstance,
} from '../../generate/index.ts';
import type { DirectedPredicate, EntityMention, Profile } from '../../schema/index.ts';
import type { Linked } from '../record.ts';

const MAX_ANSWERS = 20;

/**
 * Selects what `step` reaches from `source`: a mention, or a query with one answer.
 * Returns undefined if the answers are too many, unnamed or incomplete.
 */
export function instantiateJoin(
  profile: Profile,
  source: EntityMention | QueryInstance,
  step: DirectedPredicate,
  maxAnswers = MAX_ANSWERS,
): QueryInstance | undefined {
  const isNested = source instanceof QueryInstance;
  const answerCount = step.countTargets(isNested ? source.members[0] : source.id);
  if (answerCount === 0 || answerCount > maxAnswers) return undefined;
  const input = buildJoin(step, isNested ? source.query.input : { kind: 'term', term: { parameter: 0 } });
  const template = getTemplate(profile, { kind: 'select', input });
  const instance = instantiateTemplate(profile, template, isNested ? source.parameters : [source]);
  return instance && !checkJoins(instance, true) && !checkAnswers(instance) ? instance : undefined;
}

export function toAnsweredRecord({ template, parameters, answers }: QueryInstance): Linked {
  const { value, label } = parameters[0].answer;
  // Logged questions do not name the unit, so the answer must.
  const unit = template.answerStep?.reachesLiterals ? template.answerStep.predicate.semantics.unit : undefined;
  return {
    answered: true,
    mentions: [{ value, label }],
    answers: answers.map(({ answer }) => (unit ? { ...answer, label: `${answer.label} ${unit}` } : answer)),
    sparql: template.toSparql(parameters),
  };
}
