// One fact as a sentence, which a passage and a question's explanation must word alike.
import { capitalize } from '../../common/english/index.ts';
import type { LanguagePack, Mention } from '../../language/index.ts';
import type { Predicate, Profile } from '../../schema/index.ts';

export interface StoredFact {
  subject: number;
  predicate: Predicate;
  object: number;
}

/** The edge that `node` reifies, if it is an `rdf:Statement`. */
export function findReifiedEdge(profile: Profile, node: number): StoredFact | undefined {
  const parts = profile.statementParts;
  if (!parts) return undefined;
  const [subject, predicateId, object] = [parts.subject, parts.predicate, parts.object].map(
    ({ forward }) => forward.getTargets(node)[0],
  );
  const predicate = predicateId === undefined ? undefined : profile.getPredicate(predicateId);
  return predicate && subject !== undefined && object !== undefined ? { subject, predicate, object } : undefined;
}

export function writeFactSentence(pack: LanguagePack, fact: StoredFact, subject: Mention, object: Mention): string {
  const { predicate } = fact;
  const isOnly = {
    subject: predicate.backward.isSingleValued && predicate.backward.countTargets(fact.object) === 1,
    object: predicate.forward.countTargets(fact.subject) === 1,
  };
  return pack.writeFact({ predicate, subject, object, isOnly });
}

/** A property of a reified edge, which follows the sentence that states the edge. */
export function writeEdgeProperty(predicate: Predicate, value: Mention): string {
  return `${capitalize(predicate.phrasing.label)}: ${value.text}.`;
}
