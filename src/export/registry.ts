import { InputError } from '../common/index.ts';

export interface FormatInfo {
  /** The usual ending of a file's name, with its dot. */
  extension: string;
  mediaType: string;
  description: string;
  /** Unfit for a terminal. */
  binary?: boolean;
  /** More questions can be added to the end of a file: see `ExportOptions.continued`. */
  appendable?: boolean;
  /** It carries the text of gold passages: see `ExportOptions.getPassage`. */
  hasPassages?: boolean;
  maxQuestions?: number;
}

export const FORMATS = [
  'jsonl',
  'csv',
  'text',
  'html',
  'docx',
  'xlsx',
  'moodle',
  'gift',
  'qti',
  'canvas',
  'kahoot',
  'anki',
  'qald',
  'ragas',
  'promptfoo',
  'deepeval',
  'inspect',
  'chat',
  'parquet',
] as const;
export type Format = (typeof FORMATS)[number];

const JSON_LINES = { mediaType: 'application/x-ndjson', appendable: true };
const WORKBOOK = 'application/vnd.openxmlformats-officedocument.spreadsheetml.sheet';
const PLAIN_TEXT = 'text/plain; charset=utf-8';

/** Each format's extension, media type and description. */
export const FORMAT_INFO: Record<Format, FormatInfo> = {
  jsonl: { extension: '.jsonl', ...JSON_LINES, description: 'JSON Lines' },
  csv: { extension: '.csv', mediaType: 'text/csv; charset=utf-8', description: 'CSV', appendable: true },
  text: { extension: '.txt', mediaType: PLAIN_TEXT, description: 'Plain text' },
  html: { extension: '.html', mediaType: 'text/html; charset=utf-8', description: 'Printable quiz' },
  docx: {
    extension: '.docx',
    mediaType: 'application/vnd.openxmlformats-officedocument.wordprocessingml.document',
    description: 'Word document',
    binary: true,
    maxQuestions: 5000,
  },
  xlsx: {
    extension: '.xlsx',
    mediaType: WORKBOOK,
    description: 'Excel workbook',
    binary: true,
    // The workbook is built in memory.
    maxQuestions: 100_000,
  },
  moodle: { extension: '.xml', mediaType: 'application/xml', description: 'Moodle XML' },
  gift: { extension: '.gift', mediaType: PLAIN_TEXT, description: 'Moodle GIFT', appendable: true },
  qti: {
    extension: '.zip',
    mediaType: 'application/zip',
    description: 'QTI 2.1 package',
    binary: true,
    // A zip without the 64-bit extension lists at most 65,535 files.
    maxQuestions: 65_000,
  },
  canvas: {
    extension: '.canvas.zip',
    mediaType: 'application/zip',
    description: 'Canvas quiz',
    binary: true,
    maxQuestions: 65_000,
  },
  kahoot: {
    extension: '.kahoot.xlsx',
    mediaType: WORKBOOK,
    description: 'Kahoot spreadsheet',
    binary: true,
    maxQuestions: 100_000,
  },
  anki: { extension: '.anki.txt', mediaType: PLAIN_TEXT, description: 'Anki cards', appendable: true },
  qald: { extension: '.json', mediaType: 'application/json', description: 'QALD JSON' },
  ragas: { extension: '.ragas.jsonl', ...JSON_LINES, description: 'Ragas test set', hasPassages: true },
  promptfoo: {
    extension: '.promptfoo.jsonl',
    ...JSON_LINES,
    description: 'promptfoo tests',
    hasPassages: true,
    appendable: false,
  },
  deepeval: { extension: '.deepeval.jsonl', ...JSON_LINES, description: 'DeepEval goldens', hasPassages: true },
  inspect: { extension: '.inspect.jsonl', ...JSON_LINES, description: 'Inspect AI samples', hasPassages: true },
  chat: { extension: '.chat.jsonl', ...JSON_LINES, description: 'Chat JSON Lines, for fine-tuning' },
  parquet: { extension: '.parquet', mediaType: 'application/vnd.apache.parquet', description: 'Parquet', binary: true },
};

/** Refuses a format that is unknown, or that cannot hold this many questions. */
export function checkFormat(format: Format, count = 0): void {
  if (!FORMATS.includes(format)) throw new InputError(`Unknown format "${format}". Use one of: ${FORMATS.join(', ')}.`);
  const { maxQuestions = Infinity } = FORMAT_INFO[format];
  if (count <= maxQuestions) return;
  throw new InputError(
    `The ${format} format holds at most ${maxQuestions.toLocaleString('en')} questions. Split the set, or use CSV or Parquet.`,
  );
}

/** Longest first, so that `.ragas.jsonl` wins over `.jsonl`. */
const ENDINGS = [
  ...FORMATS.map((format): [string, Format] => [FORMAT_INFO[format].extension, format]),
  ...Object.entries<Format>({ '.ndjson': 'jsonl', '.htm': 'html', '.gift.txt': 'gift', '.anki': 'anki' }),
].sort(([a], [b]) => b.length - a.length);

export function matchEnding(path: string): [ending: string, format: Format] | undefined {
  return ENDINGS.find(([ending]) => path.toLowerCase().endsWith(ending));
}

export function formatForPath(path: string): Format | undefined {
  return matchEnding(path)?.[1];
}
