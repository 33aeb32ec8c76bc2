import type { Passage, Question } from '../common/index.ts';
import type { Paper } from './papers.ts';

export interface ExportOptions {
  /** Names the quiz, deck, category or data set, in the formats that have one. */
  title?: string;
  /** The output goes after an earlier part of the same file, so it has no header. Only for appendable formats. */
  continued?: boolean;
  /** The first line of the file that is continued. CSV and Anki rows get its columns, which an older release may have written. */
  headerLine?: string;
  /** Supplies the text of gold passages. Without it, the formats that carry passages have only the facts' sentences. */
  getPassage?: (id: string) => Passage | undefined;
  /** Adds the letter to the title. B has the questions and options of A in another order. */
  paper?: Paper;
  /** For Anki: adds a reversed card for each question on one fact. */
  bothDirections?: boolean;
  /** Receives the questions that a platform's limits omit or change. Without it, an omission is an InputError. */
  onNote?: (message: string) => void;
}

export const DEFAULT_TITLE = 'Quiz';

/** Questions arrive in batches, since a step of an async loop costs more than writing a line. */
export type Batches = AsyncIterable<Question[]>;
export type Exporter = (batches: Batches, options: ExportOptions) => AsyncIterable<string | Uint8Array>;

/** The text of each question in turn. `index` counts from 0 across the batches. */
export async function* renderQuestions(
  batches: Batches,
  render: (question: Question, index: number) => string,
): AsyncGenerator<string> {
  let index = 0;
  for await (const batch of batches) yield batch.map((question) => render(question, index++)).join('');
}

export function createJsonLinesExporter(
  createRecord: (question: Question, options: ExportOptions) => unknown,
): Exporter {
  return (batches, options) =>
    renderQuestions(batches, (question) => `${JSON.stringify(createRecord(question, options))}\n`);
}
