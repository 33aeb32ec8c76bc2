// The annotator of last resort: curated entries looked up by label, and general rules over a label's words.
import { FUNCTION_WORDS, getLocalName, type Noun, toNoun } from '../../common/english/index.ts';
import { computeShare, type PredicateEntry, type ValueType } from '../../common/index.ts';
import type { Annotations, PredicateSummary, SchemaAnnotator, SchemaSummary } from '../annotator.ts';
import { findBuiltInEntry } from '../phrasing/built-in/index.ts';
import {
  CURATED_CONFIDENCE,
  createPhrasing,
  extractRelationalNoun,
  type Phrasing,
  type Usage,
} from '../phrasing/index.ts';
import { normalizeLabel } from '../phrasing/label.ts';
import { classify, findTypeNameEntry } from '../phrasing/rules/index.ts';
import { LexiconResolver, MIN_CONFIDENCE } from '../resolve.ts';
import { resolveValueKind } from '../semantics.ts';
import { isSingleValued } from '../statistics.ts';
import { findMetadataReason } from './metadata-labels.ts';
import { findMonthLabels, holdsYears, inferNumberType, inferTextType, isNounSentence } from './value-types.ts';

const CONFIDENCE = { rule: 0.6, vague: 0.55, markedInverse: MIN_CONFIDENCE, obscure: 0.2 };
/** "LHR" or "GB-ENG". */
const CODE = /^[A-Z][A-Z\d-]{1,7}$/;
const MIN_CODE_SHARE = 0.9;
export const NEEDS_UNIT: RegExp =
  /length|height|width|depth|elevation|altitude|diameter|radius|distance|mass$|weight|duration|area|volume|speed|point$|period|capacity|time$|size$/;
/** Measures for which 0 stands for "not known". */
const NEVER_ZERO =
  /diameter|radius|height|length|width|mass|weight|period|duration|area|volume|lifespan|density|runtime|budget|year|size/i;
const END_OF_LIFE = /\b(death|died|burial|dissolved|dissolution)\b/;

interface RuleInput {
  predicate: PredicateSummary;
  /** The label that a stronger source gave, or else the source's own. */
  rawLabel: string;
  usage: Usage;
}

/** A stronger source's label, value type and class nouns replace those in `summary`. */
export function createRuleInputs(summary: SchemaSummary, prior: Annotations): RuleInput[] {
  const nouns = new Map(summary.classes.map(({ iri, noun }) => [iri, noun]));
  const getNoun = (iri = ''): Noun | undefined => {
    const noun = prior.types?.[iri]?.noun ?? prior.tables?.[iri]?.noun ?? nouns.get(iri);
    return noun ? toNoun(noun) : undefined;
  };
  return summary.predicates.map((predicate) => {
    const { iri, valueKind, factCount } = predicate;
    const stated = prior.predicates?.[iri];
    const rawLabel = stated?.label ?? (predicate.label || getLocalName(iri) || 'link');
    const valueType = stated?.valueType ?? (holdsYears(rawLabel, predicate) ? 'year' : undefined);
    const usage = {
      values: resolveValueKind(valueKind, valueType),
      subjectType: getNoun(predicate.subjectClass),
      objectType: getNoun(predicate.objectClass),
      areCodes: valueKind === 'text' && computeShare(predicate.values, (value) => CODE.test(value)) > MIN_CODE_SHARE,
      multiValued: !isSingleValued(factCount, predicate.subjectCount),
      sharesObjects: !isSingleValued(factCount, predicate.objectCount),
    };
    return { predicate, rawLabel, usage };
  });
}

