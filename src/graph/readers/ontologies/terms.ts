// Derives each term's readable name, definition and synonym.
import { getLocalName, isKnown, toFoldedWords } from '../../../common/english/index.ts';
import { computeShare, splitCamelCase } from '../../../common/index.ts';
import { createDerivedIri, OBO, OBO_IN_OWL, RDF, RDFS, SKOS } from '../../store/index.ts';
import { extractDefinition, maskDefinition, removeLeadingName } from '../clues/index.ts';
import type { Ontology } from './ontology.ts';

const NAME_PREDICATES = [`${SKOS}prefLabel`, `${RDFS}label`];
const SYNONYM_PREDICATES = [`${OBO_IN_OWL}hasExactSynonym`, `${SKOS}altLabel`, `${OBO}IAO_0000118`];
const COMMENT_PREDICATES = [
  `${RDFS}comment`,
  `${SKOS}scopeNote`,
  'http://purl.org/dc/terms/description',
  'http://purl.org/dc/elements/1.1/description',
];
/** A comment with these words is about the ontology, not about what the term denotes. */
const EDITORIAL_REMARK =
  /\b(?:(?:sub|super)?class(?:es)?|ontology|axioms?|reasoner|inferred|restrictions?|OWL|this term|note that|we|our|TODO)\b|\w:\w/i;
const JOINED_WORDS = /\p{Ll}\p{Lu}\p{Ll}|\p{L}_\p{L}/u;
const MAX_NAME_LENGTH = 100;
const MAX_NAMES_PER_TERM = 20;
/** The share of English words above which the local names of IRIs are English names. */
const MIN_ENGLISH_SHARE = 0.6;
/** The share of terms with a stated definition below which comments serve as definitions. */
const MIN_DEFINED_SHARE = 0.1;

function splitIdentifier(identifier: string): string {
  return splitCamelCase(identifier).replace(/_+/g, ' ').trim();
}

function getStatedName(ontology: Ontology, term: number): string | undefined {
  return NAME_PREDICATES.flatMap((iri) => ontology.getTexts(term, iri))[0];
}

/** Returns each term's English name. One that comes from an identifier is added as `skos:prefLabel`. */
function addNames(ontology: Ontology): Map<number, string> {
  const names = new Map<number, string>();
  const identifiers = new Map<number, string>();
  for (const term of ontology.terms) {
    const name = getStatedName(ontology, term);
    const identifier = name ?? getLocalName(ontology.graph.terms.value(term));
    if (identifier.length > MAX_NAME_LENGTH) continue;
    if (name) names.set(term, name);
    const hasPreferredLabel = ontology.getTexts(term, NAME_PREDICATES[0]).length > 0;
    const isWords = name
      ? !name.includes(' ') && JOINED_WORDS.test(name) && !hasPreferredLabel
      : /^\p{L}[\p{L}_-]+\d?$/u.test(identifier);
    if (isWords) identifiers.set(term, splitIdentifier(identifier));
  }
  // Among labels that are words, "mRNA" and "PhoP" are names.
  const hasIdentifierLabels = computeShare([...names.keys()], (term) => identifiers.has(term)) > 0.3;
  const isEnglish = computeShare([...identifiers.values()].flatMap(toFoldedWords), isKnown) >= MIN_ENGLISH_SHARE;
  for (const [term, value] of isEnglish ? identifiers : []) {
    if (names.has(term) && !hasIdentifierLabels) continue;
    names.set(term, value);
    ontology.addInference(term, NAME_PREDICATES[0], ontology.builder.literal({ value, language: 'en' }));
  }
  return names;
}

/** The predicates that are named or labelled "definition". */
function findDefinitionPredicates(ontology: Ontology): string[] {
  const { terms, forward } = ontology.graph;
  return [...new Set(forward.predicates)]
    .filter((predicate) => {
      const iri = terms.value(predicate);
      const names = [getLocalName(iri), ...ontology.getTexts(predicate, `${RDFS}label`)];
      return iri === `${OBO}IAO_0000115` || names.some((name) => /^(?:has ?|textual )?definition$/i.test(name));
    })
    .map((predicate) => terms.value(predicate));
}

function extractCommentDefinition(comment: string, names: string[]): string | undefined {
  const definition = extractDefinition(comment, names);
  if (
    !definition ||
    /\p{Ll}{2}\p{Lu}\p{Ll}/u.test(definition) ||
    EDITORIAL_REMARK.test(definition) ||
    removeLeadingName(definition, names) !== undefined
  )
    return;
  return /^(?:an?|any|the) (?:\S+ ){2}/i.test(definition) ? definition : undefined;
}

export function addTermFacts(ontology: Ontology): void {
  const { builder } = ontology;
  const definitionPredicates = findDefinitionPredicates(ontology);
  const getTexts = (term: number, iris: string[]): string[] => iris.flatMap((iri) => ontology.getTexts(term, iri));
  const usesComments =
    computeShare([...ontology.terms], (term) => getTexts(term, definitionPredicates).length > 0) < MIN_DEFINED_SHARE;
  const termClass = builder.iri(createDerivedIri('Term'));
  for (const term of ontology.terms) ontology.addInference(term, `${RDF}type`, termClass);
  for (const [term, name] of addNames(ontology)) {
    const synonyms = [...new Set(getTexts(term, SYNONYM_PREDICATES))].filter(
      (synonym) => synonym.toLowerCase() !== name.toLowerCase(),
    );
    const names = [name, ...synonyms].slice(0, MAX_NAMES_PER_TERM);
    const definition = [
      ...getTexts(term, definitionPredicates).map((text) => extractDefinition(text, names)),
      ...(usesComments ? getTexts(term, COMMENT_PREDICATES) : []).map((text) => extractCommentDefinition(text, names)),
    ].find(Boolean);
    // A definition that contains the name or a synonym is circular.
    const clue = definition && maskDefinition(definition, names);
    if (clue && !clue.isMasked) {
      ontology.addInference(term, createDerivedIri('definedAs'), builder.literal({ value: clue.value }));
    }
    // A synonym that shares a word with the name is a spelling variant, or gives itself away. One with a digit is a code.
    const nameWords = new Set(toFoldedWords(name));
    if (
      synonyms.length === 1 &&
      !/\d/.test(synonyms[0]) &&
      nameWords.isDisjointFrom(new Set(toFoldedWords(synonyms[0])))
    ) {
      ontology.addInference(term, createDerivedIri('soleSynonym'), builder.literal({ value: synonyms[0] }));
    }
  }
}
