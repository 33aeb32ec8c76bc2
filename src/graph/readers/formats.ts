import { isUtf8 } from 'node:buffer';
import { InputError } from '../../common/index.ts';
import { INDEX_MAGIC } from '../store/index.ts';
import type { GraphFormat } from './options.ts';
import { HEAD_BYTES, type Source, splitName } from './source.ts';
import { checkTextKind, createBinaryFileError, createExtensionError, createKindError, isProse } from './unsupported.ts';

const BY_EXTENSION = new Map<string, GraphFormat>([
  ['ttl', 'turtle'],
  ['turtle', 'turtle'],
  ['n3', 'turtle'],
  ['trig', 'trig'],
  ['nt', 'ntriples'],
  ['nq', 'nquads'],
  ['rdf', 'rdfxml'],
  ['jsonld', 'jsonld'],
  ['csv', 'csv'],
  ['tsv', 'tsv'],
  ['tab', 'tsv'],
  ['xlsx', 'xlsx'],
  ['xlsm', 'xlsx'],
  ['ods', 'ods'],
  ['parquet', 'parquet'],
  ['json', 'json'],
  ['jsonl', 'json'],
  ['ndjson', 'json'],
  ['graphml', 'graphml'],
  ['obo', 'obo'],
  ['sqlite', 'sqlite'],
  ['sqlite3', 'sqlite'],
  ['db', 'sqlite'],
]);

/** Whether a file found in a directory is read as part of the graph. */
export function isGraphFile(name: string): boolean {
  const { extension } = splitName(name);
  return BY_EXTENSION.has(extension) || extension === 'owl';
}

const XML_START = /^<(?:[?!]|[\w:.-]+\s+[\w:.-]+\s*=|graphml|rdf:RDF)/;
const JSON_START = /^(?:\{\s*["}]|\[\s*[{["\d]|\[\s*\]\s*$)/;
const TURTLE_START = /^(?:@prefix|@base|prefix\s+\S*:|base\s*<|version\s*["']|<[^\s>]*>\s*[<a{]|_:|\[)/i;
const N_TRIPLES_LINE = /^(?:#|$|(?:<[^>]*>|_:[^\s<]+)\s*<[^>]*>.*\.$)/;
/** Turtle may open with lines that look like N-Triples, so it takes this many to be sure. */
const MIN_N_TRIPLES_LINES = 100;
const MAX_CONTROL_SHARE = 1 / 50;

/** Extensions that say nothing of a file's format, or that programs give to delimited text. */
const DELIMITED_EXTENSION = /^(?:|txt|te?xt|dat|data|[pscd]sv\w*|edges|edgelist|triples|xls|tmp|bak|\d+)$/;
const TURTLE_FORMATS: (GraphFormat | undefined)[] = ['turtle', 'trig', 'ntriples', 'nquads'];

/** Undefined for text that has no syntax's signature. */
function sniffFormat(text: string): GraphFormat | undefined {
  if (XML_START.test(text)) return /<(?:\w+:)?graphml[\s>]/.test(text) ? 'graphml' : 'rdfxml';
  if (JSON_START.test(text)) return 'json';
  if (/^(?:format-version:|\[Term\])/.test(text)) return 'obo';
  const lines = text.split('\n').map((line) => line.trim());
  if (!TURTLE_START.test(lines.find((line) => line && !line.startsWith('#')) ?? '')) return undefined;
  // The last line may be cut short.
  return lines.length > MIN_N_TRIPLES_LINES && lines.slice(0, -1).every((line) => N_TRIPLES_LINE.test(line))
    ? 'nquads'
    : 'trig';
}

export async function detectFormat(source: Source, stated?: GraphFormat): Promise<GraphFormat | 'index'> {
  const { head, label, extension, encoding } = source;
  const magic = head.toString('latin1', 0, INDEX_MAGIC.length);
  if (magic === INDEX_MAGIC) return 'index';
  if (magic.startsWith('PK\x03\x04')) return 'xlsx';
  if (magic === 'SQLite format 3\0') return 'sqlite';
  if (magic.startsWith('PAR1\x15')) return 'parquet';
  const text = new TextDecoder(encoding?.startsWith('utf-16') ? encoding : 'utf-8').decode(head).trimStart();
  if (text === '' && head.length < HEAD_BYTES) throw new InputError(`${label}: the file is empty.`);
  checkTextKind(label, text);
  const format = stated ?? BY_EXTENSION.get(extension) ?? sniffFormat(text);
  // Turtle's strings may hold any control character.
  const isTurtle = TURTLE_FORMATS.includes(format) && (head.length === HEAD_BYTES || isUtf8(head));
  const controlCount = text.match(/[^\P{Cc}\t\n\r\f]/gu)?.length ?? 0;
  if (controlCount > MAX_CONTROL_SHARE * text.length && !isTurtle) throw await createBinaryFileError(source);
  if (!format && !DELIMITED_EXTENSION.test(extension)) throw createExtensionError(source);
  if (!format && isProse(text)) throw createKindError(label, 'prose', 'If it is a table, pass --input-format csv.');
  if (!format) return 'csv';
  return !stated && format === 'json' && /"@(?:context|graph|id)"\s*:/.test(text) ? 'jsonld' : format;
}