/** The wording that a label suggests. */
export function inferEntry({ rawLabel, usage }: Omit<RuleInput, 'predicate'>): {
  entry: PredicateEntry & { label: string; says: string[] };
  confidence: number;
} {
  const { label, unit } = normalizeLabel(rawLabel, usage);
  const reading = classify(label.split(' '), { ...usage, isUpperCase: rawLabel === rawLabel.toUpperCase() });
  const curated = findBuiltInEntry(label, usage, reading);
  const found = curated ?? findTypeNameEntry(label, usage) ?? reading;
  // A header such as "Pick #" must not be read as a placeholder.
  const says = found.says.map((sentence) => sentence.replace(/(?<= )#(?![XY][#:]) ?/g, 'number '));
  const [plain, most, , least] = found.scale?.split(' ') ?? [];
  const noun = extractRelationalNoun(reading.says[0]);
  let confidence = curated ? CURATED_CONFIDENCE : CONFIDENCE.rule;
  if (/\b(inverse|inv|reverse|rev)\b/.test(label)) confidence = CONFIDENCE.markedInverse;
  if (!curated && says.some((sentence) => / (features|associated) /.test(sentence))) confidence = CONFIDENCE.vague;
  if (!curated && reading.isObscure) confidence = CONFIDENCE.obscure;
  const entry = {
    label,
    says,
    subject: found.subject,
    object: found.object,
    noun: noun && !FUNCTION_WORDS.has(toNoun(noun).head) ? noun : undefined,
    objectRole: found.role ?? reading.role,
    adjectives: plain ? { plain, most, least } : undefined,
    symmetric: found.symmetric,
    unit,
    valueType: usage.values === 'number' ? inferNumberType(label, says, found.nominal) : undefined,
  };
  return { entry, confidence };
}

function annotatePredicate(input: RuleInput, isLabelled: boolean): NonNullable<Annotations['predicates']>[string] {
  const { predicate, usage } = input;
  const { entry, confidence } = inferEntry(input);
  const { label, says, object } = entry;
  let valueType: ValueType | undefined = entry.valueType;
  if (usage.values === 'time') valueType = 'date';
  else if (usage.values === 'text') valueType = inferTextType(label, says, predicate);
  const skipReason = findMetadataReason(label, predicate);
  const lacksUnit = valueType === 'quantity' && !entry.unit && NEEDS_UNIT.test(label);
  const hasOpenInverse = !!object && /^(place|group)$/.test(toNoun(object).category) && !isNounSentence(says[0]);
  const openCardinality = usage.multiValued ? 'many-to-many' : 'many-to-one';
  const annotation: PredicateEntry = {
    ...entry,
    valueType,
    role: skipReason ? 'skip' : lacksUnit ? 'answer' : 'clue',
    skipReason,
    cardinality: hasOpenInverse ? openCardinality : undefined,
    nullValues: usage.values === 'number' && NEVER_ZERO.test(label) ? ['0'] : undefined,
    valueLabels: findMonthLabels(label, predicate),
    marksEnd: END_OF_LIFE.test(label) || undefined,
  };
  const confidences = Object.fromEntries(Object.keys(annotation).map((field) => [field, CONFIDENCE.rule]));
  return { ...annotation, confidence: { ...confidences, says: isLabelled ? confidence : 0 } };
}

export const ruleAnnotator: SchemaAnnotator = {
  name: 'rules',
  source: 'rules',
  annotate(summary, { prior }) {
    const entries = createRuleInputs(summary, prior).map((input) => {
      const { iri, label } = input.predicate;
      const annotation = annotatePredicate(input, !!(label || prior.predicates?.[iri]?.label));
      // A measure whose unit a stronger source supplies can be stated in a question.
      const hasUnit = annotation.role === 'answer' && prior.predicates?.[iri]?.unit;
      return [iri, hasUnit ? { ...annotation, role: 'clue' } : annotation];
    });
    return { lang: 'en', predicates: Object.fromEntries(entries) };
  },
};

/** The phrasing of a predicate that is known only by its label, as in a benchmark's subgraph. */
export function inferPhrasing(rawLabel: string, usage: Usage, userEntry: PredicateEntry = {}): Phrasing {
  const { entry, confidence } = inferEntry({ rawLabel: userEntry.label ?? rawLabel, usage });
  const resolver = new LexiconResolver(
    [
      { name: 'lexicon', source: 'user', predicates: { entry: userEntry } },
      { name: 'rules', source: 'rules', predicates: { entry: { ...entry, confidence: { says: confidence } } } },
    ],
    'en',
  );
  return createPhrasing(resolver.resolvePredicate('entry'), usage.values, rawLabel);
}
