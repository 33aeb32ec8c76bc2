// Reads a system's replies from JSON Lines, a JSON array or CSV.
import { InputError, parseJsonLine, readLineBlocks, splitLines } from '../common/index.ts';
import type { ReplyValue } from '../common/matcher/index.ts';

/** What a system said to one question, which `id` names, or else the text in `question`. */
export interface Reply {
  id?: string;
  question?: string;
  answer: ReplyValue;
  /** `answer` is a SPARQL or SQL query. A query in `answer` is also recognized without this. */
  isQuery?: boolean;
  /** What it retrieved, best first: passage ids, or names as in the question's `sources`. */
  passages?: string[];
  /** The same as `passages`. */
  sources?: string[];
  latencyMs?: number;
  /** The system failed to reply. */
  error?: string;
}

export const MAX_REPLY_LENGTH = 100_000;

/** Each field under the names that harnesses give it, in order of precedence. */
const ANSWER_FIELDS = ['reply', 'response', 'prediction', 'output', 'actual_output', 'answer', 'answers', 'rows'];
const QUERY_FIELDS = ['sql', 'sparql', 'query'];
const RETRIEVAL_FIELDS = ['passages', 'retrieved', 'retrieved_context_ids', 'sources'];

type JsonObject = Record<string, unknown>;

function isObject(value: unknown): value is JsonObject {
  return typeof value === 'object' && value !== null;
}

/** A scalar, or the text of an answer record, a SPARQL binding or a passage. */
function parseCell(value: unknown, field: string, keys = ['label', 'value']): string {
  const scalar = isObject(value) ? value[keys.find((key) => key in value) ?? ''] : (value ?? '');
  if (scalar !== undefined && !isObject(scalar) && String(scalar).length <= MAX_REPLY_LENGTH) return String(scalar);
  throw new InputError(`${field}: expected text of at most ${MAX_REPLY_LENGTH} characters, a list, or result rows`);
}

function parseAnswer(value: unknown): ReplyValue {
  if (!isObject(value)) return parseCell(value, 'answer');
  if (!Array.isArray(value)) {
    // The SPARQL 1.1 Query Results JSON Format.
    const result = value.boolean ?? (isObject(value.results) ? value.results.bindings : undefined);
    return result === undefined ? parseCell(value, 'answer') : parseAnswer(result);
  }
  const isRow = (item: unknown): item is JsonObject => isObject(item) && typeof item.label !== 'string';
  if (!value.some(isRow)) return value.map((item) => parseCell(item, 'answer'));
  return value.map((row) => (isRow(row) ? Object.values(row) : [row]).map((cell) => parseCell(cell, 'answer')));
}

/** Checks one reply record. Its question need not be named. */
export function parseReply(record: unknown): Reply {
  if (!isObject(record)) throw new InputError('expected an object with "id" and "answer"');
  const { id, question = record.user_input ?? record.input, latencyMs, error } = record;
  const answerField = ANSWER_FIELDS.find((name) => name in record);
  const field = answerField ?? QUERY_FIELDS.find((name) => name in record);
  if (!field && !error) throw new InputError('answer: the reply has no field "answer"');
  const retrieved = record[RETRIEVAL_FIELDS.find((name) => record[name] != null) ?? 'passages'] ?? undefined;
  if (retrieved !== undefined && !Array.isArray(retrieved)) throw new InputError('passages: expected a list of ids');
  const answer = field ? parseAnswer(record[field]) : '';
  return {
    id: id == null ? undefined : parseCell(id, 'id'),
    question: typeof question === 'string' ? question : undefined,
    answer,
    isQuery: (!answerField && answer !== '') || record.isQuery === true || undefined,
    passages: retrieved?.map((passage) => parseCell(passage, 'passages', ['id'])),
    latencyMs: typeof latencyMs === 'number' ? latencyMs : undefined,
    error: error && answer === '' ? String(error) : undefined,
  };
}

function parseLocatedReply(record: unknown, location: string): Reply {
  try {
    const reply = parseReply(record);
    if (reply.id || reply.question) return reply;
    throw new InputError('a reply needs its question\'s "id", or the text in "question"');
  } catch (error) {
    throw error instanceof InputError ? new InputError(`${location}: ${error.message}`) : error;
  }
}

function parseJsonArray(text: string, name: string): Reply[] {
  let records: unknown[];
  try {
    records = JSON.parse(text);
  } catch (error) {
    throw new InputError(`${name}: expected a JSON array of replies (${(error as Error).message})`);
  }
  return records.map((record, index) => parseLocatedReply(record, `${name}, item ${index + 1}`));
}

async function parseCsv(text: string, name: string): Promise<Reply[]> {
  const { default: Papa } = await import('papaparse');
  const { data, errors } = Papa.parse<JsonObject>(text, {
    header: true,
    skipEmptyLines: true,
    delimitersToGuess: [',', ';', '\t'],
    transformHeader: (header) => header.trim().toLowerCase(),
    transform: (cell, header) =>
      RETRIEVAL_FIELDS.includes(String(header)) ? (cell.match(/[^|\s"'[\],]+(?:, row \d+)?/g) ?? []) : cell,
  });
  const error = errors.find(({ type }) => type !== 'Delimiter');
  if (error) throw new InputError(`${name}, row ${(error.row ?? 0) + 2}: not valid CSV (${error.message})`);
  return data.map((record, index) => parseLocatedReply(record, `${name}, row ${index + 2}`));
}

/** Streams replies from JSON Lines, a JSON array or CSV, told apart by the first character; `-` is standard input. */
export async function* readReplies(path: string): AsyncGenerator<Reply> {
  const name = path === '-' ? 'standard input' : path;
  let firstCharacter: string | undefined;
  let text = '';
  for await (const block of readLineBlocks(name, path === '-' ? process.stdin : undefined)) {
    firstCharacter ??= block.bytes.toString().trimStart()[0];
    if (firstCharacter !== '{') {
      text += block.bytes.toString();
      continue;
    }
    for (const [index, line] of splitLines(block).entries()) {
      const location = `${name}, line ${block.firstLine + index}`;
      if (line.trim()) yield parseLocatedReply(parseJsonLine(line, location), location);
    }
  }
  if (firstCharacter === '[') yield* parseJsonArray(text, name);
  else if (firstCharacter !== '{') yield* await parseCsv(text, name);
}
