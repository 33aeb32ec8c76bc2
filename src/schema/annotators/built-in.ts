// Entries for common vocabularies, recognized by IRI, and the rule that secrets are never asked about.
import { getLocalName } from '../../common/english/index.ts';
import type { PredicateEntry } from '../../common/index.ts';
import type { Annotated, SchemaAnnotator } from '../annotator.ts';
import { CURATED_CONFIDENCE } from '../phrasing/index.ts';
import { holdsAddresses, holdsSecrets } from '../redaction.ts';
import { createRuleInputs, inferEntry } from './rules.ts';

const COMMON_VOCABULARY =
  /^https?:\/\/(www\.wikidata\.org\/prop\/direct|dbpedia\.org\/ontology|schema\.org|xmlns\.com\/foaf|purl\.org\/dc|www\.w3\.org)\//;

export const builtInAnnotator: SchemaAnnotator = {
  name: 'built-in',
  source: 'built-in',
  annotate(summary, { prior }) {
    const predicates: Record<string, Annotated<PredicateEntry>> = {};
    for (const input of createRuleInputs(summary, prior)) {
      const { iri, label, isWithheld } = input.predicate;
      const isAddress = holdsAddresses(label) && !holdsSecrets(label, []) && !holdsSecrets(getLocalName(iri), []);
      if (isWithheld && !isAddress) {
        predicates[iri] = { role: 'skip', skipReason: 'it holds contact details or secrets' };
      } else if (COMMON_VOCABULARY.test(iri)) {
        // Roles and value types depend on the graph's values, so they are left to the other annotators.
        const { entry, confidence } = inferEntry(input);
        const { says, subject, object, noun, objectRole, adjectives, symmetric } = entry;
        if (confidence >= CURATED_CONFIDENCE)
          predicates[iri] = { says, subject, object, noun, objectRole, adjectives, symmetric, confidence };
      }
    }
    return { lang: 'en', predicates };
  },
};
