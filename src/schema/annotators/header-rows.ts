// Names the rows of a Spanish, German or French table that has no names, in the table's language.
import { capitalize, fold } from '../../common/english/index.ts';
import type { TableEntry } from '../../common/index.ts';
import type { ClassSummary, PredicateSummary } from '../annotator.ts';
import { holdsTimesOfDay } from '../rows/columns.ts';
import type { HeaderVocabulary } from './header-vocabulary.ts';

/** "année {année}" for a row for each year, and "terremoto del {fecha} a las {hora}" for events. Both start with the noun. */
export function nameDatedRows(
  { iri, table, memberCount }: ClassSummary,
  predicates: PredicateSummary[],
  noun: string | undefined,
  { year: yearNoun, occasion, formatEventName }: HeaderVocabulary,
): TableEntry {
  if (!table || table.hasNames) return { noun };
  const columns = predicates.filter(({ subjectClass }) => subjectClass === iri);
  const year = columns.find(({ label, objectCount }) => fold(label) === fold(yearNoun) && objectCount === memberCount);
  if (year) return { noun: capitalize(yearNoun), nameTemplate: `${yearNoun} {${year.key}}` };
  const date = columns.find(({ valueKind }) => valueKind === 'time');
  if (!noun || !date || !occasion.test(fold(noun))) return { noun };
  const clock = columns.find(({ values }) => values.length > 0 && holdsTimesOfDay(values));
  return { noun, nameTemplate: formatEventName(noun, `{${date.key}}`, clock && `{${clock.key}}`) };
}
