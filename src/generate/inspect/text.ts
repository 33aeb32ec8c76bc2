import { getLocalName } from '../../common/english/index.ts';
import type { TableReport } from '../../graph/index.ts';
import type { GraphReport, PredicateReport } from './report.ts';

const MAX_PREVIEW_WIDTH = 116;

const formatCount = (value: number): string => value.toLocaleString('en');

function formatPredicate(predicate: PredicateReport): string[] {
  const traits = [
    `${formatCount(predicate.facts)} facts`,
    predicate.values === 'entity' ? undefined : predicate.valueType,
    predicate.unit && `in ${predicate.unit}`,
    predicate.singleValued ? 'single-valued' : 'multi-valued',
    predicate.symmetric && 'symmetric',
    predicate.inverseOf.length > 0 && `inverse of ${predicate.inverseOf.join(', ')}`,
    predicate.role !== 'clue' && `role ${predicate.role}`,
    `${predicate.wording} wording`,
    predicate.confidence < 1 && `confidence ${predicate.confidence.toFixed(2)}`,
  ];
  const { sample } = predicate;
  return [
    `  ${predicate.label} (${traits.filter(Boolean).join(', ')})`,
    sample ? `      ${sample.question}  ${sample.answers.join('; ')}` : '      No one-hop question passed the checks.',
  ];
}

function describeTable({
  source,
  title,
  headerRows,
  columns,
  rowCount,
  preview,
  changes,
  skipped,
}: TableReport): string[] {
  const header = headerRows.length > 0 ? `header in row ${headerRows.join(', ')}` : 'no header';
  const formatRow = (cells: string[]): string =>
    `    ${cells.join(' | ').replaceAll('\n', ' ').slice(0, MAX_PREVIEW_WIDTH)}`;
  return [
    '',
    `Table ${source}${title ? ` ("${title}")` : ''}: ${rowCount.toLocaleString('en')} rows, ${header}`,
    ...[...(headerRows.length > 0 ? [columns] : []), ...preview].map(formatRow),
    ...changes.map((change) => `  Changed: ${change}.`),
    ...skipped.map(
      ({ reason, rows, rowCount: total }) =>
        `  Skipped ${reason}: row ${rows.join(', ')}${total > rows.length ? ` and ${total - rows.length} more` : ''}.`,
    ),
  ];
}

export function formatGraphReport(report: GraphReport): string {
  const names = report.namingPredicates.map(getLocalName).join(', ') || 'the IRIs';
  const formatTypes = (inferred: boolean): string =>
    report.types
      .filter((type) => type.inferred === inferred)
      .map((type) => `${type.noun} (${formatCount(type.count)})`)
      .join(', ');
  const skipped = report.predicates.filter((predicate) => predicate.skipped);
  const tableNotes = report.tables.flatMap(({ changes, skipped }) => [
    ...changes,
    ...skipped.map(({ reason }) => reason),
  ]);
  const notes = report.notes.filter((note) => !tableNotes.some((text) => note.includes(text)));
  const lines = [
    `${formatCount(report.triples)} triples about ${formatCount(report.entities)} entities, ${formatCount(report.named)} of them named.`,
    `Names: from ${names}, in "${report.language}".`,
    ...(formatTypes(false) ? [`Types: ${formatTypes(false)}`] : []),
    ...(formatTypes(true) ? [`Inferred types: ${formatTypes(true)}`] : []),
    '',
    'Asked about:',
    ...report.predicates.filter((predicate) => !predicate.skipped).flatMap(formatPredicate),
    ...(skipped.length
      ? [
          '',
          'Skipped:',
          ...skipped.map(({ label, facts, skipped: reason }) => `  ${label} (${formatCount(facts)} facts): ${reason}`),
        ]
      : []),
    ...report.tables.flatMap(describeTable),
    ...(notes.length ? ['', 'In reading:', ...notes.map((note) => `  ${note}`)] : []),
  ];
  return `${lines.join('\n')}\n`;
}
