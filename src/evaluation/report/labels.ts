// Text that the report formats share.
import { formatAllAnswers } from '../../export/index.ts';
import type { Graded } from '../grade.ts';
import type { GradeReport, Scores } from '../scores.ts';

export interface Section {
  title: string;
  rows: [name: string, scores: Scores][];
}

const MAX_REPLY_SHOWN = 500;

/** The report's breakdowns. Predicates are sorted by the upper bound of their accuracy, so sure weaknesses lead. */
export function listSections({ byLevel, byHops, byShape, byPredicate }: GradeReport, maxPredicates: number): Section[] {
  const predicates = Object.entries(byPredicate).sort(
    ([, a], [, b]) => a.intervals.accuracy[1] - b.intervals.accuracy[1],
  );
  const sections: Section[] = [
    { title: 'Level', rows: Object.entries(byLevel) },
    {
      title: 'Hops',
      rows: Object.entries(byHops).map(([hops, scores]) => [hops === '1' ? '1 hop' : `${hops} hops`, scores]),
    },
    { title: 'Shape', rows: Object.entries(byShape) },
    {
      title: predicates.length > maxPredicates ? 'Weakest predicates' : 'Predicate',
      rows: predicates.slice(0, maxPredicates),
    },
  ];
  return sections.filter(({ rows }) => rows.length > 0);
}

export function formatInterval([low, high]: [number, number]): string {
  return `${low.toFixed(0)}-${high.toFixed(0)}`;
}

export function formatExpected({ question }: Graded): string {
  return formatAllAnswers(question);
}

export function formatActual({ reply, queryResult }: Graded): string {
  if (!reply || reply.error) return reply ? `(error: ${reply.error})` : '(no reply)';
  const truncate = (text: string): string =>
    text.length > MAX_REPLY_SHOWN ? `${text.slice(0, MAX_REPLY_SHOWN)}…` : text;
  const text = truncate(typeof reply.answer === 'string' ? reply.answer : JSON.stringify(reply.answer)) || '(empty)';
  if (!queryResult) return text;
  return `${text} => ${truncate(queryResult.error ?? JSON.stringify(queryResult.rows))}`;
}
