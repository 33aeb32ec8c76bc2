import type { Noun } from '../../common/english/index.ts';
import { memoizeWeakly } from '../../common/index.ts';
import type { QuestionRequest, SetFeatures } from '../../language/index.ts';
import { type Evaluation, evaluatePlan, type Query, type SetExpression } from '../../query/index.ts';
import { type EntityMention, type Predicate, type Profile, sampleEvenly } from '../../schema/index.ts';
import type { Template, TemplateVariable } from './template.ts';

type VariableFeatures = Omit<SetFeatures, 'size'>;

/** A join from several nodes may visit this many. */
const MAX_VISITED = 500;
/** A transitive join, or one from a whole class, may visit this many. */
const MAX_VISITED_IN_SCAN = 10_000;
/** Of a larger result, only this many members are named. */
const MAX_NAMED_MEMBERS = 1000;
const DOMAIN_SAMPLE_SIZE = 200;

/** Features of variables that no parameter affects. These sets can be large, so each is described once. */
const getConstantFeatures = memoizeWeakly((_: Template) => new Map<TemplateVariable, VariableFeatures>());

/** A template, bound and evaluated. */
export class QueryInstance implements QuestionRequest {
  readonly profile: Profile;
  readonly template: Template;
  readonly parameters: readonly EntityMention[];
  readonly evaluation: Evaluation;
  /** For a question that has no answer: an instance of the same template that has one, and lends it its wording. */
  readonly exemplar?: QueryInstance;
  /** For a false premise: the instance that selects what is true instead. */
  contradiction?: QueryInstance;
  /** The named members of the result, or of the exemplar's. */
  readonly answers: EntityMention[] = [];
  private readonly features: VariableFeatures[] = [];

  constructor(profile: Profile, template: Template, evaluation: Evaluation, exemplar?: QueryInstance) {
    this.profile = profile;
    this.template = template;
    this.parameters = evaluation.bindings as readonly EntityMention[];
    this.evaluation = evaluation;
    this.exemplar = exemplar;
    const { members } = exemplar ?? this;
    const { answerStep } = template;
    for (let index = 0; index < Math.min(members.length, MAX_NAMED_MEMBERS); index++) {
      const node = members[index];
      const answer = answerStep ? profile.names.getTarget(answerStep, node) : profile.names.getEntity(node);
      if (!answer) break;
      this.answers.push(answer);
    }
  }

  get query(): Query {
    return this.template.query;
  }

  get hasNouns(): boolean {
    return this.profile.hasNouns;
  }

  /** The set that the query selects, counts, aggregates or tests. */
  get members(): Uint32Array {
    return this.evaluation.sets[0];
  }

  get hasNamedMembers(): boolean {
    return this.answers.length >= Math.min(this.members.length, MAX_NAMED_MEMBERS);
  }

  getMembers({ head }: TemplateVariable): Uint32Array {
    return this.evaluation.sets[head.index];
  }

  listMentions(): EntityMention[] {
    return this.template.mentionParameters.map((index) => this.parameters[index]);
  }

  getPredicate = (iri: string): Predicate =>
    this.profile.getPredicate(this.profile.graph.terms.findIri(iri)) as Predicate;

  getFeatures = (expression: SetExpression): SetFeatures => {
    const location = this.template.locations.get(expression);
    if (!location) return { size: 1, noun: this.findDomainNoun(expression), isPast: false, isMediator: false };
    const { node, variable } = location;
    if (this.exemplar && !this.getMembers(variable).length) return this.exemplar.getFeatures(expression);
    const { noun, isPast, isMediator, edge } = this.describeVariable(variable);
    return { size: this.evaluation.sets[node.index].length, noun, isPast, isMediator, edge };
  };

  describeVariable(variable: TemplateVariable): VariableFeatures {
    if (variable.base.isConstant)
      return getConstantFeatures(this.template).getOrInsertComputed(variable, () => this.computeFeatures(variable));
    this.features[variable.head.index] ??= this.computeFeatures(variable);
    return this.features[variable.head.index];
  }

  /** For a domain that is not in the template, such as the neighbours that a degree counts. */
  private findDomainNoun(expression: SetExpression): Noun | undefined {
    if (expression.kind !== 'domain') return undefined;
    const { sources, reversed } = this.getPredicate(expression.predicate)[expression.direction];
    return this.profile.kinds.getSharedNoun(sampleEvenly(sources, DOMAIN_SAMPLE_SIZE), [reversed]);
  }

  private computeFeatures(variable: TemplateVariable): VariableFeatures {
    const { profile } = this;
    const { kinds, statementParts } = profile;
    const members = this.evaluation.sets[variable.base.index];
    const edge = variable.isStatement ? statementParts?.predicate.forward.getTargets(members[0])[0] : undefined;
    return {
      noun: variable.type?.noun ?? this.findNoun(variable, members),
      isPast: kinds.isPast(members[0]) && (members.length === 1 || members.every(kinds.isPast)),
      isMediator: variable.isMediator,
      edge: edge === undefined ? undefined : profile.getPredicate(edge),
    };
  }

  private findNoun(variable: TemplateVariable, members: Uint32Array): Noun | undefined {
    const { joins, measures, consumer, isMediator } = variable;
    const { kinds, types } = this.profile;
    const steps = joins.filter(({ isNegated }) => !isNegated).map(({ step }) => step);
    for (const step of measures) steps.push(step.reversed);
    if (consumer) steps.push(consumer.step.reversed);
    if (!isMediator) return kinds.getSharedNoun(members, steps);
    return (
      types.getSharedTypes(members)[0]?.noun ?? steps.find(({ isForward }) => isForward)?.predicate.phrasing.asNoun
    );
  }
}

/** Binds and evaluates a template. Returns undefined if a join is too wide to evaluate. */
export function instantiateTemplate(
  profile: Profile,
  template: Template,
  parameters: readonly EntityMention[],
  exemplar?: QueryInstance,
): QueryInstance | undefined {
  const isScan = template.joins.some(({ step, node }) => step.predicate.semantics.transitive || node.isConstant);
  const evaluation = evaluatePlan(template.plan, parameters, isScan ? MAX_VISITED_IN_SCAN : MAX_VISITED);
  return evaluation && new QueryInstance(profile, template, evaluation, exemplar);
}
