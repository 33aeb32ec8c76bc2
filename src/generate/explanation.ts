// Evidence as a reader sees it: the facts, the source of each, and sentences that state them.
import { joinWords } from '../common/english/index.ts';
import type { Fact, Question } from '../common/index.ts';
import type { LanguagePack, Mention } from '../language/index.ts';
import type { Evidence } from '../query/index.ts';
import type { DirectedPredicate, Predicate } from '../schema/index.ts';
import {
  findReifiedEdge,
  listPassageIds,
  type StoredFact,
  writeEdgeProperty,
  writeFactSentence,
} from './corpus/index.ts';
import type { QueryInstance } from './instances/index.ts';

export type Explanation = Pick<Question, 'facts' | 'sources' | 'passages' | 'explanation'>;

const MAX_EXPLAINED_FACTS = 6;

/** Shows a statement's edge in place of the two triples that tie the statement to its ends. */
function replaceStatements({ profile }: QueryInstance, facts: StoredFact[]): StoredFact[] {
  const parts = profile.statementParts;
  if (!parts) return facts;
  return facts.flatMap((fact) => {
    if (fact.predicate === parts.object) return [];
    return (fact.predicate === parts.subject && findReifiedEdge(profile, fact.subject)) || fact;
  });
}

/** A node that has no name is called by what it stands for. */
function getMention(
  instance: QueryInstance,
  { intermediates }: Evidence,
  step: DirectedPredicate,
  node: number,
): Mention {
  const { profile, template } = instance;
  const mention = profile.names.getTarget(step, node);
  if (mention) return mention;
  const edge = findReifiedEdge(profile, node);
  if (edge) {
    const [subject, object] = [edge.subject, edge.object].map((end) => profile.names.getEntity(end)?.answer.label);
    return {
      text: 'this',
      plural: false,
      answer: { label: `${subject} ${edge.predicate.phrasing.label} ${object}` },
    };
  }
  const expression = intermediates.get(node)?.expression ?? template.query.input;
  const text = profile.graph.terms.isLiteral(node)
    ? profile.graph.terms.value(node)
    : `the ${instance.getFeatures(expression).noun?.singular ?? 'entry'}`;
  return { text, plural: false, answer: { label: text } };
}

/** The sentences that contradict a false premise: those of the last predicate that `contradiction` follows. */
export function writeCorrection(contradiction: QueryInstance, evidence: Evidence, pack: LanguagePack): string {
  const last = evidence.triples[evidence.triples.length - 1];
  const triples = evidence.triples.filter(({ predicate }) => predicate === last.predicate);
  return explainEvidence(contradiction, { ...evidence, triples }, pack).explanation;
}

export function explainEvidence(instance: QueryInstance, evidence: Evidence, pack: LanguagePack): Explanation {
  const { profile } = instance;
  const facts = evidence.triples.map(({ subject, predicate, object }) => ({
    subject,
    predicate: profile.getPredicate(predicate) as Predicate,
    object,
  }));
  const triples = replaceStatements(instance, facts);
  const result: Explanation = { facts: [], sources: [], passages: listPassageIds(profile, triples), explanation: '' };
  for (const triple of triples) {
    const { predicate } = triple;
    const { forward, backward, phrasing } = predicate;
    const subject = getMention(instance, evidence, backward, triple.subject);
    const object = getMention(instance, evidence, forward, triple.object);
    result.facts.push([subject.answer.label, phrasing.label, object.answer.label] satisfies Fact);
    result.sources.push(profile.graph.getSource(triple.subject, predicate.statistics.id, triple.object));
    if (result.facts.length > MAX_EXPLAINED_FACTS) continue;
    const sentence = findReifiedEdge(profile, triple.subject)
      ? writeEdgeProperty(predicate, object)
      : writeFactSentence(pack, triple, subject, object);
    result.explanation = joinWords(result.explanation, sentence);
  }
  const omittedCount = result.facts.length - MAX_EXPLAINED_FACTS;
  if (omittedCount > 0)
    result.explanation += pack.lang === 'en' ? ` (And ${omittedCount} more.)` : ` (+${omittedCount})`;
  return result;
}
