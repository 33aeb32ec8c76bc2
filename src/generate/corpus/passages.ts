// Writes an entity's facts as sentences.
import { capitalize } from '../../common/english/index.ts';
import type { Passage } from '../../common/index.ts';
import { type Mention, selectLanguagePack } from '../../language/index.ts';
import type { DirectedPredicate, Profile } from '../../schema/index.ts';
import { computePassageId, findPassageNode } from './assignment.ts';
import { findReifiedEdge, type StoredFact, writeEdgeProperty, writeFactSentence } from './facts.ts';

const MAX_TITLE_NAMES = 3;

function createMention(text: string): Mention {
  return { text, plural: false, answer: { label: text } };
}

function getNoun(profile: Profile, node: number): string {
  return profile.kinds.getNoun(node)?.singular ?? 'entry';
}

/** Identifies an unnamed node by its neighbours: "performance (Tom Hanks, Big)". */
function describeNode(profile: Profile, node: number): string {
  const labels = profile
    .getDirectedPredicates(node)
    .toSorted((a, b) => Number(a.reachesLiterals) - Number(b.reachesLiterals))
    .flatMap((step) => profile.names.getTarget(step, step.getTargets(node)[0])?.answer.label ?? []);
  const noun = getNoun(profile, node);
  return labels.length > 0 ? `${noun} (${[...new Set(labels)].slice(0, MAX_TITLE_NAMES).join(', ')})` : noun;
}

/** Undefined for a null marker or a deprecated node. */
function findMention(
  profile: Profile,
  step: DirectedPredicate,
  node: number,
  passageNode: number,
): Mention | undefined {
  const named = profile.names.getTarget(step, node);
  if (named || step.reachesLiterals || profile.graph.terms.isLiteral(node) || profile.deprecatedNodes.has(node))
    return named;
  return createMention(`the ${node === passageNode ? getNoun(profile, node) : describeNode(profile, node)}`);
}

/** Empty if the passage's heading states the fact; undefined if the fact cannot be stated. */
function writeSentence(profile: Profile, fact: StoredFact, passageNode: number): string | undefined {
  const { predicate } = fact;
  const { forward, backward } = predicate;
  const subject = findMention(profile, backward, fact.subject, passageNode);
  const object = findMention(profile, forward, fact.object, passageNode);
  if (!subject || !object) return undefined;
  // A described row's name already states its key: "France in 2015".
  const isKey = predicate.semantics.role === 'name' || predicate.semantics.role === 'qualifier';
  if (isKey && fact.subject === passageNode && subject.answer.label.includes(object.answer.label)) return '';
  return writeFactSentence(selectLanguagePack(profile), fact, subject, object);
}

function listFacts(profile: Profile, node: number): StoredFact[] {
  const facts: StoredFact[] = [];
  for (const step of profile.getDirectedPredicates(node))
    for (const target of step.getTargets(node)) {
      const [subject, object] = step.isForward ? [node, target] : [target, node];
      const fact = { subject, predicate: step.predicate, object };
      if (findPassageNode(profile, fact) === node) facts.push(fact);
    }
  return facts;
}

function writeEdgePassage(profile: Profile, node: number, edge: StoredFact): Omit<Passage, 'id'> | undefined {
  const statement = writeSentence(profile, edge, node);
  const parts = Object.values(profile.statementParts ?? {});
  const properties = listFacts(profile, node).flatMap(({ subject, predicate, object }) => {
    const value =
      subject === node && !parts.includes(predicate) && findMention(profile, predicate.forward, object, node);
    return value ? writeEdgeProperty(predicate, value) : [];
  });
  if (!statement || properties.length === 0) return undefined;
  return { title: statement.replace(/\.$/, ''), text: [statement, ...properties].join(' ') };
}

function writeEntityPassage(profile: Profile, node: number): Omit<Passage, 'id'> | undefined {
  const sentences = new Set(listFacts(profile, node).flatMap((fact) => writeSentence(profile, fact, node) ?? []));
  if (sentences.size === 0) return undefined;
  const answer = profile.names.getEntity(node)?.answer;
  const title = answer?.label ?? capitalize(describeNode(profile, node));
  // A question may use an alias, or select its answers by class.
  const noun = answer && profile.kinds.getNoun(node)?.singular;
  const aliases = answer?.aliases?.filter((alias) => !title.includes(alias)) ?? [];
  const details = [
    noun && !title.includes(noun) ? noun : [],
    aliases.length ? `also: ${aliases.join(', ')}` : [],
  ].flat();
  const heading = details.length > 0 ? `${title} (${details.join('; ')}).` : sentences.has('') && `${title}.`;
  return { title, text: [heading, ...sentences].filter(Boolean).join(' ') };
}

function writePassage(profile: Profile, node: number): Passage | undefined {
  const edge = findReifiedEdge(profile, node);
  const content = edge ? writeEdgePassage(profile, node, edge) : writeEntityPassage(profile, node);
  return content && { id: computePassageId(profile, node), ...content };
}

/**
 * A passage for each entity that has facts to state. A question's `passages` are ids of these.
 *
 * @example
 * for (const { id, title, text } of listPassages(profileGraph(await readGraph('films.ttl')))) index.add(id, text);
 */
export function* listPassages(profile: Profile): Generator<Passage> {
  for (const node of profile.names.nodes()) {
    const passage = writePassage(profile, node);
    if (passage) yield passage;
  }
}

/** Finds a passage by id. The ids are indexed on the first call, and a passage is written only when it is requested. */
export function createPassageLookup(profile: Profile): (id: string) => Passage | undefined {
  let nodes: Map<string, number> | undefined;
  return (id) => {
    nodes ??= new Map(Array.from(profile.names.nodes(), (node) => [computePassageId(profile, node), node]));
    const node = nodes.get(id);
    return node === undefined ? undefined : writePassage(profile, node);
  };
}
