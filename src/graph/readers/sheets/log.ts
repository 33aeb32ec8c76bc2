import type { GraphBuilder, TableReport } from '../../store/index.ts';
import { formatExamples } from '../statistics.ts';

const PREVIEW_ROWS = 5;
const MAX_PREVIEW_LENGTH = 80;
const MAX_LISTED_ROWS = 100;

/** Records how one table is read, in its report and in the graph's notes. */
export class TableLog {
  readonly report: TableReport;
  private readonly builder: GraphBuilder;
  private readonly label: string;

  constructor(builder: GraphBuilder, fields: Pick<TableReport, 'source' | 'title' | 'headerRows'>, label: string) {
    this.builder = builder;
    this.label = label;
    this.report = { ...fields, columns: [], rowCount: 0, preview: [], changes: [], skipped: [] };
    builder.tableReports.push(this.report);
  }

  setContent(header: string[], body: string[][], rowCount: number): void {
    const preview = body
      .slice(0, PREVIEW_ROWS)
      .map((cells) =>
        cells.map((text) =>
          text.length > MAX_PREVIEW_LENGTH ? `${text.slice(0, MAX_PREVIEW_LENGTH).toWellFormed()}…` : text,
        ),
      );
    Object.assign(this.report, { columns: header, preview, rowCount });
  }

  /** `change` is a clause in the past tense, such as `filled down "region"`. */
  addChange(change: string): void {
    this.report.changes.push(change);
    this.builder.notes.push(`${this.label}: ${change}.`);
  }

  /** Adds to the report only. `reason` is a plural noun phrase, such as "footnotes". */
  reportSkippedRows(reason: string, rows: number[]): void {
    if (rows.length > 0)
      this.report.skipped.push({ reason, rows: rows.slice(0, MAX_LISTED_ROWS), rowCount: rows.length });
  }

  addSkippedRows(reason: string, rows: number[]): void {
    this.reportSkippedRows(reason, rows);
    if (rows.length > 0) this.builder.notes.push(`${this.label}: skipped ${reason}: row ${formatExamples(rows)}.`);
  }
}
