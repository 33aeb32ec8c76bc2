// Builds the request for a language model. A server, a chat window and an agent all receive the same text.
import type { ClassSummary, PredicateSummary, SchemaSummary } from '../../annotator.ts';
import { holdsAddresses } from '../../redaction.ts';
import { isSameLanguage } from '../../resolve.ts';
import { isSingleValued } from '../../statistics.ts';
import { DATA_NOTICE, INSTRUCTIONS } from './instructions.ts';

/** Those with the fewest facts are left to the other annotators. */
export const MAX_PROMPT_PREDICATES = 200;
const SAMPLE_COUNT = 3;
/** For a predicate whose values are not all listed. */
const VALUE_COUNT = 6;
/** A table's first columns usually identify its rows, so every request shows them. */
const CONTEXT_COLUMN_COUNT = 8;

/** The predicates to send, in the source's order. Of a secret, not even the header is sent. */
export function selectPredicates({ predicates }: SchemaSummary): PredicateSummary[] {
  const allowed = predicates.filter(({ isWithheld, label }) => !isWithheld || holdsAddresses(label));
  const largest = new Set(allowed.toSorted((a, b) => b.factCount - a.factCount).slice(0, MAX_PROMPT_PREDICATES));
  return allowed.filter((predicate) => largest.has(predicate));
}

function describeTable(table: ClassSummary, keys: Map<string, string>, requested: Set<string>): object {
  const columns = table.predicates.filter(
    (iri, index) => keys.has(iri) && (requested.has(iri) || index < CONTEXT_COLUMN_COUNT),
  );
  return {
    table: table.key,
    title: table.table?.title || undefined,
    file: table.source,
    rowCount: table.memberCount,
    rowKind: table.table?.rowKind,
    key: table.table?.key?.flatMap((iri) => keys.get(iri) ?? []),
    rowsHaveNames: table.table?.hasNames,
    sampleRows: table.samples.slice(0, SAMPLE_COUNT).map(({ name, values }) => ({
      name: name || undefined,
      ...Object.fromEntries(columns.map((iri) => [keys.get(iri), values[iri]])),
    })),
  };
}

function describeClass({ key, label, memberCount, samples }: ClassSummary): object {
  const sampleMembers = samples.slice(0, SAMPLE_COUNT).map(({ name }) => name);
  return { type: key, label: label === key ? undefined : label, memberCount, sampleMembers };
}

function describePredicate(predicate: PredicateSummary, classes: Map<string | undefined, ClassSummary>): object {
  const { key, label, range, values, samples, factCount, subjectCount, objectCount } = predicate;
  const owners = [...classes.values()].flatMap((type) => (type.predicates.includes(predicate.iri) ? type.key : []));
  return {
    predicate: key,
    label: label === key ? undefined : label,
    description: predicate.description,
    subjects: classes.get(predicate.subjectClass)?.key ?? (owners.length ? owners.slice(0, VALUE_COUNT) : undefined),
    objects: classes.get(predicate.objectClass)?.key,
    storedAs: predicate.valueKind,
    subjectCount,
    distinctValues: objectCount,
    severalPerSubject: !isSingleValued(factCount, subjectCount) || undefined,
    sampleRange: range && [range.min, range.max],
    values: values.length === objectCount ? values : values.slice(0, VALUE_COUNT),
    sampleFacts: samples.slice(0, SAMPLE_COUNT).map(({ subject, object }) => [subject || '(unnamed)', object]),
  };
}

function describeLanguage(lang: string): string {
  if (isSameLanguage(lang, 'en')) return 'Write in English, whatever the language of the headers.';
  const name = new Intl.DisplayNames('en', { type: 'language' }).of(lang);
  return `Write every noun, label, unit, nameTemplate and form in ${name}, and set "lang" to "${lang}". Field names and fixed values stay in English. Where a word would have to agree with the gender of a slot, prefer a wording that needs no agreement.`;
}

/** The request for `predicates`, by default all that may be sent. */
export function formatPrompt(summary: SchemaSummary, predicates = selectPredicates(summary)): string {
  const keys = new Map(selectPredicates(summary).map(({ iri, key }) => [iri, key]));
  const requested = new Set(predicates.map(({ iri }) => iri));
  const ends = new Set(predicates.flatMap(({ subjectClass, objectClass }) => [subjectClass, objectClass]));
  const classes = new Map<string | undefined, ClassSummary>(summary.classes.map((type) => [type.iri, type]));
  const relevant = summary.classes.filter(
    (type) => ends.has(type.iri) || type.predicates.some((iri) => requested.has(iri)),
  );
  const lines = [
    ...relevant.map((type) => (type.isTable ? describeTable(type, keys, requested) : describeClass(type))),
    ...predicates.map((predicate) => describePredicate(predicate, classes)),
  ].map((line) => JSON.stringify(line));
  const closing = `End of data. Reply with the JSON object, with all ${predicates.length} predicates. ${describeLanguage(summary.lang)}`;
  return `${[INSTRUCTIONS, DATA_NOTICE, lines.join('\n'), closing].join('\n\n')}\n`;
}

export function formatRetryPrompt(errors: string[]): string {
  return `These entries were missing or invalid:\n${errors.join('\n')}\n\nReply with a JSON object of the same shape that holds only these entries, complete and corrected.`;
}

/** What the request for `predicates` discloses, for the user. */
export function describeDisclosure(summary: SchemaSummary, predicates = selectPredicates(summary)): string {
  const withheld = summary.predicates.filter(({ isWithheld }) => isWithheld).map(({ label }) => label);
  const omittedCount = summary.predicates.filter(({ isWithheld }) => !isWithheld).length - MAX_PROMPT_PREDICATES;
  return [
    `the headers and a few sample values of ${predicates.length} ${predicates.length === 1 ? 'column' : 'columns'}`,
    withheld.length > 0 && `no values of ${withheld.join(', ')}`,
    omittedCount > 0 && `nothing of the ${omittedCount} with the fewest facts`,
  ]
    .filter(Boolean)
    .join('; ');
}
