// Compares the embedded annotator with the rules on the dev split of the labels.
// Usage: node scripts/annotator/evaluate.ts DATA_DIRECTORY
import { computeShare, type PredicateEntry } from '../../src/common/index.ts';
import type { Annotated } from '../../src/schema/annotator.ts';
import { embeddedAnnotator } from '../../src/schema/annotators/embedded/index.ts';
import { toValueType } from '../../src/schema/annotators/embedded/labels.ts';
import { ruleAnnotator } from '../../src/schema/annotators/rules.ts';
import { MIN_CONFIDENCE } from '../../src/schema/resolve.ts';
import { isDevSource, type LabelledColumn, readLabelledSources } from './read-labels.ts';
import { createSummary } from './summary.ts';

function isAsked(entry: Annotated<PredicateEntry> | undefined): boolean {
  const confidence = typeof entry?.confidence === 'object' ? entry.confidence.says : entry?.confidence;
  return entry?.role !== 'skip' && (confidence ?? 0) >= MIN_CONFIDENCE;
}

const isWorthAsking = ({ role }: LabelledColumn): boolean => role === 'clue' || role === 'answer';
const sources = readLabelledSources(process.argv[2]).filter(({ id }) => isDevSource(id));
const rows: Record<string, object> = {};
for (const annotator of [ruleAnnotator, embeddedAnnotator]) {
  const results: { column: LabelledColumn; entry?: Annotated<PredicateEntry> }[] = [];
  for (const source of sources) {
    const { predicates } = await annotator.annotate(createSummary(source), { prior: {} });
    for (const [index, column] of source.columns.entries())
      if (isWorthAsking(column) || column.role === 'skip') results.push({ column, entry: predicates?.[index] });
  }
  const asked = results.filter(({ entry }) => isAsked(entry));
  const correct = asked.filter(({ column }) => isWorthAsking(column));
  const clues = correct.filter(({ entry }) => entry?.role === 'clue' && entry.valueType !== 'boolean');
  const shares = {
    'asked and worth asking': correct.length / asked.length,
    'worth asking and asked': correct.length / results.filter(({ column }) => isWorthAsking(column)).length,
    'clues that are clues': computeShare(clues, ({ column }) => column.role === 'clue'),
    'value type': computeShare(
      correct,
      ({ column, entry }) =>
        entry?.valueType?.replace('year', 'date') === toValueType(column.type).replace('year', 'date'),
    ),
  };
  const percentages = Object.entries(shares).map(([name, share]) => [name, Math.round(100 * share)]);
  rows[annotator.name] = { columns: results.length, ...Object.fromEntries(percentages) };
}
console.table(rows);
