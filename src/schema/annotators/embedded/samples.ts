// The model's inputs for the parts of a schema summary.
import { isNullMarker } from '../../../common/index.ts';
import type { ClassSummary, PredicateSummary } from '../../annotator.ts';
import { type ColumnSample, selectSiblings, type TableSample } from './inputs.ts';

const MAX_VALUES = 3;

/** What questions call the subjects of a class. For an observation, that is the observed entity. */
export interface SubjectSample {
  noun?: string;
  name?: string;
}

/** `headers` maps each predicate's IRI to its label. */
export function createColumnSample(
  predicate: PredicateSummary,
  subjectClass: ClassSummary | undefined,
  subject: SubjectSample,
  headers: Map<string, string>,
): ColumnSample {
  // A zero often stands for a missing value.
  const facts = predicate.samples.filter(({ object }) => object && object !== '0' && !isNullMarker(object));
  const values = [...new Set([...facts.map(({ object }) => object), ...predicate.values.filter(Boolean)])];
  const columns = subjectClass?.isTable ? subjectClass.predicates : [];
  return {
    header: headers.get(predicate.iri) ?? '',
    values: values.slice(0, MAX_VALUES),
    noun: subject.noun,
    // A row with no name is known by its first column.
    subject: subject.name || facts[0]?.subject || subjectClass?.samples[0]?.values[columns[0]],
    siblings: selectSiblings(columns, columns.indexOf(predicate.iri)).map((iri) => headers.get(iri) ?? ''),
  };
}

export function createTableSample(rowClass: ClassSummary, headers: Map<string, string>): TableSample {
  const { label, noun, table, predicates, samples } = rowClass;
  const [row] = samples;
  const columns = predicates.map((iri) => ({ header: headers.get(iri) ?? '', values: [row?.values[iri] ?? ''] }));
  const nameColumns = row?.name && table?.hasNames !== false ? [{ header: noun ?? 'name', values: [row.name] }] : [];
  return { name: table?.title ?? label, nameHeader: nameColumns[0]?.header, columns: [...nameColumns, ...columns] };
}
