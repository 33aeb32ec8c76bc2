import type { PredicateSummary, SchemaSummary, ValueKind } from '../../src/schema/annotator.ts';
import { getValueShape } from '../../src/schema/annotators/embedded/inputs.ts';
import type { LabelledColumn, LabelledSource } from './read-labels.ts';

const CLASS_IRI = 'class';

function inferValueKind({ values, type }: LabelledColumn, isTable: boolean): ValueKind {
  const shape = type === 'boolean' ? type : getValueShape(values);
  if (shape === 'name' || shape === 'text')
    return isTable || !/person|place|organization|entity/.test(type) ? 'text' : 'entity';
  return shape === 'date' ? 'time' : shape;
}

/** The summary that a reader would give of a labelled source. A column's index is its IRI. */
export function createSummary({ name, noun, isTable, columns }: LabelledSource): SchemaSummary {
  const predicates = columns.map((column, index): PredicateSummary => {
    const { header, values, subjects } = column;
    const valueKind = inferValueKind(column, isTable);
    const numbers = values.map((value) => Number(value.replace(/[^\d.-]/g, '')));
    const range = {
      min: Math.min(...numbers),
      max: Math.max(...numbers),
      areIntegers: numbers.every(Number.isInteger),
    };
    return {
      iri: String(index),
      key: header,
      label: header,
      valueKind,
      subjectClass: CLASS_IRI,
      factCount: values.length,
      subjectCount: values.length,
      objectCount: new Set(values).size,
      chainedShare: 0,
      isWithheld: false,
      range: valueKind === 'number' ? range : undefined,
      values,
      samples: values.map((object, row) => ({ subject: subjects[row] ?? '', object })),
    };
  });
  const iris = predicates.map(({ iri }) => iri);
  const values = Object.fromEntries(predicates.map(({ iri, values }) => [iri, values[0]]));
  const samples = [{ name: predicates.find(({ samples }) => samples[0].subject)?.samples[0].subject ?? '', values }];
  const rowClass = { iri: CLASS_IRI, key: name, label: noun, noun, isTable, memberCount: 3, predicates: iris, samples };
  return { lang: 'en', classes: [rowClass], predicates };
}
