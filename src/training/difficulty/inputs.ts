// Questions, training examples and graphs, in the plain forms that the estimator takes.
import type { Example, Question } from '../../common/index.ts';
import type { Profile } from '../../schema/index.ts';
import type { EntityRecord, RatingItem } from './types.ts';

const IRI = /^[a-z][\w+.-]*:\S/i;
/** How facts refer to a node that has no name, such as "the marriage". */
const UNNAMED = /^(the \p{Ll}.*|this|)$/u;

/** A name without its disambiguating qualifier. */
function toSurfaceForm(label: string): string {
  return label.replace(/(?<=\S) \([^()]*\)$/, '');
}

/** Facts hold labels only, so a value is known by being a literal answer or mention, or by having no letter. */
function listEntityLabels({ facts, answers, mentions }: Question): string[] {
  const values = new Set([...answers, ...mentions].filter(({ value }) => !IRI.test(value)).map(({ label }) => label));
  const subjects = facts.map(([subject]) => subject);
  const objects = facts.map(([, , object]) => object).filter((label) => !values.has(label) && /\p{L}/u.test(label));
  return [...new Set([...subjects, ...objects])].filter((label) => !UNNAMED.test(label));
}

export function toRatingItem(question: Question): RatingItem {
  return { question: question.question, entityNames: listEntityLabels(question).map(toSurfaceForm) };
}

/** A training example's question and the names in its subgraph. */
export function itemOfExample({ question, subgraph }: Example): RatingItem {
  return { question, entityNames: subgraph.nodes.flatMap(({ name }) => name ?? []) };
}

/**
 * The fallback without a graph: each name is one entity, and its neighbors are the names that share a
 * subgraph with it.
 */
export function collectItemEntities(items: Iterable<RatingItem>): EntityRecord[] {
  const entities = new Map<string, EntityRecord & { neighbours: Set<string> }>();
  for (const { entityNames } of items) {
    for (const name of entityNames) {
      const entity = entities.get(name) ?? { id: name, label: name, neighbours: new Set() };
      for (const other of entityNames) entity.neighbours.add(other);
      entities.set(name, entity);
    }
  }
  return [...entities.values()];
}

/** The named things that questions can be about, which leaves out classes and predicates. */
export function* entitiesOfGraph(profile: Profile): Generator<EntityRecord> {
  const { graph, labels, names } = profile;
  for (const node of names.nodes()) {
    const steps = profile.getDirectedPredicates(node);
    const [label, ...aliases] = steps.length ? labels.listNames(node) : [];
    if (!label) continue;
    const neighbors = steps
      .filter((step) => step.isForward && !step.reachesLiterals)
      .flatMap((step) => [...step.getTargets(node)]);
    yield {
      id: graph.terms.value(node),
      label,
      aliases: [toSurfaceForm(label), ...aliases],
      description: labels.getDescription(node),
      neighbours: neighbors.map((other) => graph.terms.value(other)),
    };
  }
}
