// Parses the files that labels/README.md describes.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { hashText } from '../../src/common/index.ts';
import { type ColumnSample, selectSiblings } from '../../src/schema/annotators/embedded/inputs.ts';
import type { ColumnType } from '../../src/schema/annotators/embedded/labels.ts';

export interface LabelledColumn {
  header: string;
  values: string[];
  /** The names of the values' subjects, where they have names. */
  subjects: string[];
  role: string;
  type: ColumnType;
  frame: string;
  words: string;
  unit: string;
}

export interface LabelledSource {
  /** Unique among all sources. */
  id: string;
  name: string;
  isTable: boolean;
  kind: string;
  noun: string;
  /** The header of the subjects' names, for a public table that does not list it as a column. */
  nameHeader?: string;
  columns: LabelledColumn[];
}

interface PublicSource {
  source: string;
  name: string;
  title: string;
  predicates: { label: string; subjectType: string | null; samples: [string, string][] }[];
}

const LABEL_DIRECTORY = join(import.meta.dirname, 'labels');
const SOURCE_LINE = /^# .* \| (table|graph) \|/;
const DEV_SHARE = 8;
/** These frames are filled as attributes. */
const ATTRIBUTE_FRAMES = new Set(['has', 'kind', 'rank']);

/** One source in `DEV_SHARE` is never trained on. */
export function isDevSource(id: string): boolean {
  return hashText(id) % DEV_SHARE === 0;
}

export function readJsonLines<Item>(path: string): Item[] {
  const lines = gunzipSync(readFileSync(path)).toString().trim().split('\n');
  return lines.map((line) => JSON.parse(line));
}

/** The lines of every label file whose name starts with `prefix`. */
export function readLabelFiles(prefix: string): string[] {
  const names = readdirSync(LABEL_DIRECTORY).filter((name) => name.startsWith(prefix));
  return names.sort().flatMap((name) => readFileSync(join(LABEL_DIRECTORY, name), 'utf8').split('\n').filter(Boolean));
}

export function splitFields(line: string): string[] {
  return line.split(/ \|(?= |$)/).map((field) => field.trim());
}

function parseColumn(header: string, values: string[], subjects: string[], fields: string[]): LabelledColumn {
  const [role, type, frame, words = '?', unit = ''] = fields;
  const filledFrame = ATTRIBUTE_FRAMES.has(frame) ? 'attribute' : frame;
  return { header, values, subjects, role, type: type as ColumnType, frame: filledFrame, words, unit };
}

function groupBySource(lines: string[]): string[][][] {
  const groups: string[][][] = [];
  for (const line of lines) {
    if (SOURCE_LINE.test(line)) groups.push([splitFields(line.slice(2))]);
    else groups.at(-1)?.push(splitFields(line));
  }
  return groups;
}

function readInlineSources(prefix: string): LabelledSource[] {
  return groupBySource(readLabelFiles(prefix)).map(([[name, form, kind, noun], ...rows]) => {
    const subjects = rows.find((row) => row[2] === 'name')?.[1].split(';') ?? [];
    const columns = rows.map(([header, values, ...fields]) =>
      parseColumn(header, values.split(';'), fields[5]?.split(';') ?? (fields[0] === 'name' ? [] : subjects), fields),
    );
    // All the classes of a real source fall in one split.
    return {
      id: prefix === 'sampled-' ? name : `${name} ${noun}`,
      name,
      isTable: form === 'table',
      kind,
      noun,
      columns,
    };
  });
}

function readPublicSources(dataDirectory: string): LabelledSource[] {
  const sources = readJsonLines<PublicSource>(join(dataDirectory, 'predicates.jsonl.gz'));
  return groupBySource(readLabelFiles('public-')).flatMap(([[index, form, kind, noun], ...rows]) => {
    const { source, name, title, predicates } = sources[Number(index)];
    // Its license forbids commercial use.
    if (source === 'WebNLG') return [];
    const columns = rows.flatMap(([header, ...fields]) => {
      const samples = predicates.find(({ label }) => label === header)?.samples;
      const [subjects, values] = [0, 1].map((end) => samples?.map((sample) => sample[end]) ?? []);
      return samples ? parseColumn(header, values, subjects, fields) : [];
    });
    const nameHeader = predicates[0].subjectType ?? 'name';
    const isTable = form === 'table';
    return { id: title, name: name === 'table' ? title : name, isTable, kind, noun, nameHeader, columns };
  });
}

/** `dataDirectory` holds predicates.jsonl.gz, which has the public sources' sample values. */
export function readLabelledSources(dataDirectory: string): LabelledSource[] {
  return [...['invented-', 'sampled-'].flatMap(readInlineSources), ...readPublicSources(dataDirectory)].filter(
    ({ columns }) => columns.length,
  );
}

/** `rowIndex` selects the sample row that comes first. */
export function toColumnSample(source: LabelledSource, column: LabelledColumn, rowIndex = 0): ColumnSample {
  const start = rowIndex % column.values.length;
  const headers = source.columns.map(({ header }) => header);
  return {
    header: column.header,
    values: [...column.values.slice(start), ...column.values.slice(0, start)],
    noun: source.noun,
    subject: column.subjects[start],
    siblings: source.isTable ? selectSiblings(headers, source.columns.indexOf(column)) : [],
  };
}

export interface LabelledStatement {
  sourceId: string;
  header: string;
  statement: string;
  /** In the order of `QUESTION_USES`: 1 if good, 0 if poor, -1 if not judged. */
  uses: number[];
}

export function readLabelledStatements(): LabelledStatement[] {
  let sourceId = '';
  return readLabelFiles('statements-').flatMap((line) => {
    if (line.startsWith('# ')) {
      sourceId = line.slice(2);
      return [];
    }
    const [verdicts, header, statement] = splitFields(line);
    return { sourceId, header, statement, uses: [...verdicts].map((verdict) => '-+'.indexOf(verdict)) };
  });
}
