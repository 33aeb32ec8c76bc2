import { toSingleLine } from '../../export/index.ts';
import type { GateRun } from '../gate.ts';
import type { Scores } from '../scores.ts';
import { formatActual, formatExpected, formatInterval, listSections } from './labels.ts';

type Column = [heading: string, getCell: (scores: Scores) => number | string | undefined];

const MAX_PREDICATES = 10;
const MAX_LISTED_CHANGES = 20;
const MAX_NAME_WIDTH = 24;

const ANSWER_COLUMNS: Column[] = [
  ['questions', ({ questions }) => String(questions)],
  ['accuracy', ({ accuracy }) => accuracy],
  ['95% CI', ({ intervals }) => formatInterval(intervals.accuracy)],
  ['abstention', ({ abstention }) => abstention],
  ['hallucination', ({ hallucination }) => hallucination],
  ['exact', ({ exactMatch }) => exactMatch],
  ['F1', ({ f1 }) => f1],
  ['contains', ({ contains }) => contains],
];
const RETRIEVAL_COLUMNS: Column[] = [
  ['recall', ({ retrieval }) => retrieval?.recall],
  ['recall@5', ({ retrieval }) => retrieval?.recallAt[5]],
  ['MRR', ({ retrieval }) => retrieval?.mrr],
];

function formatTable({ report }: GateRun): string {
  const columns = report.overall.retrieval ? [...ANSWER_COLUMNS, ...RETRIEVAL_COLUMNS] : ANSWER_COLUMNS;
  const sections = listSections(report, MAX_PREDICATES);
  const nameWidth = Math.min(
    MAX_NAME_WIDTH,
    Math.max(...sections.flatMap(({ rows }) => rows.map(([name]) => name.length))),
  );
  const formatLine = (name: string, cells: string[]): string => {
    const padded = cells.map((cell, index) => cell.padStart(Math.max(columns[index][0].length, 5) + 2));
    return `${toSingleLine(name).slice(0, nameWidth).padEnd(nameWidth)}${padded.join('')}\n`;
  };
  const formatRow = ([name, scores]: [string, Scores]): string =>
    formatLine(
      name,
      columns
        .map(([, getCell]) => getCell(scores) ?? '-')
        .map((cell) => (typeof cell === 'number' ? cell.toFixed(1) : cell)),
    );
  const header = formatLine(
    '',
    columns.map(([heading]) => heading),
  );
  return [
    header + formatRow(['all', report.overall]),
    ...sections.map(({ rows }) => rows.map(formatRow).join('')),
  ].join('\n');
}

function formatChanges(title: string, ids: string[], { results }: GateRun): string[] {
  if (ids.length === 0) return [];
  const listed = new Set(ids.slice(0, MAX_LISTED_CHANGES));
  const entries = results
    .filter(({ question }) => listed.has(question.id))
    .map((graded) => {
      const { id, question } = graded.question;
      const lines = [`${id}  ${question}`, `expected: ${formatExpected(graded)}`, `reply:    ${formatActual(graded)}`];
      return `  ${lines.map(toSingleLine).join('\n    ')}\n`;
    });
  const omitted = ids.length > listed.size ? `  and ${ids.length - listed.size} more, which --json lists\n` : '';
  return [`${title} (${ids.length}):\n${entries.join('')}${omitted}`];
}

/** The report for a terminal. */
export function formatReport(run: GateRun): string {
  const { baseline, gates, latencyMs } = run.report;
  return [
    formatTable(run),
    ...(latencyMs ? [`Latency: median ${latencyMs.median} ms, 95th percentile ${latencyMs.p95} ms\n`] : []),
    ...formatChanges('Newly passing', baseline?.newlyPassing ?? [], run),
    ...formatChanges('Newly failing', baseline?.newlyFailing ?? [], run),
    ...gates.map(({ name, passed, message }) => `${passed ? 'PASS' : 'FAIL'} ${name}: ${message}\n`),
  ].join('\n');
}
