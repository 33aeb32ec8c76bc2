// An exploration as spreadsheet tables.
import type { Labelled } from '../common/index.ts';
import { encodeTables, type Table, type TableFormat } from '../export/index.ts';
import { findGaps, type GroupStatus, groupQuestions, type QuestionGroup } from './gaps.ts';
import type { ExploredQuestion } from './record.ts';

const MAX_LISTED_WORDINGS = 20;
const MAX_CELL_LENGTH = 32_000;
const SHEET_NAMES: Record<GroupStatus, string> = { gap: 'Gaps', answered: 'Answered', 'off-topic': 'Off topic' };

function joinLabels(items: readonly Labelled[] = []): string {
  const text = items.map(({ label }) => label).join('; ');
  return text.length > MAX_CELL_LENGTH ? `${text.slice(0, MAX_CELL_LENGTH)}…` : text;
}

function createGroupTable(name: string, groups: QuestionGroup[]): Table {
  return {
    name,
    headings: ['question', 'count', 'status', 'answer', 'entities', 'wordings', 'other wordings'],
    rows: groups.map(({ question, count, status, answers, mentions, wordings }) => [
      question,
      count,
      status,
      joinLabels(answers),
      joinLabels(mentions),
      wordings.length,
      wordings
        .map((wording) => wording.question)
        .filter((text) => text !== question)
        .slice(0, MAX_LISTED_WORDINGS)
        .join(' | '),
    ]),
  };
}

/** One row for each group of paraphrases with `status`, or for all groups. A workbook of all also lists every wording. */
export function encodeReport(
  questions: readonly ExploredQuestion[],
  format: TableFormat,
  status?: GroupStatus,
): Promise<Buffer<ArrayBuffer>> {
  const groups = groupQuestions(questions);
  const createStatusTable = (selected: GroupStatus): Table =>
    createGroupTable(
      SHEET_NAMES[selected],
      groups.filter((group) => group.status === selected),
    );
  if (status) return encodeTables([createStatusTable(status)], format);
  if (format === 'csv') return encodeTables([createGroupTable('Questions', groups)], format);
  const entityTable: Table = {
    name: 'Gaps by entity',
    headings: ['entity', 'count', 'gaps', 'question'],
    rows: findGaps(questions).map((gap) => [
      gap.entity?.label ?? '',
      gap.count,
      gap.questions.length,
      gap.questions[0],
    ]),
  };
  const wordingTable: Table = {
    name: 'All wordings',
    headings: ['question', 'count', 'status', 'group'],
    rows: groups.flatMap((group) =>
      group.wordings.map(({ question, count }) => [question, count, group.status, group.question]),
    ),
  };
  return encodeTables(
    [
      createStatusTable('gap'),
      entityTable,
      createStatusTable('answered'),
      createStatusTable('off-topic'),
      wordingTable,
    ],
    format,
  );
}

/** One row for each question, with its scores. */
export function encodeQuestions(
  questions: readonly ExploredQuestion[],
  format: TableFormat,
): Promise<Buffer<ArrayBuffer>> {
  const headings = ['question', 'count', 'answer', 'entities', 'source', 'relevance', 'fluency', 'rejected'];
  const rows = questions.map(
    ({ question, found, count = Number(found), answers, mentions, source, relevance, fluency, rejected }) => [
      question,
      count,
      joinLabels(answers),
      joinLabels(mentions),
      source,
      relevance,
      fluency ?? '',
      rejected ?? '',
    ],
  );
  return encodeTables([{ name: 'Questions', headings, rows }], format);
}
