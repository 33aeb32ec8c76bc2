// The default annotator: a small encoder chooses among closed sets. assets/annotator/README.md is its model card.
import { toNoun } from '../../../common/english/index.ts';
import type { PredicateEntry } from '../../../common/index.ts';
import type { Annotated, Annotations, PredicateSummary, SchemaAnnotator } from '../../annotator.ts';
import { CURATED_CONFIDENCE } from '../../phrasing/index.ts';
import { resolveValueKind } from '../../semantics.ts';
import { findMetadataReason } from '../metadata-labels.ts';
import { createRuleInputs } from '../rules.ts';
import { analyzePredicate, type PredicateAnalysis } from './analysis.ts';
import { classifyColumn } from './model.ts';
import { createPredicateEntry, isClue, listAllowedUses } from './predicate-entry.ts';
import { createColumnSample, type SubjectSample } from './samples.ts';
import { createTableEntry } from './table-entry.ts';

/** A source with fewer askable predicates would give hardly any questions, so its thresholds are lowered. */
const MIN_ASKABLE_COUNT = 4;
const SMALL_SCHEMA_LENIENCY = 0.25;

/** A vocabulary's entry words a number or a date, but does not say whether it makes a good clue. */
function isBuiltInMeasure({ valueKind }: PredicateSummary, { confidence }: Annotated<PredicateEntry>): boolean {
  return confidence === CURATED_CONFIDENCE && (valueKind === 'number' || valueKind === 'time');
}

export const embeddedAnnotator: SchemaAnnotator = {
  name: 'embedded-2',
  source: 'embedded',
  isCacheable: true,
  annotate(summary, { prior, signal, onProgress }) {
    const inputs = createRuleInputs(summary, prior);
    const headers = new Map(inputs.map(({ predicate, rawLabel }) => [predicate.iri, rawLabel]));
    const objectClasses = new Map(summary.predicates.map(({ iri, objectClass }) => [iri, objectClass]));
    const classes = new Map(summary.classes.map((item) => [item.iri, item]));
    const tables = Object.fromEntries(
      summary.classes.filter(({ isTable }) => isTable).map((table) => [table.iri, createTableEntry(table, headers)]),
    );
    const getNoun = (iri = ''): string | undefined =>
      prior.types?.[iri]?.noun ?? prior.tables?.[iri]?.noun ?? tables[iri]?.noun ?? classes.get(iri)?.noun;
    const describeSubject = ({ iri, subjectClass }: PredicateSummary): SubjectSample => {
      const { table, samples = [] } = classes.get(subjectClass ?? '') ?? {};
      const observed = table?.rowKind === 'observation' ? table.key?.[0] : undefined;
      if (!observed || observed === iri) return { noun: getNoun(subjectClass) };
      return { noun: getNoun(objectClasses.get(observed)), name: samples[0]?.values[observed] };
    };

    const predicates: Annotations['predicates'] = {};
    const analyses: PredicateAnalysis[] = [];
    for (const [index, { predicate, rawLabel, usage }] of inputs.entries()) {
      signal?.throwIfAborted();
      onProgress?.('Annotating', index + 1, inputs.length);
      const stated = prior.predicates?.[predicate.iri];
      if (stated?.role === 'skip' || !(predicate.label || stated?.label) || findMetadataReason(rawLabel, predicate))
        continue;
      // Such a predicate is asked through the one that it inverts.
      if (/(^|[\s_])inverse($|[\s_])/i.test(rawLabel)) continue;
      const subject = describeSubject(predicate);
      const column = createColumnSample(predicate, classes.get(predicate.subjectClass ?? ''), subject, headers);
      const subjectType = subject.noun ? toNoun(subject.noun) : undefined;
      if (!stated?.says && !stated?.forms)
        analyses.push(analyzePredicate(predicate, column, { ...usage, subjectType }, stated));
      else if (isBuiltInMeasure(predicate, stated) && !isClue(classifyColumn(column), predicate))
        predicates[predicate.iri] = { role: 'answer' };
    }
    const isAskable = (analysis: PredicateAnalysis): boolean => listAllowedUses(analysis, 0).includes('forward');
    const askableCount =
      analyses.filter(isAskable).length +
      Object.values(prior.predicates ?? {}).filter(({ says, forms }) => says ?? forms).length;
    const leniency = askableCount < MIN_ASKABLE_COUNT ? SMALL_SCHEMA_LENIENCY : 0;
    for (const analysis of analyses) {
      const { iri, valueKind } = analysis.predicate;
      const entry = createPredicateEntry(analysis, leniency);
      const statedType = prior.predicates?.[iri]?.valueType ?? entry.valueType;
      // A wording for another kind of value than the lexicon states is left to the rules.
      if (resolveValueKind(valueKind, statedType) === resolveValueKind(valueKind, entry.valueType))
        predicates[iri] = entry;
    }
    return { lang: 'en', tables, predicates };
  },
};
