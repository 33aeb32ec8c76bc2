// Reads queries from the files that search logs come in: plain lines, tables and JSON Lines.
import Papa from 'papaparse';
import { InputError, parseJsonLine, readText } from '../../common/index.ts';

/** Such as "Top queries", "search_term" and "q", once spaced and in lower case. */
const QUERY_HEADING =
  /^(?:top |user |search |site search |seed )?(?:quer(?:y|ies)|questions?|search(?:es)?|terms?|keywords?|phrases?|q)(?: text| string)?$/;
/** The column of an aggregated log that says how often a query was asked. */
const COUNT_HEADING =
  /^(?:total |number of )?(?:unique |search |query )?(?:count|searches|frequency|freq|volume|impressions|occurrences|times asked)$/;
const ROWS_BEFORE_HEADING = 10;
const ROWS_SAMPLED = 1000;

export type QueryCount = [query: string, count: number];

function normalizeHeading(text: string): string {
  return text
    .replace(/(?<=[a-z])(?=[A-Z])|[_.-]/g, ' ')
    .trim()
    .toLowerCase();
}

const isQueryHeading = (text: string): boolean => QUERY_HEADING.test(normalizeHeading(text));
const isCountHeading = (text: string): boolean => COUNT_HEADING.test(normalizeHeading(text));

/** "Searches" heads the queries only if no other column does. Returns -1 if there is none. */
function findQueryColumn(headings: string[]): number {
  const column = headings.findIndex((heading) => isQueryHeading(heading) && !isCountHeading(heading));
  return column < 0 ? headings.findIndex(isQueryHeading) : column;
}

/** A cell that is no positive integer counts as 1. */
function parseCount(cell: unknown): number {
  const count = Number(String(cell).replace(/[,.\s](?=\d{3}\b)/g, ''));
  return Number.isSafeInteger(count) && count > 0 ? count : 1;
}

function extractQuery(record: unknown, location: string): QueryCount {
  if (typeof record === 'string') return [record, 1];
  const fields = Object.entries(record ?? {});
  const field = fields[findQueryColumn(fields.map(([name]) => name))] ?? fields.find(([name]) => name === 'text');
  if (!field) throw new InputError(`${location}: expected a field named "query" or "question"`);
  const countField = fields.find((other) => other !== field && isCountHeading(other[0]));
  return [typeof field[1] === 'string' ? field[1] : '', parseCount(countField?.[1])];
}

function parseJson(text: string, location: string): unknown {
  try {
    return JSON.parse(text);
  } catch (cause) {
    throw new InputError(`${location}: not valid JSON (${(cause as Error).message})`, { cause });
  }
}

function parseJsonQueries(text: string, path: string): QueryCount[] {
  if (text.trimStart().startsWith('[')) {
    return (parseJson(text, path) as unknown[]).map((record, i) => extractQuery(record, `${path}, item ${i + 1}`));
  }
  return text.split('\n').flatMap((line, i) => {
    const location = `${path}, line ${i + 1}`;
    return line.trim() ? [extractQuery(parseJsonLine(line, location), location)] : [];
  });
}

/** Without a heading, the queries are the column with the most plain words. Ids, times and lists have few. */
function findTextColumn(rows: string[][]): number {
  const words: number[] = [];
  for (const row of rows.slice(0, ROWS_SAMPLED)) {
    for (const [column, cell] of row.entries()) {
      words[column] = (words[column] ?? 0) + (cell.match(/(?<=^|\s)\p{L}+(?=[\s?]|$)/gu)?.length ?? 0);
    }
  }
  return words.indexOf(words.reduce((most, count) => Math.max(most, count), 0));
}

function extractRowQueries(rows: string[][]): QueryCount[] {
  const width = Math.max(...rows.slice(0, ROWS_SAMPLED).map((row) => row.length));
  // In a plain list, a line that says "questions" is a heading only at the very top.
  const top = rows.slice(0, width > 1 ? ROWS_BEFORE_HEADING : 1);
  const heading = top.findIndex((row) => row.length >= Math.min(width, 2) && row.some(isQueryHeading));
  const column = heading < 0 ? findTextColumn(rows) : findQueryColumn(rows[heading]);
  const countColumn = rows[heading]?.findIndex((text, index) => index !== column && isCountHeading(text));
  return rows
    .slice(heading + 1)
    .map((row) => [row[column] ?? (heading < 0 && row.length === 1 ? row[0] : ''), parseCount(row[countColumn])]);
}

function parseCsvRows(text: string, path: string): string[][] {
  const { data, errors } = Papa.parse<string[]>(text.replace(/^sep=.\n/i, ''), { skipEmptyLines: 'greedy' });
  const broken = errors.find(({ type }) => type === 'Quotes');
  if (!broken) return data;
  throw new InputError(`${path}, row ${(broken.row ?? 0) + 1}: ${broken.message}. Double each quote inside a cell`);
}

/** Queries often hold a stray quote, so only a cell that is quoted from end to end is unquoted. */
function parseTabRows(text: string): string[][] {
  const unquote = (cell: string): string =>
    /^".*"$/.test(cell) && !cell.slice(1, -1).replaceAll('""', '').includes('"')
      ? cell.slice(1, -1).replaceAll('""', '"')
      : cell;
  return text
    .split('\n')
    .filter((line) => line.trim())
    .map((line) => line.split('\t').map(unquote));
}

/** Whether the commas of a CSV file belong to its queries: below a lone heading, or as punctuation with no heading. */
function isOneColumn(text: string): boolean {
  const lines = text.split('\n', ROWS_SAMPLED).filter((line) => line.trim());
  const hasHeading = (line: string): boolean =>
    line
      .replaceAll('"', '')
      .split(/[,;\t]/)
      .some(isQueryHeading);
  const [first = '', ...rest] = lines.slice(0, ROWS_BEFORE_HEADING);
  if (rest.some(hasHeading)) return false;
  if (hasHeading(first)) return isQueryHeading(first.replaceAll('"', ''));
  // In a table, most lines have a delimiter that no space follows.
  return 2 * lines.filter((line) => /[,;|\t](?! )/.test(line)).length <= lines.length;
}

/** The rows of one file, in its order, each with its value in a count column or else 1. */
export async function readQueryCounts(path: string): Promise<QueryCount[]> {
  const text = (await readText(path)).replace(/\r\n?/g, '\n');
  if (text.includes('\0')) throw new InputError(`${path}: this is not UTF-8 text. Save it as UTF-8 text or CSV`);
  const isCsv = /\.csv(\.gz)?$/i.test(path) && !isOneColumn(text);
  const rows = /^\s*(?:\{\s*"|\[\s*["{])/.test(text)
    ? parseJsonQueries(text, path)
    : extractRowQueries(isCsv ? parseCsvRows(text, path) : parseTabRows(text));
  const queries = rows.map(([query, count]): QueryCount => [query.trim(), count]).filter(([query]) => query);
  if (queries.length === 0)
    throw new InputError(`${path}: found no queries. Give one a line, or a column named "query"`);
  return queries;
}

export async function readQueries(path: string): Promise<string[]> {
  return (await readQueryCounts(path)).map(([query]) => query);
}
