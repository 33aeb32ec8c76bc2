// Reads every form of question set into items, each with either a subgraph or the query that will find one.
import { basename } from 'node:path';
import * as z from 'zod';
import { type Example, InputError, parseJsonLine, readText } from '../../common/index.ts';
import { toExample } from './examples.ts';
import { isPathQuestion, parsePathQuestion } from './path-question.ts';
import { UnconvertibleError } from './unconvertible.ts';

export interface Item extends Omit<Example, 'subgraph'> {
  /** The file and line, or the file and record. */
  place: string;
  /** A subgraph, queries to try in turn, or why there is neither. */
  content: Example['subgraph'] | string[] | UnconvertibleError;
}

const LINES_SNIFFED = 10;

const id = z.union([z.string(), z.number()]).transform(String).nullish();
const text = z.string().nullish();
/** The fields of WebQuestionsSP, ComplexWebQuestions, QALD, LC-QuAD and of `querist generate`. */
const pairSchema = z.object({
  id,
  ID: id,
  QuestionId: id,
  uid: id,
  _id: id,
  question: z.union([text, z.array(z.object({ language: text, string: text }))]),
  RawQuestion: text,
  corrected_question: text,
  sparql: text,
  sparql_query: text,
  sparql_wikidata: text,
  query: z.union([text, z.object({ sparql: text }).transform(({ sparql }) => sparql)]),
  Parses: z.array(z.object({ Sparql: text })).nullish(),
  level: text,
  difficulty: z.object({ level: text }).optional().catch(undefined),
});

function parsePairItem(record: unknown, location: string, fallbackId: string, lang: string): Item {
  const { data: pair, error } = pairSchema.safeParse(record);
  if (!pair) {
    const { path, message } = error.issues[0];
    const content = new UnconvertibleError(
      'the record is not a question with its query',
      `${path.join('.')} ${message}`.trim(),
    );
    return { id: fallbackId, question: '', place: location, content };
  }
  const question = Array.isArray(pair.question)
    ? pair.question.find(({ language }) => language?.toLowerCase().split(/[-_]/)[0] === lang.toLowerCase())?.string
    : (pair.question ?? pair.RawQuestion ?? pair.corrected_question);
  const given = [pair.sparql, pair.sparql_query, pair.sparql_wikidata, pair.query];
  const queries = [...given, ...(pair.Parses ?? []).map(({ Sparql }) => Sparql)].flatMap(
    (query) => query?.trim() || [],
  );
  const level = (pair.level ?? pair.difficulty?.level)?.toLowerCase();
  return {
    id: pair.id ?? pair.ID ?? pair.QuestionId ?? pair.uid ?? pair._id ?? fallbackId,
    question: question?.replace(/\s+/g, ' ').trim() ?? '',
    ...(level && { level }),
    place: location,
    content: queries.length ? queries : new UnconvertibleError('the record has no SPARQL query'),
  };
}

function parseRecordItem(record: unknown, location: string, position: number, path: string, lang: string): Item {
  if (!(record instanceof Object && 'inGraph' in record))
    return parsePairItem(record, location, `${basename(path)}:${position + 1}`, lang);
  const { subgraph, ...rest } = toExample(record, location, position);
  return { ...rest, place: location, content: subgraph };
}

function parsePathItems(lines: string[], path: string): Item[] {
  return lines.flatMap((line, index): Item[] => {
    if (!line.trim()) return [];
    const item = { id: `${basename(path)}:${index + 1}`, place: `${path}, line ${index + 1}` };
    try {
      const { question, subgraph } = parsePathQuestion(line);
      return [{ ...item, question, content: subgraph }];
    } catch (error) {
      if (error instanceof UnconvertibleError) return [{ ...item, question: line.split('\t')[0], content: error }];
      throw error;
    }
  });
}

function parseJson(json: string): unknown {
  try {
    return JSON.parse(json);
  } catch (error) {
    return error;
  }
}

/** `lang` chooses among the translations in a QALD file. */
export async function readItems(path: string, lang = 'en'): Promise<Item[]> {
  const content = await readText(path);
  const lines = content.split(/\r\n?|\n/);
  const first = lines.find((line) => line.trim())?.trim();
  if (!first) return [];
  if (!/^(\{|\[\s*($|[{\]]))/.test(first)) {
    if (lines.slice(0, LINES_SNIFFED).some(isPathQuestion)) return parsePathItems(lines, path);
    throw new InputError(
      `${path}: expected JSON with questions and their SPARQL, examples, or PathQuestion's three columns.`,
    );
  }
  const whole = parseJson(content) as { questions?: unknown; Questions?: unknown };
  if (!(whole instanceof Error)) {
    const records = [whole.questions, whole.Questions, whole].find(Array.isArray) ?? [whole];
    return records.map((record, index) => parseRecordItem(record, `${path}, record ${index + 1}`, index, path, lang));
  }
  if (first.startsWith('[') || first === '{') throw new InputError(`${path}: not valid JSON (${whole.message}).`);
  const items: Item[] = [];
  for (const [index, line] of lines.entries()) {
    if (!line.trim()) continue;
    const location = `${path}, line ${index + 1}`;
    items.push(parseRecordItem(parseJsonLine(line, location), location, items.length, path, lang));
  }
  return items;
}
