// Guarantee 5. Both ends of a false claim are described, so the sample shows any direct link between them.
// A longer path may run through nodes that it lacks, and those are fetched here.
import type { Predicate } from '../../schema/index.ts';
import type { Check, CheckContext, UnverifiedQuestion } from './check.ts';
import type { StatedFact } from './sample.ts';

const MAX_VISITED_NODES = 300;
const MAX_STEPS = { transitive: 20, symmetric: 2, implying: 2 };
/** A predicate with more values than this at one node implies nothing about them. */
const MAX_IMPLYING = 10;

/** A search for a path that would make a distractor true, or likely. */
interface Walk {
  question: UnverifiedQuestion;
  frontier: string[];
  goal: string;
  stepsLeft: number;
  /** Selects the facts of a node to traverse. */
  follow(facts: StatedFact[], stepsLeft: number): StatedFact[];
  seen: Set<string>;
}

/** The entities that the question claims or offers although they are not answers. */
function listDistractors({ instance, question }: UnverifiedQuestion): string[] {
  const { query, template } = instance;
  if (template.variables[0].measures.length || query.kind === 'count' || template.answerStep?.reachesLiterals)
    return [];
  const [answer] = question.answers;
  if (query.kind === 'ask') return answer.value === 'true' ? [] : [question.mentions[0].value];
  return (question.choices ?? []).map(({ value }) => value).filter((value) => value !== answer.value);
}

/** The ways in which `subject relation object` could be true without being stated. */
function createWalks(
  question: UnverifiedQuestion,
  subject: string,
  relation: Predicate,
  object: string,
  { profile }: CheckContext,
): Walk[] {
  const walk = (start: string, goal: string, stepsLeft: number, follow: Walk['follow']): Walk => ({
    question,
    frontier: [start],
    goal,
    stepsLeft,
    follow,
    seen: new Set([start]),
  });
  const followPredicates = (relations: Predicate[]): Walk['follow'] => {
    const iris = relations.map(({ statistics }) => statistics.iri);
    return (facts) => facts.filter(({ predicate }) => iris.includes(predicate));
  };
  const synonyms = (isForward: boolean): Predicate[] =>
    relation.forward.synonyms.filter((step) => step.isForward === isForward).map((step) => step.predicate);
  const implying: Walk['follow'] = (facts, stepsLeft) =>
    facts.filter(({ predicate, object: target }) => {
      if (stepsLeft === 1) return target === object;
      const first = profile.getPredicate(profile.graph.terms.findIri(predicate));
      const isInformative = first && !first.skipReason && !first.symmetric;
      return isInformative && facts.filter((other) => other.predicate === predicate).length <= MAX_IMPLYING;
    });
  const steps = relation.symmetric ? MAX_STEPS.symmetric : MAX_STEPS.transitive;
  return [
    walk(subject, object, steps, followPredicates([relation, ...synonyms(true)])),
    walk(object, subject, steps, followPredicates([...relation.inverses, ...synonyms(false)])),
    walk(subject, object, MAX_STEPS.implying, implying),
  ];
}

function listWalks(question: UnverifiedQuestion, context: CheckContext): Walk[] {
  const { terms } = context.graph;
  return listDistractors(question).flatMap((option) =>
    question.instance.template.variables[0].joins.flatMap(({ step, node }) =>
      [...question.instance.evaluation.sets[node.operands[0].index]]
        .filter((source) => !terms.isLiteral(source))
        .map((source) => terms.value(source))
        .flatMap((source) =>
          step.isForward
            ? createWalks(question, source, step.predicate, option, context)
            : createWalks(question, option, step.predicate, source, context),
        ),
    ),
  );
}

/** Takes one step. False if the goal is reached, or cannot be ruled out. */
function advanceWalk(walk: Walk, { sample }: CheckContext): boolean {
  const next: string[] = [];
  for (const node of walk.frontier) {
    const facts = sample.getFacts(node);
    if (!facts) return false;
    for (const { object } of walk.follow(facts, walk.stepsLeft)) {
      if (object === walk.goal) return false;
      if (typeof object !== 'string' || walk.seen.has(object)) continue;
      walk.seen.add(object);
      next.push(object);
    }
  }
  walk.frontier = --walk.stepsLeft ? next : [];
  return !walk.frontier.length || walk.seen.size <= MAX_VISITED_NODES;
}

export const checkOptions: Check = async (questions, context) => {
  const rejected = new Set<UnverifiedQuestion>();
  let walks = questions.flatMap((question) => listWalks(question, context));
  while (walks.length) {
    await context.sample.describe(walks.flatMap(({ frontier }) => frontier));
    for (const walk of walks) if (!advanceWalk(walk, context)) rejected.add(walk.question);
    walks = walks.filter(({ question, frontier }) => frontier.length && !rejected.has(question));
  }
  return questions.filter((question) => !rejected.has(question));
};
