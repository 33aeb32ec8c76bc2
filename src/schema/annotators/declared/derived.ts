// The meaning and English wording of the predicates that readers derive.
import type { Forms, PredicateEntry, QuestionUse } from '../../../common/index.ts';
import { type DerivedPredicate, OWL, RDFS } from '../../../graph/index.ts';
import type { SchemaCatalog } from '../../catalog.ts';
import { createMembershipTest } from '../../classes.ts';
import type { PredicateStatistics } from '../../statistics.ts';
import { wordRestriction } from './restrictions.ts';

export function createSkippedEntry(skipReason: string): PredicateEntry {
  return { role: 'skip', skipReason };
}

/** A predicate whose values are texts. It takes part only in the questions that `forms` has. */
function createTextEntry(label: string, forms: Forms): PredicateEntry {
  const excludedUses: QuestionUse[] = ['yes-no', 'count', 'ordering'];
  if (!forms.forward) excludedUses.push('forward');
  if (!forms.reverse) excludedUses.push('reverse');
  return { label, role: forms.reverse ? 'clue' : 'answer', valueType: 'definition', forms, excludedUses };
}

function createDirectParentEntry(label: string): PredicateEntry {
  return {
    label,
    role: 'clue',
    transitive: false,
    forms: {
      forward: `Which category does "#X#" fall directly under?`,
      statement: '"#X#" falls directly under "#Y#"',
      reverse: `Which #N# falls directly under "#Y#"?`,
      yesNo: 'Does "#X#" fall directly under "#Y#"?',
    },
    excludedUses: ['count', 'ordering'],
  };
}

function createRestrictionEntry(
  { graph, labels }: SchemaCatalog,
  { factCount, subjects }: PredicateStatistics,
  quantifier: Parameters<typeof wordRestriction>[0],
  propertyIri: string,
): PredicateEntry {
  const { terms, forward } = graph;
  const property = terms.findIri(propertyIri);
  const label = property < 0 ? undefined : labels.getTermLabel(property);
  if (!label) return createSkippedEntry('its property has no label');
  const [domain] = forward.getNeighbors(property, terms.findIri(`${RDFS}domain`));
  const entry = wordRestriction(quantifier, {
    label,
    domain: domain === undefined || terms.value(domain).startsWith(OWL) ? undefined : labels.getLabel(domain),
    isTransitive: createMembershipTest(graph, `${OWL}TransitiveProperty`)(property),
    isSingleValued: factCount === subjects.length,
  });
  return entry ?? { ...createSkippedEntry('its label does not say what it means: give it one in a lexicon'), label };
}

export function createDerivedEntry(
  catalog: SchemaCatalog,
  statistics: PredicateStatistics,
  kind: DerivedPredicate,
  parameter: string,
): PredicateEntry {
  const whPhrase = parameter === 'person' ? 'Who' : parameter ? `Which ${parameter}` : 'What';
  const meaningQuestion = `What does the ${parameter} "#X#" mean?`;
  switch (kind) {
    case 'directSuperclass':
      return createDirectParentEntry('direct superclass');
    case 'directBroader':
      return createDirectParentEntry('direct broader term');
    case 'definedAs':
      return createTextEntry('definition', {
        statement: '"#X#" means "#Y#"',
        // An ontology's definition, unlike a glossary's, is not meant to be recited.
        ...(parameter && { forward: meaningQuestion }),
        reverse: parameter ? `Which ${parameter} means "#Y#"?` : 'Which term is defined as "#Y#"?',
      });
    case 'means':
      return createTextEntry('meaning', { statement: '"#X#" means "#Y#"', forward: meaningQuestion });
    case 'maskedDefinedAs':
      return createTextEntry('masked definition', {
        statement: '"#X#" is defined as "#Y#"',
        reverse: `Which ${parameter} completes the definition "#Y#"?`,
      });
    case 'soleSynonym':
      return {
        ...createTextEntry('synonym', {
          statement: '"#X#" is also called "#Y#"',
          forward: 'What is another name for "#X#"?',
        }),
        valueType: 'text',
      };
    case 'describedAs':
      return createTextEntry('description', {
        statement: '"#X#" is described as "#Y#"',
        reverse: `${whPhrase} is described as "#Y#"?`,
      });
    case 'subjectOfClause':
      return createTextEntry('statement', { statement: '#X# #Y#', reverse: `${whPhrase} #Y#?` });
    case 'relationship':
      return createTextEntry('relationship', {
        statement: '#X# are related: #Y#',
        forward: 'What is the relationship between #X#?',
      });
    case 'translates':
      return createTextEntry(parameter ? `${parameter} for` : 'translation of', {
        statement: `"#X#" is ${parameter ? `${parameter} for` : 'a translation of'} "#Y#"`,
        reverse: parameter ? `How do you say "#Y#" in ${parameter}?` : 'What is the translation of "#Y#"?',
      });
    case 'answersQuestion':
      return {
        ...createTextEntry('answer to', { statement: '"#X#" is the answer to "#Y#"' }),
        role: 'clue',
        // A template adds no question mark.
        templates: [{ text: '#Y#', asks: 'subject' }],
        excludedUses: ['forward', 'yes-no', 'count', 'ordering'],
      };
    case 'linkedTo':
      return createSkippedEntry('its links are asked through their descriptions');
    case 'wrongOption':
      return createSkippedEntry('it gives the options of stated questions');
    default:
      return createRestrictionEntry(catalog, statistics, kind, parameter);
  }
}
